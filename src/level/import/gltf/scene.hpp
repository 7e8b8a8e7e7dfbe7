// Which nodes of a glTF's scene belong to the level, and where they stand.
#pragma once

#include <optional>
#include <vector>

#include "level/import/gltf/model.hpp"
#include "level/import/mesh/transform.hpp"
#include "maniple/mesh.hpp"

namespace maniple::importer {

struct LevelNode {
  int node = 0;
  Blocks blocks = Blocks::both;
  bool gives_mesh = false;
  bool is_convex = false;                     ///< The node's mesh is replaced by its convex hull.
  const tinygltf::Value* collider = nullptr;  ///< The description of its solid shape, if it has one.
};

struct LevelScene {
  std::vector<LevelNode> nodes;                    ///< The nodes that add a mesh or a collider to the level.
  std::vector<std::optional<Transform>> to_world;  ///< By node, for all that are in the scene.
};

LevelScene read_scene(const tinygltf::Model& model, const ImportDef& def);

/// Adds the node's name to a fault.
BadFile in_node(const tinygltf::Model& model, int node, const BadFile& fault);

}  // namespace maniple::importer
