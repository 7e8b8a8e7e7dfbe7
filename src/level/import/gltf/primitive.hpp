#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "level/import/gltf/buffer_views.hpp"
#include "level/import/gltf/draco.hpp"
#include "level/import/gltf/pose.hpp"
#include "level/import/gltf/truncation_check.hpp"
#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// The accessor of the corners of a list, strip or fan. Points and lines have none.
std::optional<int> positions_of(const tinygltf::Primitive& primitive);

/// Adds the mesh's name to any fault that `action` throws.
void for_primitives(const tinygltf::Model& model, int mesh,
                    const std::function<void(const tinygltf::Primitive&)>& action);

/// Some exporters give all their primitives one list of vertices, so a list is unpacked only once, and a
/// primitive takes from it only what it uses.
class PrimitiveReader {
 public:
  explicit PrimitiveReader(BufferViews& views) : views_(&views), truncation_(views.model()) {}

  /// A primitive's triangles, in its mesh's space, or in world space if the pose has joints.
  TriangleSoup read(const tinygltf::Primitive& primitive, const Pose& pose);

 private:
  TriangleSoup read_plain(const tinygltf::Primitive& primitive, int positions, const Pose& pose);
  TriangleSoup read_compressed(const tinygltf::Primitive& primitive, int positions, const Pose& pose);
  TriangleSoup posed(std::vector<Triangle> triangles, std::span<const double> coordinates,
                     const tinygltf::Primitive& primitive, const Pose& pose,
                     std::span<const Influences> influences);
  std::span<const double> vectors(int accessor, std::size_t width);
  /// The vectors of a morph target or a skin, which must have one for each of the primitive's vertices.
  std::span<const double> vectors_of_pose(int accessor, std::size_t width, std::size_t vertices);

  BufferViews* views_;
  TruncationCheck truncation_;
  LimitCounter draco_bytes_ = draco_byte_counter();
  LimitCounter pose_elements_{kMostTriangles, "elements of morph targets and skins"};
  LimitCounter moves_{kMostVertices, "moves of a vertex by a morph target or a skin"};
  std::map<std::pair<int, std::size_t>, std::vector<double>> vectors_;  ///< By accessor and width.
};

}  // namespace maniple::importer
