// The levels of the traffic benchmark, before they are turned, with the places where bodies start and end.
#pragma once

#include <vector>

#include "base/vec.hpp"
#include "maniple/level.hpp"
#include "maniple/scenery.hpp"
#include "soak/rng.hpp"

namespace maniple::traffic_kit {

using soak::Rng;

/// A free square of floor for one group of bodies.
struct Plot {
  Vec3 centre;
  Vec2 facing = {1, 0};
  float side = 0;  ///< m
};

/// A group's start and goal. No two journeys share a start, or a goal.
struct Journey {
  Plot from;
  Plot to;
  int pool = 0;  ///< Free units of one size and pool have their goals shuffled among them.
  bool suits_squads = true;
};

struct Layout {
  std::vector<Box> boxes;
  std::vector<LinkDef> links;
  std::vector<Journey> journeys;
  std::vector<Plot> parked;  ///< Friends stand here, in the way, with no order.
  int most_abreast = 5;      ///< No group has more ranks or files.
  float passing = 0;         ///< s that a body may hold up the others, on top of walking past.
};

/// `width` is that of the chokepoints, in m.
Layout lay_out_door(float width, Rng& rng);
Layout lay_out_streets(float width, Rng& rng);
Layout lay_out_junction(float width, Rng& rng);
Layout lay_out_ring(float width, Rng& rng);
Layout lay_out_rooms(float width, Rng& rng);
Layout lay_out_maze(float width, Rng& rng);
Layout lay_out_links(float width, Rng& rng);

/// `std::shuffle` differs between standard libraries.
template <class T>
void shuffle(std::vector<T>& list, Rng& rng) {
  for (int left = static_cast<int>(list.size()); left > 1; --left)
    std::swap(list[left - 1], list[rng.below(left)]);
}

}  // namespace maniple::traffic_kit
