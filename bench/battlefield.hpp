// The work that both crowds are given: two armies, each ordered to beyond the other.
#pragma once

#include <cstdint>
#include <vector>

#include "maniple/defs.hpp"
#include "maniple/level.hpp"

namespace maniple::bench {

inline constexpr Profile kMarcher = {.speed = 3.5F};
inline constexpr int kTickRate = 30;

enum class Ground : std::uint8_t { open, oblique, town, hills };

struct March {
  SquadDef squad;
  Vec3 to;
};

struct Battlefield {
  Mesh mesh;
  LevelDef level;
  Ground ground = Ground::open;
  std::vector<March> marches;
};

/// Oblique armies are in the open too, but each bears 18 m to its right, so blocks cannot open ranks.
/// In a town, three staggered rows of houses stand between the armies, with streets 8 m wide. Hills are 6 m
/// high and 60 m apart, and no triangle of them is level.
Battlefield make_battlefield(Ground ground, int soldiers);

/// The slots of a march's squad round an anchor.
std::vector<Vec3> slots_of(const Battlefield& field, const March& march, Vec3 anchor);

}  // namespace maniple::bench
