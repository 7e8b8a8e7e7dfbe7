// Random trips of a lone unit on a level, each measured against the route that the level gives for it.
#pragma once

#include <ostream>

#include "maniple/level.hpp"
#include "maniple/profile.hpp"

namespace maniple::test {

struct TripsDef {
  int count = 300;
  Profile profile = {};
  int tick_rate = 30;
};

struct Trips {
  int made = 0;
  int arrived = 0;
  float worst = 0;  ///< The largest ratio of length walked to route length.
  Vec3 worst_from;
  Vec3 worst_to;
  float route = 0;    ///< m, of all the routes
  float walked = 0;   ///< m
  float seconds = 0;  ///< On the move.
};

std::ostream& operator<<(std::ostream& out, const Trips& trips);

/// The ends are drawn from the level's triangles, with a fixed seed.
Trips walk_trips(Level& level, const TripsDef& def);

}  // namespace maniple::test
