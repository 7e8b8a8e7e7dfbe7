#pragma once

#include <cstdint>
#include <span>

#include "level/import/soup.hpp"
#include "level/import/tally.hpp"

namespace maniple::importer {

struct DracoClaim {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
  std::uint64_t table_bytes = 0;  ///< For the seams of the attributes that have their own.
};

/// What the start of a Draco mesh says of its size. The decoder sets memory aside on that word alone.
DracoClaim claim_of_draco(std::span<const unsigned char> bytes);

/// For all the Draco meshes of a file.
inline Tally tally_of_draco() { return {kMostMeshBytes, "bytes that Draco would unpack"}; }

/// Decodes a Draco mesh whose positions are the attribute with the given unique id. With `normalised`, whole
/// numbers stand for fractions of their type's range. The attributes are added to `unpacked` before any is
/// decoded. The indices of the result are not yet checked.
Soup decode_draco(std::span<const unsigned char> bytes, std::uint32_t position_id, bool normalised,
                  Tally& unpacked);

}  // namespace maniple::importer
