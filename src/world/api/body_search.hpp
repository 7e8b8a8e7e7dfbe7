// Finds the bodies round a point for the host, between steps.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/bodies.hpp"
#include "crowd/proximity_grid.hpp"
#include "registry/registry.hpp"

namespace maniple {

/// Not part of the state. Bodies are checked one by one until that has cost as much as sorting them into a
/// grid would. After the sort, the same goes for those that have moved since. A game can thus mix searches
/// with changes in any order, and pays at most about twice the better of the two ways.
class BodySearch {
 public:
  /// Call when any body may have moved.
  void invalidate();
  /// Call when one body is added, moved or removed.
  void note_moved(Id body);

  /// The bodies whose feet are within the radius: nearest first, and then by the index of the id.
  std::vector<Id> find_within(const Registry& registry, const Bodies& bodies, Vec3 point, float radius);

 private:
  struct Entry {
    Vec3 at;
    Id id;
  };
  struct Hit {
    float squared = 0;  ///< m²
    Id id;
  };

  void sort(const Bodies& bodies);
  void search_grid(const Registry& registry, const Bodies& bodies, Vec3 point, float radius);
  void add_if_within(Vec3 point, float radius, Vec3 at, Id id);

  bool is_sorted_ = false;
  std::size_t checked_ = 0;  ///< Bodies that have been checked one by one since the last sort or step.
  ProximityGrid grid_;
  Region bounds_;
  std::vector<Entry> entries_;        ///< In the grid's order.
  std::vector<std::uint32_t> moved_;  ///< The indices of the ids whose entries are stale or missing.
  std::vector<bool> has_moved_;       ///< By the index of an id.
  std::vector<Hit> hits_;
};

}  // namespace maniple
