#include "level/store/residuals.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>
#include <utility>

namespace maniple::store {
namespace {

constexpr float kOnSide = std::numeric_limits<float>::infinity();
constexpr std::uint32_t kBeforeFirst = ~0U;

/// It wraps round, as the keys of a damaged file may be anything.
TileKey wrapping_sum(TileKey a, TileKey b) {
  const auto sum = [](int one, int other) {
    return static_cast<int>(static_cast<unsigned>(one) + static_cast<unsigned>(other));
  };
  return {sum(a.x, b.x), sum(a.z, b.z)};
}

std::uint32_t foretold(std::span<const float> heights, std::size_t index, std::size_t columns) {
  const auto before = [&](std::size_t by) { return std::bit_cast<std::uint32_t>(heights[index - by]); };
  if (index < columns) return index == 0 ? 0 : before(1);
  return index % columns == 0 ? before(columns) : before(1) + before(columns) - before(columns + 1);
}

/// Changes each coordinate of a corner that is one of `from` into the same of `to`.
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

void to_steps(std::span<Plot> plots) {
  TileKey last;
  for (Plot& plot : plots) last = std::exchange(plot.key, wrapping_sum(plot.key, {-last.x, -last.z}));
}

void from_steps(std::span<Plot> plots) {
  TileKey last;
  for (Plot& plot : plots) last = plot.key = wrapping_sum(plot.key, last);
}

void to_steps(std::span<Face> faces) {
  std::uint32_t last = 0;
  for (Face& face : faces) last = std::exchange(face.number, face.number - last);
}

void from_steps(std::span<Face> faces) {
  std::uint32_t last = 0;
  for (Face& face : faces) last = face.number += last;
}

std::vector<std::uint32_t> residuals_of(const HeightGrid& grid) {
  std::vector<std::uint32_t> residuals(grid.heights.size());
  for (std::size_t index = 0; index < residuals.size(); ++index) {
    const std::uint32_t miss =
        std::bit_cast<std::uint32_t>(grid.heights[index]) - foretold(grid.heights, index, grid.xs.size());
    residuals[index] = (miss << 1U) ^ (0U - (miss >> 31U));  // Zigzag coding.
  }
  return residuals;
}

std::vector<float> heights_from(std::span<const std::uint32_t> residuals, std::size_t columns) {
  std::vector<float> heights(residuals.size());
  for (std::size_t index = 0; index < residuals.size(); ++index) {
    const std::uint32_t miss = (residuals[index] >> 1U) ^ (0U - (residuals[index] & 1U));
    heights[index] = std::bit_cast<float>(foretold(heights, index, columns) + miss);
  }
  return heights;
}

StoredTile to_stored(const Tile& tile, TileKey key, std::span<const Face> faces) {
  StoredTile stored{.tile = tile};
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

std::optional<Tile> from_stored(StoredTile stored, TileKey key, std::span<const Face> faces) {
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
