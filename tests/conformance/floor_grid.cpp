#include "conformance/floor_grid.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <numbers>
#include <span>

#include "conformance/axes.hpp"

namespace maniple::conformance {
namespace {

constexpr float kEpsilon = 0.005F;  // m
constexpr std::array<Vec3, 8> kDirections = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}};

struct Polygon {
  std::array<Vec3, 8> corners;
  int count = 0;
};

/// Clips a polygon to the part in which `side * (coordinate - limit)` is not negative.
Polygon cut(const Polygon& whole, float Vec3::* axis, float limit, float side) {
  Polygon part;
  for (int i = 0; i < whole.count; ++i) {
    const Vec3 a = whole.corners[i];
    const Vec3 b = whole.corners[(i + 1) % whole.count];
    const float at_a = side * (a.*axis - limit);
    const float at_b = side * (b.*axis - limit);
    if (at_a >= 0) part.corners.at(part.count++) = a;
    if (at_a * at_b < 0) part.corners.at(part.count++) = a + (b - a) * (at_a / (at_a - at_b));
  }
  return part;
}

/// Neighbouring strips compute their shared line identically, so that no wall falls between them.
Polygon strip(const Polygon& whole, float Vec3::* axis, Vec3 origin, int number) {
  const auto line = [&](int index) { return origin.*axis + static_cast<float>(index) * FloorGrid::kCell; };
  return cut(cut(whole, axis, line(number), 1), axis, line(number + 1), -1);
}

float turn(Vec3 a, Vec3 b, Vec3 c) { return (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z); }

/// The height of a triangle that faces up and is not too steep, if it lies over the point.
std::optional<float> floor_at(const std::array<Vec3, 3>& corners, Vec3 point, float slope) {
  const auto [a, b, c] = corners;
  const Vec3 u = b - a;
  const Vec3 v = c - a;
  const Vec3 normal = {u.y * v.z - u.z * v.y, turn(a, b, c), u.x * v.y - u.y * v.x};
  if (normal.y <= norm(normal) * std::cos(slope * std::numbers::pi_v<float> / 180)) return std::nullopt;
  const Vec3 share = Vec3{turn(b, c, point), turn(c, a, point), turn(a, b, point)} * (1 / normal.y);
  if (std::min({share.x, share.y, share.z}) < -1e-5F) return std::nullopt;
  return a.y + share.y * u.y + share.z * v.y;
}

}  // namespace

struct FloorGrid::Column {
  std::vector<float> floors;
  std::vector<std::pair<float, float>> solids;

  bool is_clear(float floor, const Profile& profile) const {
    const auto covers = [&](float other) {
      return other > floor + kEpsilon && other < floor + profile.height;
    };
    const auto blocks = [&](auto solid) {
      return solid.second > floor + profile.step && solid.first < floor + profile.height;
    };
    return std::ranges::none_of(floors, covers) && std::ranges::none_of(solids, blocks);
  }
};

FloorGrid::FloorGrid(const Mesh& mesh, const Profile& profile) : step_(profile.step) {
  const auto [west, east] = std::ranges::minmax(mesh.vertices, {}, &Vec3::x);
  const auto [north, south] = std::ranges::minmax(mesh.vertices, {}, &Vec3::z);
  // The grid is offset from the round numbers that walls are built on.
  origin_ = {west.x - 1.25F * kCell, 0, north.z - 1.25F * kCell};
  width_ = static_cast<int>((east.x - origin_.x) / kCell) + 2;
  depth_ = static_cast<int>((south.z - origin_.z) / kCell) + 2;
  std::vector<Column> columns(static_cast<std::size_t>(width_) * depth_);
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = mesh.triangles[i];
    if (mesh.blocks.empty() || mesh.blocks[i] != Blocks::sight)
      add_triangle(columns, {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]}, profile.slope);
  }
  for (int cell = 0; cell < width_ * depth_; ++cell) {
    first_.push_back(static_cast<int>(spots_.size()));
    const auto [z, x] = std::div(cell, width_);
    const Vec3 middle = origin_ + Vec3{static_cast<float>(x) + 0.5F, 0, static_cast<float>(z) + 0.5F} * kCell;
    for (const float floor : columns[cell].floors) {
      if (columns[cell].is_clear(floor, profile)) spots_.push_back({{middle.x, floor, middle.z}});
    }
  }
  first_.push_back(static_cast<int>(spots_.size()));
  join_spots();
  measure_room();
}

int FloorGrid::cell_of(Vec3 point) const {
  const auto x = static_cast<int>(std::floor((point.x - origin_.x) / kCell));
  const auto z = static_cast<int>(std::floor((point.z - origin_.z) / kCell));
  return x < 0 || x >= width_ || z < 0 || z >= depth_ ? kNone : z * width_ + x;
}

int FloorGrid::under(Vec3 feet) const {
  const int cell = cell_of(feet);
  if (cell == kNone) return kNone;
  for (int spot = first_[cell]; spot < first_[cell + 1]; ++spot) {
    if (std::abs(spots_[spot].at.y - feet.y) <= step_ + kEpsilon) return spot;
  }
  return kNone;
}

void FloorGrid::add_triangle(std::vector<Column>& columns, const std::array<Vec3, 3>& corners,
                             float slope) const {
  const auto [west, east] = std::ranges::minmax(corners, {}, &Vec3::x);
  const auto [north, south] = std::ranges::minmax(corners, {}, &Vec3::z);
  const auto [first_z, first_x] = std::div(cell_of({west.x, 0, north.z}), width_);
  const auto [last_z, last_x] = std::div(cell_of({east.x, 0, south.z}), width_);
  // Rounding may put a corner that is on a line in the cell to either side.
  for (int z = std::max(first_z - 1, 0); z <= std::min(last_z + 1, depth_ - 1); ++z) {
    const float row_from = origin_.z + static_cast<float>(z) * kCell;
    const Polygon row = strip({{corners[0], corners[1], corners[2]}, 3}, &Vec3::z, origin_, z);
    for (int x = std::max(first_x - 1, 0); x <= std::min(last_x + 1, width_ - 1); ++x) {
      const float from = origin_.x + static_cast<float>(x) * kCell;
      const Polygon piece = strip(row, &Vec3::x, origin_, x);
      if (piece.count == 0) continue;
      Column& column = columns[z * width_ + x];
      const auto [low, high] = std::ranges::minmax(std::span(piece.corners).first(piece.count), {}, &Vec3::y);
      column.solids.emplace_back(low.y, high.y);
      const std::optional<float> floor =
          floor_at(corners, {from + kCell / 2, 0, row_from + kCell / 2}, slope);
      if (floor) column.floors.push_back(*floor);
    }
  }
}

void FloorGrid::join_spots() {
  for (Spot& spot : spots_) {
    for (std::size_t way = 0; way < kDirections.size(); ++way)
      spot.next[way] = under(spot.at + kDirections[way] * kCell);
  }
}

/// A distance transform: each spot passes its nearest boundary point on to its neighbours.
void FloorGrid::measure_room() {
  std::vector<Vec3> nearest(spots_.size());
  std::deque<int> front;
  const auto offer = [&](int spot, Vec3 rim) {
    if (apart(spots_[spot].at, rim) >= spots_[spot].room - kEpsilon) return;
    spots_[spot].room = apart(spots_[spot].at, rim);
    nearest[spot] = rim;
    front.push_back(spot);
  };
  for (int spot = 0; spot < std::ssize(spots_); ++spot) {
    spots_[spot].room = std::numeric_limits<float>::max();
    for (std::size_t way = 0; way < kDirections.size(); ++way) {
      if (spots_[spot].next[way] == kNone) offer(spot, spots_[spot].at + kDirections[way] * (kCell / 2));
    }
  }
  for (; !front.empty(); front.pop_front()) {
    for (const int next : spots_[front.front()].next) {
      if (next != kNone) offer(next, nearest[front.front()]);
    }
  }
}

}  // namespace maniple::conformance
