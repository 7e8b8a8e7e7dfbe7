#include "level/import/maps/grid_size.hpp"

#include <fmt/core.h>

#include "level/import/common/bad_file.hpp"
#include "level/limits.hpp"

namespace maniple::importer {

HeightField field_of_size(std::uint64_t columns, std::uint64_t rows) {
  if (columns < 2 || rows < 2)
    throw BadFile(fmt::format("it has {} by {} heights; a height map needs at least 2 by 2", columns, rows));
  if (columns > kMostHeights / rows) {
    throw BadFile(fmt::format("it has {} by {} heights, and the limit is {} in all; export a smaller map",
                              with_commas(columns), with_commas(rows), with_commas(kMostHeights)));
  }
  return {static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows),
          std::vector<float>(columns * rows)};
}

TileGrid grid_of_size(std::int64_t columns, std::int64_t rows, std::size_t line) {
  if (columns < 1 || rows < 1)
    throw BadFile(fmt::format("it has {} by {} tiles; a map needs at least one", columns, rows), line);
  if (static_cast<std::uint64_t>(columns) > kMostGridTiles / rows) {
    throw BadFile(fmt::format("it has {} by {} tiles, and the limit is {} in all; export a smaller map",
                              with_commas(columns), with_commas(rows), with_commas(kMostGridTiles)),
                  line);
  }
  return {static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows),
          std::vector<float>(columns * rows, kBlockedTile)};
}

}  // namespace maniple::importer
