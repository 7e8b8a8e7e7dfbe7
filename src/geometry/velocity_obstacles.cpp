#include "geometry/velocity_obstacles.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kSameNormal = 0.99F;  // cosine
constexpr float kOnTheEdge = 1e-3F;   // m
constexpr float kSlowRing = 0.5F;     // of the maximum speed
constexpr float kFastRing = 1.7F;     // times the escape velocity
constexpr float kWallHorizon = 0.6F;  // of the horizon
// The cost of deviating from `last`, relative to deviating from `desired`.
constexpr float kChangeWeight = 0.15F;
constexpr int kDirections = 12;
constexpr std::size_t kSamples = 2 * kDirections + 4;

using Column = std::array<float, kSamples>;

}  // namespace

void find_walls(std::span<const Edge> edges, Vec3 from, float reach, std::vector<WallLimit>& walls) {
  walls.clear();
  for (const Edge& edge : edges) {
    const Vec2 to_edge = to_segment(from, edge.from, edge.to);
    const float gap = length(to_edge);
    if (gap > reach) continue;
    const Vec2 inward = right_of(direction(offset_xz(edge.from, edge.to)));
    if (dot(to_edge, inward) > kOnTheEdge) continue;  // the far side of a wall
    const WallLimit wall = {gap > kOnTheEdge ? to_edge * (-1 / gap) : inward, gap};
    const auto parallel = std::ranges::find_if(
        walls, [&](const WallLimit& other) { return dot(other.normal, wall.normal) > kSameNormal; });
    if (parallel == walls.end()) {
      walls.push_back(wall);
    } else if (wall.gap < parallel->gap) {
      *parallel = wall;
    }
  }
}

Vec2 choose_velocity(const VelocityQuery& query) {
  Column x{};
  Column z{};
  std::size_t count = 0;
  const auto add = [&](Vec2 velocity) {
    x[count] = velocity.x;
    z[count++] = velocity.z;
  };
  for (const Vec2 velocity : {query.desired, query.last, Vec2{}, query.desired * 0.5F}) add(velocity);
  const Vec2 turn = rotation(2 * kPi / kDirections);
  Vec2 slow = clamp_length(query.escape, query.speed * kSlowRing);
  Vec2 fast = clamp_length(query.escape * kFastRing, query.speed);
  for (int i = 0; i < kDirections; ++i, slow = turned(slow, turn), fast = turned(fast, turn)) {
    add(slow);
    add(fast);
  }

  // Twice, since sliding along one wall of a corner leads into the other.
  for (int pass = 0; pass < 2; ++pass) {
    for (const auto& [normal, gap] : query.walls) {
      for (std::size_t i = 0; i < kSamples; ++i) {
        const float excess =
            std::max(-(x[i] * normal.x + z[i] * normal.z) - gap / (kWallHorizon * query.horizon), 0.0F);
        x[i] += excess * normal.x;
        z[i] += excess * normal.z;
      }
    }
  }
  Column costs{};
  for (std::size_t i = 0; i < kSamples; ++i)
    costs[i] =
        length(Vec2{x[i], z[i]} - query.desired) + kChangeWeight * length(Vec2{x[i], z[i]} - query.last);
  for (const MovingDisc& disc : query.discs) {
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Vec2 relative = Vec2{x[i], z[i]} - disc.velocity;
      const float time = std::min(
          std::max(-dot(disc.away, relative), 0.0F) / (length_squared(relative) + kTiny), query.horizon);
      costs[i] += disc.weight * std::max(disc.touching - length(disc.away + relative * time), 0.0F);
    }
  }
  const auto best = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
  return {x[best], z[best]};
}

}  // namespace maniple
