// Generates heavy traffic among friends, with extra units that are removed at the end of the round.
#include "conformance/axes.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {

using namespace conformance;

void SceneGenerator::add_traffic() {
  // The seeds that are kept as tests end in other digits, and must keep their scenes.
  if (scene_.seed % 10 != 0 && scene_.seed % 10 != 7) return;
  const float time = rng_.between(1, 10);
  switch (rng_.below(4)) {
    case 0: park_in_doorways(time); break;
    case 1: park_in_dead_end(time); break;
    case 2: oppose_in_doorway(time); break;
    default: send_to_one_point(time); break;
  }
}

std::string SceneGenerator::add_extra(Vec3 at) {
  std::string name = unique_name("extra");
  add_actor(ActorKind::unit, name, at, {.radius = rng_.one_of({0.3F, 0.4F}), .speed = rng_.between(2, 5)});
  units_.pop_back();  // Nothing else gives it orders.
  if (!is_last_round_) add_order(kRound - 2, {.verb = "remove", .who = name});
  return name;
}

void SceneGenerator::send_extra(float time, Vec3 from, Vec3 to) {
  add_order(time, {.verb = "move", .who = add_extra(from), .move = {.to = to, .snap = 1}});
}

Vec3 SceneGenerator::place_beside(const Volume& doorway, float side) {
  const Vec3 middle = doorway.at + doorway.facing * (3.5F * side);
  for (float reach = 2;; reach += 0.002F) {
    if (const Vec3 place = layout_.open_place(rng_); apart(place, middle) <= reach) return place;
  }
}

void SceneGenerator::park_in_doorways(float time) {
  for (const Volume& doorway : layout_.doorways) {
    const Vec3 across = {-doorway.facing.z, 0, doorway.facing.x};
    const int abreast = static_cast<int>(doorway.width);
    for (int i = 0; i < abreast; ++i)
      add_extra(doorway.at +
                across * (0.85F * (static_cast<float>(i) - static_cast<float>(abreast - 1) / 2)));
  }
  const Volume& doorway = rng_.among(layout_.doorways);
  for (int left = 1 + rng_.below(3); left > 0; --left) {
    const Vec3 from = place_beside(doorway, -1);
    send_extra(time, from, place_beside(doorway, 1));
  }
}

/// Builds a corridor, one body wide, round a file of friends, and sends a unit to its far end.
void SceneGenerator::park_in_dead_end(float time) {
  constexpr float kInner = 0.75F;  // m from the middle to a wall
  constexpr float kOuter = 1;
  constexpr float kHalfLength = 2.5F;
  constexpr float kHeight = 2.4F;
  const Vec3 at = layout_.place_in_court(rng_, 4);
  const std::string walls = unique_name("corridor");
  add_piece(PieceKind::geometry, walls, round_begins_).geometry.boxes = {
      {at + Vec3{-kHalfLength, 0, -kOuter}, at + Vec3{kHalfLength, kHeight, -kInner}},
      {at + Vec3{-kHalfLength, 0, kInner}, at + Vec3{kHalfLength, kHeight, kOuter}},
      {at + Vec3{-kHalfLength - 0.3F, 0, -kOuter}, at + Vec3{-kHalfLength, kHeight, kOuter}}};
  if (!is_last_round_) add_order(kRound - 2, {.verb = "remove", .who = walls});
  for (int left = 1 + rng_.below(3); left > 0; --left)
    add_extra(at + Vec3{static_cast<float>(left) - 1, 0, 0});
  send_extra(time, layout_.open_place(rng_), at + Vec3{kInner - kHalfLength, 0, 0});
}

void SceneGenerator::oppose_in_doorway(float time) {
  const Volume& doorway = rng_.among(layout_.doorways);
  for (int left = 3 + rng_.below(4); left > 0; --left) {
    for (const float side : {-1.0F, 1.0F}) {
      const Vec3 from = place_beside(doorway, side);
      send_extra(time, from, place_beside(doorway, -side));
    }
  }
}

void SceneGenerator::send_to_one_point(float time) {
  const Vec3 point = rng_.one_in(3) ? rng_.among(layout_.doorways).at : layout_.open_place(rng_);
  for (int left = 3 + rng_.below(6); left > 0; --left) send_extra(time, layout_.open_place(rng_), point);
}

}  // namespace maniple::soak
