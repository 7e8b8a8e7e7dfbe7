// tinygltf is shown only the JSON that describes geometry. Given the whole file it would open images, follow
// any path, and refuse the empty accessors and buffers that Draco and meshopt leave behind.
#include "level/import/gltf/model.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

#include "level/import/common/json_document.hpp"
#include "level/import/common/limit_counter.hpp"
#include "level/import/gltf/glb.hpp"

namespace maniple::importer {
namespace {

constexpr const char* kDracoExtension = "KHR_draco_mesh_compression";
constexpr const char* kKhronosMeshopt = "KHR_meshopt_compression";

const tinygltf::Value& absent() {
  static const tinygltf::Value kAbsent;
  return kAbsent;
}

Json parse(const GltfChunks& chunks) {
  Json document = parse_json(chunks.json, !chunks.is_glb);
  const Json::json_pointer version("/asset/version");
  if (!document.contains(version) || !document[version].is_string() ||
      !document[version].get<std::string>().starts_with("2.")) {
    throw BadFile("this is not glTF 2; export the level as glTF 2.0");
  }
  return document;
}

bool has_extension(const Json& object, const std::string& name) {
  return object.contains("extensions") && object["extensions"].contains(name);
}

// The extensions that may change how bytes become triangles.
std::set<std::string> extensions_on_geometry(Json& document) {
  std::set<std::string> names;
  const auto gather = [&](const Json& objects) {
    for (const Json& object : objects) {
      if (!object.contains("extensions")) continue;
      for (const auto& entry : object["extensions"].items()) names.insert(entry.key());
    }
  };
  for (const char* key : {"buffers", "bufferViews", "accessors"}) gather(document[key]);
  for (Json& mesh : document["meshes"]) gather(mesh["primitives"]);
  return names;
}

void require_known_extensions(Json& document) {
  const std::set<std::string> on_geometry = extensions_on_geometry(document);
  for (const std::string name : document["extensionsRequired"]) {
    if (name == kDracoExtension || name == kMeshoptExtension || name.starts_with("KHR_materials_")) continue;
    if (on_geometry.contains(name)) {
      throw BadFile(
          fmt::format("its geometry needs {}, which is not supported; export it without that", name));
    }
  }
}

void merge_meshopt_variants(Json& document) {
  for (const char* key : {"buffers", "bufferViews"}) {
    for (Json& object : document[key]) {
      if (!has_extension(object, kKhronosMeshopt)) continue;
      Json& extensions = object["extensions"];
      extensions[kMeshoptExtension] = std::move(extensions[kKhronosMeshopt]);
      extensions.erase(kKhronosMeshopt);
    }
  }
}

// A buffer that is there only for readers without meshopt.
bool is_fallback(const Json& buffer) {
  return has_extension(buffer, kMeshoptExtension) &&
         buffer["extensions"][kMeshoptExtension].value("fallback", false);
}

std::vector<tinygltf::Buffer> load_buffers(const Json& listed, std::string_view binary_chunk,
                                           const LinkedFolder& folder) {
  LimitCounter total(kMostMeshBytes, "bytes in its buffers");
  for (const Json& entry : listed) {
    if (!is_fallback(entry) && entry.contains("uri")) total.add(entry.at("byteLength").get<std::uint64_t>());
  }
  std::vector<tinygltf::Buffer> buffers;
  for (const Json& entry : listed) {
    std::vector<unsigned char>& bytes = buffers.emplace_back().data;
    if (is_fallback(entry)) continue;
    const std::size_t length = entry.at("byteLength");
    if (entry.contains("uri")) {
      bytes = read_buffer_uri(entry["uri"], length, folder);
    } else if (buffers.size() == 1) {
      const std::string_view content = binary_chunk.substr(0, length);
      bytes.assign(content.begin(), content.end());
    }
  }
  return buffers;
}

std::string geometry_json(Json document) {
  for (Json& mesh : document["meshes"]) {
    for (Json& primitive : mesh["primitives"]) {
      if (!has_extension(primitive, kDracoExtension)) continue;
      primitive["extensions"] = Json{{kUndecodedDraco, primitive["extensions"][kDracoExtension]}};
      primitive.erase("indices");
    }
  }
  // tinygltf requires a skin's matrices, which glTF does not, and it drops an object that is empty.
  for (Json& skin : document["skins"]) skin.emplace("inverseBindMatrices", -1);
  const Json::json_pointer trigger = Json::json_pointer("/extensions") / kBodyExtension / "trigger";
  for (Json& node : document["nodes"]) {
    if (node.contains(trigger) && node[trigger].is_object()) node[trigger] = true;
  }

  Json geometry;
  for (const char* key :
       {"asset", "scene", "scenes", "nodes", "meshes", "skins", "accessors", "bufferViews"}) {
    geometry[key] = std::move(document[key]);
  }
  for (const Json& material : document["materials"]) {
    geometry["materials"].push_back(
        {{"doubleSided", material.contains("doubleSided") && material["doubleSided"] == true}});
  }
  for (const char* name : {kShapeExtension, kColliderExtension}) {
    if (has_extension(document, name)) geometry["extensions"][name] = std::move(document["extensions"][name]);
  }
  return geometry.dump();
}

}  // namespace

tinygltf::Model load_model(std::string_view bytes, const LinkedFolder& folder) {
  const GltfChunks chunks = split_chunks(bytes);
  Json document = parse(chunks);
  merge_meshopt_variants(document);
  require_known_extensions(document);
  std::vector<tinygltf::Buffer> buffers = load_buffers(document["buffers"], chunks.binary, folder);
  const std::string json = geometry_json(std::move(document));
  if (json.size() > std::numeric_limits<unsigned>::max())
    throw BadFile("its JSON is over 4 GB; split the level");

  tinygltf::Model model;
  std::string error;
  std::string warning;
  const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, json.data(),
                                                               static_cast<unsigned>(json.size()), "");
  // tinygltf reports a primitive that it has dropped and still succeeds, which would leave a hole in the
  // floor.
  if (!loaded || !error.empty()) {
    error.erase(std::min(error.find('\n'), error.size()));
    if (error.ends_with('.')) error.pop_back();
    throw damaged(error);
  }
  model.buffers = std::move(buffers);
  return model;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
  return object.Has(key) ? object.Get(key) : absent();
}

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? absent() : found->second;
}

int integer_member(const tinygltf::Value& object, const std::string& key) {
  const tinygltf::Value& value = member(object, key);
  if (!value.IsInt() || value.GetNumberAsInt() < 0) {
    throw damaged(fmt::format("an extension's \"{}\" is missing or not a whole number", key));
  }
  return value.GetNumberAsInt();
}

}  // namespace maniple::importer
