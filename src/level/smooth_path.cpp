#include "level/smooth_path.hpp"

#include <algorithm>

#include "base/vec.hpp"

namespace maniple {
namespace {

constexpr float kBerth = 0.25F;         // m given to a corner, where there is twice as much room
constexpr float kOffTheVertex = 0.01F;  // m; a ray from a vertex itself may start in the wrong polygon
constexpr std::size_t kLookPast = 2;    // hidden corners beyond which a shortcut is still sought
constexpr std::uint32_t kRayWork = 6;

Vec3 give_berth(const Surface& surface, Vec3 before, Vec3 corner, Vec3 after) {
  const Vec2 in = direction(between(before, corner));
  const Vec2 out = direction(between(corner, after));
  const Vec2 outward = right_of(direction(in + out)) * (cross(in, out) > 0 ? -1.0F : 1.0F);
  const Vec3 start = corner + outward * kOffTheVertex;
  const float room = surface.trace(start, start + outward * (2 * kBerth)).fraction;
  return room > 0 ? start + outward * (room * kBerth) : corner;
}

}  // namespace

std::uint32_t smooth_path(const Surface& surface, Vec3 from, Vec3 to, std::vector<Vec3>& corners) {
  std::uint32_t rays = 0;
  const auto sees = [&](Vec3 a, Vec3 b) {
    ++rays;
    return surface.trace(a, b).clear == Answer::yes;
  };
  const std::size_t count = corners.size();
  corners.push_back(to);

  Vec3 taut = from;
  for (std::size_t i = 0; i < count; ++i) {
    const Vec3 corner = corners[i];
    const Vec3 wide = give_berth(surface, taut, corner, corners[i + 1]);
    // The berth must not swing either leg into another wall. The far end of the next leg is on a vertex.
    const Vec3 short_of_next = lerp(wide, corners[i + 1], 0.99F);
    const auto keeps_clear = [&](Vec3 moved) {
      return sees(moved, i == 0 ? from : corners[i - 1]) && surface.trace(moved, short_of_next).fraction == 1;
    };
    corners[i] = keeps_clear(wide) ? wide : corner + at_most(between(corner, wide), 2 * kOffTheVertex);
    taut = corner;
    rays += 2;
  }

  std::size_t kept = 0;
  Vec3 here = from;
  for (std::size_t next = 0; next < count;) {
    for (std::size_t beyond = next + 1; beyond <= std::min(next + 1 + kLookPast, count); ++beyond) {
      if (sees(here, corners[beyond])) next = beyond;
    }
    if (next == count) break;
    here = corners[kept++] = corners[next++];
  }
  corners.resize(kept);
  return rays * kRayWork;
}

}  // namespace maniple
