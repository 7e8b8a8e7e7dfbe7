// Most colliders only repeat a visible mesh, and would double the level's triangles for nothing.
#pragma once

#include <span>
#include <vector>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// The bounds and size of one placed mesh or collider, with Y up.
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

  /// Whether a visible mesh has the collider's bounds and triangle count, or is flat and matches the
  /// collider's top, as when a plane of ground has a box collider.
  bool already_cover(const Extent& collider) const;

 private:
  std::vector<Extent> meshes_;  ///< By their least X.
};

}  // namespace maniple::importer
