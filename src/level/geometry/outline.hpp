// 2D points, boxes and convex polygons, seen from above. They are in doubles, so that a cut at the edge of
// the world is as exact as one at the origin.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple::nav {

struct Point {
  double x = 0;
  double z = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.z + b.z}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.z - b.z}; }
constexpr Point operator*(Point a, double scale) { return {a.x * scale, a.z * scale}; }
constexpr double dot(Point a, Point b) { return a.x * b.x + a.z * b.z; }
/// Positive when `b` points to the right of `a`.
constexpr double cross(Point a, Point b) { return a.x * b.z - a.z * b.x; }
constexpr Point right_of(Point a) { return {-a.z, a.x}; }
constexpr Point lerp(Point a, Point b, double share) { return a + (b - a) * share; }
inline double norm(Point a) { return std::sqrt(dot(a, a)); }
inline Point normalised(Point a) { return a == Point{} ? a : a * (1 / norm(a)); }

constexpr Point point_of(Vec3 a) { return {a.x, a.z}; }
constexpr Point point_of(Vec2 a) { return {a.x, a.z}; }
constexpr Vec3 at_height(Point a, float y) { return {static_cast<float>(a.x), y, static_cast<float>(a.z)}; }

inline Point nearest_between(Point a, Point b, Point point) {
  const double squared = dot(b - a, b - a);
  return squared > 0 ? lerp(a, b, std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0)) : a;
}

/// The corners of a convex polygon, with the inside on the left of each side.
using Outline = std::span<const Point>;

inline bool encloses(Outline outline, Point point) {
  Point from = outline.back();
  for (const Point to : outline) {
    if (cross(to - from, point - from) > 0) return false;
    from = to;
  }
  return true;
}

/// The nearest point of the polygon, which is `point` itself if that is inside.
Point nearest_in(Outline outline, Point point);

inline bool within(Outline outline, Point point, double margin) {
  bool inside = true;
  Point from = outline.back();
  for (const Point to : outline) {
    if (const double outside = cross(to - from, point - from); outside > 0) {
      if (outside * outside > margin * margin * dot(to - from, to - from)) return false;
      inside = false;
    }
    from = to;
  }
  // A test against the sides alone would accept points far past the tip of a thin wedge.
  return inside || norm(nearest_in(outline, point) - point) <= margin;
}

Point middle_of(Outline outline);
/// m²
double area_of(Outline outline);

struct Bounds {
  Point min;
  Point max;

  Bounds grown(double margin) const { return {min - Point{margin, margin}, max + Point{margin, margin}}; }
  bool meets(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.z <= other.max.z && other.min.z <= max.z;
  }
};

inline Bounds bounds_of(std::span<const Point> points) {
  Bounds bounds{points.front(), points.front()};
  for (const Point point : points) {
    bounds.min = {std::min(bounds.min.x, point.x), std::min(bounds.min.z, point.z)};
    bounds.max = {std::max(bounds.max.x, point.x), std::max(bounds.max.z, point.z)};
  }
  return bounds;
}

/// The intersection of two boxes that overlap.
inline Bounds common(const Bounds& a, const Bounds& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.z, b.min.z)},
          {std::min(a.max.x, b.max.x), std::min(a.max.z, b.max.z)}};
}

/// Whether an outline or a segment may touch a box. Their bounds must overlap.
inline bool touches(Outline outline, const Bounds& box) {
  Point from = outline.back();
  for (const Point to : outline) {
    const Point side = to - from;
    const Point leftmost = {side.z > 0 ? box.max.x : box.min.x, side.x > 0 ? box.min.z : box.max.z};
    if (cross(side, leftmost - from) > 0) return false;
    from = to;
  }
  return true;
}

struct HalfPlane {
  Point outward;  ///< A unit vector.
  double offset = 0;

  /// The signed distance in metres, negative inside.
  double beyond(Point point) const { return dot(outward, point) - offset; }
};

/// A part of a segment, as fractions of its length.
struct Stretch {
  double begin = 0;
  double end = 1;
};

/// The part of a segment that is inside all the half-planes, each moved out by `margin`.
std::optional<Stretch> stretch_within(std::span<const HalfPlane> sides, Point from, Point to,
                                      double margin = 0);

}  // namespace maniple::nav
