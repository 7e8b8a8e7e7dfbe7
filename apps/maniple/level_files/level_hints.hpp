// Advice on a file that may have been read in the wrong units or axes. It is a guess, so it refuses nothing.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "maniple/mesh.hpp"

namespace maniple::cli {

struct FileUnit {
  const char* name;
  float metres;
};

/// What levels are modelled in, other than metres.
inline constexpr auto kFileUnits = std::to_array<FileUnit>(
    {{"centimetres", 0.01F}, {"millimetres", 0.001F}, {"inches", 0.0254F}, {"Quake units", 0.03125F}});

/// Where a point that was read with this up axis would be with the other.
constexpr Vec3 with_other_up(Vec3 at, Up up) {
  return up == Up::y ? Vec3{at.x, at.z, -at.y} : Vec3{at.x, -at.z, at.y};
}

/// A line for each thing that looks amiss, in terms of flags. `summary` is the mesh's own at `slope`, in
/// degrees. The mesh is turned in place to try the other up axis, and turned back.
std::vector<std::string> import_hints(Mesh& mesh, const MeshSummary& summary, const ImportDef& import,
                                      float slope);

}  // namespace maniple::cli
