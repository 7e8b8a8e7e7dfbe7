#pragma once

#include <cstdint>
#include <filesystem>

namespace maniple::importer {

enum class Format : std::uint8_t { obj, gltf };

/// By a file's first bytes, or else its extension. One that cannot be read is named, with the way to get a
/// file that can.
Format format_of(const std::filesystem::path& path);

}  // namespace maniple::importer
