#include "level/sight/segment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::store {
namespace {

constexpr double kLift = 1.0 / 256;   // m
constexpr double kTrim = 1.0 / 1024;  // m
constexpr double kInPlane = 1e-7;     // m
/// The tolerance on a product of three lengths: a few times the rounding of doubles.
constexpr double kRounding = 1e-14;

Point minus(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double dot(const Point& a, const Point& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Point cross(const Point& a, const Point& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

Point moved(const Point& point, const Point& by, double times) {
  return {point[0] + by[0] * times, point[1] + by[1] * times, point[2] + by[2] * times};
}

/// Brings an end back along the segment to where its coordinate on an axis is `bound`.
void pull_in(Point& end, const Point& other, std::size_t axis, double bound) {
  const Point along = minus(end, other);
  end = moved(other, along, (bound - other[axis]) / along[axis]);
  end[axis] = bound;
}

}  // namespace

std::optional<Segment> clipped(Segment segment, const Point& low, const Point& high) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const bool rises = segment.from[axis] <= segment.to[axis];
    Point& least = rises ? segment.from : segment.to;
    Point& most = rises ? segment.to : segment.from;
    if (least[axis] > high[axis] || most[axis] < low[axis]) return std::nullopt;
    if (least[axis] < low[axis]) pull_in(least, most, axis, low[axis]);
    if (most[axis] > high[axis]) pull_in(most, least, axis, high[axis]);
  }
  return segment;
}

std::optional<Segment> line_of_sight(Vec3 from, Vec3 to) {
  constexpr double kEdge = kWorldExtent + 1;
  Segment whole = {widened(from), widened(to)};
  if (whole.to < whole.from) std::swap(whole.from, whole.to);
  const std::optional<Segment> line = clipped(whole, {-kEdge, -kEdge, -kEdge}, {kEdge, kEdge, kEdge});
  if (!line) return std::nullopt;
  const Point along = minus(line->to, line->from);
  const double size = std::sqrt(dot(along, along));
  if (size <= 2 * kTrim) return std::nullopt;
  return Segment{moved(moved(line->from, along, kTrim / size), {0, 1, 0}, kLift),
                 moved(moved(line->to, along, -kTrim / size), {0, 1, 0}, kLift)};
}

bool stops(const Triangle& triangle, const Segment& line) {
  const Point a = minus(widened(triangle[0]), line.from);
  const Point b = minus(widened(triangle[1]), line.from);
  const Point c = minus(widened(triangle[2]), line.from);
  const Point along = minus(line.to, line.from);
  const Point normal = cross(minus(b, a), minus(c, a));
  const double start = -dot(normal, a);
  const double end = start + dot(normal, along);
  const auto [behind, before] = std::minmax(start, end);
  if (behind >= 0 || before <= 0) return false;
  // Allow for `kLift`, which would take an end that lies on a ceiling through the ceiling.
  const double size = std::sqrt(dot(normal, normal));
  const double lifted = std::max(-normal[1], 0.0) * (kLift + kTrim);
  if (behind > -kInPlane * size - lifted || before < kInPlane * size) return false;

  const auto [least, most] =
      std::minmax({dot(along, cross(a, b)), dot(along, cross(b, c)), dot(along, cross(c, a))});
  const double slack = kRounding * std::sqrt(dot(along, along)) * std::max({dot(a, a), dot(b, b), dot(c, c)});
  return least >= -slack || most <= slack;
}

}  // namespace maniple::store
