#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "level/import/gltf/physics.hpp"
#include "level/import/gltf/primitive.hpp"
#include "level/import/gltf/scene.hpp"

namespace maniple::importer {

/// A mesh or a collider, ready to be placed.
struct CachedMesh {
  TriangleSoup soup = {};
  std::vector<bool> flips_up = {};  ///< By triangle: double-sided, and not a face of a solid. May be empty.
};

/// Adds a transformed copy of `part` to `whole`. A mirroring transform keeps the triangles' front faces.
void append(const TriangleSoup& part, const Transform& transform, TriangleSoup& whole);

/// Whether its joints place the node's mesh, so that its own transform does not.
bool is_skinned(const tinygltf::Model& model, const tinygltf::Node& node);

/// Reads each mesh once, since a level built from a kit uses a mesh many times.
class MeshCache {
 public:
  MeshCache(BufferViews& views, const LevelScene& scene) : views_(&views), scene_(&scene), reader_(views) {}

  const CachedMesh& mesh_of(const LevelNode& part);
  const CachedMesh& collider_of(const LevelNode& part);

 private:
  /// How a mesh is used.
  enum class Use : std::uint8_t { as_drawn, convex_hull, collider };

  const CachedMesh& find_or_read(int mesh, Use use, const std::vector<double>& weights = {}, int skin = -1);
  CachedMesh read(int mesh, Use use, const Pose& pose);
  const std::vector<Transform>& joints_of(int skin);

  BufferViews* views_;
  const LevelScene* scene_;
  PrimitiveReader reader_;
  LimitCounter bind_matrices_{1'000'000, "bind matrices in its skins"};
  std::map<std::tuple<int, Use, std::vector<double>, int>, CachedMesh> meshes_;
  std::map<const tinygltf::Value*, CachedMesh> shapes_;
  std::map<int, std::vector<Transform>> joints_;
};

}  // namespace maniple::importer
