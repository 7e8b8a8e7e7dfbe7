#include "level/bake/exact/triangulation.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace maniple::exact {
namespace {

/// Whether `point` is inside the circumcircle of an anticlockwise triangle.
bool is_in_circle(IntPoint a, IntPoint b, IntPoint c, IntPoint point) {
  const auto lifted = [&](IntPoint corner) {
    return (corner.X - point.X) * (corner.X - point.X) + (corner.Y - point.Y) * (corner.Y - point.Y);
  };
  return lifted(a) * turn_of(point, b, c) + lifted(b) * turn_of(point, c, a) +
             lifted(c) * turn_of(point, a, b) >
         0;
}

bool crosses(IntPoint a, IntPoint b, IntPoint c, IntPoint d) {
  return turn_of(a, b, c) * turn_of(a, b, d) < 0 && turn_of(c, d, a) * turn_of(c, d, b) < 0;
}

bool lies_between(IntPoint a, IntPoint b, IntPoint point) {
  return turn_of(a, b, point) == 0 &&
         (a.X - point.X) * (b.X - point.X) + (a.Y - point.Y) * (b.Y - point.Y) < 0;
}

class Triangulation {
 public:
  /// Starts as one triangle round the grid.
  Triangulation() : points_{{-1, -1}, {2 * kGridSide + 3, -1}, {-1, 2 * kGridSide + 3}}, leaving_{0, 2, 4} {
    for (std::uint32_t i = 0; i < 3; ++i) {
      halves_.push_back({i, 2 * ((i + 1) % 3), 0, true});
      halves_.push_back({(i + 1) % 3, 2 * ((i + 2) % 3) + 1, 0, true});
    }
  }

  /// Returns the point's index. All points must be added before the first side.
  std::uint32_t add_point(IntPoint point) {
    const std::array<std::uint32_t, 3> sides = triangle_containing(point);
    for (const std::uint32_t side : sides) {
      if (start_of(side) == point) return halves_[side].vertex;
    }
    const auto vertex = static_cast<std::uint32_t>(points_.size());
    const auto spokes = static_cast<std::uint32_t>(halves_.size());
    points_.push_back(point);
    leaving_.push_back(spokes);
    for (std::uint32_t i = 0; i < 3; ++i) {
      halves_.push_back({vertex, sides[i]});
      halves_.push_back({halves_[sides[i]].vertex, spokes + 2 * ((i + 2) % 3)});
      halves_[sides[i]].next = spokes + 2 * ((i + 1) % 3) + 1;
    }
    // A point on a side makes a triangle with no area, which the first flip takes away.
    unchecked_.assign(sides.begin(), sides.end());
    restore_delaunay();
    return vertex;
  }

  /// Adds a constrained edge. False if it crosses an earlier one.
  bool add_side(std::uint32_t from, std::uint32_t to) {
    if (from == to || mark_side(from, to)) return true;
    for (std::uint32_t vertex = 0; vertex < points_.size(); ++vertex) {
      if (lies_between(points_[from], points_[to], points_[vertex]))
        return add_side(from, vertex) && add_side(vertex, to);
    }
    const auto is_in_the_way = [&](std::uint32_t half) {
      return crosses(points_[from], points_[to], start_of(half), start_of(half ^ 1U));
    };
    std::deque<std::uint32_t> in_the_way;
    for (std::uint32_t half = 0; half < halves_.size(); half += 2) {
      if (!is_in_the_way(half)) continue;
      if (halves_[half].is_fixed) return false;
      in_the_way.push_back(half);
      unchecked_.push_back(half);
    }
    for (; !in_the_way.empty(); in_the_way.pop_front()) {
      const std::uint32_t half = in_the_way.front();
      if (crosses(start_of(half), start_of(half ^ 1U), apex_of(half), apex_of(half ^ 1U))) flip(half);
      if (is_in_the_way(half)) in_the_way.push_back(half);
    }
    return mark_side(from, to);
  }

  std::vector<HalfEdge> finish() && {
    restore_delaunay();
    std::vector<HalfEdge> result(halves_.size());
    std::vector<bool> is_seen(halves_.size());
    // A half-edge, and how often the shape winds round its face.
    std::vector<std::pair<std::uint32_t, int>> open = {{0, 0}};
    while (!open.empty()) {
      auto [half, winding] = open.back();
      open.pop_back();
      for (; !is_seen[half]; half = halves_[half].next) {
        is_seen[half] = true;
        result[half] = {start_of(half), halves_[half].next, winding > 0};
        open.emplace_back(half ^ 1U, winding - halves_[half].sides + halves_[half ^ 1U].sides);
      }
    }
    return result;
  }

 private:
  struct Half {
    std::uint32_t vertex = 0;
    std::uint32_t next = 0;
    int sides = 0;  ///< How many of the shape's sides run along this half-edge.
    bool is_fixed = false;
  };

  IntPoint start_of(std::uint32_t half) const { return points_[halves_[half].vertex]; }
  std::uint32_t before(std::uint32_t half) const { return halves_[halves_[half].next].next; }
  IntPoint apex_of(std::uint32_t half) const { return start_of(before(half)); }

  /// Finds the triangle by walking from the last point added. In a Delaunay triangulation that walk always
  /// ends.
  std::array<std::uint32_t, 3> triangle_containing(IntPoint point) const {
    for (std::uint32_t half = leaving_.back();;) {
      const std::array sides = {half, halves_[half].next, before(half)};
      const auto* exit = std::ranges::find_if(sides.data(), sides.data() + 3, [&](std::uint32_t side) {
        return turn_of(start_of(side), start_of(side ^ 1U), point) < 0;
      });
      if (exit == sides.data() + 3) return sides;
      half = *exit ^ 1U;
    }
  }

  /// False if there is no such edge.
  bool mark_side(std::uint32_t from, std::uint32_t to) {
    std::uint32_t half = leaving_[from];
    while (halves_[half ^ 1U].vertex != to) {
      half = halves_[half ^ 1U].next;
      if (half == leaving_[from]) return false;
    }
    ++halves_[half].sides;
    halves_[half].is_fixed = halves_[half ^ 1U].is_fixed = true;
    return true;
  }

  void flip(std::uint32_t half) {
    const std::array<std::uint32_t, 2> pair = {half, half ^ 1U};
    const std::array after = {halves_[pair[0]].next, halves_[pair[1]].next};
    const std::array last = {before(pair[0]), before(pair[1])};
    for (std::size_t own = 0; own < 2; ++own) {
      const std::size_t other = 1 - own;
      leaving_[halves_[after[own]].vertex] = after[own];
      halves_[pair[own]] = {halves_[last[other]].vertex, last[own]};
      halves_[last[own]].next = after[other];
      halves_[after[other]].next = pair[own];
    }
  }

  void restore_delaunay() {
    while (!unchecked_.empty()) {
      const std::uint32_t half = unchecked_.back();
      unchecked_.pop_back();
      if (halves_[half].is_fixed ||
          !is_in_circle(start_of(half ^ 1U), start_of(half), apex_of(half ^ 1U), apex_of(half)))
        continue;
      for (const std::uint32_t own : {half, half ^ 1U})
        unchecked_.insert(unchecked_.end(), {halves_[own].next, before(own)});
      flip(half);
    }
  }

  std::vector<IntPoint> points_;
  std::vector<std::uint32_t> leaving_;  ///< A half-edge from each point.
  std::vector<Half> halves_;
  std::vector<std::uint32_t> unchecked_;  ///< Half-edges that may not be Delaunay.
};

}  // namespace

std::optional<std::vector<HalfEdge>> triangulate(const Shape& shape) {
  Triangulation triangulation;
  std::vector<std::vector<std::uint32_t>> loops;
  for (const Loop& loop : shape) {
    std::vector<std::uint32_t>& vertices = loops.emplace_back();
    for (const IntPoint point : loop) vertices.push_back(triangulation.add_point(point));
  }
  for (const std::vector<std::uint32_t>& loop : loops) {
    for (std::size_t i = 0; i < loop.size(); ++i) {
      if (!triangulation.add_side(loop[i], loop[(i + 1) % loop.size()])) return std::nullopt;
    }
  }
  return std::move(triangulation).finish();
}

}  // namespace maniple::exact
