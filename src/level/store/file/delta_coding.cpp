#include "level/store/file/delta_coding.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

#include "level/geometry/weld.hpp"

namespace maniple::store {
namespace {

constexpr float kOnSide = std::numeric_limits<float>::infinity();
constexpr std::uint32_t kBeforeFirst = ~0U;

/// Wraps on overflow, as the keys of a damaged file may be anything.
TileKey wrapping_sum(TileKey a, TileKey b, std::int64_t sign = 1) {
  const auto sum = [&](int one, int other) { return static_cast<int>(one + sign * other); };
  return {sum(a.x, b.x), sum(a.z, b.z)};
}

std::uint32_t predicted(std::span<const float> heights, std::size_t index, std::size_t columns) {
  const auto before = [&](std::size_t by) { return std::bit_cast<std::uint32_t>(heights[index - by]); };
  if (index == 0 || columns == 0) return 0;
  if (index < columns) return before(1);
  return index % columns == 0 ? before(columns) : before(1) + before(columns) - before(columns + 1);
}

/// Replaces each coordinate that lies on a side in `from` with that of the same side in `to`.
void replace_sides(Tile& tile, std::array<Vec2, 2> from, std::array<Vec2, 2> to) {
  for (TilePolygon& polygon : tile.polygons) {
    for (Vec3& vertex : polygon.vertices) {
      for (std::size_t side = 0; side < 2; ++side) {
        if (vertex.x == from[side].x) vertex.x = to[side].x;
        if (vertex.z == from[side].z) vertex.z = to[side].z;
      }
    }
  }
}

constexpr std::array<Vec2, 2> kStoredSides = {{{-kOnSide, -kOnSide}, {kOnSide, kOnSide}}};

/// Looks for triangles among faces, bit for bit. It is quickest if they come in the faces' order.
class FaceFinder {
 public:
  explicit FaceFinder(std::span<const Face> faces) : faces_(faces) {}

  std::optional<std::uint32_t> find(const Triangle& triangle, std::uint32_t likely) {
    const auto wanted = std::bit_cast<Bits>(triangle);
    const auto bits_at = [&](std::uint32_t index) { return std::bit_cast<Bits>(faces_[index].corners); };
    if (likely < faces_.size() && bits_at(likely) == wanted) return likely;
    if (sorted_.empty()) {
      sorted_.resize(faces_.size());
      std::iota(sorted_.begin(), sorted_.end(), 0U);
      std::ranges::stable_sort(sorted_, {}, bits_at);
    }
    const auto found = std::ranges::lower_bound(sorted_, wanted, {}, bits_at);
    if (found == sorted_.end() || bits_at(*found) != wanted) return std::nullopt;
    return *found;
  }

 private:
  using Bits = std::array<std::uint32_t, 9>;

  std::span<const Face> faces_;
  std::vector<std::uint32_t> sorted_;
};

}  // namespace

void keys_to_deltas(std::span<SourceTile> source_tiles) {
  TileKey last;
  for (SourceTile& source_tile : source_tiles)
    last = std::exchange(source_tile.key, wrapping_sum(source_tile.key, last, -1));
}

void keys_from_deltas(std::span<SourceTile> source_tiles) {
  TileKey last;
  for (SourceTile& source_tile : source_tiles) last = source_tile.key = wrapping_sum(source_tile.key, last);
}

Mesh mesh_of(std::span<const Face> faces) {
  Mesh mesh;
  std::vector<Vec3> corners;
  corners.reserve(3 * faces.size());
  for (const Face& face : faces) {
    corners.insert(corners.end(), face.corners.begin(), face.corners.end());
    mesh.blocks.push_back(face.blocks);
  }
  const std::vector<std::uint32_t> firsts = weld(corners);
  mesh.triangles.resize(faces.size());
  const auto vertex_of = [&](std::size_t corner) -> std::uint32_t& {
    return mesh.triangles[corner / 3][corner % 3];
  };
  for (std::size_t corner = 0; corner < corners.size(); ++corner) {
    const bool is_new = firsts[corner] == corner;
    vertex_of(corner) = is_new ? static_cast<std::uint32_t>(mesh.vertices.size()) : vertex_of(firsts[corner]);
    if (is_new) mesh.vertices.push_back(corners[corner]);
  }
  if (std::ranges::count(mesh.blocks, Blocks::both) == std::ssize(mesh.blocks)) mesh.blocks = {};
  return mesh;
}

EncodedFaces delta_encode(std::span<const Face> faces) {
  const Mesh mesh = mesh_of(faces);
  EncodedFaces stored;
  auto& [xs, ys, zs] = stored.vertices;
  for (const Vec3 vertex : mesh.vertices) {
    xs.push_back(vertex.x);
    ys.push_back(vertex.y);
    zs.push_back(vertex.z);
  }
  std::uint32_t next_vertex = 0;
  std::uint32_t number = 0;
  for (std::size_t index = 0; index < faces.size(); ++index) {
    const Face& face = faces[index];
    EncodedFace& coded = stored.faces.emplace_back(
        EncodedFace{mesh.triangles[index], face.number - number, face.blocks, face.closed_mesh});
    number = face.number;
    for (std::uint32_t& corner : coded.corners) {
      corner = next_vertex - corner;
      if (corner == 0) ++next_vertex;
    }
  }
  return stored;
}

std::optional<std::vector<Face>> delta_decode(const EncodedFaces& stored) {
  const auto& [xs, ys, zs] = stored.vertices;
  if (xs.size() != ys.size() || xs.size() != zs.size()) return std::nullopt;
  std::vector<Face> faces;
  faces.reserve(stored.faces.size());
  std::uint32_t next_vertex = 0;
  std::uint32_t number = 0;
  for (const EncodedFace& coded : stored.faces) {
    number += coded.number_step;
    Face& face = faces.emplace_back(Face{{}, number, coded.blocks, coded.closed_mesh});
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t vertex = next_vertex - coded.corners[i];
      if (coded.corners[i] > next_vertex || vertex >= xs.size()) return std::nullopt;
      face.corners[i] = {xs[vertex], ys[vertex], zs[vertex]};
      if (vertex == next_vertex) ++next_vertex;
    }
  }
  return faces;
}

std::vector<std::uint8_t> residuals_of(const HeightGrid& grid) {
  const std::size_t count = grid.heights.size();
  std::vector<std::uint8_t> residuals(count * sizeof(float));
  for (std::size_t index = 0; index < count; ++index) {
    const std::uint32_t miss =
        std::bit_cast<std::uint32_t>(grid.heights[index]) - predicted(grid.heights, index, grid.xs.size());
    const std::uint32_t zigzag = (miss << 1U) ^ (0U - (miss >> 31U));
    for (std::size_t byte = 0; byte < sizeof(float); ++byte)
      residuals[byte * count + index] = static_cast<std::uint8_t>(zigzag >> (8 * byte));
  }
  return residuals;
}

std::vector<float> heights_from(std::span<const std::uint8_t> residuals, std::size_t columns) {
  std::vector<float> heights(residuals.size() / sizeof(float));
  for (std::size_t index = 0; index < heights.size(); ++index) {
    std::uint32_t zigzag = 0;
    for (std::size_t byte = 0; byte < sizeof(float); ++byte)
      zigzag |= std::uint32_t{residuals[byte * heights.size() + index]} << (8 * byte);
    const std::uint32_t miss = (zigzag >> 1U) ^ (0U - (zigzag & 1U));
    heights[index] = std::bit_cast<float>(predicted(heights, index, columns) + miss);
  }
  return heights;
}

EncodedTile delta_encode(const Tile& tile, TileKey key, std::span<const Face> faces) {
  EncodedTile stored{.tile = tile};
  replace_sides(stored.tile, {key.corner(), key.far_corner()}, kStoredSides);
  stored.tile.floors.clear();
  FaceFinder finder(faces);
  std::uint32_t last = kBeforeFirst;
  for (const Triangle& floor : tile.floors) {
    const std::uint32_t index = finder.find(floor, last + 1).value_or(last);
    if (index == last) stored.tile.floors.push_back(floor);
    stored.floor_steps.push_back(index - last);
    last = index;
  }
  return stored;
}

std::optional<Tile> delta_decode(EncodedTile stored, TileKey key, std::span<const Face> faces) {
  Tile& tile = stored.tile;
  replace_sides(tile, kStoredSides, {key.corner(), key.far_corner()});
  const std::vector<Triangle> others = std::exchange(tile.floors, {});
  if (std::ranges::count(stored.floor_steps, 0U) != std::ssize(others)) return std::nullopt;
  tile.floors.reserve(stored.floor_steps.size());
  auto other = others.begin();
  std::uint32_t last = kBeforeFirst;
  for (const std::uint32_t step : stored.floor_steps) {
    last += step;
    if (step != 0 && last >= faces.size()) return std::nullopt;
    tile.floors.push_back(step == 0 ? *other++ : faces[last].corners);
  }
  return std::move(tile);
}

}  // namespace maniple::store
