#include "level/bake/exact/convex_parts.hpp"

#include <algorithm>
#include <iterator>

#include "level/bake/exact/triangulation.hpp"

namespace maniple::exact {
namespace {

/// m. Anywhere in the world, a float holds a point of this grid exactly, so a convex polygon stays convex.
constexpr float kGridStep = kTileSide / kGridSide;
// grid steps by which a side may miss a corner that it replaces
constexpr double kStraight = 0.01 / kGridStep;
constexpr std::size_t kMostCorners = TilePolygon{}.vertices.size();

IntPoint on_grid_at(IntPoint corner) {
  constexpr auto kUnitsPerStep = static_cast<ClipperLib::cInt>(kUnitsPerMetre * kGridStep);
  const auto step_at = [](ClipperLib::cInt units) {
    return std::clamp<ClipperLib::cInt>((units + kUnitsPerStep / 2) / kUnitsPerStep, 0, kGridSide);
  };
  return {step_at(corner.X), step_at(corner.Y)};
}

/// The sides of a window, on the grid.
class WindowBorder {
 public:
  explicit WindowBorder(const nav::Bounds& window)
      : min_(on_grid_at(to_int_point(window.min))), max_(on_grid_at(to_int_point(window.max))) {}

  bool has(IntPoint corner) const { return has_side(corner, corner); }
  bool has_side(IntPoint a, IntPoint b) const {
    return (a.X == b.X && (a.X == min_.X || a.X == max_.X)) ||
           (a.Y == b.Y && (a.Y == min_.Y || a.Y == max_.Y));
  }

 private:
  IntPoint min_;
  IntPoint max_;
};

/// Whether one side can replace all those of a run.
bool is_straight(std::span<const IntPoint> run, const WindowBorder& border) {
  const auto point = [](IntPoint corner) {
    return Point{static_cast<double>(corner.X), static_cast<double>(corner.Y)};
  };
  return std::ranges::all_of(run.subspan(1, run.size() - 2), [&](IntPoint corner) {
    if (border.has(corner) && !border.has_side(run.front(), run.back())) return false;
    return norm(nearest_between(point(run.front()), point(run.back()), point(corner)) - point(corner)) <=
           kStraight;
  });
}

/// Snaps a loop to the grid and drops collinear corners. Corners on the border stay, since the next
/// tile or window has them too.
Loop snapped(const Loop& loop, const WindowBorder& border) {
  Loop all;
  for (const IntPoint corner : loop) all.push_back(on_grid_at(corner));
  std::ranges::rotate(
      all, std::ranges::min_element(all, {}, [](IntPoint corner) { return std::pair(corner.X, corner.Y); }));
  all.push_back(all.front());
  Loop kept;
  for (std::span<const IntPoint> rest = all; rest.size() > 1;) {
    std::size_t count = 2;
    while (count < rest.size() && is_straight(rest.first(count + 1), border)) ++count;
    kept.push_back(rest.front());
    rest = rest.subspan(count - 1);
  }
  return kept;
}

/// Hertel-Mehlhorn: removes, longest first, the edges that no corner needs to stay convex.
void merge_faces(std::vector<HalfEdge>& halves) {
  std::vector<std::pair<std::int64_t, std::uint32_t>> inner_edges;
  for (std::uint32_t half = 0; half < halves.size(); half += 2) {
    const IntPoint a = halves[half].start;
    const IntPoint b = halves[half + 1].start;
    if (halves[half].is_inside && halves[half + 1].is_inside)
      inner_edges.emplace_back(-(b.X - a.X) * (b.X - a.X) - (b.Y - a.Y) * (b.Y - a.Y), half);
  }
  std::ranges::sort(inner_edges);
  for (const auto& [length, half] : inner_edges) {
    std::array<std::uint32_t, 2> last = {half, half + 1};
    std::size_t corners = 0;
    bool is_convex = true;
    for (std::uint32_t own = 0; own < 2; ++own) {
      for (; halves[last[own]].next != half + own; ++corners) last[own] = halves[last[own]].next;
      const std::uint32_t onward = halves[half + 1 - own].next;
      is_convex =
          is_convex && turn_of(halves[last[own]].start, halves[onward].start, halves[onward ^ 1U].start) > 0;
    }
    if (!is_convex || corners > kMostCorners) continue;
    for (std::uint32_t own = 0; own < 2; ++own) {
      halves[last[own]].next = halves[half + 1 - own].next;
      halves[half + own].is_inside = false;
    }
  }
}

}  // namespace

Shape snapped_to_grid(const Shape& shape, const nav::Bounds& window) {
  Shape on_grid;
  for (const Loop& loop : shape) on_grid.push_back(snapped(loop, WindowBorder(window)));
  return on_grid;
}

void add_seam_corners(Shape& on_grid, const nav::Bounds& window, std::span<const IntPoint> corners) {
  const WindowBorder border(window);
  const auto apart = [](IntPoint a, IntPoint b) { return std::abs(a.X - b.X) + std::abs(a.Y - b.Y); };
  for (Loop& loop : on_grid) {
    Loop all;
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const IntPoint from = loop[i];
      const IntPoint to = loop[(i + 1) % loop.size()];
      Loop side = {from};
      if (border.has_side(from, to)) {
        std::ranges::copy_if(corners, std::back_inserter(side), [&](IntPoint corner) {
          return corner != to && apart(from, corner) + apart(corner, to) == apart(from, to);
        });
      }
      std::ranges::sort(side, {}, [&](IntPoint corner) { return apart(from, corner); });
      std::ranges::unique_copy(side, std::back_inserter(all));
    }
    loop = std::move(all);
  }
}

bool append_convex_parts(const Shape& on_grid, TileKey key, std::vector<TilePolygon>& polygons) {
  const WindowBorder border(kWholeTile);
  std::optional<std::vector<HalfEdge>> triangles = triangulate(on_grid);
  if (!triangles) return false;
  std::vector<HalfEdge>& halves = *triangles;
  merge_faces(halves);

  std::vector<std::uint32_t> polygon_of(halves.size(), kNoNeighbour);
  std::vector<std::uint32_t> firsts;
  for (std::uint32_t first = 0; first < halves.size(); ++first) {
    if (!halves[first].is_inside || polygon_of[first] != kNoNeighbour) continue;
    for (std::uint32_t half = first; polygon_of[half] == kNoNeighbour; half = halves[half].next)
      polygon_of[half] = static_cast<std::uint32_t>(polygons.size() + firsts.size());
    firsts.push_back(first);
  }
  for (const std::uint32_t first : firsts) {
    TilePolygon& polygon = polygons.emplace_back();
    for (std::uint32_t half = first; half != first || polygon.vertex_count == 0; half = halves[half].next) {
      const IntPoint corner = halves[half].start;
      polygon.vertices[polygon.vertex_count] =
          with_y(key.corner() + Vec2{static_cast<float>(corner.Y), static_cast<float>(corner.X)} * kGridStep);
      polygon.neighbours[polygon.vertex_count++] =
          border.has_side(corner, halves[half ^ 1U].start) ? kNextTile : polygon_of[half ^ 1U];
    }
  }
  return true;
}

}  // namespace maniple::exact
