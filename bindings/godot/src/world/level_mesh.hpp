// A level's triangles, gathered from a part of the scene.
#pragma once

#include <maniple/maniple.h>

#include <vector>

#include "godot/variant.hpp"

namespace binding {

/// As in `Maniple.LevelSource`.
enum class LevelSource : std::uint8_t { colliders, meshes, baked_file };

class LevelMesh {
 public:
  /// Takes all that stands still at and under `root`, but for the `pawns` and what is under them.
  LevelMesh(const gd::Variant& root, LevelSource source, std::uint32_t collision_mask,
            std::vector<GDExtensionObjectPtr> pawns);

  bool is_empty() const { return triangles_.empty(); }
  /// It points into this object.
  maniple_mesh view() const;

 private:
  bool is_left_out(const gd::Variant& node) const;
  bool is_in_mask(const gd::Variant& node) const;
  void visit(const gd::Variant& node, maniple_blocks blocks);
  void add_colliders(const gd::Variant& node);
  void add_meshes(const gd::Variant& node);
  void add_shape(const gd::Variant& node, const gd::Variant& shape, const gd::Transform& transform);
  void add_grid_colliders(const gd::Variant& grid);
  void add_listed_meshes(const gd::Variant& node);
  void add(const std::vector<gd::Vec3>& faces, const gd::Transform& transform);

  LevelSource source_;
  std::uint32_t collision_mask_;
  std::vector<GDExtensionObjectPtr> pawns_;
  std::vector<gd::Vec3> vertices_;
  std::vector<maniple_triangle> triangles_;
  std::vector<maniple_blocks> blocks_;
};

}  // namespace binding
