#include "geometry/arc_packing.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace maniple {
namespace {

constexpr float kTouchingGap = 0.03F;  // m; the least between two discs
constexpr float kEdgeGrace = 0.03F;    // m by which a chain may pass outside an edge
constexpr float kWallWobble = 0.03F;   // m by which an arc may turn back towards the wall that it leaves
constexpr float kInsideMargin = 0.1F;  // m between the chain and the point inside
constexpr int kGapBisections = 6;

/// For each point in turn, the gap from a disc there to the wall at which the points begin. It never shrinks,
/// or an arc that comes round to that wall again would need no discs in between.
template <class Points>
std::vector<float> gaps_to_wall(const Points& points) {
  const ArcPoint& first = *points.begin();
  std::vector<float> gaps;
  float peak = 0;
  bool is_nearest = true;  // Once the gap shrinks, the nearest wall is another.
  for (const ArcPoint& point : points) {
    peak = std::max(peak, point.wall_gap);
    is_nearest = is_nearest && point.wall_gap > peak - kWallWobble;
    const float direct = distance_xz(first.at, point.at) + first.wall_gap;
    const float gap = is_nearest ? std::min(direct, point.wall_gap) : direct;
    gaps.push_back(gaps.empty() ? gap : std::max(gap, gaps.back()));
  }
  return gaps;
}

class ArcPacker {
 public:
  ArcPacker(const Arc& arc, const PackingLimits& limits)
      : points_(arc.points), is_loop_(arc.is_loop), limits_(limits), gap_(limits.widest_gap) {
    if (!is_loop_) {
      to_first_wall_ = gaps_to_wall(points_);
      to_last_wall_ = gaps_to_wall(std::views::reverse(points_));
      std::ranges::reverse(to_last_wall_);
    }
    const std::size_t fewest = chain_for(limits.widest_gap).size();
    if (fewest > 0 && !spread(fewest, 0)) spread(fewest + 1, 0);
  }

  /// Empty if the arc cannot be closed.
  std::size_t size() const { return chain_.size(); }
  /// The gap that another disc would narrow; 0 once there is no room for one.
  float gap_to_narrow() const { return is_full_ ? 0 : gap_; }
  void add_disc() { is_full_ = !spread(chain_.size() + 1, limits_.least_gap); }

  std::vector<Vec3> centres() const {
    std::vector<Vec3> centres;
    centres.reserve(chain_.size());
    for (const std::size_t index : chain_) centres.push_back(points_[index].at);
    return centres;
  }

 private:
  using Chain = std::vector<std::size_t>;

  /// Whether the link between two discs keeps the inside in, and the edges out.
  bool can_link(std::size_t from, std::size_t to) const {
    const Vec3 start = points_[from].at;
    const Vec2 inward = right_of(direction(offset_xz(start, points_[to % points_.size()].at)));
    for (std::size_t index = from + 1; index < to; ++index) {
      const ArcPoint& point = points_[index];
      if (point.is_on_edge && dot(offset_xz(start, point.at), inward) > kEdgeGrace) return false;
      if (!point.is_free && dot(offset_xz(start, limits_.inside), inward) < kInsideMargin) return false;
    }
    return true;
  }

  std::optional<std::size_t> first_disc(float wall_gap) const {
    if (is_loop_) return 0;
    std::optional<std::size_t> first;
    for (std::size_t index = 0; index < points_.size() && to_first_wall_[index] <= wall_gap; ++index) {
      if (points_[index].is_free) first = index;
    }
    return first;
  }

  std::optional<std::size_t> next_disc(std::size_t from, float pitch) const {
    std::size_t next = from + 1;
    while (next < points_.size() && distance_xz(points_[from].at, points_[next].at) <= pitch) ++next;
    while (--next > from) {
      if (points_[next].is_free && can_link(from, next)) return next;
    }
    return std::nullopt;
  }

  /// The fewest discs that leave no gap wider than `gap`, though some may overlap. Empty if there are none.
  Chain chain_for(float gap) const {
    const float wall_gap = std::min(gap, limits_.widest_wall_gap);
    const float pitch = 2 * limits_.radius + gap;
    const auto closes = [&](std::size_t last) {
      if (!is_loop_) return to_last_wall_[last] <= wall_gap;
      return 2 * last > points_.size() && distance_xz(points_[last].at, points_.front().at) <= pitch &&
             can_link(last, points_.size());
    };
    Chain chain;
    for (std::optional<std::size_t> disc = first_disc(wall_gap); disc; disc = next_disc(*disc, pitch)) {
      chain.push_back(*disc);
      if (closes(*disc)) return chain;
    }
    return {};
  }

  bool has_room(const Chain& chain, float gap) const {
    for (std::size_t index = is_loop_ ? 0 : 1; index < chain.size(); ++index) {
      const std::size_t before = chain[(index + chain.size() - 1) % chain.size()];
      if (distance_xz(points_[before].at, points_[chain[index]].at) < 2 * limits_.radius + gap) return false;
    }
    return true;
  }

  /// Takes the chain of `count` discs that has the least gaps, if it has room for them.
  bool spread(std::size_t count, float least_gap) {
    float narrow = 0;
    float wide = limits_.widest_gap;
    Chain best = chain_for(wide);
    for (int bisection = 0; bisection < kGapBisections; ++bisection) {
      const float gap = (narrow + wide) / 2;
      Chain chain = chain_for(gap);
      const bool closes = !chain.empty() && chain.size() <= count;
      (closes ? wide : narrow) = gap;
      if (closes) best = std::move(chain);
    }
    if (best.size() <= chain_.size() || wide < least_gap || !has_room(best, kTouchingGap)) return false;
    chain_ = std::move(best);
    gap_ = wide;
    return true;
  }

  std::span<const ArcPoint> points_;
  bool is_loop_;
  PackingLimits limits_;
  std::vector<float> to_first_wall_;
  std::vector<float> to_last_wall_;
  Chain chain_;
  float gap_;
  bool is_full_ = false;
};

}  // namespace

std::optional<std::vector<std::vector<Vec3>>> pack_arcs(std::span<const Arc> arcs, std::size_t most,
                                                        const PackingLimits& limits) {
  std::vector<ArcPacker> packers;
  std::size_t used = 0;
  for (const Arc& arc : arcs) {
    used += packers.emplace_back(arc, limits).size();
    if (packers.back().size() == 0 || used > most) return std::nullopt;
  }
  while (used < most && !packers.empty()) {
    ArcPacker& widest = *std::ranges::max_element(packers, {}, &ArcPacker::gap_to_narrow);
    if (widest.gap_to_narrow() == 0) break;
    used -= widest.size();
    widest.add_disc();
    used += widest.size();
  }
  std::vector<std::vector<Vec3>> centres;
  centres.reserve(packers.size());
  for (const ArcPacker& packer : packers) centres.push_back(packer.centres());
  return centres;
}

}  // namespace maniple
