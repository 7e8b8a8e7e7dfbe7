#include "scene/play/cast.hpp"

#include <fmt/core.h>

#include "scene/mistakes.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

Result<Id> add_to(World& world, const Actor& actor) {
  const SquadDef& def = actor.def;
  if (actor.kind == ActorKind::squad) return world.add_squad(def);
  if (actor.kind == ActorKind::player) {
    return world.add_player({.at = def.at, .facing = def.facing, .profile = def.profile});
  }
  return world.add_unit({.at = def.at, .facing = def.facing, .profile = def.profile});
}

}  // namespace

Status add_actor(const Actor& actor, World& world, Names& names) {
  const Result<Id> id = add_to(world, actor);
  if (!id) {
    return Error{id.error().code, fmt::format("{} {} cannot start at {}: {}", spell(actor.kind),
                                              quote(actor.name), spell(actor.def.at), id.error().message)};
  }
  if (actor.kind == ActorKind::squad) {
    names.add_squad(actor.name, *id, world.squad(*id)->soldiers);
  } else {
    names.add_body(actor.name, *id);
  }
  return Done{};
}

Status add_actors(const Scene& scene, World& world, Names& names, World& rehearsal) {
  Mistakes mistakes(scene.path);
  Names understudies;
  for (const Actor& actor : scene.actors) {
    const Status added = scene.tick_at(actor.time) == 0 ? add_actor(actor, world, names)
                                                        : add_actor(actor, rehearsal, understudies);
    if (added) continue;
    const bool is_misplaced = added.error().code == ErrorCode::off_level;
    mistakes.add(is_misplaced ? actor.lines.of("at") : actor.lines.table, added.error().message);
    // A bake that failed would be tried again, and fail again, for each actor after this one.
    if (!is_misplaced) return mistakes.error(added.error().code);
  }
  if (!mistakes.empty()) return mistakes.error(ErrorCode::off_level);
  return Done{};
}

}  // namespace maniple::scene
