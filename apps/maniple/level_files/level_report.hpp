// What `bake` and `inspect` print about a level.
#pragma once

#include <cstdint>
#include <string>

#include "io/json.hpp"
#include "maniple/level.hpp"

namespace maniple::cli {

Json mesh_json(const MeshSummary& summary);
/// For a baked file of so many bytes.
Json baked_json(const MeshSummary& summary, const Level& baked, std::uintmax_t bytes);
/// Indented lines on what a baked file holds.
std::string describe_baked(const Level& level);

}  // namespace maniple::cli
