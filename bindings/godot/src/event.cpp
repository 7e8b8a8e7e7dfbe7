#include "event.hpp"

#include "godot/class.hpp"
#include "words.hpp"

namespace binding {

gd::Variant Event::other_party() const {
  if (data.kind >= MANIPLE_EVENT_SUPPORT_REQUESTED && data.kind <= MANIPLE_EVENT_GATE_ABANDONED)
    return owner.get();
  switch (data.kind) {
    case MANIPLE_EVENT_LINK_ENTERED:
    case MANIPLE_EVENT_LINK_LEFT: return link.get();
    case MANIPLE_EVENT_UNIT_RESERVED:
    case MANIPLE_EVENT_UNIT_RELEASED:
    case MANIPLE_EVENT_UNIT_DIED: return owner.get();
    case MANIPLE_EVENT_TARGET_SEEN:
    case MANIPLE_EVENT_SIGHT_LOST:
    case MANIPLE_EVENT_STUNNED:
    case MANIPLE_EVENT_STUN_ENDED:
    case MANIPLE_EVENT_DOCKED:
    case MANIPLE_EVENT_UNDOCKED:
    case MANIPLE_EVENT_ZONE_ENTERED:
    case MANIPLE_EVENT_ZONE_LEFT:
    case MANIPLE_EVENT_CAPTURED:
    case MANIPLE_EVENT_WOKE:
    case MANIPLE_EVENT_CONVERSATION_STARTED:
    case MANIPLE_EVENT_CONVERSATION_ENDED:
    case MANIPLE_EVENT_HIT: return target.get();
    default: return {};
  }
}

void Event::register_class() {
  const gd::Class<Event> type("ManipleEvent", "RefCounted");
  const auto field = [&](const char* name, const gd::Type& of, auto member) {
    type.read_only(name, of, &Event::data, member);
  };
  const gd::Type member = gd::node("ManipleNode");
  type.read_only("who", member, &Event::who);
  type.read_only("target", member, &Event::target);
  type.read_only("owner", member, &Event::owner);
  type.read_only("blocker", member, &Event::blocker);
  type.read_only("link", member, &Event::link);
  field("kind", choice("EventKind"), &maniple_event::kind);
  field("tick", {}, &maniple_event::tick);
  field("serial", {}, &maniple_event::serial);
  field("purpose", choice("Purpose"), &maniple_event::purpose);
  field("destination", {}, &maniple_event::destination);
  field("result", choice("Outcome"), &maniple_event::result);
  field("reason", choice("Refusal"), &maniple_event::reason);
  field("speed", {}, &maniple_event::speed);
  field("pattern", choice("Pattern"), &maniple_event::pattern);
  field("dismissal", choice("Dismissal"), &maniple_event::dismissal);
  field("opening", choice("Opening"), &maniple_event::opening);
  field("width", {}, &maniple_event::width);
  field("intent", choice("SupportIntent"), &maniple_event::intent);
  field("arrival", choice("Arrival"), &maniple_event::arrival);
  field("reply", choice("Reply"), &maniple_event::reply);
  field("conclusion", choice("Conclusion"), &maniple_event::conclusion);
  field("hunt", choice("Hunt"), &maniple_event::hunt);
  field("cue", choice("EventKind"), &maniple_event::cue);
  field("axis", choice("Axis"), &maniple_event::axis);
  field("enabled", {}, &maniple_event::enabled);
  field("timeout", {}, &maniple_event::timeout);
  field("stance", choice("Stance"), &maniple_event::stance);
  field("damage", {}, &maniple_event::damage);
  type.method("get_name",
              [](Event& event) -> std::string { return maniple_event_kind_name(event.data.kind); });
}

void add_signals(const gd::AnyClass& type, std::initializer_list<maniple_event_kind> kinds) {
  for (const maniple_event_kind kind : kinds)
    type.signal(maniple_event_kind_name(kind), gd::Parameter("event", gd::counted("ManipleEvent")));
}

void add_signals(const gd::AnyClass& type, maniple_event_kind first, maniple_event_kind last) {
  for (maniple_event_kind kind = first; kind <= last; ++kind) add_signals(type, {kind});
}

}  // namespace binding
