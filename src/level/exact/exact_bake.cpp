#include "level/exact/exact_bake.hpp"

#include <algorithm>

#include "level/exact/convex_parts.hpp"
#include "level/exact/obstructions.hpp"
#include "level/exact/steps.hpp"
#include "level/store/insides.hpp"

namespace maniple::exact {
namespace {

// Past either of these, voxels are quicker.
constexpr std::size_t kMostObstructions = 2000;
constexpr std::size_t kMostComparisons = 5'000'000;  // of a sheet with a triangle

/// The one level triangle that covers the footprint, if all the others lie under it and none faces up.
const Triangle* lone_floor(std::span<const store::Face> faces, const store::Footprint& footprint) {
  const auto faces_up = [](const store::Face& face) { return store::normal_of(face.corners)[1] > 0; };
  if (std::ranges::count_if(faces, faces_up) != 1) return nullptr;
  const Triangle& floor = std::ranges::find_if(faces, faces_up)->corners;
  const auto lies_under = [&](const store::Face& face) {
    return store::bounds_of(face.corners).max.y <= floor[0].y;
  };
  const bool is_lone = floor[0].y == floor[1].y && floor[0].y == floor[2].y && footprint.lies_within(floor) &&
                       std::ranges::all_of(faces, lies_under);
  return is_lone ? &floor : nullptr;
}

/// How many floors of a sheet lie over the tile's middle.
int layers_of(const Sheet& sheet) {
  const Dot middle = dot_at({kTileSide / 2, kTileSide / 2});
  int layers = 0;
  for (const Loop& loop : sheet.rim) {
    Dot from = loop.back();
    for (const Dot to : loop) {
      const bool is_on_left = (to.X - from.X) * (middle.Y - from.Y) > (to.Y - from.Y) * (middle.X - from.X);
      if (from.Y <= middle.Y && to.Y > middle.Y && is_on_left) ++layers;
      if (to.Y <= middle.Y && from.Y > middle.Y && !is_on_left) --layers;
      from = to;
    }
  }
  return layers;
}

class ExactBake {
 public:
  ExactBake(TileKey key, const store::Surroundings& round, const store::Recipe& recipe)
      : key_(key),
        faces_(round.faces),
        build_(recipe.build),
        sheets_(key, round, recipe),
        insides_(round.boxes, round.faces),
        square_(tile_square(recipe.margin())) {}

  std::optional<Tile> run() && {
    if (sheets_.all().size() * faces_.size() > kMostComparisons) return std::nullopt;
    std::vector<Shape> outlines;
    for (std::uint32_t sheet = 0; sheet < sheets_.all().size(); ++sheet) {
      std::optional<Shape> outline = outline_of(sheets_.all()[sheet]);
      if (!outline || has_step_off(sheets_, sheet, *outline, build_) || has_step_on(sheets_, sheet, build_))
        return std::nullopt;
      outlines.push_back(std::move(*outline));
    }
    for (std::uint32_t sheet = 0; sheet < outlines.size(); ++sheet) {
      const std::size_t first = tile_.polygons.size();
      if (!add_polygons(sheet, outlines[sheet])) return std::nullopt;
      add_heights(sheet, std::span(tile_.polygons).subspan(first));
    }
    for (std::uint32_t number = 0; number < faces_.size(); ++number) {
      const Facet& facet = sheets_.facets()[number];
      if (facet.bears_feet && facet.sheet == kNoSheet) add_floor(number);
    }
    return std::move(tile_);
  }

 private:
  /// Nothing if it has two heights in one place.
  std::optional<Shape> outline_of(const Sheet& sheet) const {
    if (!sheet.ends_near && layers_of(sheet) == 1) return Shape{square_};
    if (!sheet.is_level() && overlaps_itself(sheet.rim, square_)) return std::nullopt;
    return cropped(sheet.rim, square_);
  }

  bool is_in_solid(std::uint32_t sheet, Point point) const {
    const double waist = sheets_.height_at(sheet, point) + (build_.step + build_.height) / 2;
    return insides_.has(nav::at_height(nav::point_of(key_.corner()) + point, static_cast<float>(waist)));
  }

  bool add_polygons(std::uint32_t number, const Shape& outline) {
    const Sheet& sheet = sheets_.all()[number];
    const Point size = sheet.bounds.max - sheet.bounds.min;
    if (std::min(size.x, size.z) < 2 * build_.radius) return true;
    const Shape obstructions = obstructions_on(sheets_, number, build_);
    if (obstructions.size() > kMostObstructions) return false;
    if (obstructions.empty() && !sheet.ends_near) {
      if (!is_in_solid(number, {})) tile_.polygons.push_back(whole_square(key_, 0));
      return true;
    }
    Shape walkable =
        cropped(eroded(without(outline, obstructions), build_.radius, kNarrowestGap), tile_square(0));
    // A solid's walls are obstructions, so each loop is wholly inside it or outside.
    std::erase_if(walkable, [&](const Loop& loop) { return is_in_solid(number, point_at(loop.front())); });
    return append_convex_parts(walkable, key_, tile_.polygons);
  }

  void add_floor(std::uint32_t number) {
    if (store::Footprint(key_).touches(faces_[number].corners))
      tile_.floors.push_back(faces_[number].corners);
  }

  void add_heights(std::uint32_t number, std::span<TilePolygon> polygons) {
    const Sheet& sheet = sheets_.all()[number];
    const auto first = static_cast<std::uint32_t>(tile_.floors.size());
    for (const std::uint32_t facet : sheet.facets) add_floor(facet);
    for (TilePolygon& polygon : polygons) {
      for (Vec3& vertex : std::span(polygon.vertices).first(polygon.vertex_count)) {
        vertex.y = static_cast<float>(
            sheets_.height_at(number, nav::point_of(vertex) - nav::point_of(key_.corner())));
      }
      if (sheet.is_level()) continue;
      polygon.first_detail = first;
      polygon.detail_count = static_cast<std::uint32_t>(tile_.floors.size()) - first;
    }
  }

  TileKey key_;
  std::span<const store::Face> faces_;
  const Build& build_;
  Sheets sheets_;
  store::Insides insides_;
  Loop square_;  ///< The tile and its margin.
  Tile tile_;
};

}  // namespace

std::optional<Tile> bake_exactly(TileKey key, const store::Surroundings& round, const store::Recipe& recipe) {
  if (const Triangle* floor = lone_floor(round.faces, store::Footprint(key, recipe.margin())))
    return Tile{.polygons = {whole_square(key, (*floor)[0].y)}, .floors = {*floor}};
  return ExactBake(key, round, recipe).run();
}

}  // namespace maniple::exact
