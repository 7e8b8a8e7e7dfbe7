// Version 2 of the baked format stores what cannot be foretold: steps in place of running numbers, and tiles
// without their place. Open ground then compresses well, and its equal blocks are stored once.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/source/source.hpp"

namespace maniple::store {

/// Turns each key into the step from the one before; and back.
void to_steps(std::span<Plot> plots);
void from_steps(std::span<Plot> plots);

/// The corners that are at one place become one vertex, in the order of their first use.
Mesh mesh_of(std::span<const Face> faces);

struct StoredFace {
  /// For each corner, 0 for the next vertex, or how many places before that its vertex is.
  std::array<std::uint32_t, 3> corners{};
  std::uint32_t number_step = 0;
  Blocks blocks = Blocks::both;
  Shell shell = {};
};

struct StoredFaces {
  std::array<std::vector<float>, 3> vertices;  ///< X, Y and Z.
  std::vector<StoredFace> faces;
};

StoredFaces to_stored(std::span<const Face> faces);
/// Nothing if a corner names no vertex.
std::optional<std::vector<Face>> from_stored(const StoredFaces& stored);

/// How far the bits of each height are from those that the parallelogram rule foretells: the lowest byte of
/// each, then the next of each, and so on.
std::vector<std::uint8_t> residuals_of(const HeightGrid& grid);
std::vector<float> heights_from(std::span<const std::uint8_t> residuals, std::size_t columns);

struct StoredTile {
  /// A coordinate on a side of the plot is infinite, and the floors are only those that are no face of it.
  Tile tile;
  /// For each floor, the step through the plot's faces from the last, or 0 for the next of `tile.floors`.
  std::vector<std::uint32_t> floor_steps;
};

/// `faces` are all those of the tile's plot.
StoredTile to_stored(const Tile& tile, TileKey key, std::span<const Face> faces);
/// Nothing if a step leads nowhere.
std::optional<Tile> from_stored(StoredTile stored, TileKey key, std::span<const Face> faces);

}  // namespace maniple::store
