// The registration that the classes of bodies and squads share.
#pragma once

#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/actor.hpp"
#include "words.hpp"

namespace binding {

inline gd::Parameter optional_owner() { return {"owner", gd::node("ManipleGroup"), {}}; }

template <class Class>
void Actor::register_basics(const Class& type) {
  type.property("profile", gd::counted("ManipleProfile"), &Actor::profile_resource);
  type.property("mover", choice("Mover"), &Actor::mover);
  type.method("stop", &Actor::stop, {optional_owner()});
  type.method("teleport", &Actor::teleport, {"to"});
  type.method("explain", &Actor::explain);
  add_signals(type, {MANIPLE_EVENT_TRAPPED});
}

template <class Class>
void Actor::register_orders(const Class& type) {
  type.method("move", &Actor::move,
              {"to", gd::optional("facing", gd::Vec3{}), gd::optional("snap", 0.0),
               gd::optional("speed", 0.0), optional_owner(), gd::optional("partial", false)});
  type.method("follow", &Actor::follow,
              {{"target", gd::node("ManipleBody")},
               gd::optional("gap", maniple_default_follow_def().gap),
               optional_owner()});
  add_signals(type, MANIPLE_EVENT_MOVE_STARTED, MANIPLE_EVENT_LINK_LEFT);
  add_signals(type, MANIPLE_EVENT_ATTACK_STARTED, MANIPLE_EVENT_UNIT_DIED);
}

}  // namespace binding
