// What `summarise` gives for a level's whole mesh, without making triangles of its height field.
#pragma once

#include "level/store/height_grid.hpp"
#include "maniple/level.hpp"

namespace maniple::store {

/// `slope` is in degrees.
MeshSummary summarise_with_field(const Mesh& mesh, const HeightGrid& field, float slope);
/// Of the triangles from `first` up to `end`.
MeshSummary summarise_part(const Mesh& mesh, std::size_t first, std::size_t end, float slope);
MeshSummary summarise_level(const Level& level, float slope = 45);

}  // namespace maniple::store
