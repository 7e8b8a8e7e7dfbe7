// A world's ticks, and the signals that follow them.
#include <map>

#include "event.hpp"
#include "nodes/formation.hpp"
#include "status.hpp"
#include "world/world.hpp"

namespace binding {

using gd::Variant;

void World::advance(double seconds) {
  // Two frames of a sixtieth must make one tick of a thirtieth, however they are rounded.
  constexpr double kRounding = 1e-7;
  owed_seconds_ += seconds;
  while (handle_ != nullptr && owed_seconds_ + kRounding >= tick_seconds_) {
    owed_seconds_ = std::max(0.0, owed_seconds_ - tick_seconds_);
    tick();
  }
  for (const auto& member : registry_.all()) {
    if (member->is_joined()) member->drive(static_cast<float>(seconds));
  }
}

void World::step() {
  if (is_stepping_) {
    report_error("step: a signal's handler cannot step the world that sent it. Use step.call_deferred()");
  } else if (is_ready_to("step")) {
    owed_seconds_ = 0;
    advance(tick_seconds_);
    draw(1);
  }
}

void World::tick() {
  if (!sync()) return;
  is_stepping_ = true;
  const auto each = [this](void (Member::*stage)()) {
    for (const auto& member : registry_.all()) {
      if (member->is_joined()) (*member.*stage)();
    }
  };
  each(&Member::before_step);
  if (handle_ != nullptr && succeeded(*this, "step", maniple_world_step(handle_))) {
    forget_poses();
    const std::vector<Event> events = take_events();
    each(&Member::after_step);
    publish(events);
    if (handle_ != nullptr) debug_view_.draw(self(), debug_layers_, handle_, level_);
    self().call("emit_signal", "stepped");
  }
  is_stepping_ = false;
}

void World::draw(float share) {
  for (const auto& member : registry_.all()) {
    if (member->is_joined()) member->draw(std::min(share, 1.0F));
  }
}

/// All events are read, and the nodes are told of them, before any handler can change the world.
std::vector<Event> World::take_events() {
  std::vector<Event> events;
  auto data = sized<maniple_event>();
  while (maniple_world_poll_event(handle_, &data) == MANIPLE_OK) {
    if (data.kind == MANIPLE_EVENT_FORMATION_ACCEPTED && !node_of(data.who))
      Formation::stand_for(*this, data.who);
    Event& event = events.emplace_back();
    event.data = data;
    event.run = run_;
    event.link_nodes(data, [this](maniple_id id) { return node_of(id); });
  }
  registry_.forget_retired();
  for (const Event& event : events) {
    for (const Variant& node : {event.who.get(), event.other_party()}) {
      if (const auto member = gd::instance_of<Member>(node); member && member->is_joined())
        member->on_event(event.data);
    }
  }
  return events;
}

/// An event becomes an object only if a script is to be given it.
void World::publish(std::span<const Event> events) {
  const gd::Name any_kind("event_published");
  std::map<maniple_event_kind, gd::Name> names;
  for (const Event& event : events) {
    const gd::Name& name =
        names.try_emplace(event.data.kind, maniple_event_kind_name(event.data.kind)).first->second;
    Variant given;
    const auto emit = [&](GDExtensionObjectPtr node, const gd::Name& signal) {
      if (!gd::is_listened_to(node, signal)) return;
      if (!given) given = event.to_object();
      Variant::of_object(node).call("emit_signal", signal, given);
    };
    emit(event.who.object(), name);
    if (auto* other = event.other_party().object(); other != event.who.object()) emit(other, name);
    emit(object(), name);
    emit(object(), any_kind);
  }
}

}  // namespace binding
