#include "level/import/gltf.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "level/import/gltf_census.hpp"
#include "level/import/gltf_node.hpp"
#include "level/import/gltf_primitive.hpp"
#include "level/import/selection.hpp"

namespace maniple::importer {
namespace {

struct PlacedNode {
  int node = 0;
  Transform to_world = {};
  Marks marks = {};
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

// Every node of the scene, parents first. A loop and not recursion, as the depth is the file's to choose.
std::vector<PlacedNode> place_nodes(const tinygltf::Model& model, Selection& selection) {
  std::vector<PlacedNode> placed;
  for (const int root : root_nodes(model)) placed.push_back({.node = root});

  std::vector<bool> seen(model.nodes.size());
  for (std::size_t i = 0; i < placed.size(); ++i) {
    PlacedNode here = placed[i];
    const tinygltf::Node& node = item(model.nodes, here.node, "node");
    if (seen[here.node])
      throw damaged(fmt::format("node {} has two parents or is its own ancestor", here.node));
    seen[here.node] = true;
    here.to_world = here.to_world * local_transform(node);
    here.marks = selection.offer(node.name) | here.marks;
    placed[i] = here;
    for (const int child : node.children) placed.push_back({child, here.to_world, here.marks});
  }
  selection.require_all_found("node");
  return placed;
}

void append(const Soup& part, const Transform& transform, Soup& whole) {
  const auto first = static_cast<std::uint32_t>(whole.points.size());
  for (const Point& point : part.points) whole.points.push_back(transform(point));
  const bool mirrored = transform.mirrors();
  for (Triangle triangle : part.triangles) {
    if (mirrored) std::swap(triangle[1], triangle[2]);
    whole.triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
  }
}

Soup read_mesh(const tinygltf::Model& model, int mesh, PrimitiveReader& reader) {
  Soup soup;
  for_primitives(model, mesh,
                 [&](const tinygltf::Primitive& primitive) { append(reader.read(primitive), {}, soup); });
  return soup;
}

}  // namespace

Soup read_gltf(std::string_view bytes, const std::filesystem::path& folder, const ImportDef& def) {
  const tinygltf::Model model = load_model(bytes, {folder, def.outside_files});
  Selection selection(def);
  std::vector<PlacedNode> kept = place_nodes(model, selection);
  std::erase_if(kept, [&](const PlacedNode& placed) {
    return !selection.blocks(placed.marks) || model.nodes[placed.node].mesh == -1;
  });
  BufferViews views(model);
  Census census(views);
  for (const PlacedNode& placed : kept) census.add(model.nodes[placed.node]);

  PrimitiveReader reader(views);
  std::map<int, Soup> meshes;  // A level built from a kit uses each piece many times.
  Soup world;
  for (const PlacedNode& placed : kept) {
    const tinygltf::Node& node = model.nodes[placed.node];
    if (!meshes.contains(node.mesh)) meshes.emplace(node.mesh, read_mesh(model, node.mesh, reader));
    const Soup& mesh = meshes.at(node.mesh);
    for_instances(views, node,
                  [&](const Transform& instance) { append(mesh, placed.to_world * instance, world); });
    world.blocks.resize(world.triangles.size(), selection.blocks(placed.marks).value_or(Blocks::both));
  }
  return world;
}

}  // namespace maniple::importer
