// A random level: a court and a yard, with a slanting wall and its doorways between them. The yard has a
// deck, which a ramp or stairs lead up to, and both have stray walls at any angle.
#pragma once

#include <vector>

#include "maniple/level.hpp"
#include "soak/rng.hpp"

namespace maniple::soak {

struct RandomLevel {
  explicit RandomLevel(unsigned seed);

  /// A random point on any storey, often where no body could stand.
  Vec3 anywhere(Rng& rng) const;
  /// A random point on the ground with room for a few bodies. `place_in_court` gives one within `reach`
  /// metres of the middle of the court.
  Vec3 open_place(Rng& rng) const { return rng.among(open_places); }
  Vec3 place_in_court(Rng& rng, float reach) const;

  Mesh mesh;
  float cell = 0;
  Vec3 half;   ///< From the origin to a corner.
  Vec3 court;  ///< The middle of the court.
  Region deck;
  std::vector<Volume> doorways;
  std::vector<Vec3> open_places;
};

}  // namespace maniple::soak
