#include "geometry/velocity_obstacles.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kSameNormal = 0.99F;  // cosine
constexpr float kOnTheEdge = 1e-3F;   // m
constexpr float kSlowRing = 0.5F;     // of its speed, at the most
constexpr float kFastRing = 1.7F;     // times the escape
constexpr float kWallHorizon = 0.6F;  // of the horizon
constexpr float kForChange = 0.15F;   // What a change from the last choice costs, beside one from the wish.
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
    const Vec2 inward = right_of(direction(between(edge.from, edge.to)));
    if (dot(to_edge, inward) > kOnTheEdge) continue;  // It is the far side of a wall.
    const WallLimit wall = {gap > kOnTheEdge ? to_edge * (-1 / gap) : inward, gap};
    const auto twin = std::ranges::find_if(
        walls, [&](const WallLimit& other) { return dot(other.normal, wall.normal) > kSameNormal; });
    if (twin == walls.end()) {
      walls.push_back(wall);
    } else if (wall.gap < twin->gap) {
      *twin = wall;
    }
  }
}

Vec2 choose_velocity(const VelocityQuery& choice) {
  Column x{};
  Column z{};
  std::size_t count = 0;
  const auto add = [&](Vec2 velocity) {
    x[count] = velocity.x;
    z[count++] = velocity.z;
  };
  for (const Vec2 velocity : {choice.desired, choice.last, Vec2{}, choice.desired * 0.5F}) add(velocity);
  const Vec2 turn = rotation(2 * kPi / kDirections);
  Vec2 slow = at_most(choice.escape, choice.speed * kSlowRing);
  Vec2 fast = at_most(choice.escape * kFastRing, choice.speed);
  for (int i = 0; i < kDirections; ++i, slow = turned(slow, turn), fast = turned(fast, turn)) {
    add(slow);
    add(fast);
  }

  // Twice, since sliding along one wall of a corner leads into the other.
  for (int pass = 0; pass < 2; ++pass) {
    for (const auto& [normal, gap] : choice.walls) {
      for (std::size_t i = 0; i < kSamples; ++i) {
        const float excess =
            std::max(-(x[i] * normal.x + z[i] * normal.z) - gap / (kWallHorizon * choice.horizon), 0.0F);
        x[i] += excess * normal.x;
        z[i] += excess * normal.z;
      }
    }
  }
  Column costs{};
  for (std::size_t i = 0; i < kSamples; ++i)
    costs[i] =
        length(Vec2{x[i], z[i]} - choice.desired) + kForChange * length(Vec2{x[i], z[i]} - choice.last);
  for (const MovingDisc& disc : choice.discs) {
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Vec2 parting = Vec2{x[i], z[i]} - disc.velocity;
      const float time = std::min(
          std::max(-dot(disc.away, parting), 0.0F) / (length_squared(parting) + kTiny), choice.horizon);
      costs[i] += disc.weight * std::max(disc.touching - length(disc.away + parting * time), 0.0F);
    }
  }
  const auto best = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
  return {x[best], z[best]};
}

}  // namespace maniple
