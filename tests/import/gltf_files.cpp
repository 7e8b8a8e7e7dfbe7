#include "import/gltf_files.hpp"

#include "import/glb_file.hpp"

#include <cstdint>

namespace maniple {

GltfFiles::GltfFiles()
    : json_(Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"name": "floor", "primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]})")) {
  add_floats({0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0}, 3);
  add_view<std::uint16_t>({0, 1, 2, 0, 2, 3});
  patch("/accessors/1", R"({"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"})");
}

void GltfFiles::patch(const std::string& pointer, const std::string& members) {
  json_[Json::json_pointer(pointer)].merge_patch(Json::parse(members));
}

int GltfFiles::add_bytes(std::span<const std::byte> bytes) {
  json_["bufferViews"].push_back(
      {{"buffer", 0}, {"byteOffset", binary_.size()}, {"byteLength", bytes.size()}});
  binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  binary_.resize((binary_.size() + 3) / 4 * 4);
  json_["buffers"][0]["byteLength"] = binary_.size();
  return static_cast<int>(json_["bufferViews"].size()) - 1;
}

int GltfFiles::add_floats(const std::vector<float>& numbers, int width) {
  const int view = add_view(numbers);
  json_["accessors"].push_back({{"bufferView", view},
                                {"componentType", 5126},
                                {"count", numbers.size() / width},
                                {"type", "VEC" + std::to_string(width)}});
  return static_cast<int>(json_["accessors"].size()) - 1;
}

int GltfFiles::add_mesh(const Mesh& mesh) {
  std::vector<float> numbers;
  for (const auto& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) {
      const Vec3 at = mesh.vertices[corner];
      numbers.insert(numbers.end(), {at.x, at.y, at.z});
    }
  }
  Json added;
  added["primitives"][0]["attributes"]["POSITION"] = add_floats(numbers, 3);
  json_["meshes"].push_back(added);
  return static_cast<int>(json_["meshes"].size()) - 1;
}

void GltfFiles::set_nodes(const std::string& nodes) {
  json_["nodes"] = Json::parse(nodes);
  json_.erase("scenes");
}

std::string GltfFiles::glb_bytes() { return glb_of(json_.dump(), binary_); }

std::string GltfFiles::write_gltf(const std::string& uri) {
  json_["buffers"][0]["uri"] = uri;
  return write("level/a.gltf", json_.dump(1));
}

}  // namespace maniple
