#include "geometry/assignment.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr std::uint32_t kNobody = ~0U;
constexpr std::size_t kGroup = 96;
constexpr int kRegroupings = 6;

struct Point {
  double x = 0;
  double z = 0;
};

/// Moving either set as a whole does not change the best assignment. With both centred, a block that only
/// marches has every soldier's own slot nearest, and the reduction alone solves it.
std::vector<Point> centred(std::span<const Vec2> all, std::span<const std::uint32_t> chosen) {
  Point sum;
  for (const std::uint32_t index : chosen) sum = {sum.x + all[index].x, sum.z + all[index].z};
  const auto count = static_cast<double>(chosen.size());
  std::vector<Point> points;
  points.reserve(chosen.size());
  for (const std::uint32_t index : chosen)
    points.push_back({all[index].x - sum.x / count, all[index].z - sum.z / count});
  return points;
}

class ExactSolver {
 public:
  ExactSolver(std::vector<Point> walkers, std::vector<Point> slots)
      : walkers_(std::move(walkers)),
        slots_(std::move(slots)),
        size_(static_cast<std::uint32_t>(slots_.size())),
        price_(size_),
        reach_(size_),
        came_from_(size_),
        unvisited_(size_),
        holder_(size_, kNobody),
        result_{std::vector<std::uint32_t>(size_, kNobody), std::uint64_t{size_} * size_} {}

  Assignment solve() && {
    for (std::uint32_t slot = 0; slot < size_; ++slot) offer_to_nearest(slot);
    for (std::uint32_t walker = 0; walker < size_; ++walker) {
      if (result_.slot_of[walker] == kNobody) seat(walker);
    }
    return std::move(result_);
  }

 private:
  double cost(std::uint32_t walker, std::uint32_t slot) const {
    const double x = walkers_[walker].x - slots_[slot].x;
    const double z = walkers_[walker].z - slots_[slot].z;
    return x * x + z * z;
  }

  void offer_to_nearest(std::uint32_t slot) {
    std::uint32_t nearest = 0;
    double least = std::numeric_limits<double>::max();
    for (std::uint32_t walker = 0; walker < size_; ++walker) {
      if (const double offer = cost(walker, slot); offer < least) {
        least = offer;
        nearest = walker;
      }
    }
    price_[slot] = least;
    if (result_.slot_of[nearest] != kNobody) return;
    result_.slot_of[nearest] = slot;
    holder_[slot] = nearest;
  }

  /// Dijkstra's search from a walker to a free slot, through slots that are held and on from their holders.
  void seat(std::uint32_t newcomer) {
    std::iota(unvisited_.begin(), unvisited_.end(), 0U);
    std::ranges::fill(reach_, std::numeric_limits<double>::max());
    std::uint32_t left = size_;
    std::uint32_t walker = newcomer;
    std::uint32_t slot = 0;
    double so_far = 0;
    while (true) {
      std::swap(unvisited_[relax(walker, so_far, left)], unvisited_[left - 1]);
      slot = unvisited_[--left];
      walker = holder_[slot];
      if (walker == kNobody) break;
      so_far = reach_[slot] - (cost(walker, slot) - price_[slot]);
    }
    for (std::uint32_t i = left; i < size_; ++i)
      price_[unvisited_[i]] += reach_[unvisited_[i]] - reach_[slot];
    while (slot != kNobody) {
      holder_[slot] = came_from_[slot];
      slot = std::exchange(result_.slot_of[came_from_[slot]], slot);
    }
  }

  /// Returns the place in `unvisited_` of the nearest slot.
  std::uint32_t relax(std::uint32_t walker, double so_far, std::uint32_t left) {
    std::uint32_t nearest = 0;
    double least = std::numeric_limits<double>::max();
    for (std::uint32_t i = 0; i < left; ++i) {
      const std::uint32_t slot = unvisited_[i];
      if (const double through = so_far + cost(walker, slot) - price_[slot]; through < reach_[slot]) {
        reach_[slot] = through;
        came_from_[slot] = walker;
      }
      if (reach_[slot] < least) {
        least = reach_[slot];
        nearest = i;
      }
    }
    result_.comparisons += left;
    return nearest;
  }

  std::vector<Point> walkers_;
  std::vector<Point> slots_;
  std::uint32_t size_;
  std::vector<double> price_;
  std::vector<double> reach_;
  std::vector<std::uint32_t> came_from_;
  std::vector<std::uint32_t> unvisited_;
  std::vector<std::uint32_t> holder_;
  Assignment result_;
};

/// Halves walkers and slots alike until the groups are small enough to solve exactly.
struct GroupSolver {
  std::span<const Vec2> walkers;
  std::span<const Vec2> slots;
  Assignment result;

  void solve_exactly(std::span<const std::uint32_t> who, std::span<const std::uint32_t> where) {
    const Assignment group = ExactSolver(centred(walkers, who), centred(slots, where)).solve();
    for (std::size_t i = 0; i < who.size(); ++i) result.slot_of[who[i]] = where[group.slot_of[i]];
    result.comparisons += group.comparisons;
  }

  /// Once `paired`, walkers stay with their slots as the groups are cut, so the total can only fall.
  void solve(std::span<std::uint32_t> who, std::span<std::uint32_t> where, Vec2 axis, bool paired) {
    if (who.size() <= kGroup) {
      solve_exactly(who, where);
      return;
    }
    const auto breadth = [&](Vec2 along) {
      const auto [low, high] =
          std::ranges::minmax(where, {}, [&](std::uint32_t slot) { return dot(slots[slot], along); });
      return dot(slots[high] - slots[low], along);
    };
    if (breadth(right_of(axis)) > breadth(axis)) axis = right_of(axis);
    const auto slot_key = [&](std::uint32_t slot) { return std::pair(dot(slots[slot], axis), slot); };
    std::ranges::sort(where, {}, slot_key);
    std::ranges::sort(who, {}, [&](std::uint32_t walker) {
      return paired ? slot_key(result.slot_of[walker]) : std::pair(dot(walkers[walker], axis), walker);
    });
    const std::size_t half = who.size() / 2;
    solve(who.first(half), where.first(half), axis, paired);
    solve(who.subspan(half), where.subspan(half), axis, paired);
  }
};

}  // namespace

Assignment assign_slots(std::span<const Vec2> walkers, std::span<const Vec2> slots) {
  std::vector<std::uint32_t> who(walkers.size());
  std::iota(who.begin(), who.end(), 0U);
  std::vector<std::uint32_t> where = who;
  GroupSolver solver{walkers, slots, {who}};
  if (walkers.size() <= kExactAssignment) {
    solver.solve_exactly(who, where);
    return std::move(solver.result);
  }
  for (int pass = 0; pass <= kRegroupings; ++pass) {
    // Each pass cuts at a new angle, across the seams of those before.
    solver.solve(who, where, rotation(radians(static_cast<float>(pass * 37 % 90))), pass > 0);
  }
  return std::move(solver.result);
}

}  // namespace maniple
