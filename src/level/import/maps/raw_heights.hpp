#pragma once

#include <cstdint>
#include <filesystem>

#include "maniple/grid_files.hpp"

namespace maniple::importer {

enum class RawSample : std::uint8_t { uint16, float32 };

/// Samples with no header. Floats come as they are, and whole numbers as heights from 0 to 1.
HeightField read_raw_heights(const std::filesystem::path& path, RawSample sample, const HeightMapDef& def);

}  // namespace maniple::importer
