// An established formation as plain geometry, and two ways of trying to escape that share no code with the
// library.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/test_level.hpp"

namespace maniple::test {

struct Guard {
  Vec3 at;
  Vec3 facing;
  float radius = 0;
  float shield = 0;
};

/// In the test level's local coordinates, on a floor at height 0.
struct Cage {
  std::vector<Box> boxes;
  std::vector<Guard> guards;
  Vec3 start;        ///< Where the subject stands.
  float radius = 0;  ///< The subject's.
  float climb = 0;   ///< m that the subject can step or jump
  float reach = 0;   ///< m from `start` at which the subject is out
  /// For a level that is not made of `boxes`: the height at which the subject stands at a point, coming from
  /// that point's height. Nothing if it cannot.
  std::function<std::optional<float>(Vec3)> floor_at = {};
};

/// A flood fill on a grid of 2 cm, with each distance that the subject must keep multiplied by `share`.
/// Returns a path that gets to `reach` or off the floor, or nothing if there is none.
std::vector<Vec3> flood(const Cage& cage, float share);

/// Whether Bullet's character controller gets out when it heads for each of these points in turn.
bool capsule_escapes(const Cage& cage, const std::vector<Vec3>& points);

}  // namespace maniple::test
