#include "crowd/local_boundary.hpp"

#include <span>
#include <utility>

namespace maniple {
namespace {

/// Only an edge that the body stands beside, and will still be beside after `step`, will do: as a half-plane,
/// any other would bar open floor.
void note_nearest(std::span<const Edge> edges, Vec3 footing, Vec2 step, SortedCrowd& crowd,
                  std::uint32_t place) {
  float nearest = kWorldExtent;
  for (const Edge& edge : edges) {
    const Vec2 side = between(edge.from, edge.to);
    const Vec2 offset = between(edge.from, footing);
    const auto is_beside = [&](Vec2 at) {
      return dot(at, side) >= 0 && dot(at, side) <= length_squared(side);
    };
    if (!is_beside(offset) || !is_beside(offset + step)) continue;
    const Vec2 inward = right_of(direction(side));
    const float inside = dot(offset, inward);
    if (inside < -kSkin || inside >= nearest) continue;
    nearest = inside;
    crowd.wall_x[place] = inward.x;
    crowd.wall_z[place] = inward.z;
    crowd.wall_gap[place] = std::max(inside - kSkin, 0.0F);
  }
}

}  // namespace

void LocalBoundary::clear() {
  near_.clear();
  edges_.clear();
}

void LocalBoundary::find(const Bodies& bodies, Row row, SortedCrowd& crowd, std::uint32_t place) {
  bodies.surface(row).edges_near(bodies.floor_point(row), wall_reach(crowd.max_step[place]), answer_);
  edges_.insert(edges_.end(), answer_.begin(), answer_.end());
  near_.push_back({row, static_cast<std::uint32_t>(edges_.size())});
  // In a press of bodies the last step says little of the next.
  const Body& body = bodies.rows[row];
  const Vec2 step =
      body.blocker ? Vec2{} : flat(bodies.velocities[row]) * (crowd.max_step[place] / body.params.speed);
  note_nearest(answer_, bodies.floor_point(row), step, crowd, place);
}

void LocalBoundary::slide(const Bodies& bodies, SortedCrowd& crowd) const {
  std::uint32_t begin = 0;
  for (const auto& [row, end] : near_) {
    const std::span edges(edges_.data() + std::exchange(begin, end), edges_.data() + end);
    const std::uint32_t place = crowd.grid.places()[row];
    if (crowd.step(place) == Vec2{}) continue;
    const Vec3 footing = bodies.floor_point(row);
    const Vec2 step = slide_along(edges, footing, crowd.step(place));
    const bool has_floor = bodies.surface(row).ground(footing + step).found == Answer::yes;
    crowd.set_step(place, has_floor ? step : Vec2{});
  }
}

}  // namespace maniple
