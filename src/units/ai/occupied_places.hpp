// A spatial hash of the bodies' goals, and the chargers, for units that look for a free place to go.
#pragma once

#include <algorithm>
#include <vector>

#include "terrain/nav_query.hpp"
#include "units/ai/charger_index.hpp"
#include "units/context.hpp"

namespace maniple {

/// Filled by the first query of a tick. Not part of the state.
class OccupiedPlaces {
 public:
  /// `max_radius` is that of the widest body.
  void invalidate(float max_radius) {
    cell_ = std::max(1.0F, 2 * max_radius);
    is_filled_ = false;
    chargers_.invalidate();
  }
  /// The rows of the registry's chargers, by their places.
  const RTree& chargers(const Registry& registry) { return chargers_.tree(registry.chargers); }
  /// Whether the body in `row` would be clear, at `point`, of every other body's place.
  bool is_vacant(const Bodies& bodies, const Agents& agents, Row row, Vec3 point, NavQuery& nav);
  /// Adds the goal that a body has just chosen.
  void note(const Bodies& bodies, const Agents& agents, Row row);

 private:
  struct Entry {
    Vec3 at;
    std::uint32_t earlier = 0;  ///< The previous entry in the same bucket.
    Row row = 0;
  };

  std::uint32_t& bucket_of(int x, int z);
  void add(const Bodies& bodies, const Agents& agents, Row row);

  bool is_filled_ = false;
  float cell_ = 0;                      ///< m; bodies that touch are at most one cell apart
  std::vector<std::uint32_t> buckets_;  ///< The last entry of each bucket, counted from 1.
  std::vector<Entry> places_;
  ChargerIndex chargers_;
};

}  // namespace maniple
