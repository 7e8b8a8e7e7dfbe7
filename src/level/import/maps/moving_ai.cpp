#include "level/import/maps/moving_ai.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "level/import/common/bad_file.hpp"
#include "level/import/maps/grid_size.hpp"

namespace maniple::importer {
namespace {

constexpr std::string_view kOpenMarks = ".GS";      // Ground, and swamp, which the benchmarks cost alike.
constexpr std::string_view kBlockedMarks = "@OTW";  // Out of bounds, trees, and water.
constexpr std::string_view kMapBlanks = " \t\r\n";

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kMapBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kMapBlanks) + 1);
}

class MapLines {
 public:
  explicit MapLines(std::string_view text) : rest_(text) {}

  /// The next line that is not blank; empty at the end.
  std::string_view next() {
    while (!rest_.empty()) {
      const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
      rest_.remove_prefix(line.size());
      if (rest_.starts_with('\r')) rest_.remove_prefix(1);
      if (rest_.starts_with('\n')) rest_.remove_prefix(1);
      ++number_;
      if (const std::string_view words = without_blanks(line); !words.empty()) return words;
    }
    return {};
  }

  std::size_t number() const { return number_; }

 private:
  std::string_view rest_;
  std::size_t number_ = 0;
};

std::int64_t size_in(std::string_view line, std::string_view key, std::size_t number) {
  const std::string_view digits = without_blanks(line.substr(key.size()));
  std::int64_t size = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), size);
  if (error != std::errc() || end != digits.data() + digits.size())
    throw BadFile(fmt::format(R"(the {0} is no number of tiles; write it as in "{0} 64")", key), number);
  return size;
}

TileGrid read_map_header(MapLines& lines) {
  std::optional<std::int64_t> columns;
  std::optional<std::int64_t> rows;
  std::string_view line = lines.next();
  for (;; line = lines.next()) {
    if (line.starts_with("width")) {
      columns = size_in(line, "width", lines.number());
    } else if (line.starts_with("height")) {
      rows = size_in(line, "height", lines.number());
    } else if (!line.starts_with("type")) {
      break;
    }
  }
  if (line != "map" || !columns || !rows) {
    throw BadFile(R"(this is not a Moving AI map, which begins with the lines "type octile", "height N", )"
                  R"("width N" and "map"; export another kind of .map, such as Quake's, as glTF (.glb))",
                  lines.number());
  }
  return grid_of_size(*columns, *rows, lines.number());
}

}  // namespace

TileGrid read_moving_ai(std::string_view text) {
  MapLines lines(text);
  TileGrid grid = read_map_header(lines);
  for (std::size_t row = 0; row < grid.rows; ++row) {
    const std::string_view line = lines.next();
    if (line.empty()) {
      throw BadFile(fmt::format("the map ends after {} of its {} rows; add the rest, or mend its height", row,
                                grid.rows),
                    lines.number());
    }
    if (const std::size_t at = line.find_first_not_of(fmt::format("{}{}", kOpenMarks, kBlockedMarks));
        at != std::string_view::npos) {
      throw BadFile(fmt::format("character {} is no tile; use one of {} for floor, or of {} for a wall",
                                at + 1, kOpenMarks, kBlockedMarks),
                    lines.number());
    }
    if (line.size() != grid.columns) {
      throw BadFile(fmt::format("this row has {} tiles, and the map's width is {}; make them the same",
                                line.size(), grid.columns),
                    lines.number());
    }
    for (std::size_t column = 0; column < grid.columns; ++column) {
      if (kOpenMarks.find(line[column]) != std::string_view::npos)
        grid.costs[row * grid.columns + column] = 1;
    }
  }
  if (!lines.next().empty()) {
    throw BadFile(
        fmt::format("the map goes on after its {} rows; remove the rest, or mend its height", grid.rows),
        lines.number());
  }
  return grid;
}

}  // namespace maniple::importer
