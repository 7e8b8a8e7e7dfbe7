#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/import/common/limit_counter.hpp"
#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

struct DracoSizes {
  std::uint32_t triangles = 0;
  std::uint32_t vertices = 0;
  std::uint64_t table_bytes = 0;  ///< For the seams of the attributes that have their own.
};

/// The sizes in a Draco mesh's header. The decoder allocates by these without checking them.
DracoSizes declared_draco_sizes(std::span<const unsigned char> bytes);

/// For all the Draco meshes of a file.
inline LimitCounter draco_byte_counter() { return {kMostMeshBytes, "bytes that Draco would unpack"}; }

/// An attribute to decode.
struct DracoAttribute {
  std::uint32_t id = 0;
  const char* name = "";    ///< What a message calls its values, as "positions".
  std::size_t width = 3;    ///< Numbers to a vertex, 3 or 4.
  bool normalised = false;  ///< Whole numbers stand for fractions of their type's range.
};

struct DracoMesh {
  std::vector<Triangle> triangles;  ///< Their indices are not yet checked.
  /// The values of each attribute that was asked for, vertex by vertex.
  std::vector<std::vector<double>> attributes;
};

/// The attributes are added to `unpacked` before any is decoded.
DracoMesh decode_draco(std::span<const unsigned char> bytes, std::span<const DracoAttribute> wanted,
                       LimitCounter& unpacked);

}  // namespace maniple::importer
