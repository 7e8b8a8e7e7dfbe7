#include "soak/random_level.hpp"

#include "conformance/axes.hpp"
#include "conformance/floor_grid.hpp"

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

void build_partition(RandomLevel& layout, Rng& rng) {
  const float slant = rng.between(-0.25F, 0.25F);
  const Vec3 along = {std::sin(slant), 0, std::cos(slant)};
  const Vec3 through = {along.z, 0, -along.x};
  float from = -layout.half.z - 1;
  const auto build_to = [&](float to) {
    add_block(layout.mesh, {along * ((from + to) / 2), through, 0.3F, to - from, 2.5F});
  };
  for (const float side : {-1.0F, 1.0F}) {
    const float middle = side * rng.between(2, layout.half.z - 2.5F);
    const float width = rng.between(1.3F, 3);
    build_to(middle - width / 2);
    from = middle + width / 2;
    layout.doorways.push_back({along * middle, through, 0.2F, width + 0.2F, 2.5F});
  }
  build_to(layout.half.z + 1);
}

void build_deck(RandomLevel& layout, Rng& rng) {
  const Vec3 half = layout.half;
  const Region deck = layout.deck = {{half.x - rng.between(5, 7), kStorey, -half.z},
                                     {half.x, kStorey, -half.z + rng.between(4, 6)}};
  const Vec3 middle = (deck.min + deck.max) * 0.5F;
  add_block(layout.mesh,
            {middle - Vec3{0, 0.3F, 0}, {1, 0, 0}, deck.max.x - deck.min.x, deck.max.z - deck.min.z, 0.3F});
  const float width = rng.between(1.8F, 3);
  const float run = rng.between(5, 7);
  if (rng.one_in(3)) {
    constexpr float kTreads = 10;
    for (int tread = 0; tread < static_cast<int>(kTreads); ++tread) {
      const float share = (static_cast<float>(tread) + 0.5F) / kTreads;
      add_block(layout.mesh, {{half.x - width / 2, 0, deck.max.z + run * share},
                              {1, 0, 0},
                              width,
                              run / kTreads,
                              kStorey * (1 - share)});
    }
    return;
  }
  const Vec3 foot = {half.x, 0, deck.max.z + run};
  const Vec3 across = {width, 0, 0};
  add_quad(layout.mesh, {deck.max - across, foot - across, foot, deck.max}, Blocks::both);
}

}  // namespace

RandomLevel::RandomLevel(unsigned seed) {
  Rng rng(seed);
  cell = rng.one_in(10) ? 0 : 0.1F;  // The default is finer, and slower to bake.
  half = {rng.between(12, 15), 0, rng.between(7.5F, 10)};
  court = {-half.x / 2 - 0.5F, 0, 0};
  add_block(mesh, {{0, -0.5F, 0}, {1, 0, 0}, 2 * half.x, 2 * half.z, 0.5F});
  build_partition(*this, rng);
  build_deck(*this, rng);
  // In half of the levels the stray walls keep out of the court, so that large formations have room.
  const float clear = rng.one_in(2) ? 6 : 1.5F;
  for (int left = 2 + rng.below(5); left > 0; --left) {
    const Volume wall = {level(anywhere(rng)), rng.heading(), rng.between(0.1F, 0.5F), rng.between(0.5F, 4),
                         rng.one_of({0.3F, 1.1F, 2.4F, 2.4F})};
    const Blocks blocks =
        rng.one_of({Blocks::both, Blocks::both, Blocks::both, Blocks::bodies, Blocks::sight});
    if (apart(wall.at, court) > clear) add_block(mesh, wall, blocks);
  }
  const FloorGrid floors(mesh, {.height = 2.2F});
  for (const FloorGrid::Spot& spot : floors.spots()) {
    // Stairs are hollow.
    const bool is_by_the_ramp = spot.at.x > half.x - 3.2F;
    if (spot.at.y == 0 && spot.room >= kOpen && !is_by_the_ramp) open_places.push_back(spot.at);
  }
}

Vec3 RandomLevel::anywhere(Rng& rng) const {
  if (rng.one_in(7))
    return {rng.between(deck.min.x, deck.max.x), kStorey, rng.between(deck.min.z, deck.max.z)};
  return {rng.between(-half.x, half.x), 0, rng.between(-half.z, half.z)};
}

Vec3 RandomLevel::place_in_court(Rng& rng, float reach) const {
  for (;; reach += 0.002F) {
    if (const Vec3 place = open_place(rng); apart(place, court) <= reach) return place;
  }
}

}  // namespace maniple::soak
