#pragma once

#include <cstdint>
#include <span>

#include "level/import/soup.hpp"

namespace maniple::importer {

struct DracoClaim {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
};

/// What the start of a Draco mesh says of its size. The decoder sets memory aside on that word alone.
DracoClaim claim_of_draco(std::span<const unsigned char> bytes);

/// Decodes a Draco mesh whose positions are the attribute with the given unique id. With `normalised`, whole
/// numbers stand for fractions of their type's range. The indices of the result are not yet checked.
Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised);

}  // namespace maniple::importer
