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

/// The range of X in which a triangle crosses the line at `z`. Two faces that share a side get exactly the
/// same bound, so no point lies under both or neither.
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

/// Counts the faces of one closed mesh that lie over each span: 1 for each that faces up, and -1 for each
/// that faces down.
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
        count(open_.cells[column + row * open_.width], face.closed_mesh.low, height, normal[1] > 0 ? 1 : -1);
      }
    }
  }

  /// Marks each span inside the closed mesh as solid or as a room, and resets the counts.
  void settle(ClosedMesh closed_mesh, std::vector<bool>& is_solid) {
    for (const unsigned span : touched_) {
      if (static_cast<float>(std::exchange(counts_[span], 0)) * closed_mesh.volume > 0)
        is_solid[span] = closed_mesh.volume > 0;
    }
    touched_.clear();
  }

 private:
  /// The first cell whose centre is at least `offset` metres from the centre of cell 0.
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
  double x_;  ///< The centre of cell 0.
  double z_;
  float waist_;  ///< The height of the middle of a body on the lowest voxel.
  std::vector<int> counts_;
  std::vector<unsigned> touched_;
};

/// The faces of each closed mesh that has headroom inside it, from the largest closed mesh down.
std::vector<std::vector<const Face*>> closed_meshes_with_headroom(std::span<const Face> faces,
                                                                  float headroom) {
  std::vector<const Face*> sorted;
  for (const Face& face : faces) {
    if (face.closed_mesh.volume != 0) sorted.push_back(&face);
  }
  std::ranges::sort(sorted, {}, [](const Face* face) {
    return std::tuple(-std::abs(face->closed_mesh.volume), face->closed_mesh.volume, face->closed_mesh.low);
  });
  std::vector<std::vector<const Face*>> closed_meshes;
  for (const Face* face : sorted) {
    if (closed_meshes.empty() || closed_meshes.back().front()->closed_mesh != face->closed_mesh)
      closed_meshes.emplace_back();
    closed_meshes.back().push_back(face);
  }
  std::erase_if(closed_meshes, [&](const std::vector<const Face*>& closed_mesh) {
    return std::ranges::none_of(closed_mesh, [&](const Face* face) {
      return bounds_of(face->corners).max.y - face->closed_mesh.low >= headroom;
    });
  });
  return closed_meshes;
}

/// The winding number at a point, counted as in `Windings`.
int winding_at(const std::vector<const Face*>& closed_mesh, Vec3 point) {
  int winding = 0;
  for (const Face* face : closed_mesh) {
    const auto [west, east] = crossing(face->corners, point.z);
    if (point.x < west || point.x >= east || point.y < face->closed_mesh.low) continue;
    const std::array<double, 3> normal = normal_of(face->corners);
    if (normal[1] != 0 && point.y <= height_in_plane(face->corners[0], normal, point.x, point.z))
      winding += normal[1] > 0 ? 1 : -1;
  }
  return winding;
}

}  // namespace

SolidInteriors::SolidInteriors(std::span<const Region> boxes, std::span<const Face> faces)
    : boxes_(boxes), closed_meshes_(closed_meshes_with_headroom(faces, 0)) {}

bool SolidInteriors::contains(Vec3 point) const {
  const auto holds = [&](const Region& box) {
    return point.x >= box.min.x && point.x <= box.max.x && point.y >= box.min.y && point.y <= box.max.y &&
           point.z >= box.min.z && point.z <= box.max.z;
  };
  if (std::ranges::any_of(boxes_, holds)) return true;
  for (const std::vector<const Face*>& faces : std::views::reverse(closed_meshes_)) {
    const float volume = faces.front()->closed_mesh.volume;
    if (static_cast<float>(winding_at(faces, point)) * volume > 0) return volume > 0;
  }
  return false;
}

void clear_inside_boxes(rcContext& context, std::span<const Region> boxes, const Build& build,
                        const Voxels& voxels, rcCompactHeightfield& open) {
  for (const Region& box : boxes) {
    // Only a box with headroom inside it can hide a floor.
    if (box.max.y - box.min.y < static_cast<float>(voxels.headroom) * voxels.layer) continue;
    const Vec3 low = {box.min.x, box.min.y - build.height / 2, box.min.z};
    const Vec3 high = {box.max.x, box.max.y - build.height / 2, box.max.z};
    rcMarkBoxArea(&context, voxels.local(low).data(), voxels.local(high).data(), RC_NULL_AREA, open);
  }
}

void clear_inside_closed_meshes(std::span<const Face> faces, const Build& build, const Voxels& voxels,
                                rcCompactHeightfield& open) {
  const std::vector<std::vector<const Face*>> closed_meshes =
      closed_meshes_with_headroom(faces, build.height / 2);
  const auto largest_solid =
      std::ranges::find_if(closed_meshes, [](const std::vector<const Face*>& closed_mesh) {
        return closed_mesh.front()->closed_mesh.volume > 0;
      });
  if (largest_solid == closed_meshes.end()) return;
  Windings windings(build, voxels, open);
  std::vector<bool> is_solid(static_cast<std::size_t>(open.spanCount));
  for (const std::vector<const Face*>& closed_mesh : std::span(largest_solid, closed_meshes.end())) {
    for (const Face* face : closed_mesh) windings.add(*face);
    windings.settle(closed_mesh.front()->closed_mesh, is_solid);
  }
  for (std::size_t span = 0; span < is_solid.size(); ++span) {
    if (is_solid[span]) open.areas[span] = RC_NULL_AREA;
  }
}

}  // namespace maniple::store
