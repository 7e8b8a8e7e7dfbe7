#include "scene/play/geometry.hpp"

#include <utility>

#include "level/geometry/boxes.hpp"
#include "scene/diagnostics.hpp"
#include "scene/paths.hpp"

namespace maniple::scene {
namespace {

Result<Mesh> mesh_of(const SceneLevel& geometry, const std::string& scene_path) {
  Result<Mesh> mesh =
      geometry.file.empty() ? Mesh{} : load_mesh(beside(scene_path, geometry.file), geometry.import);
  if (!mesh) return mesh;
  for (const Box& box : geometry.boxes) store::append_box(*mesh, {box.min, box.max}, box.blocks);
  if (const Status valid = check(*mesh); !valid) return valid.error();
  return mesh;
}

}  // namespace

Result<std::vector<Mesh>> load_geometry(const Scene& scene) {
  Diagnostics diagnostics(scene.path);
  std::vector<Mesh> meshes;
  for (const Piece& piece : scene.pieces) {
    Result<Mesh> mesh = piece.kind == PieceKind::geometry ? mesh_of(piece.geometry, scene.path) : Mesh{};
    if (mesh) {
      meshes.push_back(*std::move(mesh));
    } else {
      diagnostics.add(piece.lines.of("file"), mesh.error().message);
    }
  }
  if (!diagnostics.empty()) return diagnostics.error();
  return meshes;
}

}  // namespace maniple::scene
