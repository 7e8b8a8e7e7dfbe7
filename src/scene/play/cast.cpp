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

Status add_actors(const Scene& scene, World& world, Names& names) {
  Mistakes mistakes(scene.path);
  for (const Actor& actor : scene.actors) {
    const Result<Id> id = add_to(world, actor);
    if (!id) {
      const Error& error = id.error();
      const bool is_misplaced = error.code == ErrorCode::off_level;
      mistakes.add(is_misplaced ? actor.lines.of("at") : actor.lines.table,
                   fmt::format("{} {} cannot start at {}: {}", spell(actor.kind), quote(actor.name),
                               spell(actor.def.at), error.message));
      // A bake that failed would be tried again, and fail again, for each actor after this one.
      if (!is_misplaced) return mistakes.error(error.code);
    } else if (actor.kind == ActorKind::squad) {
      names.add_squad(actor.name, *id, world.squad(*id)->soldiers);
    } else {
      names.add_body(actor.name, *id);
    }
  }
  if (!mistakes.empty()) return mistakes.error(ErrorCode::off_level);
  return Done{};
}

}  // namespace maniple::scene
