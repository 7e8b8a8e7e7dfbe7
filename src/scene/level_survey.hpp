// What the program shows of a level, without making triangles of a whole height field or copying a mesh.
#pragma once

#include <cstddef>
#include <optional>

#include "maniple/level.hpp"

namespace maniple::scene {

/// What `summarise` gives for `Level::mesh`. `slope` is in degrees.
MeshSummary summarise_level(const Level& level, float slope = 45);
/// Of the triangles from `first` up to `end`.
MeshSummary summarise_part(const Mesh& mesh, std::size_t first, std::size_t end, float slope);

/// `Level::mesh` with its height field thinned to so many rectangles; none if it has no more than that.
std::optional<Mesh> simplified_mesh(const Level& level, std::size_t most_rectangles);

}  // namespace maniple::scene
