// A level's triangles, gathered from a part of the scene.
#pragma once

#include <maniple/maniple.h>

#include <optional>
#include <vector>

#include "godot/variant.hpp"
#include "world/height_field.hpp"
#include "world/tile_grid.hpp"

namespace binding {

/// As in `Maniple.LevelSource`.
enum class LevelSource : std::uint8_t { colliders, meshes, baked_file };

/// What the triangles are for. Only a level can have a height field or a tile grid.
enum class Gathering : std::uint8_t { level, geometry };

class LevelMesh {
 public:
  /// Takes all that stands still at and under `root`, but for the `pawns` and what is under them.
  LevelMesh(const gd::Variant& root, Gathering gathering, LevelSource source, std::uint32_t collision_mask,
            std::vector<GDExtensionObjectPtr> pawns);

  bool is_empty() const { return triangles_.empty() && !field_ && !grid_; }
  /// Why the mesh cannot make a level; empty if no reason is known.
  std::string fault() const { return grid_ ? grid_->fault : std::string(); }
  /// The result points into this object.
  maniple_mesh view() const;
  maniple_status make_level(maniple_level_def def, maniple_terrain** level) const;

 private:
  bool is_left_out(const gd::Variant& node) const;
  bool is_in_mask(const gd::Variant& node) const;
  void visit(const gd::Variant& node, maniple_blocks blocks);
  void add_colliders(const gd::Variant& node);
  void add_meshes(const gd::Variant& node);
  void add_shape(const gd::Variant& node, const gd::Variant& shape, const gd::Transform& transform);
  bool take_as_field(const gd::Variant& node, const gd::Variant& shape, const gd::Transform& transform);
  void take_tile_grid(const gd::Variant& node);
  void add_grid_colliders(const gd::Variant& grid);
  void add_listed_meshes(const gd::Variant& node);
  void add(const std::vector<gd::Vec3>& faces, const gd::Transform& transform);

  Gathering gathering_;
  LevelSource source_;
  std::uint32_t collision_mask_;
  std::vector<GDExtensionObjectPtr> pawns_;
  std::vector<gd::Vec3> vertices_;
  std::vector<maniple_triangle> triangles_;
  std::vector<maniple_blocks> blocks_;
  maniple_blocks visited_blocks_ = MANIPLE_BLOCKS_BOTH;  ///< Of the node that is being added.
  std::optional<HeightField> field_;
  std::optional<GatheredGrid> grid_;
};

}  // namespace binding
