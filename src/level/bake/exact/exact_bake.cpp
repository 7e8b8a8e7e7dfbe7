#include "level/bake/exact/exact_bake.hpp"

#include <algorithm>

#include "level/bake/exact/convex_parts.hpp"
#include "level/bake/exact/projection.hpp"
#include "level/bake/exact/steps.hpp"
#include "level/bake/solid_interiors.hpp"

namespace maniple::exact {
namespace {

constexpr double kAnyHeight = 2 * kWorldExtent;

// Past any of these, voxels are quicker.
constexpr std::size_t kMostWalls = 4000;
constexpr std::size_t kMostSheets = 100;             // of one layer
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
int floors_over_middle(const Sheet& sheet) {
  const Dot middle = dot_at({kTileSide / 2, kTileSide / 2});
  int floors = 0;
  for (const Loop& loop : sheet.rim) {
    Dot from = loop.back();
    for (const Dot to : loop) {
      const bool is_on_left = (to.X - from.X) * (middle.Y - from.Y) > (to.Y - from.Y) * (middle.X - from.X);
      if (from.Y <= middle.Y && to.Y > middle.Y && is_on_left) ++floors;
      if (to.Y <= middle.Y && from.Y > middle.Y && !is_on_left) --floors;
      from = to;
    }
  }
  return floors;
}

class ExactBake {
 public:
  ExactBake(TileKey key, const store::Surroundings& round, const store::Recipe& recipe)
      : key_(key),
        faces_(round.faces),
        build_(recipe.build),
        sheets_(key, round, recipe),
        insides_(round.boxes, round.faces),
        square_{tile_square(recipe.margin())} {}

  std::optional<Tile> run() && {
    if (sheets_.all().size() * faces_.size() > kMostComparisons) return std::nullopt;
    steps_ = find_steps(sheets_, build_);
    for (const Layer& layer : steps_.layers) {
      const std::size_t first = tile_.polygons.size();
      if (!is_too_small(layer) && !add_polygons(layer)) return std::nullopt;
      add_heights(layer, std::span(tile_.polygons).subspan(first));
    }
    for (std::uint32_t number = 0; number < faces_.size(); ++number) {
      const Facet& facet = sheets_.facets()[number];
      if (facet.bears_feet && facet.sheet == kNoSheet) add_floor(number);
    }
    return std::move(tile_);
  }

 private:
  /// A layer from above.
  struct Plan {
    Shape floor;
    Shape walls;
  };

  const Sheet& sheet(std::uint32_t number) const { return sheets_.all()[number]; }
  bool is_level(const Layer& layer) const {
    return layer.sheets.size() == 1 && sheet(layer.sheets[0]).is_level();
  }

  bool is_too_small(const Layer& layer) const {
    nav::Bounds all = sheet(layer.sheets[0]).bounds;
    for (const std::uint32_t number : layer.sheets)
      all = nav::bounds_of(std::array{all.min, all.max, sheet(number).bounds.min, sheet(number).bounds.max});
    return std::min(all.max.x - all.min.x, all.max.z - all.min.z) < 2 * build_.radius;
  }

  /// Nothing if it has two heights in one place.
  std::optional<Shape> outline_of(const Sheet& own) const {
    if (own.near_sides.empty() && floors_over_middle(own) == 1) return square_;
    if (!own.is_level() && overlaps_itself(own.rim, square_.front())) return std::nullopt;
    return common_part(own.rim, square_);
  }

  bool is_in_solid(std::span<const std::uint32_t> sheets, Dot dot) const {
    const Point point = point_at(dot);
    const double waist = sheets_.height_at(sheets, point) + (build_.step + build_.height) / 2;
    return insides_.has(nav::at_height(nav::point_of(key_.corner()) + point, static_cast<float>(waist)));
  }

  /// Whether a body's head would be clear somewhere on a sheet, under another of the same layer.
  bool has_room_under(const Layer& layer, std::uint32_t number, const Shape& outline,
                      const Shape& walls) const {
    const Shape roofs = shadows_on(sheets_, number, {build_.height - kGraze, kAnyHeight, 0, layer.sheets});
    const Shape rooms = grown(without(common_part(roofs, outline), walls), -kWidestCrack / 2);
    return !std::ranges::all_of(rooms,
                                [&](const Loop& loop) { return is_in_solid({&number, 1}, loop.front()); });
  }

  /// False if the layer is more than one storey there.
  bool add_sheet(const Layer& layer, std::uint32_t number, Plan& plan) const {
    const std::optional<Shape> outline = outline_of(sheet(number));
    if (!outline) return false;
    // A wall may stand in the crack between two floors.
    constexpr double kReach = kWidestCrack / 2 + kGraze;
    Shape walls = shadows_on(sheets_, number, {build_.step + kGraze, build_.height - kGraze, kReach});
    if (plan.walls.size() + walls.size() > kMostWalls) return false;
    if (layer.sheets.size() > 1 && has_room_under(layer, number, *outline, walls)) return false;
    if (!is_level(layer))
      walls.insert(walls.end(), steps_.ledges[number].begin(), steps_.ledges[number].end());
    // Only the highest floor in each place is walked on.
    if (layer.sheets.size() > 1 && !walls.empty()) {
      const Shape covers = shadows_on(sheets_, number, {kHalfWall, kAnyHeight, kWidestCrack, layer.sheets});
      walls = without(common_part(walls, grown(*outline, kReach)), closed(covers, kWidestCrack));
    }
    plan.floor.insert(plan.floor.end(), outline->begin(), outline->end());
    plan.walls.insert(plan.walls.end(), walls.begin(), walls.end());
    return true;
  }

  bool add_polygons(const Layer& layer) {
    if (layer.sheets.size() > kMostSheets) return false;
    Plan plan;
    for (const std::uint32_t number : layer.sheets) {
      if (!add_sheet(layer, number, plan)) return false;
    }
    if (plan.walls.empty() && plan.floor == square_) {
      if (!is_in_solid(layer.sheets, {})) tile_.polygons.push_back(whole_square(key_, 0));
      return true;
    }
    if (layer.has_steps) plan.floor = closed(plan.floor, kWidestCrack);
    Shape walkable =
        common_part(eroded(without(plan.floor, plan.walls), build_.radius, kNarrowestGap), {tile_square(0)});
    // Each loop is wholly inside a solid or outside it, since the solid's sides are walls.
    std::erase_if(walkable, [&](const Loop& loop) { return is_in_solid(layer.sheets, loop.front()); });
    return append_convex_parts(walkable, key_, tile_.polygons);
  }

  void add_floor(std::uint32_t number) {
    if (store::Footprint(key_).touches(faces_[number].corners))
      tile_.floors.push_back(faces_[number].corners);
  }

  void add_heights(const Layer& layer, std::span<TilePolygon> polygons) {
    const auto first = static_cast<std::uint32_t>(tile_.floors.size());
    for (const std::uint32_t number : layer.sheets) {
      for (const std::uint32_t facet : sheet(number).facets) add_floor(facet);
    }
    for (TilePolygon& polygon : polygons) {
      for (Vec3& vertex : std::span(polygon.vertices).first(polygon.vertex_count)) {
        vertex.y = static_cast<float>(
            sheets_.height_at(layer.sheets, nav::point_of(vertex) - nav::point_of(key_.corner())));
      }
      if (is_level(layer)) continue;
      polygon.first_detail = first;
      polygon.detail_count = static_cast<std::uint32_t>(tile_.floors.size()) - first;
    }
  }

  TileKey key_;
  std::span<const store::Face> faces_;
  const Build& build_;
  Sheets sheets_;
  store::Insides insides_;
  Steps steps_;
  Shape square_;  ///< The tile and its margin.
  Tile tile_;
};

}  // namespace

std::optional<Tile> bake_exactly(TileKey key, const store::Surroundings& round, const store::Recipe& recipe) {
  if (const Triangle* floor = lone_floor(round.faces, store::Footprint(key, recipe.margin())))
    return Tile{.polygons = {whole_square(key, (*floor)[0].y)}, .floors = {*floor}};
  return ExactBake(key, round, recipe).run();
}

}  // namespace maniple::exact
