#include "level/bake/solid_interiors.hpp"

#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>
#include <vector>

namespace maniple::store {
namespace {

/// Two faces that share a side agree to the bit on where it is, so no point lies under both or neither.
std::pair<double, double> crossing(const Triangle& triangle, double z) {
  std::pair range(std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest());
  for (std::size_t side = 0; side < 3; ++side) {
    Vec3 from = triangle[side];
    Vec3 to = triangle[(side + 1) % 3];
    if (from.z > to.z) std::swap(from, to);
    if (z < from.z || z >= to.z) continue;
    const double x = from.x + (double{to.x} - from.x) * (z - from.z) / (double{to.z} - from.z);
    range = {std::min(range.first, x), std::max(range.second, x)};
  }
  return range;
}

double height_in_plane(Vec3 origin, const std::array<double, 3>& normal, double x, double z) {
  return origin.y - (normal[0] * (x - origin.x) + normal[2] * (z - origin.z)) / normal[1];
}

/// Counts the faces of one shell that lie over each span: 1 for each that faces up, and -1 for each that
/// faces down.
class Windings {
 public:
  Windings(const Build& build, const Voxels& voxels, const rcCompactHeightfield& open)
      : open_(open),
        x_(double{voxels.key.corner().x} + voxels.low[0] + open.cs / 2),
        z_(double{voxels.key.corner().z} + voxels.low[2] + open.cs / 2),
        waist_(voxels.low[1] + build.height / 2),
        counts_(static_cast<std::size_t>(open.spanCount)) {}

  void add(const Face& face) {
    const std::array<double, 3> normal = normal_of(face.corners);
    if (normal[1] == 0) return;
    const Region bounds = bounds_of(face.corners);
    const Vec3 origin = face.corners[0];
    for (int row = first_from(bounds.min.z - z_); row < first_from(bounds.max.z - z_); ++row) {
      const double z = z_ + row * double{open_.cs};
      const auto [west, east] = crossing(face.corners, z);
      for (int column = first_from(west - x_); column < first_from(east - x_); ++column) {
        const double x = x_ + column * double{open_.cs};
        const double height = height_in_plane(origin, normal, x, z);
        count(open_.cells[column + row * open_.width], face.shell.low, height, normal[1] > 0 ? 1 : -1);
      }
    }
  }

  /// Notes of the spans in the shell whether it is a solid, and starts afresh.
  void settle(Shell shell, std::vector<bool>& is_solid) {
    for (const unsigned span : touched_) {
      if (static_cast<float>(std::exchange(counts_[span], 0)) * shell.volume > 0)
        is_solid[span] = shell.volume > 0;
    }
    touched_.clear();
  }

 private:
  /// The first cell whose centre is at least so many metres from the first cell's.
  int first_from(double offset) const {
    return static_cast<int>(std::clamp<double>(std::ceil(offset / open_.cs), 0, open_.width));
  }

  void count(const rcCompactCell& cell, float low, double height, int sign) {
    for (unsigned span = cell.index; span < cell.index + unsigned{cell.count}; ++span) {
      const float waist = waist_ + static_cast<float>(open_.spans[span].y) * open_.ch;
      if (waist < low || waist > height) continue;
      if (counts_[span] == 0) touched_.push_back(span);
      counts_[span] += sign;
    }
  }

  const rcCompactHeightfield& open_;
  double x_;  ///< Of the first cell's centre.
  double z_;
  float waist_;  ///< The height of the middle of a body on the lowest voxel.
  std::vector<int> counts_;
  std::vector<unsigned> touched_;
};

/// The faces of each shell that has headroom inside it, from the largest shell down.
std::vector<std::vector<const Face*>> roomy_shells(std::span<const Face> faces, float headroom) {
  std::vector<const Face*> sorted;
  for (const Face& face : faces) {
    if (face.shell.volume != 0) sorted.push_back(&face);
  }
  std::ranges::sort(sorted, {}, [](const Face* face) {
    return std::tuple(-std::abs(face->shell.volume), face->shell.volume, face->shell.low);
  });
  std::vector<std::vector<const Face*>> shells;
  for (const Face* face : sorted) {
    if (shells.empty() || shells.back().front()->shell != face->shell) shells.emplace_back();
    shells.back().push_back(face);
  }
  std::erase_if(shells, [&](const std::vector<const Face*>& shell) {
    return std::ranges::none_of(shell, [&](const Face* face) {
      return bounds_of(face->corners).max.y - face->shell.low >= headroom;
    });
  });
  return shells;
}

/// As `Windings` counts.
int winding_at(const std::vector<const Face*>& shell, Vec3 point) {
  int winding = 0;
  for (const Face* face : shell) {
    const auto [west, east] = crossing(face->corners, point.z);
    if (point.x < west || point.x >= east || point.y < face->shell.low) continue;
    const std::array<double, 3> normal = normal_of(face->corners);
    if (normal[1] != 0 && point.y <= height_in_plane(face->corners[0], normal, point.x, point.z))
      winding += normal[1] > 0 ? 1 : -1;
  }
  return winding;
}

}  // namespace

Insides::Insides(std::span<const Region> boxes, std::span<const Face> faces)
    : boxes_(boxes), shells_(roomy_shells(faces, 0)) {}

bool Insides::has(Vec3 point) const {
  const auto holds = [&](const Region& box) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
  };
  if (std::ranges::any_of(boxes_, holds)) return true;
  for (const std::vector<const Face*>& faces : std::views::reverse(shells_)) {
    const float volume = faces.front()->shell.volume;
    if (static_cast<float>(winding_at(faces, point)) * volume > 0) return volume > 0;
  }
  return false;
}

void fill_boxes(rcContext& context, std::span<const Region> boxes, const Build& build, const Voxels& voxels,
                rcCompactHeightfield& open) {
  for (const Region& box : boxes) {
    // Only a box with headroom inside it can hide a floor.
    if (box.max.y - box.min.y < static_cast<float>(voxels.headroom) * voxels.layer) continue;
    const Vec3 low = {box.min.x, box.min.y - build.height / 2, box.min.z};
    const Vec3 high = {box.max.x, box.max.y - build.height / 2, box.max.z};
    rcMarkBoxArea(&context, voxels.local(low).data(), voxels.local(high).data(), RC_NULL_AREA, open);
  }
}

void fill_shells(std::span<const Face> faces, const Build& build, const Voxels& voxels,
                 rcCompactHeightfield& open) {
  const std::vector<std::vector<const Face*>> shells = roomy_shells(faces, build.height / 2);
  const auto largest_solid = std::ranges::find_if(
      shells, [](const std::vector<const Face*>& shell) { return shell.front()->shell.volume > 0; });
  if (largest_solid == shells.end()) return;
  Windings windings(build, voxels, open);
  std::vector<bool> is_solid(static_cast<std::size_t>(open.spanCount));
  for (const std::vector<const Face*>& shell : std::span(largest_solid, shells.end())) {
    for (const Face* face : shell) windings.add(*face);
    windings.settle(shell.front()->shell, is_solid);
  }
  for (std::size_t span = 0; span < is_solid.size(); ++span) {
    if (is_solid[span]) open.areas[span] = RC_NULL_AREA;
  }
}

}  // namespace maniple::store
