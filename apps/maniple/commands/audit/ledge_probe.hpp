// Casts rays for drops and low walls: ways out that the escape bot cannot take, since it keeps to the
// navmesh.
#pragma once

#include <cstdint>
#include <vector>

#include "commands/audit/xz_math.hpp"
#include "maniple/world.hpp"

namespace maniple::cli::audit {

enum class WayOut : std::uint8_t {
  none,
  gap,   ///< Through a gap that the formation reported.
  away,  ///< Well beyond the furthest unit, by whatever way.
  drop,
  low_wall,
  link,
};

/// The player that tries to escape, and its surroundings.
struct EscapeContext {
  World& world;
  const Terrain& terrain;
  Id subject;
  int tick_rate = 30;
  float jump = 0;
  std::vector<Vec3> link_ends = {};  ///< The ends at which the player may enter a link.
};

/// What a player who has come to a stop at `at`, facing `direction`, could do next.
WayOut probe_ledge(const EscapeContext& context, const FormationInfo& formation, Vec3 at, Vec3 direction);

}  // namespace maniple::cli::audit
