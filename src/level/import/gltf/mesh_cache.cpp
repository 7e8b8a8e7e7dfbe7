#include "level/import/gltf/mesh_cache.hpp"

#include <algorithm>
#include <utility>

#include "level/import/gltf/accessor.hpp"
#include "level/import/mesh/convex_hull.hpp"
#include "level/import/mesh/double_sided.hpp"

namespace maniple::importer {
namespace {

// Materials do not affect geometry, so a missing material is not an error.
bool is_double_sided(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
  return primitive.material >= 0 && primitive.material < std::ssize(model.materials) &&
         model.materials[primitive.material].doubleSided;
}

}  // namespace

void append(const TriangleSoup& part, const Transform& transform, TriangleSoup& whole) {
  const auto first = static_cast<std::uint32_t>(whole.points.size());
  for (const Point& point : part.points) whole.points.push_back(transform(point));
  const bool mirrored = transform.mirrors();
  for (Triangle triangle : part.triangles) {
    if (mirrored) std::swap(triangle[1], triangle[2]);
    whole.triangles.push_back({first + triangle[0], first + triangle[1], first + triangle[2]});
  }
}

bool is_skinned(const tinygltf::Model& model, const tinygltf::Node& node) {
  const auto has_joints = [](const tinygltf::Primitive& one) { return one.attributes.contains("JOINTS_0"); };
  return node.skin != -1 && std::ranges::any_of(item(model.meshes, node.mesh, "mesh").primitives, has_joints);
}

const CachedMesh& MeshCache::mesh_of(const LevelNode& part) {
  const tinygltf::Model& model = views_->model();
  const tinygltf::Node& node = model.nodes[part.node];
  return find_or_read(node.mesh, part.is_convex ? Use::convex_hull : Use::as_drawn, node.weights,
                      is_skinned(model, node) ? node.skin : -1);
}

const CachedMesh& MeshCache::collider_of(const LevelNode& part) {
  const tinygltf::Value& shape = *part.collider;
  if (const std::optional<int> mesh = mesh_of_shape(shape))
    return find_or_read(*mesh, is_convex_shape(shape) ? Use::convex_hull : Use::collider);
  if (!shapes_.contains(&shape)) shapes_[&shape].soup = convex_hull(points_of_shape(shape));
  return shapes_.at(&shape);
}

const CachedMesh& MeshCache::find_or_read(int mesh, Use use, const std::vector<double>& weights, int skin) {
  std::tuple key(mesh, use, weights, skin);
  if (const auto known = meshes_.find(key); known != meshes_.end()) return known->second;
  Pose pose{.weights = weights.empty() ? item(views_->model().meshes, mesh, "mesh").weights : weights};
  if (skin != -1) pose.joints = joints_of(skin);
  return meshes_.emplace(std::move(key), read(mesh, use, pose)).first->second;
}

CachedMesh MeshCache::read(int mesh, Use use, const Pose& pose) {
  const tinygltf::Model& model = views_->model();
  CachedMesh cached;
  for_primitives(model, mesh, [&](const tinygltf::Primitive& primitive) {
    append(reader_.read(primitive, pose), {}, cached.soup);
    // A collider's triangles have no front by the specification.
    cached.flips_up.resize(cached.soup.triangles.size(),
                           use == Use::collider || is_double_sided(model, primitive));
  });
  if (use == Use::convex_hull) return {.soup = convex_hull(cached.soup.points)};
  if (std::ranges::count(cached.flips_up, true) > 0) {
    const std::vector<bool> solid = faces_of_solids(cached.soup);
    for (std::size_t i = 0; i < solid.size(); ++i) cached.flips_up[i] = cached.flips_up[i] && !solid[i];
  }
  return cached;
}

const std::vector<Transform>& MeshCache::joints_of(int skin) {
  if (const auto known = joints_.find(skin); known != joints_.end()) return known->second;
  constexpr std::size_t kMatrix = 16;
  const tinygltf::Model& model = views_->model();
  const tinygltf::Skin& described = item(model.skins, skin, "skin");
  std::vector<double> matrices;
  if (described.inverseBindMatrices != -1) {
    bind_matrices_.add(item(model.accessors, described.inverseBindMatrices, "accessor").count);
    matrices = read_vectors(*views_, described.inverseBindMatrices, kMatrix);
    if (matrices.size() < kMatrix * described.joints.size())
      throw damaged(fmt::format("skin {} has fewer bind matrices than joints", skin));
  }
  std::vector<Transform> joints;
  for (const int joint : described.joints) {
    const std::optional<Transform>& to_world = item(scene_->to_world, joint, "node");
    if (!to_world)
      throw damaged(fmt::format("node {}, a joint of skin {}, is not in the scene", joint, skin));
    const Transform inverse_bind =
        matrices.empty()
            ? Transform{}
            : Transform::from_matrix(std::span(matrices).subspan(kMatrix * joints.size()).first<kMatrix>());
    joints.push_back(*to_world * inverse_bind);
  }
  return joints_[skin] = std::move(joints);
}

}  // namespace maniple::importer
