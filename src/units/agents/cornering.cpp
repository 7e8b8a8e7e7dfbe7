#include "units/agents/cornering.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/speed_limits.hpp"

// A body at speed v turns with a radius R = v² / a. If a turn changes its unit heading by a vector of length
// c, the body overshoots by about R c² / 2, and walks about R c³ / 6 further.

namespace maniple {
namespace {

constexpr float kMaxTightOvershoot = 0.35F;  // m; more could put a body on the wrong side of the next wall
constexpr float kOvershootPerRoom = 0.03F;   // of the distance within which it must be back on its line
constexpr float kMaxAddedLength = 0.008F;    // of a route's length, for tight cornering
constexpr float kMinTurn = 0.05F;            // radians
constexpr float kMinCornerSpeed = 0.5F;      // m/s
constexpr std::size_t kLegsAveraged = 4;     // legs to each side of a corner
constexpr std::size_t kCornersAhead = 12;

float turn_between(Vec2 in, Vec2 out) { return std::max(length(out - in), kMinTurn); }

float radius_for_overshoot(float overshoot, float turn) { return 2 * overshoot / square(turn); }

Vec3 point_on(const Route& route, std::size_t index) {
  return index < route.corners.size() ? route.corners[index].at : route.end;
}

/// m that a corner may add to the route: a share of the mean length of the legs near it.
float allowance_at(const Route& route, std::size_t corner) {
  // Point 0 is the start, and the end is the point after the last corner.
  const std::size_t first = corner + 1 - std::min(corner + 1, kLegsAveraged);
  const std::size_t last = std::min(corner + 1 + kLegsAveraged, route.corners.size() + 1);
  const float from_first = first == 0 ? route.length : route.corners[first - 1].to_go;
  const float from_last = last > route.corners.size() ? 0 : route.corners[last - 1].to_go;
  return kMaxAddedLength * std::max(from_first - from_last, 0.0F) / static_cast<float>(last - first);
}

/// m from a corner to the next corner that turns the other way, or else to the end. An overshoot that is not
/// over by then makes that turn sharper, and in a slalom the overshoots grow.
float room_after(const Route& route, std::size_t corner) {
  const Corner& here = route.corners[corner];
  for (std::size_t next = corner + 1; next < std::min(corner + kCornersAhead, route.corners.size()); ++next) {
    if (route.corners[next].turns_right != here.turns_right) return here.to_go - route.corners[next].to_go;
  }
  return here.to_go;
}

/// The turning radius in m, at most `radius`, for the bend that starts at a corner. A rounded wall corner is
/// several close path corners, which make one bend with a radius of its own.
float bend_radius(const Route& route, std::size_t first, Vec2 in, float radius, Cornering cornering) {
  const float room = room_after(route, first);
  float allowance = 0;
  for (std::size_t last = first; last < std::min(first + kCornersAhead, route.corners.size()); ++last) {
    const float chord = distance_xz(route.corners[first].at, route.corners[last].at);
    if (chord > 2 * radius) break;
    const float turn =
        turn_between(in, direction(offset_xz(route.corners[last].at, point_on(route, last + 1)), in));
    allowance += allowance_at(route, last);
    const float overshoot =
        cornering == Cornering::fast
            ? kMaxOvershoot
            : std::min({kMaxTightOvershoot, 3 * allowance / turn, kOvershootPerRoom * room});
    radius = std::min(radius, chord / turn + radius_for_overshoot(overshoot, turn));
  }
  return radius;
}

}  // namespace

float turning_speed(const BodyParams& params, Vec2 in, Vec2 out, float overshoot) {
  return std::sqrt(acceleration(params) * radius_for_overshoot(overshoot, turn_between(in, out)));
}

float cornering_speed(const BodyParams& params, const Route& route, std::size_t corner, Vec3 here,
                      Cornering cornering) {
  const float max_acceleration = acceleration(params);
  float radius = square(params.speed) / max_acceleration;
  for (std::size_t next = corner; next < std::min(corner + kCornersAhead, route.corners.size()); ++next) {
    // How much of v² / a is lost by braking from `corner` to `next`.
    const float braked = 2 * kBraking * (route.corners[corner].to_go - route.corners[next].to_go);
    if (braked >= radius) break;
    const Vec2 in = direction(offset_xz(std::exchange(here, route.corners[next].at), route.corners[next].at));
    radius = braked + bend_radius(route, next, in, radius - braked, cornering);
  }
  return std::max(std::sqrt(max_acceleration * std::max(radius, 0.0F)), kMinCornerSpeed);
}

}  // namespace maniple
