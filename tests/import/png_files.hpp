#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace maniple {

struct PngDef {
  std::uint32_t columns = 0;
  std::uint32_t rows = 0;
  int channels = 1;  ///< Grey, grey and alpha, RGB or RGBA.
  int bits = 16;     ///< Or 8.
  bool interlaced = false;
  double gamma = 0;  ///< 0 to state none.
};

/// With no samples, the file ends just after its header.
std::string png_of(const PngDef& def, const std::vector<unsigned>& samples);

}  // namespace maniple
