#include "level/bake/exact/window_bake.hpp"

#include <algorithm>

#include "level/bake/exact/convex_parts.hpp"
#include "level/bake/exact/projection.hpp"

namespace maniple::exact {
namespace {

constexpr double kAnyHeight = 2 * kWorldExtent;

// Past any of these, voxels are quicker.
constexpr std::size_t kMostWalls = 4000;
constexpr std::size_t kMostGroups = 100;             // in one storey
constexpr std::size_t kMostComparisons = 5'000'000;  // floor groups times triangles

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

}  // namespace

WindowBake::WindowBake(TileKey key, const nav::Bounds& window, const store::BakeInput& input,
                       const store::BakeSettings& settings, const store::SolidInteriors& interiors)
    : key_(key),
      window_(window),
      triangles_(input.faces.size()),
      build_(settings.build),
      groups_(key, window, input, settings),
      interiors_(interiors),
      square_{rectangle(groups_.bounds())} {
  std::ranges::transform(input.faces, triangles_.begin(), &store::Face::corners);
}

bool WindowBake::find_surfaces() {
  if (groups_.all().size() * triangles_.size() > kMostComparisons) return false;
  steps_ = find_steps(groups_, build_);
  return std::ranges::all_of(steps_.storeys, [&](const Storey& storey) {
    StoreySurface& surface = surfaces_.emplace_back();
    return is_too_small(storey) || find_surface(storey, surface);
  });
}

void WindowBake::append_corners(Loop& corners) const {
  for (const StoreySurface& surface : surfaces_) {
    for (const Loop& loop : surface.on_grid) corners.insert(corners.end(), loop.begin(), loop.end());
  }
}

void WindowBake::split_seams(std::span<const IntPoint> corners) {
  for (StoreySurface& surface : surfaces_) add_seam_corners(surface.on_grid, window_, corners);
}

bool WindowBake::append_to(Tile& tile) const {
  for (std::size_t i = 0; i < surfaces_.size(); ++i) {
    const std::size_t first = tile.polygons.size();
    const auto& [on_grid, fills_tile] = surfaces_[i];
    if (fills_tile) tile.polygons.push_back(whole_square(key_, 0));
    if (!on_grid.empty() && !append_convex_parts(on_grid, key_, tile.polygons)) return false;
    add_heights(steps_.storeys[i], first, tile);
  }
  for (std::uint32_t number = 0; number < triangles_.size(); ++number) {
    const Facet& facet = groups_.facets()[number];
    if (facet.can_be_floor && facet.group == kNoGroup) add_floor(number, tile);
  }
  return true;
}

bool WindowBake::is_level(const Storey& storey) const {
  return storey.groups.size() == 1 && group(storey.groups[0]).is_level();
}

bool WindowBake::is_too_small(const Storey& storey) const {
  nav::Bounds all = group(storey.groups[0]).bounds;
  for (const std::uint32_t number : storey.groups)
    all = nav::bounds_of(std::array{all.min, all.max, group(number).bounds.min, group(number).bounds.max});
  return std::min(all.max.x - all.min.x, all.max.z - all.min.z) < 2 * build_.radius;
}

/// The group's outline within the window, or nothing if the group overlaps itself.
std::optional<Shape> WindowBake::outline_of(const FloorGroup& own) const {
  if (own.near_sides.empty() && floors_over_middle(own) == 1) return square_;
  if (!own.is_level() && overlaps_itself(own.boundary, square_.front())) return std::nullopt;
  return common_part(own.boundary, square_);
}

bool WindowBake::is_in_solid(std::span<const std::uint32_t> groups, IntPoint at) const {
  const Point point = from_int_point(at);
  const double waist = groups_.height_at(groups, point) + (build_.step + build_.height) / 2;
  return interiors_.contains(nav::at_height(nav::point_of(key_.corner()) + point, static_cast<float>(waist)));
}

/// Whether a body has headroom somewhere on a group, under another group of the same storey.
bool WindowBake::find_room_under(const Storey& storey, std::uint32_t number, const Shape& outline,
                                 const Shape& walls) {
  const Shape roofs =
      project_onto(groups_, number, {build_.height - kHeightTolerance, kAnyHeight, 0, storey.groups});
  const Shape rooms = grown(without(common_part(roofs, outline), walls), -kWidestCrack / 2);
  const auto room = std::ranges::find_if_not(
      rooms, [&](const Loop& loop) { return is_in_solid({&number, 1}, loop.front()); });
  if (room == rooms.end()) return false;
  std::vector<Point> corners(room->size());
  std::ranges::transform(*room, corners.begin(), from_int_point);
  overlap_ = nav::bounds_of(corners);
  return true;
}

/// Adds a group's floor and walls to the view. False if the storey has two walkable heights in one place, or
/// too many walls.
bool WindowBake::add_group(const Storey& storey, std::uint32_t number, TopView& view) {
  const std::optional<Shape> outline = outline_of(group(number));
  if (!outline) return false;
  // A wall may stand in the crack between two floors.
  constexpr double kReach = kWidestCrack / 2 + kHeightTolerance;
  Shape walls = project_onto(groups_, number,
                             {build_.step + kHeightTolerance, build_.height - kHeightTolerance, kReach});
  if (view.walls.size() + walls.size() > kMostWalls) return false;
  if (storey.groups.size() > 1 && find_room_under(storey, number, *outline, walls)) return false;
  if (!is_level(storey))
    walls.insert(walls.end(), steps_.ledges[number].begin(), steps_.ledges[number].end());
  // Only the highest floor in each place is walked on.
  if (storey.groups.size() > 1 && !walls.empty()) {
    const Shape covers = project_onto(groups_, number, {kHalfWall, kAnyHeight, kWidestCrack, storey.groups});
    walls = without(common_part(walls, grown(*outline, kReach)), closed(covers, kWidestCrack));
  }
  view.floor.insert(view.floor.end(), outline->begin(), outline->end());
  view.walls.insert(view.walls.end(), walls.begin(), walls.end());
  return true;
}

bool WindowBake::find_surface(const Storey& storey, StoreySurface& surface) {
  if (storey.groups.size() > kMostGroups) return false;
  TopView view;
  for (const std::uint32_t number : storey.groups) {
    if (!add_group(storey, number, view)) return false;
  }
  if (view.walls.empty() && view.floor == square_ && window_.max - window_.min == kWholeTile.max) {
    surface.fills_tile = !is_in_solid(storey.groups, {});
    return true;
  }
  if (storey.has_steps) view.floor = closed(view.floor, kWidestCrack);
  Shape walkable = common_part(eroded(without(view.floor, view.walls), build_.radius, kNarrowestGap),
                               {rectangle(window_)});
  // Each loop is wholly inside a solid or outside it, since the solid's sides are walls.
  std::erase_if(walkable, [&](const Loop& loop) { return is_in_solid(storey.groups, loop.front()); });
  surface.on_grid = snapped_to_grid(walkable, window_);
  return true;
}

void WindowBake::add_floor(std::uint32_t number, Tile& tile) const {
  if (store::Footprint(key_).touches(triangles_[number])) tile.floors.push_back(triangles_[number]);
}

void WindowBake::add_heights(const Storey& storey, std::size_t first_polygon, Tile& tile) const {
  const auto first = static_cast<std::uint32_t>(tile.floors.size());
  for (const std::uint32_t number : storey.groups) {
    for (const std::uint32_t facet : group(number).facets) add_floor(facet, tile);
  }
  for (TilePolygon& polygon : std::span(tile.polygons).subspan(first_polygon)) {
    for (Vec3& vertex : std::span(polygon.vertices).first(polygon.vertex_count)) {
      vertex.y = static_cast<float>(
          groups_.height_at(storey.groups, nav::point_of(vertex) - nav::point_of(key_.corner())));
    }
    if (is_level(storey)) continue;
    polygon.first_detail = first;
    polygon.detail_count = static_cast<std::uint32_t>(tile.floors.size()) - first;
  }
}

}  // namespace maniple::exact
