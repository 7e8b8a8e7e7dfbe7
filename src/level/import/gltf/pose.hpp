// Morph targets and linear blend skinning.
#pragma once

#include <span>
#include <vector>

#include "level/import/mesh/transform.hpp"

namespace maniple::importer {

/// How a mesh stands before any animation plays.
struct Pose {
  std::span<const double> weights = {};    ///< Of its morph targets.
  std::span<const Transform> joints = {};  ///< From the mesh's space to the world's; empty without a skin.
};

/// Four joints and their four weights for each vertex.
struct Influences {
  std::span<const double> joints;
  std::span<const double> weights;
};

// In both, `vertices` gives each of the soup's points its place in the other lists.

void morph(TriangleSoup& soup, std::span<const std::uint32_t> vertices, std::span<const double> offsets,
           double weight);

/// A triangle that its joints mirror keeps its front.
void skin(TriangleSoup& soup, std::span<const std::uint32_t> vertices, std::span<const Influences> sets,
          std::span<const Transform> joints);

}  // namespace maniple::importer
