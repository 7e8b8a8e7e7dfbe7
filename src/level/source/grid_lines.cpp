#include "level/source/grid_lines.hpp"

#include <algorithm>
#include <span>

#include "base/space.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"
#include "level/limits.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

constexpr float kLeastSpacing = 0.01F;  // m; floats still tell such lines apart at the edge of the world
constexpr float kMostSpacing = 10'000;

/// Adding zero turns -0 into 0, so that the same grid from another space has the same bits.
float line_at(float origin, double step, std::uint32_t line) {
  return static_cast<float>(origin + step * line) + 0.0F;
}

std::vector<float> rising_lines(float origin, double step, std::uint32_t count) {
  std::vector<float> lines(count);
  for (std::uint32_t line = 0; line < count; ++line) lines[line] = line_at(origin, step, line);
  if (step < 0) std::ranges::reverse(lines);
  return lines;
}

}  // namespace

void GridLines::reorder(std::vector<float>& values, std::size_t columns) const {
  // Reversing the whole reverses each row too.
  if (reverses_rows) std::ranges::reverse(values);
  if (reverses_rows == reverses_columns) return;
  for (std::size_t first = 0; first < values.size(); first += columns)
    std::ranges::reverse(std::span(values).subspan(first, columns));
}

Status check_spacing(const std::string& name, float spacing) {
  if (spacing >= kLeastSpacing && spacing <= kMostSpacing) return Done{};
  return Error{ErrorCode::invalid_argument,
               name + " is " + text(spacing) + "; it must be from 0.01 to 10,000 metres"};
}

Status check_count(const std::string& name, const std::string& values, std::uint32_t columns,
                   std::uint32_t rows, std::size_t count, std::uint64_t most) {
  const std::uint64_t wanted = std::uint64_t{columns} * rows;
  const std::string shape =
      name + " has " + with_commas(columns) + " columns and " + with_commas(rows) + " rows";
  if (wanted > most) {
    return Error{ErrorCode::bad_level, shape + ", which is over the limit of " + with_commas(most) + " " +
                                           values + "; make it coarser, or split it into several levels"};
  }
  if (count == wanted) return Done{};
  return Error{ErrorCode::invalid_argument, shape + ", but " + with_commas(count) + " " + values + "; give " +
                                                with_commas(wanted) + ", row by row"};
}

std::string place_in_grid(std::size_t index, std::uint32_t columns) {
  return "at column " + std::to_string(index % columns) + " of row " + std::to_string(index / columns);
}

Result<GridLines> make_grid_lines(const GridLinesDef& def, const Space& space) {
  const Vec3 origin = from_host(space, def.origin);
  const Vec3 signs = direction_from_host(space, {1, 1, 1});
  const double x_step = double{signs.x} * def.column_spacing;
  const double z_step = double{signs.z} * def.row_spacing;
  const Vec3 last = {line_at(origin.x, x_step, def.columns - 1), origin.y,
                     line_at(origin.z, z_step, def.rows - 1)};
  if (!in_world(origin) || !in_world(last)) {
    return Error{ErrorCode::bad_level,
                 def.name + " reaches from " + text(def.origin) + " to " + text(to_host(space, last)) +
                     ", which is not all within " + text(kWorldExtent) +
                     " m of the origin; move it, or check its spacing, which is in metres"};
  }
  return GridLines{.xs = rising_lines(origin.x, x_step, def.columns),
                   .zs = rising_lines(origin.z, z_step, def.rows),
                   .y = origin.y + 0.0F,
                   .reverses_columns = x_step < 0,
                   .reverses_rows = z_step < 0};
}

}  // namespace maniple::store
