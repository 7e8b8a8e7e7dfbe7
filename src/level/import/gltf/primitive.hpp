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
  explicit PrimitiveReader(BufferViews& views) : views_(&views), zero_tails_(views.model()) {}

  /// Its triangles: in its mesh's own space, or in the world's if the pose has joints.
  Soup read(const tinygltf::Primitive& primitive, const Pose& pose);

 private:
  Soup read_plain(const tinygltf::Primitive& primitive, int positions, const Pose& pose);
  Soup read_compressed(const tinygltf::Primitive& primitive, int positions, const Pose& pose);
  Soup posed(std::vector<Triangle> triangles, std::span<const double> coordinates,
             const tinygltf::Primitive& primitive, const Pose& pose, std::span<const Influences> influences);
  std::span<const double> vectors(int accessor, std::size_t width);
  /// Of a morph target or a skin, which has one for each of a primitive's vertices.
  std::span<const double> vectors_of_pose(int accessor, std::size_t width, std::size_t vertices);

  BufferViews* views_;
  ZeroTails zero_tails_;
  Tally draco_bytes_ = tally_of_draco();
  Tally pose_elements_{kMostTriangles, "elements of morph targets and skins"};
  Tally moves_{kMostVertices, "moves of a vertex by a morph target or a skin"};
  std::map<std::pair<int, std::size_t>, std::vector<double>> vectors_;  ///< By accessor and width.
};

}  // namespace maniple::importer
