#include "soak/grounds.hpp"

#include "conformance/axes.hpp"
#include "conformance/floors.hpp"

namespace maniple::soak {
namespace {

using namespace conformance;

constexpr float kStorey = 2.8F;  // m
constexpr float kOpen = 1.1F;    // m to the nearest wall

void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners, Blocks blocks) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
  mesh.blocks.resize(mesh.triangles.size(), blocks);
}

void add_block(Mesh& mesh, const Volume& volume, Blocks blocks = Blocks::both) {
  const Vec3 along = volume.facing * (volume.length / 2);
  const Vec3 across = Vec3{-volume.facing.z, 0, volume.facing.x} * (volume.width / 2);
  const Vec3 up = {0, volume.height, 0};
  const std::array<Vec3, 4> foot = {volume.at - along - across, volume.at - along + across,
                                    volume.at + along + across, volume.at + along - across};
  add_quad(mesh, {foot[0] + up, foot[1] + up, foot[2] + up, foot[3] + up}, blocks);
  for (std::size_t side = 0; side < 4; ++side)
    add_quad(mesh, {foot[side], foot[(side + 1) % 4], foot[(side + 1) % 4] + up, foot[side] + up}, blocks);
}

void build_partition(Grounds& grounds, Dice& dice) {
  const float slant = dice.between(-0.25F, 0.25F);
  const Vec3 along = {std::sin(slant), 0, std::cos(slant)};
  const Vec3 through = {along.z, 0, -along.x};
  float from = -grounds.half.z - 1;
  const auto build_to = [&](float to) {
    add_block(grounds.mesh, {along * ((from + to) / 2), through, 0.3F, to - from, 2.5F});
  };
  for (const float side : {-1.0F, 1.0F}) {
    const float middle = side * dice.between(2, grounds.half.z - 2.5F);
    const float width = dice.between(1.3F, 3);
    build_to(middle - width / 2);
    from = middle + width / 2;
    grounds.doorways.push_back({along * middle, through, 0.2F, width + 0.2F, 2.5F});
  }
  build_to(grounds.half.z + 1);
}

void build_deck(Grounds& grounds, Dice& dice) {
  const Vec3 half = grounds.half;
  const Region deck = grounds.deck = {{half.x - dice.between(5, 7), kStorey, -half.z},
                                      {half.x, kStorey, -half.z + dice.between(4, 6)}};
  const Vec3 middle = (deck.min + deck.max) * 0.5F;
  add_block(grounds.mesh,
            {middle - Vec3{0, 0.3F, 0}, {1, 0, 0}, deck.max.x - deck.min.x, deck.max.z - deck.min.z, 0.3F});
  const float width = dice.between(1.8F, 3);
  const float run = dice.between(5, 7);
  if (dice.one_in(3)) {
    constexpr float kTreads = 10;
    for (int tread = 0; tread < static_cast<int>(kTreads); ++tread) {
      const float share = (static_cast<float>(tread) + 0.5F) / kTreads;
      add_block(grounds.mesh, {{half.x - width / 2, 0, deck.max.z + run * share},
                               {1, 0, 0},
                               width,
                               run / kTreads,
                               kStorey * (1 - share)});
    }
    return;
  }
  const Vec3 foot = {half.x, 0, deck.max.z + run};
  const Vec3 across = {width, 0, 0};
  add_quad(grounds.mesh, {deck.max - across, foot - across, foot, deck.max}, Blocks::both);
}

}  // namespace

Grounds::Grounds(unsigned seed) {
  Dice dice(seed);
  cell = dice.one_in(10) ? 0 : 0.1F;  // The default is finer, and slower to bake.
  half = {dice.between(12, 15), 0, dice.between(7.5F, 10)};
  court = {-half.x / 2 - 0.5F, 0, 0};
  add_block(mesh, {{0, -0.5F, 0}, {1, 0, 0}, 2 * half.x, 2 * half.z, 0.5F});
  build_partition(*this, dice);
  build_deck(*this, dice);
  // In half of the levels they keep out of the court, so that large formations have room.
  const float clear = dice.one_in(2) ? 6 : 1.5F;
  for (int left = 2 + dice.below(5); left > 0; --left) {
    const Volume wall = {level(anywhere(dice)), dice.heading(), dice.between(0.1F, 0.5F),
                         dice.between(0.5F, 4), dice.one_of({0.3F, 1.1F, 2.4F, 2.4F})};
    const Blocks blocks =
        dice.one_of({Blocks::both, Blocks::both, Blocks::both, Blocks::bodies, Blocks::sight});
    if (apart(wall.at, court) > clear) add_block(mesh, wall, blocks);
  }
  const Floors floors(mesh, {.height = 2.2F});
  for (const Floors::Spot& spot : floors.spots()) {
    // Stairs are hollow.
    const bool is_by_the_ramp = spot.at.x > half.x - 3.2F;
    if (spot.at.y == 0 && spot.room >= kOpen && !is_by_the_ramp) open_places.push_back(spot.at);
  }
}

Vec3 Grounds::anywhere(Dice& dice) const {
  if (dice.one_in(7))
    return {dice.between(deck.min.x, deck.max.x), kStorey, dice.between(deck.min.z, deck.max.z)};
  return {dice.between(-half.x, half.x), 0, dice.between(-half.z, half.z)};
}

Vec3 Grounds::place_in_court(Dice& dice, float reach) const {
  for (;; reach += 0.002F) {
    if (const Vec3 place = open_place(dice); apart(place, court) <= reach) return place;
  }
}

}  // namespace maniple::soak
