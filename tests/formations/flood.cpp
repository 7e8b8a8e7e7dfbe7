#include <algorithm>
#include <cmath>
#include <cstdint>

#include "formations/cage.hpp"

namespace maniple::test {
namespace {

constexpr float kCell = 0.02F;  // m

class Grid {
 public:
  explicit Grid(const Cage& cage)
      : centre_(cage.start),
        half_(static_cast<int>(cage.reach / kCell) + 3),
        side_(2 * half_ + 1),
        came_from_(static_cast<std::size_t>(side_) * side_, kFree) {}

  /// Blocks each cell within `keep` of a rectangle, which lies along `along`.
  void shut(Vec3 middle, Vec3 along, float half_length, float half_width, float keep) {
    const float reach_x = std::abs(along.x) * half_length + std::abs(along.z) * half_width + keep;
    const float reach_z = std::abs(along.z) * half_length + std::abs(along.x) * half_width + keep;
    for (int z = line(middle.z - reach_z - centre_.z); z <= line(middle.z + reach_z - centre_.z); ++z) {
      for (int x = line(middle.x - reach_x - centre_.x); x <= line(middle.x + reach_x - centre_.x); ++x) {
        const Vec3 at = point(z * side_ + x);
        const float dx = at.x - middle.x;
        const float dz = at.z - middle.z;
        const float a = std::max(std::abs(dx * along.x + dz * along.z) - half_length, 0.0F);
        const float b = std::max(std::abs(dz * along.x - dx * along.z) - half_width, 0.0F);
        if (a * a + b * b < keep * keep) came_from_[z * side_ + x] = kShut;
      }
    }
  }

  template <class Test>
  std::vector<Vec3> search(const Cage& cage, const Test& is_out) {
    const int first = half_ * side_ + half_;
    came_from_[first] = first;
    std::vector<std::pair<int, float>> queue = {{first, cage.start.y}};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [cell, from_height] = queue[next];
      const std::optional<float> height =
          cage.floor_at ? cage.floor_at({point(cell).x, from_height, point(cell).z}) : 0.0F;
      if (!height) continue;
      if (is_out(point(cell))) return way_to(cell);
      for (const int step : {1, -1, side_, -side_, side_ + 1, side_ - 1, 1 - side_, -1 - side_}) {
        if (came_from_[cell + step] != kFree) continue;
        came_from_[cell + step] = cell;
        queue.emplace_back(cell + step, *height);
      }
    }
    return {};
  }

 private:
  static constexpr int kFree = -1;
  static constexpr int kShut = -2;

  int line(float offset) const {
    return std::clamp(half_ + static_cast<int>(std::lround(offset / kCell)), 0, side_ - 1);
  }

  Vec3 point(int cell) const {
    const int z = cell / side_;
    const int x = cell - z * side_;
    return {centre_.x + static_cast<float>(x - half_) * kCell, 0,
            centre_.z + static_cast<float>(z - half_) * kCell};
  }

  std::vector<Vec3> way_to(int cell) const {
    std::vector<Vec3> way = {point(cell)};
    while (came_from_[cell] != cell) way.push_back(point(cell = came_from_[cell]));
    std::ranges::reverse(way);
    return way;
  }

  Vec3 centre_;
  int half_;
  int side_;
  std::vector<int> came_from_;
};

}  // namespace

std::vector<Vec3> flood(const Cage& cage, float share) {
  Grid grid(cage);
  for (const Guard& guard : cage.guards) {
    grid.shut(guard.at, guard.facing, 0, 0, share * (guard.radius + cage.radius));
    if (guard.shield > 0) grid.shut(guard.at, guard.facing, 0, guard.shield / 2, share * cage.radius);
  }
  for (const Box& box : cage.boxes) {
    if (box.max.y > cage.climb)
      grid.shut({(box.min.x + box.max.x) / 2, 0, (box.min.z + box.max.z) / 2}, {1, 0, 0},
                (box.max.x - box.min.x) / 2, (box.max.z - box.min.z) / 2, share * cage.radius);
  }
  return grid.search(cage, [&](Vec3 at) {
    const auto is_under = [&](const Box& box) {
      return at.x >= box.min.x && at.x <= box.max.x && at.z >= box.min.z && at.z <= box.max.z;
    };
    const float dx = at.x - cage.start.x;
    const float dz = at.z - cage.start.z;
    return dx * dx + dz * dz >= cage.reach * cage.reach ||
           (!cage.floor_at && std::ranges::none_of(cage.boxes, is_under));
  });
}

}  // namespace maniple::test
