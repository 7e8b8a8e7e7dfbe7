#include "crowd/local_boundary.hpp"

#include <span>
#include <utility>

namespace maniple {
namespace {

/// Stores the nearest edge as a half-plane. Only an edge that the body is beside, both now and after `step`,
/// qualifies: the half-plane of any other edge would block open floor.
void store_nearest_wall(std::span<const Edge> edges, Vec3 feet, Vec2 step, SortedCrowd& crowd,
                        std::uint32_t index) {
  float nearest = kWorldExtent;
  for (const Edge& edge : edges) {
    const Vec2 side = offset_xz(edge.from, edge.to);
    const Vec2 offset = offset_xz(edge.from, feet);
    const auto is_beside = [&](Vec2 at) {
      return dot(at, side) >= 0 && dot(at, side) <= length_squared(side);
    };
    if (!is_beside(offset) || !is_beside(offset + step)) continue;
    const Vec2 inward = right_of(direction(side));
    const float inside = dot(offset, inward);
    if (inside < -kSkin || inside >= nearest) continue;
    nearest = inside;
    crowd.wall_x[index] = inward.x;
    crowd.wall_z[index] = inward.z;
    crowd.wall_gap[index] = std::max(inside - kSkin, 0.0F);
  }
}

}  // namespace

void LocalBoundary::clear(SortedCrowd& crowd) {
  for (const NearWall& near : near_)
    crowd.wall_x[near.index] = crowd.wall_z[near.index] = crowd.wall_gap[near.index] = 0;
  near_.clear();
  edges_.clear();
}

void LocalBoundary::find(const Bodies& bodies, Row row, SortedCrowd& crowd, std::uint32_t index) {
  bodies.surface(row).edges_near(bodies.floor_point(row), wall_reach(crowd.max_step[index]), found_);
  edges_.insert(edges_.end(), found_.begin(), found_.end());
  near_.push_back({row, index, static_cast<std::uint32_t>(edges_.size())});
  // In a dense crowd, the last step does not predict the next.
  const Body& body = bodies.rows[row];
  const Vec2 step = body.blocker ? Vec2{}
                                 : flat(bodies.velocities[row]) *
                                       (std::min(crowd.max_step[index], kMaxStep) / body.params.speed);
  store_nearest_wall(found_, bodies.floor_point(row), step, crowd, index);
}

void LocalBoundary::slide(const Bodies& bodies, SortedCrowd& crowd) const {
  std::uint32_t begin = 0;
  for (const auto& [row, index, end] : near_) {
    const std::span edges(edges_.data() + std::exchange(begin, end), edges_.data() + end);
    if (crowd.step(index) == Vec2{}) continue;
    const Vec3 feet = bodies.floor_point(row);
    const Vec2 step = slide_along(edges, feet, crowd.step(index));
    const bool has_floor = bodies.surface(row).ground(feet + step).found == Answer::yes;
    crowd.set_step(index, has_floor ? step : Vec2{});
  }
}

}  // namespace maniple
