#include "geometry/slot_assignment.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "base/angle.hpp"
#include "geometry/exact_assignment.hpp"

namespace maniple {
namespace {

constexpr std::size_t kGroupSize = 32;
/// For each pass, how many interleaved groups share one patch of ground. Sparse, wide groups fix long walks.
constexpr std::array<std::size_t, 6> kInterleaving = {1, 32, 8, 2, 1, 1};
constexpr std::uint64_t kSortingWork = 16;  // comparisons, for each agent at each split

/// An agent or a slot, with its position.
struct Item {
  Vec2 at;
  std::uint32_t number = 0;
  std::uint32_t agent = 0;  ///< Of a slot, after the first pass.
};

/// Splits agents and slots in half, as a k-d tree does, until the groups are small enough to solve exactly.
class GroupSolver {
 public:
  explicit GroupSolver(SlotAssignment& assignment) : assignment_(assignment) {}

  /// If `agents` is empty, each agent stays with its slot through the splits, so the total can only fall.
  void solve(std::span<Item> agents, std::span<Item> slots, Vec2 axis) {
    if (slots.size() <= kGroupSize * kInterleaving[assignment_.passes] ||
        assignment_.slots.size() <= kExactAssignment) {
      // The order that a partition leaves differs between standard libraries.
      std::ranges::sort(agents, {}, &Item::number);
      std::ranges::sort(slots, {}, &Item::number);
      const std::size_t groups = assignment_.passes == 0 ? 1 : (slots.size() + kGroupSize - 1) / kGroupSize;
      for (std::size_t group = 0; group < groups; ++group) solve_exactly(agents, slots, group, groups);
      return;
    }
    if (extent(slots, right_of(axis)) > extent(slots, axis)) axis = right_of(axis);
    const std::size_t half = slots.size() / 2;
    const std::size_t cut = std::min(half, agents.size());
    split(slots, half, axis);
    split(agents, cut, axis);
    comparisons += kSortingWork * slots.size();
    solve(agents.first(cut), slots.first(half), axis);
    solve(agents.subspan(cut), slots.subspan(half), axis);
  }

  std::uint64_t comparisons = 0;

 private:
  static float extent(std::span<const Item> items, Vec2 along) {
    float low = dot(items.front().at, along);
    float high = low;
    for (const Item& item : items) {
      low = std::min(low, dot(item.at, along));
      high = std::max(high, dot(item.at, along));
    }
    return high - low;
  }

  static void split(std::span<Item> items, std::size_t at, Vec2 axis) {
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(at), {},
                             [&](const Item& item) { return std::pair(dot(item.at, axis), item.number); });
  }

  void solve_exactly(std::span<const Item> agents, std::span<const Item> slots, std::size_t first,
                     std::size_t stride) {
    const auto agent = [&](std::size_t i) { return agents.empty() ? slots[i].agent : agents[i].number; };
    exact_.agents.clear();
    exact_.slots.clear();
    for (std::size_t i = first; i < slots.size(); i += stride) {
      exact_.agents.push_back(assignment_.agents[agent(i)]);
      exact_.slots.push_back(slots[i].at);
    }
    comparisons += exact_.solve();
    for (std::size_t i = 0; i < exact_.slots.size(); ++i)
      assignment_.slot_of[agent(first + i * stride)] = slots[first + exact_.slot_of(i) * stride].number;
  }

  SlotAssignment& assignment_;
  ExactAssignment exact_;
};

std::vector<Item> items_of(std::span<const Vec2> points) {
  std::vector<Item> items(points.size());
  for (std::uint32_t i = 0; i < points.size(); ++i) items[i] = {points[i], i};
  return items;
}

}  // namespace

bool SlotAssignment::is_done() const {
  return passes >= (is_one_pass || slots.size() <= kExactAssignment ? 1 : kInterleaving.size());
}

std::uint64_t SlotAssignment::improve() {
  std::vector<Item> from = passes == 0 ? items_of(agents) : std::vector<Item>();
  std::vector<Item> to = items_of(slots);
  for (std::uint32_t agent = 0; agent < slot_of.size(); ++agent) to[slot_of[agent]].agent = agent;
  slot_of.resize(agents.size());
  GroupSolver solver(*this);
  // Each pass cuts at a new angle, across the boundaries of the earlier passes.
  solver.solve(from, to, rotation(radians(static_cast<float>(passes * 37 % 90))));
  ++passes;
  return solver.comparisons;
}

}  // namespace maniple
