#pragma once

#include <filesystem>
#include <string_view>

#include "level/import/mesh/triangle_soup.hpp"
#include "maniple/mesh.hpp"

namespace maniple::importer {

/// The visible meshes and static colliders of the default scene of a .gltf or .glb, in world space. `def`
/// names nodes, each of which counts with all that is under it. Buffers are looked for from `folder`.
TriangleSoup read_gltf(std::string_view bytes, const std::filesystem::path& folder, const ImportDef& def);

}  // namespace maniple::importer
