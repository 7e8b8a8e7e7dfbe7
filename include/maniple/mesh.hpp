// Level geometry and its importers. `load_mesh` is part of maniple::level, and the rest of maniple::baked
// too.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "maniple/result.hpp"
#include "maniple/scenery.hpp"
#include "maniple/space.hpp"

namespace maniple {

/// In the lists of names, `*` stands for any run of characters and `?` for any one.
struct ImportDef {
  float scale = 1;                             ///< File units to metres.
  Up up = Up::y;                               ///< With `z`, the file's (x, y, z) becomes (x, z, -y).
  std::vector<std::string> only = {};          ///< Names of the nodes or objects to keep; empty keeps all.
  std::vector<std::string> see_through = {};   ///< Names of those that block only bodies: glass, bars.
  std::vector<std::string> walk_through = {};  ///< Names of those that block only sight: smoke, leaves.
  /// Lets a glTF read buffers from outside its own folder. It never reaches the network.
  bool outside_files = false;
  std::vector<std::string> leave_out = {};  ///< Names of those to drop, even from `only`: a sky box, "UCX_*".
};

/// Reads an .obj, .gltf or .glb file, with node transforms applied. `path` is UTF-8.
Result<Mesh> load_mesh(const std::string& path, const ImportDef& def = {});

/// The same in a host's space, as its world's `add_geometry` takes a mesh. An OBJ file states no units or up
/// axis, so it is taken to have the space's, unless `def` sets `scale` or `up`.
Result<Mesh> load_mesh_in(const Space& space, const std::string& path, const ImportDef& def = {});

struct MeshFile {
  Mesh mesh;
  /// The mesh ends with so many triangles of a glTF's colliders, which no viewer shows.
  std::size_t collider_triangles = 0;
};

/// As `load_mesh`, for a tool that tells a file's colliders from its meshes.
Result<MeshFile> load_mesh_file(const std::string& path, const ImportDef& def = {});

struct MeshSummary {
  std::size_t triangles = 0;  ///< Zero-area ones included.
  Vec3 min;
  Vec3 max;
  double walkable_area = 0;      ///< m² that face up and are no steeper than the slope asked about.
  double inverted_area = 0;      ///< m² that would be walkable if their winding were reversed.
  std::size_t walk_through = 0;  ///< Triangles that block only sight, and count towards neither area.
};

/// Measures a mesh without baking it. `slope` is in degrees.
MeshSummary summarise(const Mesh& mesh, float slope = 45);

/// Why nothing can walk on the mesh and what to do about it; empty if something can.
std::string why_unwalkable(const MeshSummary& summary);

}  // namespace maniple
