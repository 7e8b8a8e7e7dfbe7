// Generates the doors that units open and the links that the game carries out, and errands that lead through
// them.
#include "conformance/axes.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {

using namespace conformance;

void SceneGenerator::hand_ways_to_units() {
  if (!way_rng_.one_in(2)) return;
  for (Piece& piece : scene_.pieces) {
    if (piece.kind == PieceKind::door) {
      piece.obstacle.operable = true;
      piece.obstacle.open = way_rng_.one_in(3);
      piece.obstacle.open_time = way_rng_.one_of({0.0F, 0.8F, 2.0F});
    } else if (piece.kind == PieceKind::link && !way_rng_.one_in(3)) {
      piece.link.by_game = true;
      piece.link.capacity = 1 + way_rng_.below(3);
      piece.link.timeout = way_rng_.between(1.5F, 5);
    } else {
      continue;
    }
    piece.succeeds = !way_rng_.one_in(5);
    if (way_rng_.one_in(2)) piece.acknowledge = way_rng_.between(0, 3);
  }
  for (Actor& actor : scene_.actors)
    actor.def.profile.opens_doors = actor.kind == ActorKind::unit && !way_rng_.one_in(4);
}

void SceneGenerator::add_errands() {
  const auto any_time = [&] { return way_rng_.between(1, kRound - 9); };
  const auto send_someone = [&](float time, Vec3 to) {
    add_order(time, {.verb = "move", .who = way_rng_.among(roamers_), .move = {.to = to, .snap = 1}});
  };
  for (const Piece& piece : scene_.pieces) {
    const bool is_door = piece.kind == PieceKind::door && piece.obstacle.operable;
    if (!is_door && !piece.link.by_game) continue;
    const Volume& doorway = piece.obstacle.volume;
    const float time = any_time();
    if (is_door) add_order(time, {.verb = "close", .who = piece.name});
    for (const float side : {-2.0F, 2.0F})
      send_someone(time, is_door ? doorway.at + doorway.facing * side : piece.link.to + Vec3{1, 0, side / 4});
    const float later = any_time();
    add_order(later, {.verb = "set_locked", .who = piece.name, .locked = way_rng_.one_in(4)});
  }
}

}  // namespace maniple::soak
