// What `summarise` gives for a level's whole mesh, without making triangles of its height field.
#pragma once

#include "level/store/height_grid.hpp"
#include "maniple/level.hpp"

namespace maniple::store {

/// `slope` is in degrees.
MeshSummary summarise_with_field(const Mesh& mesh, const HeightGrid& field, float slope);
MeshSummary summarise_level(const Level& level, float slope = 45);

}  // namespace maniple::store
