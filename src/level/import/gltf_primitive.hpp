#pragma once

#include <functional>
#include <map>
#include <optional>

#include "level/import/draco.hpp"
#include "level/import/gltf_views.hpp"
#include "level/import/soup.hpp"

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
  explicit PrimitiveReader(BufferViews& views) : views_(&views) {}

  /// Its triangles, in its mesh's own space.
  Soup read(const tinygltf::Primitive& primitive);

 private:
  Soup read_plain(const tinygltf::Primitive& primitive, int positions);

  BufferViews* views_;
  Tally draco_bytes_ = tally_of_draco();
  std::map<int, std::vector<double>> coordinates_;  ///< By accessor.
};

}  // namespace maniple::importer
