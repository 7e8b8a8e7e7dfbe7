#include "level/import/mesh/ear_clipping.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace maniple::importer {
namespace {

// The corners that are still to be clipped, seen from the polygon's front.
class Outline {
 public:
  Outline(std::span<const std::uint32_t> corners, std::span<const Point> points)
      : corners_(corners.begin(), corners.end()), points_(points) {
    for (std::size_t i = 1; i + 1 < size(); ++i) {
      const Point part = cross(difference(point(i), point(0)), difference(point(i + 1), point(0)));
      normal_ = {normal_[0] + part[0], normal_[1] + part[1], normal_[2] + part[2]};
    }
  }

  std::size_t size() const { return corners_.size(); }
  // How many times a corner has been tried against an ear.
  std::size_t effort() const { return effort_; }

  bool is_convex() const {
    for (std::size_t i = 0; i < size(); ++i) {
      if (turn_at(i) <= 0) return false;
    }
    return true;
  }

  // The first ear from `start` on. Only a degenerate outline has none, and there the flattest corner does
  // the least harm.
  std::size_t next_ear(std::size_t start) {
    std::size_t flattest = 0;
    for (std::size_t step = 0; step < size(); ++step) {
      const std::size_t i = (start + step) % size();
      if (is_ear(i)) return i;
      if (std::abs(turn_at(i)) < std::abs(turn_at(flattest))) flattest = i;
    }
    return flattest;
  }

  Triangle clip(std::size_t i) {
    const Triangle ear{corners_[before(i)], corners_[i], corners_[after(i)]};
    corners_.erase(corners_.begin() + static_cast<std::ptrdiff_t>(i));
    return ear;
  }

 private:
  std::size_t before(std::size_t i) const { return i == 0 ? size() - 1 : i - 1; }
  std::size_t after(std::size_t i) const { return i + 1 == size() ? 0 : i + 1; }
  const Point& point(std::size_t i) const { return points_[corners_[i]]; }

  // Positive where a, b, c run the same way round as the polygon.
  double turn(const Point& a, const Point& b, const Point& c) const {
    return dot(cross(difference(b, a), difference(c, a)), normal_);
  }
  double turn_at(std::size_t i) const { return turn(point(before(i)), point(i), point(after(i))); }

  bool is_ear(std::size_t i) {
    if (turn_at(i) <= 0) return false;
    const Point& a = point(before(i));
    const Point& b = point(i);
    const Point& c = point(after(i));
    return std::ranges::none_of(corners_, [&](std::uint32_t corner) {
      ++effort_;
      const Point& other = points_[corner];
      // The bridge to a hole passes through the same places twice.
      if (other == a || other == b || other == c) return false;
      return turn(a, b, other) >= 0 && turn(b, c, other) >= 0 && turn(c, a, other) >= 0;
    });
  }

  std::vector<std::uint32_t> corners_;
  std::span<const Point> points_;
  Point normal_{};
  std::size_t effort_ = 0;
};

void add_fan(std::span<const std::uint32_t> corners, TriangleSoup& soup) {
  for (std::size_t i = 2; i < corners.size(); ++i) {
    soup.triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
}

}  // namespace

bool add_polygon(std::span<const std::uint32_t> corners, TriangleSoup& soup) {
  if (corners.size() <= 3) {
    add_fan(corners, soup);
    return true;
  }
  Outline outline(corners, soup.points);
  if (outline.is_convex()) {
    add_fan(corners, soup);
    return true;
  }
  if (corners.size() > kMostConcaveCorners) return false;
  std::size_t ear = 0;
  while (outline.size() >= 3) {
    ear = outline.next_ear(ear);
    soup.triangles.push_back(outline.clip(ear));
    // A self-crossing outline can take cubic time.
    if (outline.effort() > 4 * kMostConcaveCorners * kMostConcaveCorners) return false;
  }
  return true;
}

}  // namespace maniple::importer
