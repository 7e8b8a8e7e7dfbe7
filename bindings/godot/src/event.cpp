#include "event.hpp"

#include "godot/class.hpp"

namespace binding {

gd::Variant Event::to_object() const {
  gd::Variant made = gd::create_own("ManipleEvent");
  const auto copy = gd::instance_of<Event>(made);
  static_cast<EventNodes&>(*copy) = *this;
  copy->data = data;
  copy->run = run;
  return made;
}

void Event::register_class() {
  const gd::Class<Event> type("ManipleEvent", "RefCounted");

  EventNodes::add_properties(type);
  add_event_properties(type, &Event::data);
  type.method("get_name",
              [](Event& event) -> std::string { return maniple_event_kind_name(event.data.kind); });
}

void add_signals(const gd::AnyClass& type, std::initializer_list<maniple_event_kind> kinds) {
  for (const maniple_event_kind kind : kinds)
    type.signal(maniple_event_kind_name(kind), gd::Parameter("event", gd::counted("ManipleEvent")));
}

}  // namespace binding
