#include "level/geometry/outline.hpp"

#include <limits>

namespace maniple::nav {

Point nearest_in(Outline outline, Point point) {
  Point best = point;
  double least = std::numeric_limits<double>::max();
  Point from = outline.back();
  for (const Point to : outline) {
    if (cross(to - from, point - from) > 0) {
      const Point on = nearest_between(from, to, point);
      if (const double squared = dot(on - point, on - point); squared < least) {
        least = squared;
        best = on;
      }
    }
    from = to;
  }
  return best;
}

double area_of(Outline outline) {
  double twice = 0;
  for (std::size_t i = 2; i < outline.size(); ++i)
    twice += cross(outline[i] - outline[0], outline[i - 1] - outline[0]);
  return twice / 2;
}

Point middle_of(Outline outline) {
  Point sum;
  for (const Point corner : outline) sum = sum + corner;
  return sum * (1 / static_cast<double>(outline.size()));
}

std::optional<Stretch> stretch_within(std::span<const HalfPlane> sides, Point from, Point to, double margin) {
  Stretch stretch;
  for (const HalfPlane& side : sides) {
    const double start = side.beyond(from) - margin;
    const double end = side.beyond(to) - margin;
    if (start > 0 && end > 0) return std::nullopt;
    if (start > 0) stretch.begin = std::max(stretch.begin, start / (start - end));
    if (end > 0) stretch.end = std::min(stretch.end, start / (start - end));
  }
  return stretch.begin <= stretch.end ? std::optional(stretch) : std::nullopt;
}

}  // namespace maniple::nav
