#include "level/misreading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/space.hpp"
#include "base/text.hpp"
#include "level/limits.hpp"
#include "level/store/faces.hpp"
#include "level/up_axis.hpp"

namespace maniple {
namespace {

constexpr double kWithin45Degrees = std::numbers::sqrt2 / 2;
constexpr float kGiantHeight = 200;  // m
constexpr double kWallLean = 0.17;   // The Y of the normal of a face 10 degrees off upright.

/// Lengths are in m and areas in m².
struct Features {
  float scale = 1;  ///< These two are as the file was read.
  Up up = Up::y;
  MeshSummary summary;
  Vec3 size;
  double wall_area = 0;
  Heights walls;
  std::vector<float> wall_heights;
  double slope_area = 0;  ///< Of floor that is not level, all of which has to be voxelised.
  std::vector<float> slope_sides;
  Heights floors;
};

float median_of(std::vector<float> values) {
  if (values.empty()) return 0;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

Features features_of(const Mesh& mesh, const ImportDef& import) {
  Features found{.scale = import.scale, .up = import.up, .summary = summarise(mesh)};
  const Vec3 min = found.summary.min;
  const Vec3 max = found.summary.max;
  found.size = {max.x - min.x, max.y - min.y, max.z - min.z};
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const store::Face face = store::face_of(mesh, number);
    const auto [x, y, z] = store::normal_of(face.corners);
    const double twice_area = std::sqrt(x * x + y * y + z * z);
    if (face.blocks == Blocks::sight || twice_area == 0) continue;
    const Region bounds = store::bounds_of(face.corners);
    if (std::abs(y) < kWallLean * twice_area) {
      found.wall_area += twice_area / 2;
      found.wall_heights.push_back(bounds.max.y - bounds.min.y);
      store::widen(found.walls, face.corners);
    }
    if (y < kWithin45Degrees * twice_area) continue;
    store::widen(found.floors, face.corners);
    if (bounds.min.y == bounds.max.y) continue;
    found.slope_area += twice_area / 2;
    found.slope_sides.push_back(static_cast<float>(std::sqrt(twice_area)));
  }
  return found;
}

std::string rounded_text(double value) {
  return with_commas(static_cast<std::uint64_t>(std::min(value + 0.5, 1e18)));
}

std::string size_text(Vec3 size) {
  return rounded_text(size.x) + " by " + rounded_text(size.z) + " m and " + rounded_text(size.y) + " m high";
}

// A room in centimetres is over 200 high, and even its steps are over 10. Open country has no walls to go
// by, but nobody models ground for walking on in pieces of 40 m. A tower or a side-scroller may be as
// high, but a hundredth of it would leave no room to stand.
bool is_gigantic(const Features& level) {
  if (std::min(level.size.x, level.size.z) < 100) return false;
  const bool has_giant_walls = level.walls.high - level.walls.low >= kGiantHeight &&
                               median_of(level.wall_heights) >= 10 &&
                               level.wall_area >= level.summary.walkable_area / 20;
  return has_giant_walls || (level.slope_area >= 9e6 && median_of(level.slope_sides) >= 40);
}

std::string wrong_units(const Features& level) {
  return "the level is " + size_text(level.size) +
         ", which looks like centimetres or millimetres; set scale to " + text(level.scale / 100) + " or " +
         text(level.scale / 1000);
}

std::string wrong_space(const Mesh& mesh, const Features& level, bool has_boxes) {
  if (has_boxes || !stands_on_its_side(mesh)) return is_gigantic(level) ? wrong_units(level) : "";
  const std::string fix = level.up == Up::y ? "looks Z-up; set up to \"z\"" : "looks Y-up; set up to \"y\"";
  // On its side, any wide ground makes giant walls.
  if (is_gigantic(level) && level.size.z >= kGiantHeight) return wrong_units(level) + ". It also " + fix;
  return "the level is " + size_text(level.size) + " and seems to stand on its side, so it " + fix;
}

// A ceiling is above some floor, and the underside of a slab is no larger than its top.
std::string wrong_winding(const Mesh& mesh, const Features& level) {
  constexpr float kRounding = 0.01F;  // m
  double lowest_area = 0;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const store::Face face = store::face_of(mesh, number);
    if (face.blocks == Blocks::sight || store::uprightness(face.corners) > -kWithin45Degrees) continue;
    if (store::bounds_of(face.corners).min.y <= level.floors.low + kRounding)
      lowest_area -= store::normal_of(face.corners)[1] / 2;
  }
  if (lowest_area <= 10 * level.summary.walkable_area) return {};
  return rounded_text(lowest_area) + " square metres of floor face down, and only " +
         rounded_text(level.summary.walkable_area) +
         " face up; reverse the winding of the floor's faces (flip their normals), so that they run "
         "anticlockwise when seen from above";
}

// A stray triangle costs a tile or two. But one corner that is dragged away draws its faces over thousands,
// and the whole level would be baked more coarsely to pay for them.
std::string stray_vertex(const Mesh& mesh) {
  const auto middle = [&](float Vec3::* axis) {
    std::vector<float> values;
    values.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices) values.push_back(vertex.*axis);
    return median_of(std::move(values));
  };
  const Vec3 centre = {middle(&Vec3::x), middle(&Vec3::y), middle(&Vec3::z)};
  const auto reach = [&](Vec3 vertex) { return distance(vertex, centre); };
  const Vec3 furthest = std::ranges::max(mesh.vertices, {}, reach);
  const auto is_well_within = [&](Vec3 vertex) {
    return vertex == furthest || 10 * reach(vertex) < reach(furthest);
  };
  if (reach(furthest) < 1000 || !std::ranges::all_of(mesh.vertices, is_well_within)) return {};
  return "a stray vertex at " + text(furthest) + " is " + rounded_text(reach(furthest) / 1000) +
         " km from the rest of the level; move it back, or delete its faces";
}

std::string beyond_the_world(const Mesh& mesh, const Features& level) {
  const std::string bound = "over " + rounded_text(kWorldExtent / 1000) + " km from the origin";
  if (is_gigantic(level)) return wrong_space(mesh, level, false);
  const auto is_beyond = [&](const auto& corners) {
    return !std::ranges::all_of(corners,
                                [&](std::uint32_t corner) { return in_world(mesh.vertices[corner]); });
  };
  const auto beyond = static_cast<std::size_t>(std::ranges::count_if(mesh.triangles, is_beyond));
  if (2 * beyond < mesh.triangles.size()) {
    return "the level has stray triangles " + bound + ", " + with_commas(beyond) + " of its " +
           with_commas(mesh.triangles.size()) + ", with a corner at " +
           text(*std::ranges::find_if_not(mesh.vertices, in_world)) +
           "; delete them, or name the parts to keep in `only`, or check its scale";
  }
  if (std::max({level.size.x, level.size.y, level.size.z}) > kWorldExtent / 2) return wrong_units(level);
  return "the level lies " + bound + ", at " + text(level.summary.min) +
         "; move it to the origin before you export it, or check its scale";
}

}  // namespace

std::string misreading_of(const Mesh& mesh, const LevelDef& def, const ImportDef& import) {
  const bool is_in_world = std::ranges::all_of(mesh.vertices, in_world);
  if (is_in_world && def.cell != 0) return {};
  const Features level = features_of(mesh, import);
  if (!is_in_world) return beyond_the_world(mesh, level);

  // Boxes may be the floor, and the file only what stands on it.
  const bool has_boxes = !def.boxes.empty();
  std::string cause = stray_vertex(mesh);
  if (cause.empty()) cause = wrong_space(mesh, level, has_boxes);
  // With nothing at all to walk on, no cell would help, and `make_level` says why.
  if (level.summary.walkable_area == 0) return cause;
  if (cause.empty() && !has_boxes) cause = wrong_winding(mesh, level);
  return cause.empty() ? cause
                       : cause +
                             ". If the level is right as it is, say so by setting cell, to 0.05 or for a "
                             "very large one 0.2";
}

}  // namespace maniple
