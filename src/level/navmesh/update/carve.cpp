#include "level/navmesh/update/carve.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace maniple::nav {
namespace {

constexpr double kOverlap = 0.001;  // m by which two things must overlap to leave no gap
constexpr double kFinest = 0.25;    // m to which a slope is cut where it leaves a range of heights
constexpr double kSampled = 1;      // m; a fragment up to this size is sampled only at its corners and centre
constexpr float kRoughness = 1;     // m by which a polygon's rough heights may miss the floor's

struct Shape {
  std::vector<HalfPlane> sides;
  Bounds bounds;
  Cut cut;  ///< For its kind, cost and heights.
};

Fragment whole_polygon(const Tile& tile, std::uint32_t baked) {
  const TilePolygon& polygon = tile.polygons[baked];
  Fragment fragment{.baked = baked};
  for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
    fragment.corners.push_back(point_of(polygon.vertices[i]));
    fragment.beyond.push_back(polygon.neighbours[i]);
  }
  // All open tiles are alike from above, however they were baked.
  if (tile.is_open()) std::ranges::rotate(fragment.corners, std::ranges::min_element(fragment.corners));
  return fragment;
}

Fragment box_fragment(const Bounds& box) {
  return {{box.min, {box.min.x, box.max.z}, box.max, {box.max.x, box.min.z}}, {0, 0, 0, 0}};
}

/// A shape that fills the gap between `shape` and some other sides, between two heights.
Shape gap_filler(const Shape& shape, std::span<const HalfPlane> others, float low, float high) {
  Shape made{shape.sides, shape.bounds.grown(2 * kNarrowestGap), shape.cut};
  made.sides.insert(made.sides.begin(), others.begin(), others.end());
  for (HalfPlane& side : made.sides) side.offset += kNarrowestGap;
  made.cut.low = std::max(made.cut.low, low);
  made.cut.high = std::min(made.cut.high, high);
  return made;
}

void fill_gap_between(const Shape& a, const Shape& b, std::vector<Shape>& fillers) {
  if (!a.bounds.grown(2 * kNarrowestGap).meets(b.bounds)) return;
  const Fragment other = clipped(box_fragment(a.bounds.grown(2 * kNarrowestGap)), b.sides);
  if (!clipped(other, a.sides, kNarrowestGap).empty() && clipped(other, a.sides, -kOverlap).empty())
    fillers.push_back(gap_filler(a, b.sides, b.cut.low, b.cut.high));
}

void fill_gaps_to_walls(const Shape& shape, const DetailHeights& detail, std::vector<Shape>& fillers) {
  const std::vector<TilePolygon>& polygons = detail.tile()->polygons;
  for (std::uint32_t baked = 0; baked < polygons.size(); ++baked) {
    const TilePolygon& polygon = polygons[baked];
    for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
      if (polygon.neighbours[i] != kNoNeighbour) continue;
      const Point a = point_of(polygon.vertices[i]);
      const Point b = point_of(polygon.vertices[(i + 1) % polygon.vertex_count]);
      if (!stretch_within(shape.sides, a, b, kNarrowestGap) || stretch_within(shape.sides, a, b, -kOverlap))
        continue;
      const auto through = [](Point outward, Point on) { return HalfPlane{outward, dot(outward, on)}; };
      const Point along = normalised(b - a);
      const std::array wall = {through(along, b), through(along * -1, a), through(right_of(along), a),
                               through(right_of(along) * -1, a)};
      const DetailHeights::PolygonHeights& heights = detail.heights(baked);
      fillers.push_back(gap_filler(shape, wall, heights.low - kRoughness, heights.high + kRoughness));
    }
  }
}

/// The cuts as shapes. After the solid cuts come fillers for the gaps that are too narrow for a body.
std::vector<Shape> shapes_of(const DetailHeights& detail, std::span<const Cut> cuts) {
  std::vector<Shape> shapes;
  std::vector<Shape> fillers;
  for (const Cut& cut : cuts) {
    Shape shape{cut.sides(), cut.bounds(), cut};
    if (cut.kind == FloorKind::carved) {
      for (const Shape& earlier : shapes) fill_gap_between(shape, earlier, fillers);
      fill_gaps_to_walls(shape, detail, fillers);
    }
    shapes.push_back(std::move(shape));
  }
  const auto areas =
      std::ranges::find(shapes, FloorKind::open, [](const Shape& one) { return one.cut.kind; });
  shapes.insert(areas, fillers.begin(), fillers.end());
  return shapes;
}

enum class Coverage : std::uint8_t { none, some, all };

Coverage sample(const DetailHeights& detail, const Cut& cut, const Fragment& fragment) {
  const auto in_range = [&](Point at) { return cut.spans(detail.true_height(fragment.baked, at)); };
  const bool first = in_range(middle_of(fragment.corners));
  if (std::ranges::any_of(fragment.corners, [&](Point at) { return in_range(at) != first; }))
    return Coverage::some;
  return first ? Coverage::all : Coverage::none;
}

/// How much of a fragment's floor is in a cut's range of heights. With `some`, it appends the parts, marked.
/// A polygon need not be flat, so it is halved until each part is in or out. A part too small to halve counts
/// as in.
Coverage divide_by_height(const DetailHeights& detail, const Cut& cut, const Fragment& fragment,
                          std::vector<Fragment>& parts) {
  const DetailHeights::PolygonHeights& heights = detail.heights(fragment.baked);
  if (cut.spans(heights.low - kRoughness) && cut.spans(heights.high + kRoughness)) return Coverage::all;
  const Bounds bounds = bounds_of(fragment.corners);
  const Point size = bounds.max - bounds.min;
  const double longest = std::max(size.x, size.z);
  if (heights.low == heights.high || longest <= kSampled) {
    const Coverage share = sample(detail, cut, fragment);
    if (share != Coverage::some) return share;
    if (longest <= kFinest) return Coverage::all;
  }
  const Point axis = size.x > size.z ? Point{1, 0} : Point{0, 1};
  std::array<Fragment, 2> halves = {fragment};
  halves[1] = split_off(halves[0], {axis, dot(axis, lerp(bounds.min, bounds.max, 0.5))});
  const std::array shares = {divide_by_height(detail, cut, halves[0], parts),
                             divide_by_height(detail, cut, halves[1], parts)};
  if (shares[0] == shares[1]) return shares[0];
  for (std::size_t half = 0; half < 2; ++half) {
    if (shares[half] == Coverage::all) {
      halves[half].kind = cut.kind;
      halves[half].cost = cut.cost;
    }
    if (shares[half] != Coverage::some) parts.push_back(std::move(halves[half]));
  }
  return Coverage::some;
}

/// Appends the parts of a fragment, or nothing if the shape leaves it as it is.
bool cut_fragment(const DetailHeights& detail, const Shape& shape, Fragment fragment,
                  std::vector<Fragment>& parts) {
  const std::size_t before = parts.size();
  for (const HalfPlane& side : shape.sides) {
    if (Fragment rest = split_off(fragment, side); !rest.empty()) parts.push_back(std::move(rest));
  }
  const Coverage share =
      fragment.empty() ? Coverage::none : divide_by_height(detail, shape.cut, fragment, parts);
  if (share == Coverage::none) parts.resize(before);
  if (share == Coverage::all) {
    fragment.kind = shape.cut.kind;
    fragment.cost = shape.cut.cost;
    parts.push_back(std::move(fragment));
  }
  return share != Coverage::none;
}

}  // namespace

std::vector<Fragment> carve(const DetailHeights& detail, std::span<const Cut> cuts) {
  const std::vector<Shape> shapes = shapes_of(detail, cuts);
  std::vector<Fragment> all;
  std::vector<Fragment> fragments;
  std::vector<Fragment> next;
  for (std::uint32_t baked = 0; baked < detail.tile()->polygons.size(); ++baked) {
    fragments.assign(1, whole_polygon(*detail.tile(), baked));
    const Bounds bounds = bounds_of(fragments[0].corners);
    const DetailHeights::PolygonHeights& heights = detail.heights(baked);
    for (const Shape& shape : shapes) {
      if (shape.cut.high < heights.low - kRoughness || shape.cut.low > heights.high + kRoughness ||
          !shape.bounds.meets(bounds))
        continue;
      next.clear();
      for (Fragment& fragment : fragments) {
        const bool near = fragment.kind == FloorKind::open && shape.bounds.meets(bounds_of(fragment.corners));
        if (!near || !cut_fragment(detail, shape, fragment, next)) next.push_back(std::move(fragment));
      }
      fragments.swap(next);
    }
    std::ranges::move(fragments, std::back_inserter(all));
  }
  return all;
}

}  // namespace maniple::nav
