// Version 1 of the attribute stream, from Appendix A of KHR_meshopt_compression. Debian 12 has meshoptimizer
// 0.18, which decodes every other stream of that extension.
#pragma once

#include <cstddef>
#include <span>

namespace maniple::importer {

inline bool is_meshopt_version_1(std::span<const unsigned char> packed) {
  return !packed.empty() && packed[0] == 0xA1;
}

/// Fills `out` with elements of `stride` bytes, a multiple of 4 up to 256. False if the stream is invalid.
bool decode_meshopt_version_1(std::span<const unsigned char> packed, std::size_t stride,
                              std::span<unsigned char> out);

}  // namespace maniple::importer
