// Finds the reachable place that is nearest to a point, on any `Surface`.
//
// That place is directly under or over the point, or else on the boundary of the start's island. The search
// tries the floors at the point, then the edges in growing rings around it, nearest first, and finally
// hill-climbs from the best place. It is exact if the rings reach the answer, and its work is bounded.
#include <algorithm>
#include <array>
#include <bitset>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "terrain/nav_query.hpp"

namespace maniple {
namespace {

constexpr float kFirstRing = 2;          // m
constexpr float kLastRing = 64;          // m
constexpr float kClimbReach = 16;        // m around the best place so far
constexpr float kInsideEdge = 0.02F;     // m
constexpr float kMinGain = 0.02F;        // m
constexpr float kOtherFloor = 1;         // m of height
constexpr std::size_t kMaxEdges = 1024;  // examined at a time
constexpr int kMaxFloors = 4;            // under the point
constexpr int kMaxClimbs = 16;
constexpr int kMaxRingSearches = 48;
constexpr int kMaxSearches = 64;
constexpr std::uint64_t kProbeWork = 6;
constexpr std::uint64_t kRingWork = 24;  // plus one for each edge

auto key_of(Vec3 point) { return std::tuple(point.x, point.z, point.y); }

Vec3 nearest_on_edge(const Edge& edge, Vec3 point) {
  const float size = std::max(distance_xz(edge.from, edge.to), kTiny);
  const float along = dot(offset_xz(edge.from, point), offset_xz(edge.from, edge.to)) / size;
  // From the very end of the edge, a step inward might cross the next edge.
  const float margin = std::min(kInsideEdge, size / 2);
  return lerp(edge.from, edge.to, std::clamp(along, margin, size - margin) / size);
}

class NearestSearch {
 public:
  NearestSearch(const Surface& surface, Vec3 from, Vec3 to, NavQuery& nav, std::vector<Vec3>& corners,
                std::vector<Edge>& edges)
      : surface_(surface), nav_(nav), corners_(corners), edges_(edges), from_(from), to_(to), best_(from) {}

  Place run() {
    try_floors();
    if (is_unknown_) return {Answer::unknown};
    if (best_distance() < kMinGain) return {Answer::yes, best_};
    try_straight();
    if (!try_rings()) climb();
    // Nearer floor that is not loaded may turn out to be reachable, which makes the answer unknown.
    locate(to_, std::min(distance_xz(best_, to_), kLastRing));
    return is_unknown_ ? Place{Answer::unknown} : Place{Answer::yes, best_};
  }

 private:
  float best_distance() const { return distance_3d(best_, to_); }

  std::optional<Vec3> locate(Vec3 point, float reach) {
    nav_.add_work(kProbeWork);
    const Place place = surface_.locate(point, reach);
    is_unknown_ = is_unknown_ || place.found == Answer::unknown;
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  /// Makes the place the best so far if it is nearer and reachable. False if it is nearer but unreachable.
  bool try_place(Vec3 place) {
    if (distance_3d(place, to_) >= best_distance()) return true;
    const std::span failed = std::span(failed_).first(failures_);
    if (std::ranges::find(failed, place) != failed.end()) return false;
    Answer found = nav_.trace(surface_, best_, place).clear;
    if (found != Answer::yes) {
      const Search search = surface_.find_path(from_, place, corners_);
      nav_.add_work(search.work);
      ++searches_;
      found = search.found;
    }
    is_unknown_ = is_unknown_ || found == Answer::unknown;
    if (found == Answer::yes) best_ = place;
    if (found == Answer::no && failures_ < failed_.size()) failed_[failures_++] = place;
    return found == Answer::yes;
  }

  void try_floors() {
    Vec3 probe = to_;
    for (int tried = 0; tried < kMaxFloors && !is_unknown_; ++tried) {
      const std::optional<Vec3> floor = locate(probe, kInsideEdge);
      if (!floor || (tried > 0 && floor->y > probe.y)) break;
      if (try_place(*floor)) return;
      probe.y = floor->y - 2 * kOtherFloor;
    }
    if (const std::optional<Vec3> level = locate(with_y(flat(to_), from_.y), kInsideEdge)) try_place(*level);
  }

  /// Walks straight from the best place towards the target, as far as the first edge.
  void try_straight() {
    const Trace walk = nav_.trace(surface_, best_, to_);
    const float reach = walk.fraction * distance_xz(best_, to_) - (walk.fraction < 1 ? kInsideEdge : 0);
    const Vec3 end = with_y(flat(best_) + direction(offset_xz(best_, to_)) * reach, walk.height);
    if (reach <= 0) return;
    if (const std::optional<Vec3> place = locate(end, kInsideEdge)) try_place(*place);
  }

  /// False if there may be a nearer place beyond the rings.
  bool try_rings() {
    for (float reach = kFirstRing; reach <= kLastRing && !is_unknown_; reach *= 2) {
      const float height = best_.y;
      bool is_complete = try_edges(to_, std::min(reach, best_distance()), kMaxRingSearches);
      if (std::abs(height - to_.y) > kOtherFloor)
        is_complete =
            try_edges(with_y(flat(to_), height), std::min(reach, best_distance()), kMaxRingSearches) &&
            is_complete;
      if (!is_complete) return false;
      // On a slope the rings miss the edges at other heights.
      if (best_distance() <= reach) return std::abs(best_.y - to_.y) <= kOtherFloor;
    }
    return false;
  }

  void climb() {
    for (int climbs = 0; climbs < kMaxClimbs && searches_ < kMaxSearches && !is_unknown_; ++climbs) {
      const float before = best_distance();
      try_edges(best_, kClimbReach, kMaxSearches);
      try_straight();
      if (best_distance() > before - kMinGain) return;
    }
  }

  float distance_of(const Edge& edge) const { return distance_3d(nearest_on_edge(edge, to_), to_); }

  /// Fills `edges_` with the edges around a point, sorted by start. False if only the nearest ones fit.
  bool gather_edges(Vec3 centre, float reach) {
    surface_.edges_near(centre, reach, edges_);
    nav_.add_work(kRingWork + edges_.size());
    const auto ends = [](const Edge& edge) { return std::pair(key_of(edge.from), key_of(edge.to)); };
    const bool fits = edges_.size() <= kMaxEdges;
    if (!fits) {
      std::ranges::sort(edges_, {},
                        [&](const Edge& edge) { return std::pair(distance_of(edge), ends(edge)); });
      edges_.resize(kMaxEdges);
    }
    std::ranges::sort(edges_, {}, ends);
    return fits;
  }

  /// The edge that starts where this edge ends, and so bounds the same island.
  std::optional<std::size_t> successor(std::size_t index) const {
    const auto next = std::ranges::lower_bound(edges_, key_of(edges_[index].to), {},
                                               [](const Edge& edge) { return key_of(edge.from); });
    if (next == edges_.end() || next->from != edges_[index].to) return std::nullopt;
    // Where two edges start at one point, two islands may touch.
    if (next + 1 != edges_.end() && next[1].from == next->from) return std::nullopt;
    return static_cast<std::size_t>(next - edges_.begin());
  }

  /// Marks an edge and its chain of successors. True if the chain runs into an edge that was already marked.
  bool mark_chain(std::size_t first, std::bitset<kMaxEdges>& marks) const {
    const std::bitset<kMaxEdges> before = marks;
    std::optional<std::size_t> index = first;
    for (; index && !marks[*index]; index = successor(*index)) marks.set(*index);
    return index && before[*index];
  }

  /// False if some edges had to be left untried.
  bool try_edges(Vec3 centre, float reach, int max_searches) {
    const bool fits = gather_edges(centre, reach);
    std::array<std::pair<float, std::size_t>, kMaxEdges> storage;
    const std::span order = std::span(storage).first(edges_.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = {distance_of(edges_[i]), i};
    std::ranges::sort(order);

    // One failed search rules out a whole chain of edges.
    std::bitset<kMaxEdges> out_of_reach;
    for (const auto& [gap, index] : order) {
      if (gap > best_distance() - kMinGain || is_unknown_) break;
      if (searches_ >= max_searches) return false;
      if (out_of_reach[index]) continue;
      std::bitset<kMaxEdges> with_chain = out_of_reach;
      if (!mark_chain(index, with_chain)) {
        const Edge& edge = edges_[index];
        const Vec2 inward = right_of(direction(offset_xz(edge.from, edge.to))) * kInsideEdge;
        const std::optional<Vec3> place = locate(nearest_on_edge(edge, to_) + inward, 2 * kInsideEdge);
        if (!place || try_place(*place)) continue;
      }
      out_of_reach = with_chain;
    }
    return fits;
  }

  const Surface& surface_;
  NavQuery& nav_;
  std::vector<Vec3>& corners_;
  std::vector<Edge>& edges_;
  Vec3 from_;
  Vec3 to_;
  Vec3 best_;
  std::array<Vec3, kMaxSearches> failed_;  ///< Remembered, since each ring meets the previous islands again.
  std::size_t failures_ = 0;
  int searches_ = 0;
  bool is_unknown_ = false;
};

}  // namespace

Place NavQuery::nearest_reachable(const Surface& surface, Vec3 from, Vec3 to) {
  if (PathFinder* finder = finder_for(surface)) {
    const Place nearest = finder->nearest_reachable(from, to);
    work_ += finder->take_work();
    return nearest;
  }
  return NearestSearch(surface, from, to, *this, path_.corners, edges_).run();
}

}  // namespace maniple
