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
constexpr std::size_t kMostGroups = 100;             // in one storey
constexpr std::size_t kMostComparisons = 5'000'000;  // floor groups times triangles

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

/// How many of a group's triangles cover the tile's centre.
int floors_over_middle(const FloorGroup& group) {
  const IntPoint middle = to_int_point({kTileSide / 2, kTileSide / 2});
  int floors = 0;
  for (const Loop& loop : group.boundary) {
    IntPoint from = loop.back();
    for (const IntPoint to : loop) {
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
  ExactBake(TileKey key, const store::BakeInput& input, const store::BakeSettings& settings)
      : key_(key),
        faces_(input.faces),
        build_(settings.build),
        groups_(key, input, settings),
        interiors_(input.boxes, input.faces),
        square_{tile_square(settings.margin())} {}

  std::optional<Tile> run() && {
    if (groups_.all().size() * faces_.size() > kMostComparisons) return std::nullopt;
    steps_ = find_steps(groups_, build_);
    for (const Storey& storey : steps_.storeys) {
      const std::size_t first = tile_.polygons.size();
      if (!is_too_small(storey) && !add_polygons(storey)) return std::nullopt;
      add_heights(storey, std::span(tile_.polygons).subspan(first));
    }
    for (std::uint32_t number = 0; number < faces_.size(); ++number) {
      const Facet& facet = groups_.facets()[number];
      if (facet.can_be_floor && facet.group == kNoGroup) add_floor(number);
    }
    return std::move(tile_);
  }

 private:
  /// A storey from above.
  struct TopView {
    Shape floor;
    Shape walls;
  };

  const FloorGroup& group(std::uint32_t number) const { return groups_.all()[number]; }
  bool is_level(const Storey& storey) const {
    return storey.groups.size() == 1 && group(storey.groups[0]).is_level();
  }

  bool is_too_small(const Storey& storey) const {
    nav::Bounds all = group(storey.groups[0]).bounds;
    for (const std::uint32_t number : storey.groups)
      all = nav::bounds_of(std::array{all.min, all.max, group(number).bounds.min, group(number).bounds.max});
    return std::min(all.max.x - all.min.x, all.max.z - all.min.z) < 2 * build_.radius;
  }

  /// The group's outline within the tile, or nothing if the group overlaps itself.
  std::optional<Shape> outline_of(const FloorGroup& own) const {
    if (own.near_sides.empty() && floors_over_middle(own) == 1) return square_;
    if (!own.is_level() && overlaps_itself(own.boundary, square_.front())) return std::nullopt;
    return common_part(own.boundary, square_);
  }

  bool is_in_solid(std::span<const std::uint32_t> groups, IntPoint at) const {
    const Point point = from_int_point(at);
    const double waist = groups_.height_at(groups, point) + (build_.step + build_.height) / 2;
    return interiors_.contains(
        nav::at_height(nav::point_of(key_.corner()) + point, static_cast<float>(waist)));
  }

  /// Whether a body has headroom somewhere on a group, under another group of the same storey.
  bool has_room_under(const Storey& storey, std::uint32_t number, const Shape& outline,
                      const Shape& walls) const {
    const Shape roofs =
        project_onto(groups_, number, {build_.height - kHeightTolerance, kAnyHeight, 0, storey.groups});
    const Shape rooms = grown(without(common_part(roofs, outline), walls), -kWidestCrack / 2);
    return !std::ranges::all_of(rooms,
                                [&](const Loop& loop) { return is_in_solid({&number, 1}, loop.front()); });
  }

  /// Adds a group's floor and walls to the view. False if the tile needs voxels: the storey has two walkable
  /// heights in one place, or too many walls.
  bool add_group(const Storey& storey, std::uint32_t number, TopView& view) const {
    const std::optional<Shape> outline = outline_of(group(number));
    if (!outline) return false;
    // A wall may stand in the crack between two floors.
    constexpr double kReach = kWidestCrack / 2 + kHeightTolerance;
    Shape walls = project_onto(groups_, number,
                               {build_.step + kHeightTolerance, build_.height - kHeightTolerance, kReach});
    if (view.walls.size() + walls.size() > kMostWalls) return false;
    if (storey.groups.size() > 1 && has_room_under(storey, number, *outline, walls)) return false;
    if (!is_level(storey))
      walls.insert(walls.end(), steps_.ledges[number].begin(), steps_.ledges[number].end());
    // Only the highest floor in each place is walked on.
    if (storey.groups.size() > 1 && !walls.empty()) {
      const Shape covers =
          project_onto(groups_, number, {kHalfWall, kAnyHeight, kWidestCrack, storey.groups});
      walls = without(common_part(walls, grown(*outline, kReach)), closed(covers, kWidestCrack));
    }
    view.floor.insert(view.floor.end(), outline->begin(), outline->end());
    view.walls.insert(view.walls.end(), walls.begin(), walls.end());
    return true;
  }

  bool add_polygons(const Storey& storey) {
    if (storey.groups.size() > kMostGroups) return false;
    TopView view;
    for (const std::uint32_t number : storey.groups) {
      if (!add_group(storey, number, view)) return false;
    }
    if (view.walls.empty() && view.floor == square_) {
      if (!is_in_solid(storey.groups, {})) tile_.polygons.push_back(whole_square(key_, 0));
      return true;
    }
    if (storey.has_steps) view.floor = closed(view.floor, kWidestCrack);
    Shape walkable =
        common_part(eroded(without(view.floor, view.walls), build_.radius, kNarrowestGap), {tile_square(0)});
    // Each loop is wholly inside a solid or outside it, since the solid's sides are walls.
    std::erase_if(walkable, [&](const Loop& loop) { return is_in_solid(storey.groups, loop.front()); });
    return append_convex_parts(walkable, key_, tile_.polygons);
  }

  void add_floor(std::uint32_t number) {
    if (store::Footprint(key_).touches(faces_[number].corners))
      tile_.floors.push_back(faces_[number].corners);
  }

  void add_heights(const Storey& storey, std::span<TilePolygon> polygons) {
    const auto first = static_cast<std::uint32_t>(tile_.floors.size());
    for (const std::uint32_t number : storey.groups) {
      for (const std::uint32_t facet : group(number).facets) add_floor(facet);
    }
    for (TilePolygon& polygon : polygons) {
      for (Vec3& vertex : std::span(polygon.vertices).first(polygon.vertex_count)) {
        vertex.y = static_cast<float>(
            groups_.height_at(storey.groups, nav::point_of(vertex) - nav::point_of(key_.corner())));
      }
      if (is_level(storey)) continue;
      polygon.first_detail = first;
      polygon.detail_count = static_cast<std::uint32_t>(tile_.floors.size()) - first;
    }
  }

  TileKey key_;
  std::span<const store::Face> faces_;
  const Build& build_;
  FloorGroups groups_;
  store::SolidInteriors interiors_;
  Steps steps_;
  Shape square_;  ///< The tile and its margin.
  Tile tile_;
};

}  // namespace

std::optional<Tile> bake_exactly(TileKey key, const store::BakeInput& input,
                                 const store::BakeSettings& settings) {
  if (const Triangle* floor = lone_floor(input.faces, store::Footprint(key, settings.margin())))
    return Tile{.polygons = {whole_square(key, (*floor)[0].y)}, .floors = {*floor}};
  return ExactBake(key, input, settings).run();
}

}  // namespace maniple::exact
