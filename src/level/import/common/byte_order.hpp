#pragma once

#include <cstdint>
#include <string_view>

namespace maniple::importer {

/// Decodes an unsigned integer of up to four bytes.
inline std::uint32_t unsigned_of(std::string_view bytes, bool big_endian = false) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    value = value << 8U | static_cast<unsigned char>(bytes[big_endian ? i : bytes.size() - 1 - i]);
  return value;
}

}  // namespace maniple::importer
