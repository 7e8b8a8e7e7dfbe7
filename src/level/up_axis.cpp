#include "level/up_axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "level/store/faces.hpp"
#include "level/widest_floor.hpp"
#include "maniple/mesh.hpp"

namespace maniple {
namespace {

constexpr double kStandsOut = 1.5;  // Times as much.
constexpr double kSmallRoom = 10;   // m²
constexpr double kPassage = 4;      // m²
constexpr float kTall = 8;          // m

/// Square metres that would be floor or ceiling if each axis were upright.
struct ByAxis {
  double x = 0;
  double y = 0;
  double z = 0;
};

struct Flats {
  ByAxis all;
  double bottom = 0;  ///< Of `all.y`, in the lowest tenth of the level ...
  double top = 0;     ///< ... and in the highest.
};

Flats flats_of(const Mesh& mesh, const MeshSummary& bounds) {
  constexpr std::array kSums = {&ByAxis::x, &ByAxis::y, &ByAxis::z};
  const double tenth = (double{bounds.max.y} - bounds.min.y) / 10;
  Flats flats;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const store::Face face = store::face_of(mesh, number);
    if (face.blocks == Blocks::sight) continue;
    const std::array<double, 3> normal = store::normal_of(face.corners);
    const double twice_area =
        std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      // A ramp of 45 degrees counts for both of its axes, however it was rounded.
      if (std::abs(normal[axis]) < 0.999 * twice_area / std::numbers::sqrt2) continue;
      flats.all.*kSums[axis] += twice_area / 2;
      if (kSums[axis] != &ByAxis::y) continue;
      const double middle = (double{face.corners[0].y} + face.corners[1].y + face.corners[2].y) / 3;
      if (middle <= bounds.min.y + tenth) flats.bottom += twice_area / 2;
      if (middle >= bounds.max.y - tenth) flats.top += twice_area / 2;
    }
  }
  return flats;
}

/// Either way up, as the underside of the ground is often all in one piece where its top is not.
double widest_across(const Mesh& mesh, float Vec3::* axis) {
  return std::max(widest_floor(mesh, {axis, 1}), widest_floor(mesh, {axis, -1}));
}

}  // namespace

bool stands_on_its_side(const Mesh& mesh) {
  const MeshSummary bounds = summarise(mesh);
  const Flats flats = flats_of(mesh, bounds);
  if (flats.all.z < kStandsOut * std::max(flats.all.x, flats.all.y)) return false;

  // The rim of a slab is no floor, and nor are the few steep faces of a landscape.
  const Vec3 size = {bounds.max.x - bounds.min.x, bounds.max.y - bounds.min.y, bounds.max.z - bounds.min.z};
  // By the metre of the level's side, as an oblong room has more wall along it than across.
  const auto favours_y = [&](const ByAxis& area) {
    return size.z >= 0.5F && area.y * size.y >= kStandsOut * area.x * size.x &&
           area.y >= std::max(kSmallRoom, flats.all.z / 200);
  };
  // A room has a wall at each end, where ground has nothing to match it overhead.
  const bool has_ground = flats.bottom >= std::max(0.9 * size.x * size.z, kSmallRoom) && size.z >= 0.5F;
  if ((has_ground || favours_y(flats.all)) && kStandsOut * flats.top < flats.bottom) return false;

  // Many walls can add up to more than the floor between them, but they do not join up as floors do.
  const ByAxis widest = {widest_across(mesh, &Vec3::x), widest_across(mesh, &Vec3::y),
                         widest_across(mesh, &Vec3::z)};
  if (favours_y(widest) && 5 * widest.y > widest.z) return false;
  if (size.y < kTall && widest.y >= kPassage) return false;
  return widest.z >= std::max({2 * widest.x, 2 * widest.y, kSmallRoom});
}

}  // namespace maniple
