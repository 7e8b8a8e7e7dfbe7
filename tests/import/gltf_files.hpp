#pragma once

#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

#include "import/mesh_files.hpp"

namespace maniple {

using Json = nlohmann::json;

/// A glTF for a test to alter before it is written. It begins as one node with a floor from (0, 0, 0) to
/// (2, 0, 2): accessor and view 0 are its positions, and 1 its indices.
class GltfFiles : public MeshFiles {
 protected:
  GltfFiles();

  Json& json() { return json_; }
  Json& primitive() { return json_["meshes"][0]["primitives"][0]; }
  std::string& binary() { return binary_; }

  /// Merges members, given as JSON text, into the object at a JSON pointer. A null removes a member.
  void patch(const std::string& pointer, const std::string& members);

  template <class Number>
  int add_view(const std::vector<Number>& numbers) {
    return add_bytes(std::as_bytes(std::span(numbers)));
  }
  int add_floats(const std::vector<float>& numbers, int width);

  /// Adds a mesh of one primitive without indices, and gives its index.
  int add_mesh(const Mesh& mesh);
  /// Replaces the nodes, given as JSON text. Those that are nobody's child are the scene.
  void set_nodes(const std::string& nodes);

  std::string glb_bytes();
  std::string write_glb() { return write("a.glb", glb_bytes()); }
  /// Writes level/a.gltf, whose buffer is at `uri`.
  std::string write_gltf(const std::string& uri);

 private:
  int add_bytes(std::span<const std::byte> bytes);

  Json json_;
  std::string binary_;
};

}  // namespace maniple
