#pragma once

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <string>
#include <string_view>
#include <vector>

#include "level/import/common/bad_file.hpp"
#include "level/import/gltf/uri.hpp"

namespace maniple::importer {

/// What `load_model` renames the Draco extension to. Some builds of tinygltf decode it, with no range checks.
inline constexpr const char* kUndecodedDraco = "undecoded_draco";
/// `load_model` gives this name to the KHR variant too, whose streams say which version they are.
inline constexpr const char* kMeshoptExtension = "EXT_meshopt_compression";
inline constexpr const char* kInstancingExtension = "EXT_mesh_gpu_instancing";
inline constexpr const char* kBodyExtension = "OMI_physics_body";
inline constexpr const char* kShapeExtension = "OMI_physics_shape";
/// The forerunner of the two physics extensions, which Godot wrote before 4.3.
inline constexpr const char* kColliderExtension = "OMI_collider";

/// Loads the geometry of a glTF, with its buffers. No index in the model has been checked.
tinygltf::Model load_model(std::string_view bytes, const LinkedFolder& folder);

/// `items[index]`, for an index that comes from the file. `kind` is what a message calls an item.
template <class Item>
const Item& item(const std::vector<Item>& items, int index, std::string_view kind) {
  if (index < 0 || index >= std::ssize(items)) throw damaged(fmt::format("there is no {} {}", kind, index));
  return items[index];
}

/// What a message calls a node or a mesh: its name in quotes, or else its index.
inline std::string label(const std::string& name, int index) {
  return name.empty() ? std::to_string(index) : fmt::format("\"{}\"", name);
}

/// A member of an extension's object; a null value if it has no such member or is no object.
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);

/// A null value if there is no such extension.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);

/// A member that must be a whole number from 0 up.
int integer_member(const tinygltf::Value& object, const std::string& key);

}  // namespace maniple::importer
