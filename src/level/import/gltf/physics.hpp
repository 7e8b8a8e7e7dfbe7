// OMI_physics_body and OMI_physics_shape, in their present form and in those that Godot 4.0 to 4.2 wrote.
#pragma once

#include <cstdint>
#include <optional>

#include "level/import/gltf/model.hpp"
#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

enum class BodyKind : std::uint8_t { fixed, moving, trigger };

/// Returns nothing for a node that is not a body. Such a node belongs to the nearest body above it.
std::optional<BodyKind> body_of(const tinygltf::Node& node);

/// The description of a node's solid shape; null if it has none.
const tinygltf::Value* collider_of(const tinygltf::Model& model, const tinygltf::Node& node);

/// The index of the shape's mesh, or nothing for a box or a round shape.
std::optional<int> mesh_of_shape(const tinygltf::Value& shape);

/// True for every shape but a triangle mesh.
bool is_convex_shape(const tinygltf::Value& shape);

/// For a shape with no mesh: points whose convex hull is the shape.
std::vector<Point> points_of_shape(const tinygltf::Value& shape);

}  // namespace maniple::importer
