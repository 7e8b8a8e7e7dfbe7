#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "level/import/soup.hpp"

namespace maniple::importer {

/// The triangles of the default scene of a .gltf or .glb, in world space. `only` names nodes, each of which
/// is kept with all that is under it. Buffers are read from `folder` and below, and from nowhere else.
Soup read_gltf(std::string_view bytes, const std::filesystem::path& folder,
               std::span<const std::string> only);

}  // namespace maniple::importer
