#include "level/widest_floor.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <limits>
#include <numbers>
#include <vector>

#include "level/store/faces.hpp"

namespace maniple {
namespace {

constexpr double kFinestPitch = 0.5;  // m
constexpr double kMostSamples = 250'000;
constexpr double kMostRows = 2'000'000;  // Summed over the triangles; a sliver has many, and no area.
constexpr double kFurthestSample = 1e9;  // In pitches.
constexpr double kHeadroom = 1.8;        // m
constexpr double kStairRise = 0.25;      // m

/// Where a plumb line of the grid meets a face.
struct Sounding {
  int row = 0;
  int column = 0;
  double height = 0;
  bool is_floor = false;  ///< Last in the order, so that a face with two sides is no ceiling to itself.

  auto operator<=>(const Sounding&) const = default;
};

/// A rotation, so the winding is kept.
Triangle stood_up(Triangle corners, Upward up) {
  for (Vec3& at : corners) {
    if (up.axis == &Vec3::x) at = {at.z, at.x, at.y};
    if (up.axis == &Vec3::z) at = {at.y, at.z, at.x};
    at = {up.sign * at.x, up.sign * at.y, at.z};
  }
  return corners;
}

double pitch_for(const Mesh& mesh) {
  double area = 0;
  double length = 0;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const Triangle corners = store::face_of(mesh, number).corners;
    const auto [x, y, z] = store::normal_of(corners);
    area += std::sqrt(x * x + y * y + z * z) / 2;
    const auto [low, high] = store::bounds_of(corners);
    length += std::max({double{high.x} - low.x, double{high.y} - low.y, double{high.z} - low.z});
  }
  return std::max({kFinestPitch, std::sqrt(area / kMostSamples), length / kMostRows});
}

/// The least and greatest X of the triangle at this Z.
std::pair<double, double> chord_at(const Triangle& corners, double z) {
  double west = std::numeric_limits<double>::max();
  double east = -west;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3 from = corners[i];
    const Vec3 to = corners[(i + 1) % 3];
    if ((from.z <= z) == (to.z <= z)) continue;
    const double x = from.x + (z - from.z) / (double{to.z} - from.z) * (double{to.x} - from.x);
    west = std::min(west, x);
    east = std::max(east, x);
  }
  return {west, east};
}

void sound_face(const Triangle& corners, double pitch, std::vector<Sounding>& soundings) {
  // Off the round numbers on which levels are built.
  constexpr double kOffset = 0.37;
  const auto [x, y, z] = store::normal_of(corners);
  const auto [low, high] = store::bounds_of(corners);
  if (y == 0 || std::max({-low.x, high.x, -low.z, high.z}) > kFurthestSample * pitch) return;
  const bool is_floor = y >= std::sqrt(x * x + y * y + z * z) / std::numbers::sqrt2;
  const auto first_from = [&](double at) { return static_cast<int>(std::ceil(at / pitch - kOffset)); };
  for (int row = first_from(low.z); row < first_from(high.z); ++row) {
    const double at_z = (row + kOffset) * pitch;
    const auto [west, east] = chord_at(corners, at_z);
    if (west > east) continue;
    for (int column = first_from(west); column < first_from(east); ++column) {
      const double rise = -(x * ((column + kOffset) * pitch - corners[0].x) + z * (at_z - corners[0].z)) / y;
      const double height = std::clamp<double>(corners[0].y + rise, low.y, high.y);
      soundings.push_back({row, column, height, is_floor});
    }
  }
}

/// In order.
std::vector<Sounding> footholds_of(const Mesh& mesh, Upward up, double pitch) {
  std::vector<Sounding> all;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const store::Face face = store::face_of(mesh, number);
    if (face.blocks != Blocks::sight) sound_face(stood_up(face.corners, up), pitch, all);
  }
  std::ranges::sort(all);
  std::vector<Sounding> footholds;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Sounding& here = all[i];
    const bool is_topmost =
        i + 1 == all.size() || all[i + 1].row != here.row || all[i + 1].column != here.column;
    if (here.is_floor && (is_topmost || all[i + 1].height - here.height >= kHeadroom))
      footholds.push_back(here);
  }
  return footholds;
}

/// Marks and counts those that can be walked to from the first. Of each neighbouring line only the lowest
/// within reach is tried, or a deep stack of floors would take time by its square.
std::size_t flood_from(std::size_t first, const std::vector<Sounding>& footholds, double reach,
                       std::vector<bool>& seen) {
  std::vector<std::size_t> found = {first};
  seen[first] = true;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Sounding& here = footholds[found[i]];
    for (const auto& [rows, columns] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const Sounding lowest{here.row + rows, here.column + columns, here.height - reach, false};
      const Sounding highest{lowest.row, lowest.column, here.height + reach, true};
      const auto next = std::ranges::lower_bound(footholds, lowest);
      const auto index = static_cast<std::size_t>(next - footholds.begin());
      if (next == footholds.end() || *next > highest || seen[index]) continue;
      seen[index] = true;
      found.push_back(index);
    }
  }
  return found.size();
}

}  // namespace

double widest_floor(const Mesh& mesh, Upward up) {
  const double pitch = pitch_for(mesh);
  const std::vector<Sounding> footholds = footholds_of(mesh, up, pitch);
  std::vector<bool> seen(footholds.size());
  std::size_t most = 0;
  for (std::size_t first = 0; first < footholds.size(); ++first) {
    if (!seen[first]) most = std::max(most, flood_from(first, footholds, pitch + kStairRise, seen));
  }
  return static_cast<double>(most) * pitch * pitch;
}

}  // namespace maniple
