#include "level/source/height_grid.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "base/text.hpp"
#include "level/limits.hpp"
#include "level/source/grid_lines.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

constexpr float kBeyondWorld = 4 * kWorldExtent;
constexpr double kRayRoom = 0.001;  // m round a ray in which faces are tried, so that rounding loses none

/// A range of rectangles along one axis. A rectangle has the index of its lower line.
struct Strip {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool is_empty() const { return begin >= end; }
  bool has_inside(std::uint32_t place) const { return place > begin && place + 1 < end; }
};

/// The rectangles that meet a range. `is_before` is true of each line before the range, and `is_past` of each
/// line after it.
template <class Before, class Past>
Strip strip_where(const std::vector<float>& lines, const Before& is_before, const Past& is_past) {
  if (lines.empty()) return {};
  const auto begin = std::partition_point(lines.begin() + 1, lines.end(), is_before);
  const auto end = std::partition_point(lines.begin(), lines.end() - 1, std::not_fn(is_past));
  return {static_cast<std::uint32_t>(begin - lines.begin() - 1),
          static_cast<std::uint32_t>(end - lines.begin())};
}

Strip strip_under(const std::vector<float>& lines, float Vec3::* axis, const Footprint& footprint) {
  const auto misses_half = [&](float line, Vec3 Region::* side) {
    Region half = {{-kBeyondWorld, 0, -kBeyondWorld}, {kBeyondWorld, 0, kBeyondWorld}};
    half.*side.*axis = line;
    return !footprint.touches(half);
  };
  return strip_where(
      lines, [&](float line) { return misses_half(line, &Region::max); },
      [&](float line) { return misses_half(line, &Region::min); });
}

Strip strip_between(const std::vector<float>& lines, double one, double other) {
  return strip_where(
      lines, [&](float line) { return line < std::min(one, other) - kRayRoom; },
      [&](float line) { return line > std::max(one, other) + kRayRoom; });
}

std::optional<Segment> part_over(const Segment& line, Vec2 near, Vec2 far) {
  return clipped(line, {near.x - kRayRoom, -kBeyondWorld, near.z - kRayRoom},
                 {far.x + kRayRoom, kBeyondWorld, far.z + kRayRoom});
}

struct Window {
  Window(const HeightGrid& grid, const Footprint& under)
      : footprint(under),
        columns(strip_under(grid.xs, &Vec3::x, under)),
        rows(strip_under(grid.zs, &Vec3::z, under)) {}

  /// Whether a triangle of one of the window's rectangles touches the footprint. Only a corner rectangle can
  /// have a triangle that does not.
  bool touches(std::uint32_t column, std::uint32_t row, const Triangle& triangle) const {
    return columns.has_inside(column) || rows.has_inside(row) || footprint.touches(triangle);
  }

  Footprint footprint;
  Strip columns;
  Strip rows;
};

/// The corners of the two triangles of a rectangle. Bit 0 chooses the high side in X, and bit 1 in Z.
using Halves = std::array<std::array<std::uint32_t, 3>, 2>;

const Halves& halves_of(const HeightGrid& grid) {
  static constexpr Halves kUsual = {{{0, 2, 3}, {0, 3, 1}}};
  static constexpr Halves kOther = {{{0, 2, 1}, {1, 2, 3}}};
  return grid.has_other_diagonal ? kOther : kUsual;
}

/// Calls `action` with the half's number and the triangle, for each half of a rectangle that is no hole.
template <class Action>
void for_triangles_of(const HeightGrid& grid, std::uint32_t column, std::uint32_t row, const Action& action) {
  const auto corner = [&](std::uint32_t bits) {
    const std::size_t x = column + (bits & 1U);
    const std::size_t z = row + (bits >> 1U);
    return Vec3{grid.xs[x], grid.heights[z * grid.xs.size() + x], grid.zs[z]};
  };
  for (std::uint32_t half = 0; half < 2; ++half) {
    const auto [a, b, c] = halves_of(grid)[half];
    const Triangle triangle = {corner(a), corner(b), corner(c)};
    if (!std::isnan(triangle[0].y + triangle[1].y + triangle[2].y)) action(half, triangle);
  }
}

Status check_field(const HeightField& field) {
  if (field.columns < 2 || field.rows < 2) {
    return Error{ErrorCode::invalid_argument, "height_field has " + with_commas(field.columns) +
                                                  " columns and " + with_commas(field.rows) +
                                                  " rows; it needs at least 2 of each"};
  }
  for (const Status& valid :
       {check_count("height_field", "heights", field.columns, field.rows, field.heights.size(), kMostHeights),
        check_spacing("height_field.column_spacing", field.column_spacing),
        check_spacing("height_field.row_spacing", field.row_spacing)}) {
    if (!valid) return valid;
  }
  return Done{};
}

/// Makes the heights absolute, and gives all holes the same bits.
Status raise_heights(HeightField& field, float base) {
  for (std::size_t index = 0; index < field.heights.size(); ++index) {
    float& height = field.heights[index];
    if (std::abs(base + height) > kWorldExtent) {
      return Error{ErrorCode::bad_level, "height_field has a height of " + text(height) + " " +
                                             place_in_grid(index, field.columns) + ", which is not within " +
                                             text(kWorldExtent) +
                                             " m of the origin; give heights in metres, and NaN for a hole"};
    }
    height = std::isnan(height) ? std::numeric_limits<float>::quiet_NaN() : base + height;
  }
  return Done{};
}

}  // namespace

Result<HeightGrid> make_height_grid(HeightField field, const Space& space, std::uint32_t first_number) {
  if (field.columns == 0 && field.heights.empty()) return HeightGrid{};
  if (const Status valid = check_field(field); !valid) return valid.error();
  Result<GridLines> lines = make_grid_lines(
      {"height_field", field.origin, field.columns, field.rows, field.column_spacing, field.row_spacing},
      space);
  if (!lines) return lines.error();
  if (const Status valid = raise_heights(field, lines->y); !valid) return valid.error();
  lines->reorder(field.heights, field.columns);
  return HeightGrid{.xs = std::move(lines->xs),
                    .zs = std::move(lines->zs),
                    .heights = std::move(field.heights),
                    .has_other_diagonal = lines->reverses_columns != lines->reverses_rows,
                    .first_number = first_number,
                    .numbers_per_row = 2 * (field.columns - 1)};
}

void append_faces(const HeightGrid& grid, const Footprint& first, const Footprint& second,
                  std::vector<Face>& faces) {
  const Window one(grid, first);
  const Window other(grid, second);
  const auto shared = [](Strip a, Strip b) {
    return Strip{std::max(a.begin, b.begin), std::min(a.end, b.end)};
  };
  const Strip columns = shared(one.columns, other.columns);
  const Strip rows = shared(one.rows, other.rows);
  for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
    for (std::uint32_t column = columns.begin; column < columns.end; ++column) {
      for_triangles_of(grid, column, row, [&](std::uint32_t half, const Triangle& triangle) {
        if (one.touches(column, row, triangle) && other.touches(column, row, triangle))
          faces.push_back({triangle, grid.first_number + row * grid.numbers_per_row + 2 * column + half});
      });
    }
  }
}

bool has_face(const HeightGrid& grid, const Footprint& footprint, bool (*test)(const Triangle&)) {
  const Window window(grid, footprint);
  bool found = false;
  for (std::uint32_t row = window.rows.begin; row < window.rows.end && !found; ++row) {
    for (std::uint32_t column = window.columns.begin; column < window.columns.end && !found; ++column) {
      for_triangles_of(grid, column, row, [&](std::uint32_t /*half*/, const Triangle& triangle) {
        found = found || (window.touches(column, row, triangle) && test(triangle));
      });
    }
  }
  return found;
}

bool stops_over(const HeightGrid& grid, TileKey key, const Segment& line) {
  const Vec2 near = key.corner();
  const Vec2 far = key.far_corner();
  const std::optional<Segment> over_tile = part_over(line, near, far);
  if (!over_tile) return false;
  const Strip columns = strip_between(grid.xs, over_tile->from[0], over_tile->to[0]);
  bool is_stopped = false;
  for (std::uint32_t column = columns.begin; column < columns.end && !is_stopped; ++column) {
    const std::optional<Segment> part =
        part_over(*over_tile, {grid.xs[column], near.z}, {grid.xs[column + 1], far.z});
    if (!part) continue;
    const double low = std::min(part->from[1], part->to[1]) - kRayRoom;
    const Strip rows = strip_between(grid.zs, part->from[2], part->to[2]);
    for (std::uint32_t row = rows.begin; row < rows.end; ++row) {
      for_triangles_of(grid, column, row, [&](std::uint32_t /*half*/, const Triangle& triangle) {
        const bool is_high_enough = std::max({triangle[0].y, triangle[1].y, triangle[2].y}) >= low;
        is_stopped = is_stopped || (is_high_enough && stops(triangle, line));
      });
    }
  }
  return is_stopped;
}

HeightGrid cropped(const HeightGrid& grid, TileKey key) {
  const auto [unused, columns, rows] = Window(grid, Footprint(key));
  if (columns.is_empty() || rows.is_empty()) return {};
  HeightGrid part = {
      .xs = {grid.xs.begin() + columns.begin, grid.xs.begin() + columns.end + 1},
      .zs = {grid.zs.begin() + rows.begin, grid.zs.begin() + rows.end + 1},
      .has_other_diagonal = grid.has_other_diagonal,
      .first_number = grid.first_number + rows.begin * grid.numbers_per_row + 2 * columns.begin,
      .numbers_per_row = grid.numbers_per_row};
  if (grid.heights.empty()) return part;
  part.heights.reserve(part.xs.size() * part.zs.size());
  for (std::size_t row = rows.begin; row <= rows.end; ++row) {
    const auto line = std::span(grid.heights).subspan(row * grid.xs.size() + columns.begin, part.xs.size());
    part.heights.insert(part.heights.end(), line.begin(), line.end());
  }
  return part;
}

void paste(const HeightGrid& part, HeightGrid& whole) {
  const std::size_t column = (part.first_number - whole.first_number) % whole.numbers_per_row / 2;
  const std::size_t first_row = (part.first_number - whole.first_number) / whole.numbers_per_row;
  for (std::size_t row = 0; row < part.zs.size(); ++row) {
    std::ranges::copy(std::span(part.heights).subspan(row * part.xs.size(), part.xs.size()),
                      &whole.heights[(first_row + row) * whole.xs.size() + column]);
  }
}

void for_triangles(const HeightGrid& grid, const std::function<void(const Triangle&)>& action) {
  for (std::uint32_t row = 0; row + 1 < grid.zs.size(); ++row) {
    for (std::uint32_t column = 0; column + 1 < grid.xs.size(); ++column)
      for_triangles_of(grid, column, row,
                       [&](std::uint32_t /*half*/, const Triangle& triangle) { action(triangle); });
  }
}

void append_triangles(const HeightGrid& grid, Mesh& mesh) {
  constexpr std::uint32_t kUnused = ~0U;
  mesh.vertices.reserve(mesh.vertices.size() + grid.heights.size());
  mesh.triangles.reserve(mesh.triangles.size() + 2 * grid.heights.size());
  // The vertices of the two lines beside a row of rectangles. A height that no triangle uses gets none.
  std::array<std::vector<std::uint32_t>, 2> vertices;
  vertices[1].assign(grid.xs.size(), kUnused);
  for (std::uint32_t row = 0; row + 1 < grid.zs.size(); ++row) {
    vertices[0] = std::exchange(vertices[1], std::vector(grid.xs.size(), kUnused));
    for (std::uint32_t column = 0; column + 1 < grid.xs.size(); ++column) {
      for_triangles_of(grid, column, row, [&](std::uint32_t half, const Triangle& triangle) {
        std::array<std::uint32_t, 3>& corners = mesh.triangles.emplace_back();
        for (std::size_t i = 0; i < 3; ++i) {
          const std::uint32_t bits = halves_of(grid)[half][i];
          std::uint32_t& vertex = vertices[bits >> 1U][column + (bits & 1U)];
          if (vertex == kUnused) {
            vertex = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(triangle[i]);
          }
          corners[i] = vertex;
        }
      });
    }
  }
  if (!mesh.blocks.empty()) mesh.blocks.resize(mesh.triangles.size(), Blocks::both);
}

}  // namespace maniple::store
