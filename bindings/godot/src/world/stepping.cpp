// A world's ticks, and the signals that follow them.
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
    const std::vector<Variant> events = take_events();
    each(&Member::after_step);
    for (const Variant& event : events) publish(event);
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
std::vector<Variant> World::take_events() {
  std::vector<Variant> events;
  auto data = sized<maniple_event>();
  while (maniple_world_poll_event(handle_, &data) == MANIPLE_OK) {
    if (data.kind == MANIPLE_EVENT_FORMATION_ACCEPTED && !node_of(data.who))
      Formation::stand_for(*this, data.who);
    const auto event = gd::instance_of<Event>(events.emplace_back(Variant::create("ManipleEvent")));
    event->data = data;
    event->run = run_;
    event->link_nodes(data, [this](maniple_id id) { return node_of(id); });
  }
  registry_.forget_retired();
  for (const Variant& held : events) {
    const auto event = gd::instance_of<Event>(held);
    for (const Variant& node : {event->who.get(), event->other_party()}) {
      if (const auto member = gd::instance_of<Member>(node); member && member->is_joined())
        member->on_event(event->data);
    }
  }
  return events;
}

void World::publish(const Variant& event) {
  const auto own = gd::instance_of<Event>(event);
  const char* name = maniple_event_kind_name(own->data.kind);
  const auto emit = [&](const Variant& node) {
    if (node.call("has_signal", name).is_true()) node.call("emit_signal", name, event);
  };
  emit(own->who.get());
  if (own->other_party().object() != own->who.get().object()) emit(own->other_party());
  emit(self());
  self().call("emit_signal", "event_published", event);
}

}  // namespace binding
