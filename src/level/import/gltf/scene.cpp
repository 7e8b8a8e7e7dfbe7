#include "level/import/gltf/scene.hpp"

#include <algorithm>
#include <set>

#include "level/import/common/selection.hpp"
#include "level/import/gltf/godot_suffix.hpp"
#include "level/import/gltf/node.hpp"
#include "level/import/gltf/physics.hpp"

namespace maniple::importer {
namespace {

// What the file says of a node, and so of all that is under it.
struct Traits {
  bool is_hidden = false;
  bool is_dropped = false;  // By Godot's importer, or because it moves.
  bool is_trigger = false;
};

struct Visit {
  int node = 0;
  Transform parent_to_world = {};
  ListMatches listed = {};
  Traits traits = {};
};

std::vector<int> root_nodes(const tinygltf::Model& model) {
  if (!model.scenes.empty()) return item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;

  std::set<int> children;
  for (const tinygltf::Node& node : model.nodes) children.insert(node.children.begin(), node.children.end());
  std::vector<int> roots;
  for (int node = 0; node < std::ssize(model.nodes); ++node) {
    if (!children.contains(node)) roots.push_back(node);
  }
  return roots;
}

Traits traits_of(const tinygltf::Node& node, Suffix suffix, Traits traits) {
  if (member(extension(node.extensions, "KHR_node_visibility"), "visible") == tinygltf::Value(false))
    traits.is_hidden = true;
  const std::optional<BodyKind> body = body_of(node);
  if (body) traits.is_trigger = body == BodyKind::trigger;
  if (body == BodyKind::moving || suffix == Suffix::moving || suffix == Suffix::not_imported ||
      (suffix == Suffix::occluder_only && node.mesh != -1))
    traits.is_dropped = true;
  return traits;
}

// Godot takes a suffix from the mesh's name too, if it is one that adds a collider.
Suffix suffix_of_node(const tinygltf::Model& model, const tinygltf::Node& node) {
  const Suffix own = suffix_of(node.name);
  if (own != Suffix::none || node.mesh < 0 || node.mesh >= std::ssize(model.meshes)) return own;
  const Suffix of_mesh = suffix_of(model.meshes[node.mesh].name);
  return of_mesh == Suffix::collider || of_mesh == Suffix::convex_collider ? of_mesh : Suffix::none;
}

// Hiding a node removes its mesh, but not its collider.
LevelNode level_node(const tinygltf::Model& model, const Visit& visit, Suffix suffix, Blocks blocks) {
  const tinygltf::Node& node = model.nodes[visit.node];
  const Traits& traits = visit.traits;
  const bool is_convex = suffix == Suffix::convex_collider;
  const bool is_shown = !traits.is_hidden && !traits.is_trigger && suffix != Suffix::navmesh;
  const bool is_solid_under_trigger = extension(node.extensions, kBodyExtension).Has("collider");
  try {
    return {.node = visit.node,
            .blocks = blocks,
            .gives_mesh = node.mesh != -1 && (is_shown || is_convex || suffix == Suffix::collider),
            .is_convex = is_convex,
            .collider = !traits.is_trigger || is_solid_under_trigger ? collider_of(model, node) : nullptr};
  } catch (const BadFile& fault) {
    throw in_node(model, visit.node, fault);
  }
}

}  // namespace

// Visits parents first. It loops rather than recurses, because the file chooses the depth.
LevelScene read_scene(const tinygltf::Model& model, const ImportDef& def) {
  Selection selection(def);
  LevelScene scene{.nodes = {}, .to_world = std::vector<std::optional<Transform>>(model.nodes.size())};
  std::vector<Visit> visits;
  for (const int root : root_nodes(model)) visits.push_back({.node = root});

  bool has_unused_mesh = false;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    Visit here = visits[i];
    const tinygltf::Node& node = item(model.nodes, here.node, "node");
    if (scene.to_world[here.node])
      throw damaged(fmt::format("node {} has two parents or is its own ancestor", here.node));
    const Transform to_world = here.parent_to_world * local_transform(node);
    scene.to_world[here.node] = to_world;
    const bool is_named_exactly = selection.names_exactly(node.name);
    Suffix suffix = suffix_of_node(model, node);
    if (is_named_exactly && suffix == Suffix::navmesh) suffix = Suffix::none;
    here.listed = selection.match_name(node.name) | here.listed;
    here.traits = is_named_exactly ? Traits{} : traits_of(node, suffix, here.traits);
    for (const int child : node.children) visits.push_back({child, to_world, here.listed, here.traits});

    const std::optional<Blocks> blocks = selection.blocks(here.listed);
    if (!blocks) continue;
    const LevelNode part = here.traits.is_dropped ? LevelNode{} : level_node(model, here, suffix, *blocks);
    if (part.gives_mesh || part.collider != nullptr) scene.nodes.push_back(part);
    has_unused_mesh = has_unused_mesh || (node.mesh != -1 && !part.gives_mesh);
  }
  selection.require_all_found("node");
  if (scene.nodes.empty() && has_unused_mesh) {
    throw BadFile(
        "every mesh is hidden, moves, is a trigger or has a suffix such as -noimp; name the nodes to keep in "
        "`only`");
  }
  return scene;
}

BadFile in_node(const tinygltf::Model& model, int node, const BadFile& fault) {
  return BadFile(fmt::format("in node {}, {}", label(model.nodes[node].name, node), fault.what()));
}

}  // namespace maniple::importer
