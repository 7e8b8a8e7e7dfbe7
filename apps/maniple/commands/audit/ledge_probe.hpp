// The ways out that a simulated player never takes, since it keeps to its floor. They are found with rays.
#pragma once

#include <cstdint>
#include <vector>

#include "commands/audit/xz_math.hpp"
#include "maniple/world.hpp"

namespace maniple::cli::audit {

enum class WayOut : std::uint8_t {
  none,
  gap,   ///< Through one that the formation had reported.
  away,  ///< Well beyond the furthest unit, by whatever way.
  drop,
  low_wall,
  link,
};

/// The subject, and what it has round it.
struct Scope {
  World& world;
  const Terrain& terrain;
  Id subject;
  int tick_rate = 30;
  float jump = 0;
  std::vector<Vec3> link_ends = {};  ///< Those from which it may set out.
};

/// What a player who has come to a stop at `at`, heading `way`, could do next.
WayOut look_over_brink(const Scope& scope, const FormationInfo& formation, Vec3 at, Flat way);

}  // namespace maniple::cli::audit
