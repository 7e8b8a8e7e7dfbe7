#include "crowd/walls.hpp"

#include <span>
#include <utility>

namespace maniple {
namespace {

/// Only an edge that the body stands beside will do: as a half-plane, any other would bar open floor.
void note_nearest(std::span<const Edge> edges, Vec3 footing, SortedCrowd& crowd, std::uint32_t place) {
  float nearest = kWorldExtent;
  for (const Edge& edge : edges) {
    const Vec2 side = between(edge.from, edge.to);
    const Vec2 offset = between(edge.from, footing);
    if (dot(offset, side) < 0 || dot(offset, side) > length_squared(side)) continue;
    const Vec2 inward = right_of(direction(side));
    const float inside = dot(offset, inward);
    if (inside < -kSkin || inside >= nearest) continue;
    nearest = inside;
    crowd.wall_x[place] = inward.x;
    crowd.wall_z[place] = inward.z;
    crowd.wall_room[place] = std::max(inside - kSkin, 0.0F);
  }
}

}  // namespace

void Walls::clear() {
  near_.clear();
  edges_.clear();
}

void Walls::find(const Bodies& bodies, Row row, SortedCrowd& crowd, std::uint32_t place) {
  bodies.surface(row).edges_near(bodies.footing(row), wall_reach(crowd.stride[place]), answer_);
  edges_.insert(edges_.end(), answer_.begin(), answer_.end());
  near_.push_back({row, static_cast<std::uint32_t>(edges_.size())});
  note_nearest(answer_, bodies.footing(row), crowd, place);
}

void Walls::slide(const Bodies& bodies, SortedCrowd& crowd) const {
  std::uint32_t begin = 0;
  for (const auto& [row, end] : near_) {
    const std::span edges(edges_.data() + std::exchange(begin, end), edges_.data() + end);
    const std::uint32_t place = crowd.grid.places()[row];
    if (crowd.step(place) == Vec2{}) continue;
    const Vec3 footing = bodies.footing(row);
    const Vec2 step = slide_along(edges, footing, crowd.step(place));
    const bool has_floor = bodies.surface(row).ground(footing + step).found == Answer::yes;
    crowd.set_step(place, has_floor ? step : Vec2{});
  }
}

}  // namespace maniple
