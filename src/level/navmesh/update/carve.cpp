#include "level/navmesh/update/carve.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace maniple::nav {
namespace {

constexpr double kOverlap = 0.001;  // m by which two things must overlap to leave no gap
constexpr double kFinest = 0.25;    // m to which a slope is cut where it leaves a range of heights
constexpr double kSampled = 1;      // m; a slope's corners and middle speak for a piece of this size
constexpr float kRoughness = 1;     // m by which a polygon's rough heights may miss the floor's

struct Shape {
  std::vector<HalfPlane> sides;
  Bounds bounds;
  Cut cut;  ///< For its kind, cost and heights.
};

Piece whole_polygon(const Tile& tile, std::uint32_t baked) {
  const TilePolygon& polygon = tile.polygons[baked];
  Piece piece{.baked = baked};
  for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
    piece.corners.push_back(point_of(polygon.vertices[i]));
    piece.beyond.push_back(polygon.neighbours[i]);
  }
  // All open tiles are alike from above, however they were baked.
  if (tile.is_open()) std::ranges::rotate(piece.corners, std::ranges::min_element(piece.corners));
  return piece;
}

Piece box_piece(const Bounds& box) {
  return {{box.min, {box.min.x, box.max.z}, box.max, {box.max.x, box.min.z}}, {0, 0, 0, 0}};
}

/// What is near both a shape and some other sides, between two heights.
Shape plug(const Shape& shape, std::span<const HalfPlane> others, float low, float high) {
  Shape made{shape.sides, shape.bounds.grown(2 * kNarrowestGap), shape.cut};
  made.sides.insert(made.sides.begin(), others.begin(), others.end());
  for (HalfPlane& side : made.sides) side.offset += kNarrowestGap;
  made.cut.low = std::max(made.cut.low, low);
  made.cut.high = std::min(made.cut.high, high);
  return made;
}

void plug_between(const Shape& a, const Shape& b, std::vector<Shape>& plugs) {
  if (!a.bounds.grown(2 * kNarrowestGap).meets(b.bounds)) return;
  const Piece other = clipped(box_piece(a.bounds.grown(2 * kNarrowestGap)), b.sides);
  if (!clipped(other, a.sides, kNarrowestGap).empty() && clipped(other, a.sides, -kOverlap).empty())
    plugs.push_back(plug(a, b.sides, b.cut.low, b.cut.high));
}

void plug_to_walls(const Shape& shape, const Relief& relief, std::vector<Shape>& plugs) {
  const std::vector<TilePolygon>& polygons = relief.tile()->polygons;
  for (std::uint32_t baked = 0; baked < polygons.size(); ++baked) {
    const TilePolygon& polygon = polygons[baked];
    for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
      if (polygon.neighbours[i] != kNoNeighbour) continue;
      const Point a = point_of(polygon.vertices[i]);
      const Point b = point_of(polygon.vertices[(i + 1) % polygon.vertex_count]);
      if (!stretch_within(shape.sides, a, b, kNarrowestGap) || stretch_within(shape.sides, a, b, -kOverlap))
        continue;
      const auto through = [](Point outward, Point on) { return HalfPlane{outward, inner(outward, on)}; };
      const Point along = unit(b - a);
      const std::array wall = {through(along, b), through(along * -1, a), through(rightward(along), a),
                               through(rightward(along) * -1, a)};
      const Relief::Sheet& sheet = relief.sheet(baked);
      plugs.push_back(plug(shape, wall, sheet.low - kRoughness, sheet.high + kRoughness));
    }
  }
}

/// The cuts, and after the solid ones whatever fills the cracks that they leave.
std::vector<Shape> shapes_of(const Relief& relief, std::span<const Cut> cuts) {
  std::vector<Shape> shapes;
  std::vector<Shape> plugs;
  for (const Cut& cut : cuts) {
    Shape shape{cut.sides(), cut.bounds(), cut};
    if (cut.kind == Kind::carved) {
      for (const Shape& earlier : shapes) plug_between(shape, earlier, plugs);
      plug_to_walls(shape, relief, plugs);
    }
    shapes.push_back(std::move(shape));
  }
  const auto areas = std::ranges::find(shapes, Kind::open, [](const Shape& one) { return one.cut.kind; });
  shapes.insert(areas, plugs.begin(), plugs.end());
  return shapes;
}

enum class Share : std::uint8_t { none, some, all };

Share sample(const Relief& relief, const Cut& cut, const Piece& piece) {
  const auto in_range = [&](Point at) { return cut.spans(relief.true_height(piece.baked, at)); };
  const bool first = in_range(middle_of(piece.corners));
  if (std::ranges::any_of(piece.corners, [&](Point at) { return in_range(at) != first; })) return Share::some;
  return first ? Share::all : Share::none;
}

/// How much of a piece has its floor in a cut's range. With `some`, appends the parts, marked. A polygon is
/// no plane, so it is halved until each part is in or out; one too small to halve is in.
Share divide_by_height(const Relief& relief, const Cut& cut, const Piece& piece, std::vector<Piece>& parts) {
  const Relief::Sheet& sheet = relief.sheet(piece.baked);
  if (cut.spans(sheet.low - kRoughness) && cut.spans(sheet.high + kRoughness)) return Share::all;
  const Bounds bounds = bounds_of(piece.corners);
  const Point size = bounds.max - bounds.min;
  const double longest = std::max(size.x, size.z);
  if (sheet.low == sheet.high || longest <= kSampled) {
    const Share share = sample(relief, cut, piece);
    if (share != Share::some) return share;
    if (longest <= kFinest) return Share::all;
  }
  const Point axis = size.x > size.z ? Point{1, 0} : Point{0, 1};
  std::array<Piece, 2> halves = {piece};
  halves[1] = split_off(halves[0], {axis, inner(axis, mix(bounds.min, bounds.max, 0.5))});
  const std::array shares = {divide_by_height(relief, cut, halves[0], parts),
                             divide_by_height(relief, cut, halves[1], parts)};
  if (shares[0] == shares[1]) return shares[0];
  for (std::size_t half = 0; half < 2; ++half) {
    if (shares[half] == Share::all) {
      halves[half].kind = cut.kind;
      halves[half].cost = cut.cost;
    }
    if (shares[half] != Share::some) parts.push_back(std::move(halves[half]));
  }
  return Share::some;
}

/// Appends the parts of a piece, or nothing if the shape leaves it as it is.
bool cut_piece(const Relief& relief, const Shape& shape, Piece piece, std::vector<Piece>& parts) {
  const std::size_t before = parts.size();
  for (const HalfPlane& side : shape.sides) {
    if (Piece rest = split_off(piece, side); !rest.empty()) parts.push_back(std::move(rest));
  }
  const Share share = piece.empty() ? Share::none : divide_by_height(relief, shape.cut, piece, parts);
  if (share == Share::none) parts.resize(before);
  if (share == Share::all) {
    piece.kind = shape.cut.kind;
    piece.cost = shape.cut.cost;
    parts.push_back(std::move(piece));
  }
  return share != Share::none;
}

}  // namespace

std::vector<Piece> carve(const Relief& relief, std::span<const Cut> cuts) {
  const std::vector<Shape> shapes = shapes_of(relief, cuts);
  std::vector<Piece> all;
  std::vector<Piece> pieces;
  std::vector<Piece> next;
  for (std::uint32_t baked = 0; baked < relief.tile()->polygons.size(); ++baked) {
    pieces.assign(1, whole_polygon(*relief.tile(), baked));
    const Bounds bounds = bounds_of(pieces[0].corners);
    const Relief::Sheet& sheet = relief.sheet(baked);
    for (const Shape& shape : shapes) {
      if (shape.cut.high < sheet.low - kRoughness || shape.cut.low > sheet.high + kRoughness ||
          !shape.bounds.meets(bounds))
        continue;
      next.clear();
      for (Piece& piece : pieces) {
        const bool near = piece.kind == Kind::open && shape.bounds.meets(bounds_of(piece.corners));
        if (!near || !cut_piece(relief, shape, piece, next)) next.push_back(std::move(piece));
      }
      pieces.swap(next);
    }
    std::ranges::move(pieces, std::back_inserter(all));
  }
  return all;
}

}  // namespace maniple::nav
