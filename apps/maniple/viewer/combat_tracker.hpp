// Tracks each body's attacks, hits and death for the page. They travel in the poses, since as events they
// would be most of a replay, and a page that skips frames would miss them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "maniple/scene.hpp"
#include "viewer/poses.hpp"

namespace maniple::cli {

/// Whether the poses show the event, which is then not sent to the page.
bool is_shown_in_poses(const SceneEvent& event);

class CombatTracker {
 public:
  /// Call it after each step.
  void watch(const Stage& stage);
  /// Adds attacks, damage and the dead to the stage's present poses.
  void add_to_poses(const Stage& stage, Poses& poses);

 private:
  struct Record {
    std::int32_t attack_tick = 0;  // Of the last attack.
    std::int32_t hit_tick = 0;
    std::int32_t heading = 0;  // In the last frame in which the body was alive.
    bool is_dead = false;
    Vec3 died_at;  // `died_at` and `squad` are set only for the dead.
    Id squad;
  };

  void add_new_bodies(const Stage& stage);
  /// Null if the id is not a body's.
  Record* find(Id id);

  std::vector<Record> records_;  // By a body's number.
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
};

}  // namespace maniple::cli
