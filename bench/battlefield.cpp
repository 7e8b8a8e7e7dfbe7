#include "battlefield.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/squad_layout.hpp"

namespace maniple::bench {
namespace {

constexpr int kBlock = 100;    // soldiers
constexpr float kPitch = 18;   // m from one block, or house, to the next
constexpr float kHouse = 10;   // m
constexpr float kMarch = 100;  // m

void build_town(LevelDef& level, int blocks_wide) {
  for (int row = -1; row <= 1; ++row) {
    for (int house = 0; house <= blocks_wide + (row == 0 ? 1 : 0); ++house) {
      const float x = static_cast<float>(row) * kPitch;
      const float z =
          (static_cast<float>(house) - static_cast<float>(blocks_wide + (row == 0 ? 1 : 0)) / 2) * kPitch;
      level.boxes.push_back({{x - kHouse / 2, 0, z - kHouse / 2}, {x + kHouse / 2, 4, z + kHouse / 2}});
    }
  }
}

float height_at(Ground ground, float x, float z) {
  return ground == Ground::hills ? 3 * std::sin(x / 10 + 0.5F) * std::cos(z / 9) : 0;
}

Mesh make_hills(float half) {
  constexpr float kMesh = 4;  // m
  constexpr std::uint32_t kAlong = 56;
  const auto across = static_cast<std::uint32_t>(2 * half / kMesh) + 2;
  Mesh mesh;
  for (std::uint32_t row = 0; row < across; ++row) {
    for (std::uint32_t column = 0; column < kAlong; ++column) {
      const float x = kMesh * static_cast<float>(column) - 110;
      const float z = kMesh * static_cast<float>(row) - half;
      mesh.vertices.push_back({x, height_at(Ground::hills, x, z), z});
      if (row == 0 || column == 0) continue;
      const std::uint32_t corner = row * kAlong + column;
      mesh.triangles.push_back({corner, corner - kAlong, corner - kAlong - 1});
      mesh.triangles.push_back({corner, corner - kAlong - 1, corner - 1});
    }
  }
  return mesh;
}

}  // namespace

Battlefield make_battlefield(Ground ground, int soldiers) {
  const int blocks_a_side = (soldiers / 2 + kBlock - 1) / kBlock;
  const int deep = blocks_a_side >= 10 ? 2 : 1;
  const int wide = (blocks_a_side + deep - 1) / deep;
  const float half = static_cast<float>(wide) * kPitch / 2 + 20 + (ground == Ground::oblique ? kPitch : 0);
  Battlefield field{.level = {.boxes = {{{-110, -1, -half}, {110, 0, half}}}, .cell = 0.2F},
                    .ground = ground};
  if (ground == Ground::hills) {
    field.mesh = make_hills(half);
    field.level.boxes.clear();
  }
  if (ground == Ground::town) build_town(field.level, wide);

  const float front = ground == Ground::town ? 28 : 3;
  for (const float side : {-1.0F, 1.0F}) {
    int left = side < 0 ? soldiers / 2 : soldiers - soldiers / 2;
    for (int block = 0; left > 0; ++block, left -= kBlock) {
      const int rank = block / wide;
      // No two blocks meet in quite the same way.
      const float stagger = static_cast<float>(field.marches.size() * 7 % 11) * 0.06F - 0.3F;
      const float x = side * (front + static_cast<float>(rank) * kPitch);
      const float z =
          (static_cast<float>(block % wide) - static_cast<float>(wide - 1) / 2) * kPitch + stagger;
      const int count = std::min(left, kBlock);
      const SquadDef squad = {.count = count,
                              .at = {x, height_at(ground, x, z), z},
                              .facing = {-side, 0, 0},
                              .per_row = count < 50 ? 4 : 10,
                              .profile = kMarcher};
      const float goal = x - side * kMarch;
      field.marches.push_back(
          {squad, {goal, height_at(ground, goal, z), ground == Ground::oblique ? z - side * kPitch : z}});
    }
  }
  return field;
}

std::vector<Vec3> slots_of(const Battlefield& field, const March& march, Vec3 anchor) {
  const SquadDef& squad = march.squad;
  std::vector<Vec3> slots(static_cast<std::size_t>(squad.count));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    slots[slot] =
        anchor + slot_offset({squad.formation, squad.per_row, squad.spacing, flat(squad.facing)}, slot);
    slots[slot].y = height_at(field.ground, slots[slot].x, slots[slot].z);
  }
  return slots;
}

}  // namespace maniple::bench
