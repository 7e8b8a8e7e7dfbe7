// The table of traffic flows. A flow is one direction through one square metre of a door, a street, a
// junction or a link. It records the planned load, who holds the turn, and who waits for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/clock.hpp"

namespace maniple {

struct CrossSection;

/// A count of bodies, each of which adds itself once in a load period.
struct Headcount {
  float previous = 0;
  float current = 0;

  float bodies() const { return std::max(previous, current); }
};
MANIPLE_FIELDS(Headcount, previous, current)

/// A body's claim on a flow, which expires unless the body renews it.
struct TimedHold {
  Id who;
  Tick until = 0;

  bool is_live(const Clock& clock) const { return until > clock.tick; }
};
MANIPLE_FIELDS(TimedHold, who, until)

struct Flow {
  Vec3 at;
  Vec2 heading;
  Vec2 origin;               ///< In a junction: the mouth of the street that the flow comes from.
  float width = 0;           ///< m of surface
  float radius = 0;          ///< m, of the widest body that planned to pass, in this period or the last
  float current_radius = 0;  ///< m, the same for this period alone
  bool is_in_junction = false;
  bool waiter_is_next = false;  ///< Nobody holds the passage that `waiter` waits for.

  Headcount load;        ///< The bodies that plan to pass.
  Headcount demand;      ///< The part of `load` that is in the passage or near it.
  Headcount full_width;  ///< The part of `demand` in blocks that do not keep to the right half.

  Tick held_until = 0;    ///< Until then, a body that has the turn has yet to pass.
  Tick turn_started = 0;  ///< When that turn began.
  TimedHold holder;       ///< The body with the oldest move among those that have the turn, and its number.
  std::uint64_t priority_number = 0;
  TimedHold waiter;  ///< The body that has waited longest for the turn, and since when.
  Tick waits_since = 0;
  TimedHold block;  ///< A soldier of the block that is marching in. Other blocks wait behind it.

  float fullness = 0;       ///< Of the floor beyond, if the passage ends here.
  Tick fullness_until = 0;  ///< When `fullness` must be measured again.

  bool is_held(const Clock& clock) const { return held_until > clock.tick; }
};
MANIPLE_FIELDS(Flow, at, heading, origin, width, radius, current_radius, is_in_junction, waiter_is_next, load,
               demand, full_width, held_until, turn_started, holder, priority_number, waiter, waits_since,
               block, fullness, fullness_until)

/// A square metre.
struct FlowCell {
  std::int32_t x = 0;
  std::int32_t z = 0;

  friend bool operator==(const FlowCell&, const FlowCell&) = default;
};

/// Cells are offset from the whole metres, on which the middles of streets often lie.
inline FlowCell cell_of(Vec3 at) { return {floor_to_int(at.x + 0.37F), floor_to_int(at.z + 0.37F)}; }

/// A hash table with linear probing. Whatever its size, a cell's flows are visited in list order.
struct FlowIndex {
  struct Slot {
    FlowCell cell;
    std::uint32_t flow = 0;  ///< The index in the list plus 1, or 0 if the slot is empty.
  };

  std::vector<Slot> slots;
  std::size_t indexed = 0;
};

struct FlowTable {
  std::vector<Flow> list;
  std::uint32_t period = 1;  ///< The number of the current load period.
  Derived<FlowIndex> index;

  /// Once a tick: starts a new load period when one is due, and removes unused flows.
  void age(const Clock& clock);
  /// Call this after the list has been read from a file, before any other call.
  void rebuild_index();

  /// Finds or adds the flow with that position and heading. The reference is valid until the next call.
  Flow& find_or_add(Vec3 at, Vec2 heading, bool is_in_junction = false);
  /// As `along`, for a body of that radius that plans to pass a cross-section.
  Flow& find_or_add(const CrossSection& section, float radius);

  /// Calls `action` with each flow of a cell that is on the storey at `height`.
  template <class Action>
  void for_each_in(FlowCell cell, float height, const Action& action) const {
    const std::vector<FlowIndex::Slot>& slots = index.value.slots;
    if (list.empty()) return;
    for (std::size_t i = first_slot(cell); slots[i].flow != 0; i = (i + 1) & (slots.size() - 1)) {
      if (slots[i].cell == cell && std::abs(list[slots[i].flow - 1].at.y - height) < kSameStorey)
        action(list[slots[i].flow - 1]);
    }
  }
  template <class Action>
  void for_each_at(Vec3 point, const Action& action) const {
    for_each_in(cell_of(point), point.y, action);
  }

 private:
  static constexpr float kSameStorey = 1.2F;  // m

  std::size_t first_slot(FlowCell cell) const {
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(cell.x) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.z) * 0x85ebca77U;
    return (mixed ^ mixed >> 15U) & (index.value.slots.size() - 1);
  }
};
MANIPLE_FIELDS(FlowTable, list, period, index)

}  // namespace maniple
