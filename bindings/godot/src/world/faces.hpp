// The triangles of Godot's meshes and shapes: three corners each, clockwise from outside as Godot has them.
#pragma once

#include <vector>

#include "godot/variant.hpp"

namespace binding {

std::vector<gd::Vec3> faces_of_mesh(const gd::Variant& mesh);
/// Empty for a shape that has no bounded surface.
std::vector<gd::Vec3> faces_of_shape(const gd::Variant& shape);

}  // namespace binding
