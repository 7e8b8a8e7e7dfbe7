// What makes a unit a guard: a patrol to walk, and noises to look into.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

struct PatrolPoint {
  Vec3 at = {};      ///< On the floor.
  float pause = 0;   ///< s, 0 to 3600, that the unit stands here. With 0 and no facing, it walks on.
  Vec3 facing = {};  ///< How it stands here. With zero, the way it came.

  friend bool operator==(const PatrolPoint&, const PatrolPoint&) = default;
};

/// Where a patrol goes from its last point.
enum class PatrolMode : std::uint8_t {
  loop,        ///< On to the first.
  to_and_fro,  ///< Back through the others.
};

std::string_view name(PatrolMode mode);

struct PatrolDef {
  std::vector<PatrolPoint> points = {};  ///< Up to 1,000. With none, the unit has no patrol.
  PatrolMode mode = PatrolMode::loop;
  int start = 0;  ///< The point that the unit walks to first, counted from 0.

  friend bool operator==(const PatrolDef&, const PatrolDef&) = default;
};

struct NoiseDef {
  Vec3 at = {};       ///< On or over the floor.
  float radius = 10;  ///< m, 0 to 1000, that it carries by the way that one would walk
};

}  // namespace maniple
