// Godot cuts each rectangle along the other diagonal than Maniple does. In a space whose Z is negated the two
// are the same, so the level is given in that space.
#include "world/height_field.hpp"

#include <algorithm>
#include <span>

namespace binding {
namespace {

gd::Vec3 with_z_negated(gd::Vec3 point) { return {point.x, point.y, -point.z}; }

/// The result points into `costs`, which gets the rows from the last to the first.
maniple_tile_grid grid_with_z_negated(maniple_tile_grid grid, std::vector<float>& costs) {
  for (std::size_t row = grid.rows; row-- > 0;) {
    const auto own = std::span(grid.costs.data, grid.costs.count).subspan(row * grid.columns, grid.columns);
    costs.insert(costs.end(), own.begin(), own.end());
  }
  grid.costs = {costs.data(), costs.size()};
  grid.origin = with_z_negated(grid.origin + gd::Vec3{0, 0, static_cast<float>(grid.rows) * grid.tile_size});
  return grid;
}

}  // namespace

bool HeightField::fits(const gd::Transform& transform) {
  constexpr float kRounding = 1e-6F;
  const auto keeps = [&](gd::Vec3 axis) {
    const gd::Vec3 turned = transform.turn(axis);
    const float along = gd::dot(turned, axis);
    return gd::length(turned - axis * along) < kRounding * along;
  };
  return keeps({1, 0, 0}) && keeps({0, 1, 0}) && keeps({0, 0, 1});
}

HeightField::HeightField(const gd::Variant& shape, const gd::Transform& transform) {
  const gd::Vec3 scale = transform.scale();
  field_.columns = shape.get("map_width").as<std::uint32_t>();
  field_.rows = shape.get("map_depth").as<std::uint32_t>();
  field_.column_spacing = scale.x;
  field_.row_spacing = scale.z;
  field_.origin = with_z_negated(transform.apply(
      {-static_cast<float>(field_.columns - 1) / 2, 0, static_cast<float>(field_.rows - 1) / 2}));

  gd::Variant data = shape.get("map_data");
  const std::span<const float> heights = data.elements<float>();
  heights_.reserve(heights.size());
  for (std::size_t row = field_.rows; row-- > 0;) {
    for (const float height : heights.subspan(row * field_.columns, field_.columns))
      heights_.push_back(std::isfinite(height) ? height * scale.y : NAN);
  }
}

maniple_status HeightField::make_level(maniple_mesh mesh, maniple_level_def def,
                                       maniple_terrain** level) const {
  std::vector<gd::Vec3> vertices(mesh.vertices.count);
  std::ranges::transform(std::span(mesh.vertices.data, mesh.vertices.count), vertices.begin(),
                         with_z_negated);
  mesh.vertices.data = vertices.data();
  maniple_height_field field = field_;
  field.heights = {heights_.data(), heights_.size()};
  def.height_field = &field;
  std::vector<float> costs;
  maniple_tile_grid grid = {};
  if (def.tile_grid != nullptr) {
    grid = grid_with_z_negated(*def.tile_grid, costs);
    def.tile_grid = &grid;
  }
  def.space.handedness = MANIPLE_HANDEDNESS_LEFT;
  return maniple_make_level(&mesh, &def, level);
}

}  // namespace binding
