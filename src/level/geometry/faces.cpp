#include "level/geometry/faces.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace maniple::store {

std::vector<ClosedMesh> closed_meshes_in(const Mesh& mesh, std::size_t count) {
  std::span triangles = std::span(mesh.triangles).first(count);
  std::vector<std::array<std::uint32_t, 3>> solid;
  if (std::ranges::count(mesh.blocks, Blocks::sight) > 0) {
    solid.assign(triangles.begin(), triangles.end());
    for (std::size_t number = 0; number < count; ++number) {
      if (mesh.blocks[number] == Blocks::sight) solid[number] = {};
    }
    triangles = solid;
  }
  return find_closed_meshes(mesh.vertices, triangles, Base::may_be_missing);
}

void drop_repeats(std::vector<Face>& faces) {
  std::ranges::stable_sort(faces, {}, &Face::number);
  faces.erase(std::ranges::unique(faces, {}, &Face::number).begin(), faces.end());
}

std::string place_of(TileKey key) {
  return "x = " + text(key.corner().x - kTileShift) + ", z = " + text(key.corner().z - kTileShift);
}

std::array<double, 3> normal_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const std::array<double, 3> u = {double{b.x} - a.x, double{b.y} - a.y, double{b.z} - a.z};
  const std::array<double, 3> v = {double{c.x} - a.x, double{c.y} - a.y, double{c.z} - a.z};
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

float normal_y_of(const Triangle& triangle) {
  const auto [x, y, z] = normal_of(triangle);
  const double size = std::sqrt(x * x + y * y + z * z);
  return size > 0 ? static_cast<float>(y / size) : 0;
}

Region bounds_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  return {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y}), std::min({a.z, b.z, c.z})},
          {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y}), std::max({a.z, b.z, c.z})}};
}

Footprint::Footprint(TileKey key, float margin)
    : x_(double{key.corner().x} + kTileSide / 2),
      z_(double{key.corner().z} + kTileSide / 2),
      half_(double{margin} + kTileSide / 2) {}

/// How far the nearest (`sign` -1) or furthest (+1) corner lies to the left of a line, scaled.
double Footprint::reach_past(Vec3 from, Vec3 to, double sign) const {
  const double x = double{to.x} - from.x;
  const double z = double{to.z} - from.z;
  return z * (x_ - from.x) - x * (z_ - from.z) + sign * half_ * (std::abs(x) + std::abs(z));
}

bool Footprint::touches(const Region& region) const {
  return region.min.x <= x_ + half_ && region.max.x >= x_ - half_ && region.min.z <= z_ + half_ &&
         region.max.z >= z_ - half_;
}

bool Footprint::touches(const Triangle& triangle) const {
  if (!touches(bounds_of(triangle))) return false;
  auto [a, b, c] = triangle;
  if (normal_of(triangle)[1] < 0) std::swap(b, c);
  // A wall is a line from above, and its winding is rounding noise; a square that straddles it passes anyway.
  return reach_past(a, b, 1) >= 0 && reach_past(b, c, 1) >= 0 && reach_past(c, a, 1) >= 0;
}

bool Footprint::lies_within(const Triangle& triangle) const {
  const auto& [a, b, c] = triangle;
  return reach_past(a, b, -1) >= 0 && reach_past(b, c, -1) >= 0 && reach_past(c, a, -1) >= 0;
}

std::pair<int, int> rows_under(const Triangle& triangle, int x) {
  constexpr double kMargin = 1;  // m
  const double west = TileKey{x, 0}.corner().x - kMargin;
  const double east = west + kTileSide + 2 * kMargin;
  double near = kWorldExtent;
  double far = -kWorldExtent;
  for (std::size_t side = 0; side < 3; ++side) {
    Vec3 from = triangle[side];
    Vec3 to = triangle[(side + 1) % 3];
    if (from.x > to.x) std::swap(from, to);
    if (from.x > east || to.x < west) continue;
    const auto z_at = [&](double at) {
      return from.z + (double{to.z} - from.z) * (at - from.x) / (double{to.x} - from.x);
    };
    const double enters = from.x < west ? z_at(west) : from.z;
    const double leaves = to.x > east ? z_at(east) : to.z;
    near = std::min({near, enters, leaves});
    far = std::max({far, enters, leaves});
  }
  return {tile_at({0, static_cast<float>(near - kMargin)}).z,
          tile_at({0, static_cast<float>(far + kMargin)}).z};
}

}  // namespace maniple::store
