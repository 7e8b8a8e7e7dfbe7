#pragma once

#include <string>

#include "maniple/mesh.hpp"

namespace maniple::importer {

/// Reads a file as `load_mesh_in` does, but leaves the mesh in Maniple's own space.
Result<MeshFile> load_for_host(const Space& host, const std::string& path, const ImportDef& def);

}  // namespace maniple::importer
