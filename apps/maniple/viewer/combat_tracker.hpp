// What a picture shows of attacks, hits and deaths. They go in the poses, since as events they would be most
// of a replay, and a page that skips frames would miss them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "maniple/scene.hpp"
#include "viewer/poses.hpp"

namespace maniple::cli {

/// Whether the poses tell it, so that a page is not sent it.
bool is_told_by_poses(const SceneEvent& event);

class Blows {
 public:
  /// Call it after each step.
  void watch(const Stage& stage);
  /// Adds swings, wounds and the dead to the poses of the stage as it is.
  void mark(const Stage& stage, Poses& poses);

 private:
  struct Record {
    std::int32_t swung = 0;  // Ticks.
    std::int32_t struck = 0;
    std::int32_t heading = 0;  // In the last picture that had it alive.
    bool is_dead = false;
    Vec3 grave;  // These two are of one that is dead.
    Id squad;
  };

  void enrol_newcomers(const Stage& stage);
  /// Null for what is no body.
  Record* find(Id id);

  std::vector<Record> records_;  // By a body's number.
  std::unordered_map<std::uint64_t, std::size_t> numbers_;
};

}  // namespace maniple::cli
