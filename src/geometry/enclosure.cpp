#include "geometry/enclosure.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace maniple {
namespace {

// m of slack, beyond which two barriers are too far apart to count as a gap.
constexpr float kMaxSlackBetweenWalls = 0.6F;
constexpr float kMaxSlackToWall = 2;
constexpr float kRounding = 0.01F;  // m
constexpr float kMinSlant = 1e-3F;  // sine

Vec2 nearest_on(const Barrier& barrier, Vec2 point) {
  return point + to_segment(with_y(point), with_y(barrier.centre - barrier.half),
                            with_y(barrier.centre + barrier.half));
}

/// Whether two segments cross. A point on the line counts as left of it, which keeps a loop's parity right.
bool crosses(Vec2 from, Vec2 to, Vec2 start, Vec2 end) {
  return (cross(end - start, from - start) > 0) != (cross(end - start, to - start) > 0) &&
         (cross(to - from, start - from) > 0) != (cross(to - from, end - from) > 0);
}

std::pair<Vec2, Vec2> nearest_points(const Barrier& a, const Barrier& b) {
  if (b.half == Vec2{}) return {a.half == Vec2{} ? a.centre : nearest_on(a, b.centre), b.centre};
  // For collinear segments, only rounding would decide whether they cross, so their ends are used instead.
  const float slant = cross(a.half, b.half);
  const float along_a = cross(b.centre - a.centre, b.half);
  const float along_b = cross(b.centre - a.centre, a.half);
  if (square(slant) > square(kMinSlant) * length_squared(a.half) * length_squared(b.half) &&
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
  gaps_.clear();
  has_passable_ = false;
  add_gaps(false);
}

void Enclosure::add_gaps(bool passable) {
  const std::size_t first = gaps_.size();
  for (std::uint32_t a = 0; a < barriers_.size(); ++a) {
    const Barrier& own = barriers_[a];
    const float to_wall = own.is_wall ? kMaxSlackBetweenWalls : kMaxSlackToWall;
    const float own_reach = length(own.half) + (passable ? to_wall : 0) + kRounding;
    for (std::uint32_t b = a + 1; b < barriers_.size(); ++b) {
      const Barrier& other = barriers_[b];
      const float needed = own.clearance + other.clearance;
      const Vec2 across = other.centre - own.centre;
      if (other.is_wall && across.x > needed + own_reach) break;
      if (other.is_wall && length_squared(across) > square(needed + own_reach)) continue;
      const auto [from, to] = nearest_points(own, other);
      const float slack = length(to - from) - needed;
      if ((slack >= 0) == passable && (!other.is_wall || slack <= to_wall))
        gaps_.push_back({a, b, from, to, slack});
    }
  }
  std::ranges::sort(std::span(gaps_).subspan(first), [](const BarrierGap& one, const BarrierGap& other) {
    return one.slack != other.slack ? one.slack < other.slack
                                    : std::pair(one.a, one.b) < std::pair(other.a, other.b);
  });
}

std::pair<std::uint32_t, bool> Enclosure::root_of(std::uint32_t barrier) {
  std::pair<std::uint32_t, bool> root = {barrier, false};
  while (parents_[root.first].first != root.first) {
    auto& [parent, is_odd] = parents_[root.first];
    // Path halving keeps the trees flat.
    is_odd = is_odd != parents_[parent].second;
    parent = parents_[parent].first;
    root = {parent, root.second != is_odd};
  }
  return root;
}

std::optional<BarrierGap> Enclosure::search(Vec2 inside, Vec2 outside, float max_slack) {
  joined_.clear();
  parents_.clear();
  for (std::uint32_t barrier = 0; barrier < barriers_.size(); ++barrier)
    parents_.emplace_back(barrier, false);
  for (const BarrierGap& gap : gaps_) {
    if (gap.slack >= max_slack) break;
    const Barrier& a = barriers_[gap.a];
    const Barrier& b = barriers_[gap.b];
    bool is_odd = crosses(gap.from, gap.to, inside, outside);
    if (a.half != Vec2{}) is_odd = is_odd != crosses(a.centre, gap.from, inside, outside);
    if (b.half != Vec2{}) is_odd = is_odd != crosses(gap.to, b.centre, inside, outside);
    const auto [root_a, odd_a] = root_of(gap.a);
    const auto [root_b, odd_b] = root_of(gap.b);
    const bool loop_is_odd = is_odd != (odd_a != odd_b);
    if (root_a == root_b && !loop_is_odd) continue;
    joined_.push_back(gap);
    if (root_a == root_b) return gap;
    parents_[root_a] = {root_b, loop_is_odd};
  }
  return std::nullopt;
}

std::optional<BarrierGap> Enclosure::widest_gap(Vec2 inside, Vec2 outside) {
  if (!has_passable_) {
    if (const std::optional<BarrierGap> sealed = search(inside, outside, 0)) return sealed;
    add_gaps(true);
    has_passable_ = true;
  }
  return search(inside, outside, std::numeric_limits<float>::max());
}

bool Enclosure::separates(Vec2 inside, Vec2 outside) { return search(inside, outside, 0).has_value(); }

}  // namespace maniple
