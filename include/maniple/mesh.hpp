// Level geometry and its importers. Part of maniple::level.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "maniple/result.hpp"
#include "maniple/types.hpp"

namespace maniple {

/// Triangles in metres, Y up, anticlockwise when seen from the side that can be stood on.
struct Mesh {
  std::vector<Vec3> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

enum class Up : std::uint8_t { y, z };

struct ImportDef {
  float scale = 1;                     ///< File units to metres.
  Up up = Up::y;                       ///< With `z`, the file's (x, y, z) becomes (x, z, -y).
  std::vector<std::string> only = {};  ///< Names of the nodes or objects to keep; empty keeps all.
};

/// Reads an .obj, .gltf or .glb file, with node transforms applied. `path` is UTF-8.
Result<Mesh> load_mesh(const std::string& path, const ImportDef& def = {});

struct MeshSummary {
  std::size_t triangles = 0;  ///< Zero-area ones included.
  Vec3 min;
  Vec3 max;
  double walkable_area = 0;  ///< m² that face up and are no steeper than the slope asked about.
  double inverted_area = 0;  ///< m² that would be walkable if their winding were reversed.
};

/// Measures a mesh without baking it. `slope` is in degrees.
MeshSummary summarise(const Mesh& mesh, float slope = 45);

/// Why nothing can walk on the mesh and what to do about it; empty if something can.
std::string why_unwalkable(const MeshSummary& summary);

}  // namespace maniple
