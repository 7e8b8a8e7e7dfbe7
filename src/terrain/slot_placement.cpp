#include "terrain/slot_placement.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <tuple>

namespace maniple {
namespace {

// A slot behind a wall stays only if its detour is within these limits. A longer one would split the squad.
constexpr float kDetourFactor = 3;
constexpr float kDetourAllowance = 10;  // m
constexpr float kInPlace = 0.02F;       // m
constexpr float kShortStep = 3;         // m; a step this short cannot reach another storey
constexpr std::size_t kLargePattern = 256;
/// The limit on lattice points in one flood fill, and the extra for each slot. A host's floor may be endless.
constexpr std::size_t kMaxFloodNodes = std::size_t{1} << 20U;
constexpr std::size_t kFloodNodesPerSlot = 16;
constexpr std::uint64_t kLocateWork = 6;

/// A spatial index of the slots placed so far.
class Occupancy {
 public:
  explicit Occupancy(const SlotPlacement& pattern)
      : separation_(pattern.separation), height_(pattern.height) {}

  void add(Vec3 slot) { slots_.emplace(cell_of(slot), slot); }

  bool is_free(Vec3 spot) const {
    const auto [x, z] = cell_of(spot);
    for (int column = x - 1; column <= x + 1; ++column) {
      const auto end = slots_.upper_bound({column, z + 1});
      for (auto slot = slots_.lower_bound({column, z - 1}); slot != end; ++slot) {
        const bool near = distance_xz(slot->second, spot) < 0.99F * separation_;
        if (near && std::abs(slot->second.y - spot.y) < height_) return false;
      }
    }
    return true;
  }

 private:
  std::pair<int, int> cell_of(Vec3 point) const {
    return {floor_to_int(point.x / separation_), floor_to_int(point.z / separation_)};
  }

  float separation_;
  float height_;
  std::multimap<std::pair<int, int>, Vec3> slots_;
};

/// A breadth-first flood fill of the lattice points that are reachable from the anchor.
class FloodFill {
 public:
  FloodFill(const Surface& surface, const SlotPlacement& pattern, NavQuery& nav)
      : surface_(surface),
        pattern_(pattern),
        nav_(nav),
        spacing_(pattern.offsets.size() > kLargePattern ? pattern.separation : pattern.separation / 2),
        nodes_{{0, 0, 0, pattern.anchor}},
        seen_{{0, 0, 0}} {}

  /// Appends the new points within a walk of `reach` metres. False once there are no more.
  bool spread(float reach, std::vector<Vec3>& spots) {
    const std::size_t before = next_;
    for (; next_ < nodes_.size() && static_cast<float>(nodes_[next_].steps) * spacing_ <= reach; ++next_) {
      const Node node = nodes_[next_];
      spots.push_back(node.at);
      for (int neighbour = 0; neighbour < 9; ++neighbour)
        step_from(node, node.x + neighbour % 3 - 1, node.z + neighbour / 3 - 1);
    }
    return before < nodes_.size();
  }

  bool met_unknown() const { return met_unknown_; }

 private:
  struct Node {
    int x;
    int z;
    int steps;
    Vec3 at;
  };

  int storey_of(float height) const {
    return floor_to_int((height - pattern_.anchor.y) / pattern_.height + 0.5F);
  }

  void step_from(const Node& node, int x, int z) {
    if (nodes_.size() >= kMaxFloodNodes + kFloodNodesPerSlot * pattern_.offsets.size()) return;
    if (seen_.contains({x, z, storey_of(node.at.y)})) return;
    const Vec2 to = flat(pattern_.anchor) + Vec2{static_cast<float>(x), static_cast<float>(z)} * spacing_;
    const Trace walk = nav_.trace(surface_, node.at, with_y(to, node.at.y));
    met_unknown_ = met_unknown_ || walk.clear == Answer::unknown;
    if (walk.clear == Answer::unknown || walk.fraction < 1) return;
    if (seen_.emplace(x, z, storey_of(walk.height)).second)
      nodes_.push_back({x, z, node.steps + 1, with_y(to, walk.height)});
  }

  const Surface& surface_;
  const SlotPlacement& pattern_;
  NavQuery& nav_;
  float spacing_;
  std::vector<Node> nodes_;
  std::set<std::tuple<int, int, int>> seen_;
  std::size_t next_ = 0;
  bool met_unknown_ = false;
};

class SlotPlacer {
 public:
  SlotPlacer(const Surface& surface, const SlotPlacement& pattern, NavQuery& nav)
      : surface_(surface), pattern_(pattern), nav_(nav) {}

  Answer place(std::vector<Vec3>& slots) {
    slots.assign(pattern_.offsets.size(), {});
    std::vector<bool> placed(slots.size());
    Vec3 previous = pattern_.anchor;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const std::optional<Vec3> own = in_place(previous, flat(pattern_.anchor) + pattern_.offsets[i]);
      placed[i] = own.has_value();
      if (own) slots[i] = previous = *own;
      if (own && *own != last_ground_) probe_ground(*own);
    }
    if (met_unknown_) return Answer::unknown;
    return std::ranges::find(placed, false) == placed.end() ? Answer::yes : move_the_rest(placed, slots);
  }

 private:
  std::optional<Vec3> locate(Vec3 point, float reach) {
    nav_.add_work(kLocateWork);
    const Place place = surface_.locate(point, reach);
    met_unknown_ = met_unknown_ || place.found == Answer::unknown;
    return place.found == Answer::yes ? std::optional(place.at) : std::nullopt;
  }

  std::optional<Vec3> probe_ground(Vec3 point) {
    nav_.add_work(1);
    const Ground ground = surface_.ground(point);
    clear_radius_ = ground.found == Answer::yes ? ground.open : 0;
    last_ground_ = with_y(flat(point), ground.height);
    return ground.found == Answer::yes ? std::optional(last_ground_) : std::nullopt;
  }

  std::optional<Vec3> in_place(Vec3 previous, Vec2 wanted) {
    // If no edge is near the previous slot, this slot is reachable without a trace.
    if (length(wanted - flat(previous)) < std::min(clear_radius_, kShortStep)) {
      if (const std::optional<Vec3> spot = probe_ground(with_y(wanted, previous.y))) return spot;
    }
    Trace walk;
    for (const Vec3 from : {previous, pattern_.anchor}) {
      walk = nav_.trace(surface_, from, with_y(wanted, from.y));
      if (walk.clear != Answer::unknown && walk.fraction == 1)
        return locate(with_y(wanted, walk.height), kInPlace);
    }
    const std::optional<Vec3> spot = locate(with_y(wanted, walk.height), kInPlace);
    if (!spot || std::abs(spot->y - walk.height) > pattern_.height) return std::nullopt;
    const Answer found = nav_.find_nearby(surface_, pattern_.anchor, *spot, route_);
    met_unknown_ = met_unknown_ || found == Answer::unknown;
    const float longest = kDetourFactor * distance_xz(pattern_.anchor, *spot) + kDetourAllowance;
    return found == Answer::yes && !route_.crossing.link && route_.length <= longest ? spot : std::nullopt;
  }

  /// The nearest point of the surface, if it is free and in a straight walk from the anchor.
  std::optional<Vec3> nearest_in_view(Vec3 wanted, const Occupancy& taken) {
    const std::optional<Vec3> spot = locate(wanted, pattern_.separation);
    const bool good =
        spot && taken.is_free(*spot) && nav_.trace(surface_, pattern_.anchor, *spot).clear == Answer::yes;
    return good ? spot : std::nullopt;
  }

  Answer move_the_rest(const std::vector<bool>& placed, std::vector<Vec3>& slots) {
    Occupancy taken(pattern_);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (placed[i]) taken.add(slots[i]);
    }
    FloodFill flood(surface_, pattern_, nav_);
    std::vector<Vec3> spots;
    float reach = 0;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      if (placed[i]) continue;
      const Vec3 wanted = pattern_.anchor + pattern_.offsets[i];
      std::optional<Vec3> spot = nearest_in_view(wanted, taken);
      if (!spot) {
        reach = std::max(reach, length(pattern_.offsets[i]) + 2 * pattern_.separation);
        flood.spread(reach, spots);
        spot = take_nearest(spots, wanted, taken);
      }
      while (!spot && flood.spread(reach += 2 * pattern_.separation, spots))
        spot = take_nearest(spots, wanted, taken);
      if (!spot) return flood.met_unknown() ? Answer::unknown : Answer::no;
      taken.add(slots[i] = *spot);
    }
    return Answer::yes;
  }

  /// Returns the nearest free spot, and removes from `spots` any that turn out to be unusable.
  std::optional<Vec3> take_nearest(std::vector<Vec3>& spots, Vec3 wanted, const Occupancy& taken) {
    nav_.add_work(spots.size() / 16);
    const auto cost = [&](Vec3 spot) {
      return length_squared(offset_xz(spot, wanted)) + square(2 * (spot.y - wanted.y));
    };
    std::optional<Vec3> best;
    for (std::size_t i = spots.size(); i-- > 0;) {
      if (best && cost(spots[i]) > cost(*best)) continue;
      const std::optional<Vec3> spot = taken.is_free(spots[i]) ? locate(spots[i], kInPlace) : std::nullopt;
      if (spot) {
        best = spot;
      } else {
        spots[i] = spots.back();
        spots.pop_back();
      }
    }
    return best;
  }

  const Surface& surface_;
  const SlotPlacement& pattern_;
  NavQuery& nav_;
  Route route_;
  Vec3 last_ground_;
  float clear_radius_ = 0;  ///< m around `last_ground_` that are free of edges
  bool met_unknown_ = false;
};

}  // namespace

Answer place_slots(const Surface& surface, const SlotPlacement& pattern, NavQuery& nav,
                   std::vector<Vec3>& slots) {
  return SlotPlacer(surface, pattern, nav).place(slots);
}

}  // namespace maniple
