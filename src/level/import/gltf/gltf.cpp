#include "level/import/gltf/gltf.hpp"

#include <utility>

#include "level/import/gltf/collider_copies.hpp"
#include "level/import/gltf/mesh_cache.hpp"
#include "level/import/gltf/node.hpp"
#include "level/import/gltf/scene.hpp"
#include "level/import/gltf/size_check.hpp"
#include "level/import/mesh/double_sided.hpp"

namespace maniple::importer {
namespace {

class LevelBuilder {
 public:
  LevelBuilder(BufferViews& views, const LevelScene& scene, Up up)
      : views_(&views), scene_(&scene), size_check_(views), cache_(views, scene), up_(up == Up::z ? 2 : 1) {}

  TriangleSoup build() && {
    const tinygltf::Model& model = views_->model();
    for (const LevelNode& part : scene_->nodes) {
      if (part.gives_mesh) size_check_.add(model.nodes[part.node]);
    }
    for (const LevelNode& part : scene_->nodes) {
      if (part.gives_mesh) add_mesh(part);
    }
    const std::size_t of_meshes = world_.triangles.size();
    const VisibleMeshes visible(std::move(extents_));
    for (const LevelNode& part : scene_->nodes) {
      try {
        if (part.collider != nullptr) add_collider(part, visible);
      } catch (const BadFile& fault) {
        throw in_node(model, part.node, fault);
      }
    }
    world_.collider_triangles = world_.triangles.size() - of_meshes;
    return std::move(world_);
  }

 private:
  Transform to_world(const LevelNode& part) const {
    return scene_->to_world[part.node].value_or(Transform{});
  }

  void add_mesh(const LevelNode& part) {
    const tinygltf::Model& model = views_->model();
    const tinygltf::Node& node = model.nodes[part.node];
    const CachedMesh& cached = cache_.mesh_of(part);
    const Transform placing = is_skinned(model, node) ? Transform{} : to_world(part);
    const bool has_colliders = !model.extensions.empty();
    for_instances(*views_, node, [&](const Transform& instance) {
      place(cached, placing * instance, part.blocks);
      if (has_colliders && !cached.soup.points.empty()) extents_.push_back(extent_of_last(cached));
    });
  }

  void add_collider(const LevelNode& part, const VisibleMeshes& visible) {
    const std::optional<int> mesh = mesh_of_shape(*part.collider);
    if (mesh) size_check_.add_mesh(*mesh);
    const CachedMesh& cached = cache_.collider_of(part);
    if (!mesh) size_check_.add_triangles(cached.soup.triangles.size());
    if (cached.soup.triangles.empty()) return;
    place(cached, to_world(part), part.blocks);
    if (!visible.already_cover(extent_of_last(cached))) return;
    world_.points.resize(world_.points.size() - cached.soup.points.size());
    world_.triangles.resize(world_.triangles.size() - cached.soup.triangles.size());
    world_.blocks.resize(world_.triangles.size());
  }

  void place(const CachedMesh& cached, const Transform& transform, Blocks blocks) {
    const std::size_t first = world_.triangles.size();
    append(cached.soup, transform, world_);
    for (std::size_t i = 0; i < cached.flips_up.size(); ++i) {
      if (cached.flips_up[i]) flip_to_face_up(world_.triangles[first + i], world_.points, up_);
    }
    world_.blocks.resize(world_.triangles.size(), blocks);
  }

  /// The extent of the mesh that has just been placed.
  Extent extent_of_last(const CachedMesh& cached) const {
    return extent_of(std::span(world_.points).last(cached.soup.points.size()), cached.soup.triangles.size());
  }

  BufferViews* views_;
  const LevelScene* scene_;
  SizeCheck size_check_;
  MeshCache cache_;
  std::size_t up_;  ///< The axis.
  std::vector<Extent> extents_;
  TriangleSoup world_;
};

}  // namespace

TriangleSoup read_gltf(std::string_view bytes, const std::filesystem::path& folder, const ImportDef& def) {
  const tinygltf::Model model = load_model(bytes, {folder, def.outside_files});
  const LevelScene scene = read_scene(model, def);
  BufferViews views(model);
  return LevelBuilder(views, scene, def.up).build();
}

}  // namespace maniple::importer
