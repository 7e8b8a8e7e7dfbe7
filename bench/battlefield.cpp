#include "battlefield.hpp"

#include <algorithm>

#include "geometry/slots.hpp"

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

}  // namespace

Battlefield make_battlefield(Ground ground, int soldiers) {
  const int blocks_a_side = (soldiers / 2 + kBlock - 1) / kBlock;
  const int deep = blocks_a_side >= 10 ? 2 : 1;
  const int wide = (blocks_a_side + deep - 1) / deep;
  const float half = static_cast<float>(wide) * kPitch / 2 + 20;
  Battlefield field{.level = {.boxes = {{{-110, -1, -half}, {110, 0, half}}}, .cell = 0.2F}};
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
                              .at = {x, 0, z},
                              .facing = {-side, 0, 0},
                              .per_row = count < 50 ? 4 : 10,
                              .profile = kMarcher};
      field.marches.push_back({squad, {x - side * kMarch, 0, z}});
    }
  }
  return field;
}

std::vector<Vec3> slots_of(const March& march, Vec3 anchor) {
  const SquadDef& squad = march.squad;
  std::vector<Vec3> slots(static_cast<std::size_t>(squad.count));
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    slots[slot] =
        anchor + slot_offset({squad.formation, squad.per_row, squad.spacing, flat(squad.facing)}, slot);
  }
  return slots;
}

}  // namespace maniple::bench
