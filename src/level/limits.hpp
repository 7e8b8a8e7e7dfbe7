// How large a level may be. docs/limits.md gives the same figures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace maniple {

inline constexpr std::uint64_t kMostTriangles = 20'000'000;
inline constexpr std::uint64_t kMostVertices = 3 * kMostTriangles;

/// The limit on one file; and separately on all a glTF's buffers, and on all that meshopt unpacks from them.
inline constexpr std::uint64_t kMostMeshBytes = std::uint64_t{2} << 30;

/// The samples of a height field.
inline constexpr std::uint64_t kMostHeights = std::uint64_t{8193} * 8193;
/// The squares of a tile grid.
inline constexpr std::uint64_t kMostGridTiles = std::uint64_t{4096} * 4096;

/// A square of 16 km, if all of it has floor.
inline constexpr std::uint64_t kMostTiles = 1'000'000;
/// Triangles, with each counted once for every tile that it touches.
inline constexpr std::uint64_t kMostTouches = 50'000'000;
/// Columns of voxels in one bake: about half an hour's work for one core.
inline constexpr std::uint64_t kMostBakedCells = 10'000'000'000;

/// Sizes of body, after rounding, that one level has navmeshes for.
inline constexpr std::uint64_t kMostBuilds = 256;

/// As `20,000,000`.
inline std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

}  // namespace maniple
