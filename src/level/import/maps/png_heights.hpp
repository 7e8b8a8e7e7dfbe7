#pragma once

#include <string_view>

#include "maniple/grids.hpp"

namespace maniple::importer {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

/// Heights from 0 for black to 1 for white, top row first. Gamma and colour profiles are not applied.
HeightField read_png_heights(std::string_view bytes);

}  // namespace maniple::importer
