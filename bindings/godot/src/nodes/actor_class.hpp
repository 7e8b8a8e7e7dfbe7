// The registration that the classes of bodies and squads share.
#pragma once

#include "api.g.hpp"
#include "enums.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/actor.hpp"

namespace binding {

inline gd::Parameter optional_owner() { return {"owner", gd::node("ManipleGroup"), {}}; }

template <class Class>
void Actor::register_basics(const Class& type) {
  type.property("profile", gd::counted("ManipleProfile"), &Actor::profile_resource);
  type.property("mover", enum_type("Mover"), &Actor::mover);

  type.method("teleport", &Actor::teleport, {"to"});
  type.method("explain", &Actor::explain);
}

template <class Class>
void Actor::register_orders(const Class& type) {
  type.method("move", &Actor::move,
              with_move_def_options({"to", gd::optional("facing", gd::Vec3{}), gd::optional("snap", 0.0),
                                     gd::optional("speed", 0.0), optional_owner()}));
  type.method("follow", &Actor::follow,
              with_follow_def_options({{"target", gd::node("ManipleBody")},
                                       gd::optional("gap", maniple_default_follow_def().gap),
                                       optional_owner()}));
}

}  // namespace binding
