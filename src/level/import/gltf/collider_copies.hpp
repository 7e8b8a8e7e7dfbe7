// Most colliders only repeat a visible mesh, and would double the level's triangles for nothing.
#pragma once

#include <span>
#include <vector>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// Of one mesh or collider where it stands, with Y up.
struct Extent {
  Point min = {};
  Point max = {};
  std::size_t triangles = 0;
};

/// There must be some points.
Extent extent_of(std::span<const Point> points, std::size_t triangles);

class VisibleMeshes {
 public:
  explicit VisibleMeshes(std::vector<Extent> meshes);

  /// Whether a mesh has the collider's bounds and as many triangles, or is flat and is just its top, as where
  /// a plane of ground is given a box.
  bool show(const Extent& collider) const;

 private:
  std::vector<Extent> meshes_;  ///< By their least X.
};

}  // namespace maniple::importer
