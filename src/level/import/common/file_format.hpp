#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::importer {

/// With its dot.
std::string lower_case_extension(const std::filesystem::path& path);
bool is_height_map_extension(std::string_view extension);
bool is_tile_map_extension(std::string_view extension);

enum class Format : std::uint8_t { obj, gltf };

/// Tells the format by the file's first bytes, or else its extension. For an unsupported format it throws an
/// error that says what to export instead.
Format format_of(const std::filesystem::path& path);

}  // namespace maniple::importer
