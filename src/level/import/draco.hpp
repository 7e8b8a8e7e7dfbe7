#pragma once

#include <cstdint>
#include <span>

#include "level/import/soup.hpp"

namespace maniple::importer {

/// Decodes a Draco mesh whose positions are the attribute with the given unique id. With `normalised`, whole
/// numbers stand for fractions of their type's range. The indices of the result are not yet checked.
Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised);

}  // namespace maniple::importer
