#include "geometry/slot_assignment.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/angle.hpp"
#include "geometry/least_squares.hpp"

namespace maniple {
namespace {

constexpr std::size_t kGroup = 32;
/// For each pass, how many groups are dealt from one stretch of ground. Thin, wide groups mend long walks.
constexpr std::array<std::size_t, 6> kDealt = {1, 32, 8, 2, 1, 1};
constexpr std::uint64_t kSortingWork = 16;  // comparisons, for each walker at each halving

/// A walker or a slot, with where it is.
struct Item {
  Vec2 at;
  std::uint32_t number = 0;
  std::uint32_t agent = 0;  ///< Of a slot, after the first pass.
};

/// Halves walkers and slots alike until the groups are small enough to solve exactly.
class GroupSolver {
 public:
  explicit GroupSolver(SlotAssignment& allotment) : allotment_(allotment) {}

  /// With no `walkers` they stay with their slots as the groups are cut, so the total can only fall.
  void solve(std::span<Item> walkers, std::span<Item> slots, Vec2 axis) {
    if (slots.size() <= kGroup * kDealt[allotment_.passes] || allotment_.slots.size() <= kExactAssignment) {
      // The order that a partition leaves differs between standard libraries.
      std::ranges::sort(walkers, {}, &Item::number);
      std::ranges::sort(slots, {}, &Item::number);
      const std::size_t groups = allotment_.passes == 0 ? 1 : (slots.size() + kGroup - 1) / kGroup;
      for (std::size_t group = 0; group < groups; ++group) solve_exactly(walkers, slots, group, groups);
      return;
    }
    if (breadth(slots, right_of(axis)) > breadth(slots, axis)) axis = right_of(axis);
    const std::size_t half = slots.size() / 2;
    const std::size_t cut = std::min(half, walkers.size());
    part(slots, half, axis);
    part(walkers, cut, axis);
    comparisons += kSortingWork * slots.size();
    solve(walkers.first(cut), slots.first(half), axis);
    solve(walkers.subspan(cut), slots.subspan(half), axis);
  }

  std::uint64_t comparisons = 0;

 private:
  static float breadth(std::span<const Item> items, Vec2 along) {
    float low = dot(items.front().at, along);
    float high = low;
    for (const Item& item : items) {
      low = std::min(low, dot(item.at, along));
      high = std::max(high, dot(item.at, along));
    }
    return high - low;
  }

  static void part(std::span<Item> items, std::size_t at, Vec2 axis) {
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(at), {},
                             [&](const Item& item) { return std::pair(dot(item.at, axis), item.number); });
  }

  void solve_exactly(std::span<const Item> walkers, std::span<const Item> slots, std::size_t first,
                     std::size_t every) {
    const auto agent = [&](std::size_t i) { return walkers.empty() ? slots[i].agent : walkers[i].number; };
    exact_.agents.clear();
    exact_.slots.clear();
    for (std::size_t i = first; i < slots.size(); i += every) {
      exact_.agents.push_back(allotment_.agents[agent(i)]);
      exact_.slots.push_back(slots[i].at);
    }
    comparisons += exact_.solve();
    for (std::size_t i = 0; i < exact_.slots.size(); ++i)
      allotment_.slot_of[agent(first + i * every)] = slots[first + exact_.slot_of(i) * every].number;
  }

  SlotAssignment& allotment_;
  LeastSquares exact_;
};

std::vector<Item> items_of(std::span<const Vec2> points) {
  std::vector<Item> items(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) items[i] = {points[i], i};
  return items;
}

}  // namespace

bool SlotAssignment::is_done() const {
  return passes >= (is_one_pass || slots.size() <= kExactAssignment ? 1 : kDealt.size());
}

std::uint64_t SlotAssignment::improve() {
  std::vector<Item> from = passes == 0 ? items_of(agents) : std::vector<Item>();
  std::vector<Item> to = items_of(slots);
  for (std::uint32_t agent = 0; agent < slot_of.size(); ++agent) to[slot_of[agent]].agent = agent;
  slot_of.resize(agents.size());
  GroupSolver solver(*this);
  // Each pass cuts at a new angle, across the seams of those before.
  solver.solve(from, to, rotation(radians(static_cast<float>(passes * 37 % 90))));
  ++passes;
  return solver.comparisons;
}

}  // namespace maniple
