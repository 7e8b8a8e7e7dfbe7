#include "world/level_mesh.hpp"

#include <algorithm>

#include "godot/instance.hpp"
#include "world/faces.hpp"

namespace binding {

using gd::Transform;
using gd::Variant;

namespace {

/// The visible instances of a node's MultiMesh. Headless Godot answers `get_instance_transform` with the
/// identity, but it keeps the buffer.
std::vector<Transform> instances_of(const Variant& node, const Variant& many) {
  const int count = many.get("instance_count").as<int>();
  if (count == 0) return {};
  const bool is_flat = many.get("transform_format").as<int>() == 0;
  // Each row of a transform is three numbers of the basis and one of the origin.
  const std::size_t rows = is_flat ? 2 : 3;
  const std::size_t stride = 4 * (rows + (many.get("use_colors").is_true() ? 1 : 0) +
                                  (many.get("use_custom_data").is_true() ? 1 : 0));
  Variant buffer = many.get("buffer");
  const std::span<const float> numbers = buffer.elements<float>();
  if (numbers.size() != stride * count) {
    gd::push_error(
        gd::describe(node) +
        ": its MultiMesh has no buffer, and is left out of Maniple's level. Headless Godot forgets "
        "what set_instance_transform is given, so set the MultiMesh's buffer.");
    return {};
  }
  const int visible = many.get("visible_instance_count").as<int>();
  std::vector<Transform> instances(visible < 0 ? count : std::min(visible, count));
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const std::span<const float> own = numbers.subspan(stride * i, 4 * rows);
    for (std::size_t row = 0; row < rows; ++row)
      instances[i].rows[row] = {own[4 * row], own[4 * row + 1], own[4 * row + 2]};
    instances[i].origin = {own[3], own[7], is_flat ? 0 : own[11]};
  }
  return instances;
}

}  // namespace

LevelMesh::LevelMesh(const Variant& root, Gathering gathering, LevelSource source,
                     std::uint32_t collision_mask, std::vector<GDExtensionObjectPtr> pawns)
    : gathering_(gathering), source_(source), collision_mask_(collision_mask), pawns_(std::move(pawns)) {
  std::ranges::sort(pawns_);
  visit(root, MANIPLE_BLOCKS_BOTH);
}

maniple_mesh LevelMesh::view() const {
  maniple_mesh mesh = maniple_default_mesh();
  mesh.vertices = {vertices_.data(), vertices_.size()};
  mesh.triangles = {triangles_.data(), triangles_.size()};
  mesh.blocks = {blocks_.data(), blocks_.size()};
  return mesh;
}

maniple_status LevelMesh::make_level(maniple_level_def def, maniple_terrain** level) const {
  const maniple_mesh mesh = view();
  const maniple_tile_grid grid = grid_ ? grid_->view() : maniple_default_tile_grid();
  if (grid_) def.tile_grid = &grid;
  return field_ ? field_->make_level(mesh, def, level) : maniple_make_level(&mesh, &def, level);
}

bool LevelMesh::is_left_out(const Variant& node) const {
  constexpr std::array kThingsThatMove = {"ManipleNode", "CharacterBody3D", "RigidBody3D",
                                          "AnimatableBody3D"};
  return std::ranges::any_of(kThingsThatMove, [&](const char* name) { return node.is_a(name); }) ||
         std::ranges::binary_search(pawns_, node.object()) ||
         node.call("is_in_group", "maniple_ignore").is_true() ||
         node.call("is_queued_for_deletion").is_true();
}

bool LevelMesh::is_in_mask(const Variant& node) const {
  return (node.get("collision_layer").as<std::uint32_t>() & collision_mask_) != 0;
}

void LevelMesh::visit(const Variant& node, maniple_blocks blocks) {
  if (node.call("is_in_group", "maniple_see_through").is_true()) blocks = MANIPLE_BLOCKS_BODIES;
  if (node.call("is_in_group", "maniple_walk_through").is_true()) blocks = MANIPLE_BLOCKS_SIGHT;
  visited_blocks_ = blocks;
  if (node.is_a("ManipleTileGrid")) take_tile_grid(node);
  if (source_ == LevelSource::meshes) {
    add_meshes(node);
  } else {
    add_colliders(node);
  }
  blocks_.resize(triangles_.size(), blocks);
  for (const Variant& child : gd::children_of(node)) {
    if (!is_left_out(child)) visit(child, blocks);
  }
}

void LevelMesh::add_colliders(const Variant& node) {
  if (node.is_a("CSGShape3D") && node.get("use_collision").is_true() && is_in_mask(node))
    add_listed_meshes(node);
  if (node.is_a("GridMap") && is_in_mask(node)) add_grid_colliders(node);
  if (!node.is_a("StaticBody3D") || !is_in_mask(node)) return;
  // Shape owners cover CollisionShape3D, CollisionPolygon3D and the shapes that scripts add.
  const Variant owners = node.call("get_shape_owners");
  for (std::int64_t i = 0; i < owners.size(); ++i) {
    const Variant owner = owners.at(i);
    if (node.call("is_shape_owner_disabled", owner).is_true()) continue;
    const Transform transform =
        gd::global_transform(node) * node.call("shape_owner_get_transform", owner).as<Transform>();
    for (int k = 0; k < node.call("shape_owner_get_shape_count", owner).as<int>(); ++k)
      add_shape(node, node.call("shape_owner_get_shape", owner, k), transform);
  }
}

void LevelMesh::add_meshes(const Variant& node) {
  if (!node.is_a("Node3D") || !node.call("is_visible_in_tree").is_true()) return;
  if (node.is_a("CSGShape3D") || node.is_a("GridMap")) add_listed_meshes(node);
  if (node.is_a("MeshInstance3D")) add(faces_of_mesh(node.get("mesh")), gd::global_transform(node));
  if (!node.is_a("MultiMeshInstance3D")) return;
  const Variant many = node.get("multimesh");
  const std::vector<gd::Vec3> faces = faces_of_mesh(many.get("mesh"));
  for (const Transform& instance : instances_of(node, many))
    add(faces, gd::global_transform(node) * instance);
}

void LevelMesh::add_shape(const Variant& node, const Variant& shape, const Transform& transform) {
  if (take_as_field(node, shape, transform)) return;
  const std::vector<gd::Vec3> faces = faces_of_shape(shape);
  if (faces.empty()) {
    gd::push_warning(gd::describe(node) + ": its " + gd::describe(shape) +
                     " has no bounded surface, and is left out of Maniple's level. Use a BoxShape3D.");
  }
  add(faces, transform);
}

bool LevelMesh::take_as_field(const Variant& node, const Variant& shape, const Transform& transform) {
  if (!shape.is_a("HeightMapShape3D") || !node.call("is_in_group", "maniple_height_field").is_true())
    return false;
  if (gathering_ != Gathering::level || field_ || visited_blocks_ != MANIPLE_BLOCKS_BOTH ||
      !HeightField::fits(transform)) {
    gd::push_warning(gd::describe(node) +
                     ": its height map is taken as triangles. A level has one height field, which is solid, "
                     "neither turned nor mirrored, and under no ManipleGeometry.");
    return false;
  }
  field_.emplace(shape, transform);
  return true;
}

void LevelMesh::take_tile_grid(const Variant& node) {
  if (gathering_ != Gathering::level || grid_) {
    gd::push_error(gd::describe(node) +
                   ": it is left out. A level has one tile grid, which is under no ManipleGeometry.");
    return;
  }
  grid_ = gd::instance_of<TileGrid>(node)->gather();
  if (!grid_->fault.empty()) grid_->fault = gd::describe(node) + ": " + grid_->fault;
}

void LevelMesh::add_grid_colliders(const Variant& grid) {
  const Variant library = grid.get("mesh_library");
  const Variant cells = grid.call("get_used_cells");
  const auto scale = grid.get("cell_scale").as<float>();
  for (std::int64_t i = 0; i < cells.size(); ++i) {
    const Variant cell = cells.at(i);
    Variant placing = Transform();
    placing.set("basis",
                grid.call("get_cell_item_basis", cell).call("scaled", gd::Vec3{scale, scale, scale}));
    placing.set("origin", grid.call("map_to_local", cell));
    const Transform transform = gd::global_transform(grid) * placing.as<Transform>();
    const Variant pairs = library.call("get_item_shapes", grid.call("get_cell_item", cell));
    for (std::int64_t k = 0; k + 1 < pairs.size(); k += 2)
      add_shape(grid, pairs.at(k), transform * pairs.at(k + 1).as<Transform>());
  }
}

/// CSG and GridMap both list a transform and then a mesh, and so on.
void LevelMesh::add_listed_meshes(const Variant& node) {
  if (node.is_a("CSGShape3D")) {
    if (!node.call("is_root_shape").is_true()) return;
    // Godot would leave this until the end of the frame in which the node came.
    node.call("_update_shape");
  }
  const Variant pairs = node.call("get_meshes");
  for (std::int64_t i = 0; i + 1 < pairs.size(); i += 2)
    add(faces_of_mesh(pairs.at(i + 1)), gd::global_transform(node) * pairs.at(i).as<Transform>());
}

void LevelMesh::add(const std::vector<gd::Vec3>& faces, const Transform& transform) {
  // Maniple's triangles are anticlockwise and Godot's clockwise, and a mirror turns them round once more.
  const bool is_mirrored = transform.is_mirrored();
  for (std::size_t i = 0; i + 2 < faces.size(); i += 3) {
    const auto first = static_cast<std::uint32_t>(vertices_.size());
    for (std::size_t k = 0; k < 3; ++k) vertices_.push_back(transform.apply(faces[i + k]));
    triangles_.push_back(is_mirrored ? maniple_triangle{first, first + 1, first + 2}
                                     : maniple_triangle{first, first + 2, first + 1});
  }
}

}  // namespace binding
