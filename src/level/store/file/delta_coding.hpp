// Delta coding for version 2 of the baked format: differences in place of running numbers, and tiles without
// their position. Open ground then compresses well, and its equal blocks are stored once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/source/source.hpp"

namespace maniple::store {

/// Turns each key into its difference from the key before; and back.
void keys_to_deltas(std::span<SourceTile> source_tiles);
void keys_from_deltas(std::span<SourceTile> source_tiles);

/// Welds faces into a mesh, with the vertices in the order of their first use.
Mesh mesh_of(std::span<const Face> faces);

struct EncodedFace {
  /// For each corner, 0 for the next new vertex, or else how far before that its vertex is.
  std::array<std::uint32_t, 3> corners{};
  std::uint32_t number_step = 0;
  Blocks blocks = Blocks::both;
  ClosedMesh closed_mesh = {};
};

struct EncodedFaces {
  std::array<std::vector<float>, 3> vertices;  ///< X, Y and Z.
  std::vector<EncodedFace> faces;
};

EncodedFaces delta_encode(std::span<const Face> faces);
/// Nothing if a corner names no vertex.
std::optional<std::vector<Face>> delta_decode(const EncodedFaces& stored);

/// The difference between the bits of each height and the parallelogram predictor's, by byte planes: the
/// lowest byte of every height, then the next byte, and so on.
std::vector<std::uint8_t> residuals_of(const HeightGrid& grid);
std::vector<float> heights_from(std::span<const std::uint8_t> residuals, std::size_t columns);

struct EncodedTile {
  /// A coordinate on the tile's border is infinite, and `floors` has only the triangles that are not among
  /// the tile's faces.
  Tile tile;
  /// For each floor, the difference of its index in the tile's faces from the last floor's, or 0 for the next
  /// of `tile.floors`.
  std::vector<std::uint32_t> floor_steps;
};

/// `faces` are all the faces that touch the tile.
EncodedTile delta_encode(const Tile& tile, TileKey key, std::span<const Face> faces);
/// Returns nothing if an index is out of range.
std::optional<Tile> delta_decode(EncodedTile stored, TileKey key, std::span<const Face> faces);

}  // namespace maniple::store
