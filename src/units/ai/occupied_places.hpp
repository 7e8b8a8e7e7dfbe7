// Where bodies stand or are bound, for units that look for a place of their own.
#pragma once

#include <vector>

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// It is filled when it is first asked in a tick, and is no state.
class OccupiedPlaces {
 public:
  void invalidate() { is_filled_ = false; }
  /// Whether no other body's place is too near the point for this one.
  bool is_vacant(const Bodies& bodies, const Agents& agents, Row row, Vec3 point, NavQuery& nav);
  /// For a body that has just chosen another place.
  void note(const Bodies& bodies, const Agents& agents, Row row);

 private:
  struct Entry {
    Vec3 at;
    float radius = 0;
    std::uint32_t earlier = 0;  ///< In the same bucket.
    Row row = 0;
  };

  std::uint32_t& bucket_of(int x, int z);
  void add(const Bodies& bodies, const Agents& agents, Row row);

  bool is_filled_ = false;
  float cell_ = 0;                      ///< m; no two bodies that touch are more than one apart
  std::vector<std::uint32_t> buckets_;  ///< The last place in each, counted from 1.
  std::vector<Entry> places_;
};

}  // namespace maniple
