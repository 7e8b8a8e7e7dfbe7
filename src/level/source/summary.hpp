// What `summarise` gives for a level's whole mesh, without making triangles of its height field.
#pragma once

#include "level/source/height_grid.hpp"
#include "maniple/mesh.hpp"

namespace maniple::store {

/// `slope` is in degrees.
MeshSummary summarise_with_field(const Mesh& mesh, const HeightGrid& field, float slope);
/// With only the mesh's triangles from `first` up to `end`.
MeshSummary summarise_range(const Mesh& mesh, std::size_t first, std::size_t end, const HeightGrid& field,
                            float slope);

}  // namespace maniple::store
