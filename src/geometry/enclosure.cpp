#include "geometry/enclosure.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace maniple {
namespace {

// m to spare, beyond which a passage is no longer a gap in anything.
constexpr float kWidestBetweenWalls = 0.6F;
constexpr float kWidestToAWall = 2;
constexpr float kLeastSlant = 1e-3F;  // sine

Vec2 nearest_on(const Barrier& barrier, Vec2 point) {
  return point + to_segment(raised(point), raised(barrier.centre - barrier.half),
                            raised(barrier.centre + barrier.half));
}

/// A point on the line counts as on its left, so that a loop through such a point is counted rightly.
bool crosses(Vec2 from, Vec2 to, Vec2 start, Vec2 end) {
  return (cross(end - start, from - start) > 0) != (cross(end - start, to - start) > 0) &&
         (cross(to - from, start - from) > 0) != (cross(to - from, end - from) > 0);
}

std::pair<Vec2, Vec2> nearest_points(const Barrier& a, const Barrier& b) {
  if (b.half == Vec2{}) return {a.half == Vec2{} ? a.centre : nearest_on(a, b.centre), b.centre};
  // Where two lie along one line, rounding alone would say whether they cross. Their ends decide instead.
  const float slant = cross(a.half, b.half);
  const float along_a = cross(b.centre - a.centre, b.half);
  const float along_b = cross(b.centre - a.centre, a.half);
  if (square(slant) > square(kLeastSlant) * length_squared(a.half) * length_squared(b.half) &&
      std::max(std::abs(along_a), std::abs(along_b)) <= std::abs(slant)) {
    const Vec2 meeting = a.centre + a.half * (along_a / slant);
    return {meeting, meeting};
  }
  const auto from_a = [&](Vec2 end) { return std::pair(end, nearest_on(b, end)); };
  const auto from_b = [&](Vec2 end) { return std::pair(nearest_on(a, end), end); };
  return std::ranges::min({from_a(a.centre - a.half), from_a(a.centre + a.half), from_b(b.centre - b.half),
                           from_b(b.centre + b.half)},
                          {}, [](const auto& pair) { return length_squared(pair.second - pair.first); });
}

}  // namespace

float room_between(const Barrier& a, const Barrier& b) {
  const auto [from, to] = nearest_points(a, b);
  return length(to - from) - a.radius - b.radius;
}

void Enclosure::set(std::span<const Barrier> barriers) {
  if (std::ranges::equal(barriers, barriers_)) return;
  barriers_.assign(barriers.begin(), barriers.end());
  passages_.clear();
  for (std::uint32_t a = 0; a < barriers.size(); ++a) {
    for (std::uint32_t b = a + 1; b < barriers.size(); ++b) {
      const float needed = barriers[a].clearance + barriers[b].clearance;
      if (barriers[a].is_wall) {
        const Vec2 across = barriers[b].centre - barriers[a].centre;
        if (across.x > needed + kWidestBetweenWalls) break;
        if (std::abs(across.z) > needed + kWidestBetweenWalls) continue;
      }
      const auto [from, to] = nearest_points(barriers[a], barriers[b]);
      const float spare = length(to - from) - needed;
      if (!barriers[b].is_wall || spare <= (barriers[a].is_wall ? kWidestBetweenWalls : kWidestToAWall))
        passages_.push_back({a, b, from, to, spare});
    }
  }
  std::ranges::sort(passages_, {}, [](const BarrierGap& passage) {
    return std::tuple(passage.slack, passage.a, passage.b);
  });
}

std::pair<std::uint32_t, bool> Enclosure::root_of(std::uint32_t barrier) {
  std::pair<std::uint32_t, bool> root = {barrier, false};
  while (parents_[root.first].first != root.first) {
    auto& [parent, is_odd] = parents_[root.first];
    // Each is hung from its grandparent on the way, which keeps the trees flat.
    is_odd = is_odd != parents_[parent].second;
    parent = parents_[parent].first;
    root = {parent, root.second != is_odd};
  }
  return root;
}

std::optional<BarrierGap> Enclosure::search(Vec2 inside, Vec2 outside, float most_spare) {
  joined_.clear();
  parents_.clear();
  for (std::uint32_t barrier = 0; barrier < barriers_.size(); ++barrier)
    parents_.emplace_back(barrier, false);
  for (const BarrierGap& passage : passages_) {
    if (passage.slack >= most_spare) break;
    const Barrier& a = barriers_[passage.a];
    const Barrier& b = barriers_[passage.b];
    bool is_odd = crosses(passage.from, passage.to, inside, outside);
    if (a.half != Vec2{}) is_odd = is_odd != crosses(a.centre, passage.from, inside, outside);
    if (b.half != Vec2{}) is_odd = is_odd != crosses(passage.to, b.centre, inside, outside);
    const auto [root_a, odd_a] = root_of(passage.a);
    const auto [root_b, odd_b] = root_of(passage.b);
    const bool loop_is_odd = is_odd != (odd_a != odd_b);
    if (root_a == root_b && !loop_is_odd) continue;
    joined_.push_back(passage);
    if (root_a == root_b) return passage;
    parents_[root_a] = {root_b, loop_is_odd};
  }
  return std::nullopt;
}

std::optional<BarrierGap> Enclosure::widest_gap(Vec2 inside, Vec2 outside) {
  return search(inside, outside, std::numeric_limits<float>::max());
}

bool Enclosure::separates(Vec2 inside, Vec2 outside) { return search(inside, outside, 0).has_value(); }

}  // namespace maniple
