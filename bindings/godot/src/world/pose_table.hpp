// The poses of a world's bodies, by their ids.
#pragma once

#include <maniple/maniple.h>

#include <cstdint>
#include <vector>

#include "godot/math.hpp"

namespace binding {

/// A body at the last two ticks.
struct Pose {
  gd::Vec3 previous_position = {};
  gd::Vec3 position = {};
  gd::Vec3 previous_facing = {};
  gd::Vec3 facing = {};

  gd::Vec3 position_at(float share) const { return gd::mix(previous_position, position, share); }
  gd::Vec3 facing_at(float share) const { return gd::levelled(gd::mix(previous_facing, facing, share)); }
};

/// It copies the world's arrays from their ends, where new bodies are, and only as far as it is asked to. So
/// to add a squad and draw it costs no more in a large world than in a small one.
class PoseTable {
 public:
  /// Null for a body that is gone. It is good until the next call.
  const Pose* find(maniple_world* world, maniple_id body);
  /// Bodies have been added, removed or put elsewhere.
  void forget();

 private:
  struct Entry {
    std::uint64_t edition = 0;
    maniple_id id = {};
    Pose pose;
  };

  /// False if there are no more.
  bool copy_more(maniple_world* world);

  std::vector<Entry> entries_;  ///< By the index of the id.
  std::uint64_t edition_ = 1;   ///< An entry of any other has been forgotten.
  std::size_t copied_ = 0;
  bool has_all_ = false;
};

}  // namespace binding
