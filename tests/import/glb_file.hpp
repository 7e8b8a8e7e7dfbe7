#pragma once

#include <cstddef>
#include <string>

namespace maniple {

/// A GLB container with these two chunks.
inline std::string glb_of(std::string json, std::string binary) {
  const auto little_endian = [](std::size_t value) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes;
  };
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4);
  const std::string chunks =
      little_endian(json.size()) + "JSON" + json + little_endian(binary.size()) + "BIN" + '\0' + binary;
  return "glTF" + little_endian(2) + little_endian(12 + chunks.size()) + chunks;
}

}  // namespace maniple
