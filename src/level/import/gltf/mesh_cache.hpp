#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "level/import/gltf/physics.hpp"
#include "level/import/gltf/primitive.hpp"
#include "level/import/gltf/scene.hpp"

namespace maniple::importer {

/// A mesh or a collider, ready to be placed.
struct Piece {
  Soup soup = {};
  std::vector<bool> turns_up = {};  ///< By triangle: double-sided, and no face of a solid. May be empty.
};

/// Adds a copy of `part` to `whole`. Its triangles keep their fronts in a mirror.
void append(const Soup& part, const Transform& transform, Soup& whole);

/// Whether its joints place the node's mesh, so that its own transform does not.
bool is_skinned(const tinygltf::Model& model, const tinygltf::Node& node);

/// Reads each piece once, as a level built from a kit uses it many times.
class Pieces {
 public:
  Pieces(BufferViews& views, const LevelScene& scene) : views_(&views), scene_(&scene), reader_(views) {}

  const Piece& mesh_of(const LevelNode& part);
  const Piece& collider_of(const LevelNode& part);

 private:
  /// How a mesh is used.
  enum class Use : std::uint8_t { as_drawn, convex_hull, collider };

  const Piece& piece_of(int mesh, Use use, const std::vector<double>& weights = {}, int skin = -1);
  Piece read(int mesh, Use use, const Pose& pose);
  const std::vector<Transform>& joints_of(int skin);

  BufferViews* views_;
  const LevelScene* scene_;
  PrimitiveReader reader_;
  Tally bind_matrices_{1'000'000, "bind matrices in its skins"};
  std::map<std::tuple<int, Use, std::vector<double>, int>, Piece> meshes_;
  std::map<const tinygltf::Value*, Piece> shapes_;
  std::map<int, std::vector<Transform>> joints_;
};

}  // namespace maniple::importer
