// The one table of traffic. A flow is one direction through one square metre of a door, a street, a junction
// or a link. It has the load that plans to pass, who holds the turn, and who waits for it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/clock.hpp"

namespace maniple {

struct CrossSection;

/// A number of bodies, each of which counts itself once in a period.
struct Headcount {
  float previous = 0;
  float current = 0;

  float bodies() const { return std::max(previous, current); }
};
MANIPLE_FIELDS(Headcount, previous, current)

/// A body's part in a flow. It lapses unless the body renews it.
struct TimedHold {
  Id who;
  Tick until = 0;

  bool is_live(const Clock& clock) const { return until > clock.tick; }
};
MANIPLE_FIELDS(TimedHold, who, until)

struct Flow {
  Vec3 at;
  Vec2 heading;
  Vec2 origin;               ///< In a junction: the mouth of the street that it comes from.
  float width = 0;           ///< m of surface
  float radius = 0;          ///< m, of the widest who has meant to pass, in this period or the last ...
  float current_radius = 0;  ///< ... and in this one alone.
  bool is_in_junction = false;
  bool waiter_is_next = false;  ///< Nobody holds what the waiter waits for.

  Headcount load;        ///< Who plan to pass.
  Headcount demand;      ///< Those of them who are in the passage, or near it.
  Headcount full_width;  ///< Those of these who are in blocks that do not keep to its right half.

  Tick held_until = 0;    ///< Somebody who has the turn has yet to pass.
  Tick turn_started = 0;  ///< When that turn began.
  TimedHold holder;       ///< The oldest of those, and its number.
  std::uint64_t priority_number = 0;
  TimedHold waiter;  ///< Who has waited longest for the turn, and since when.
  Tick waits_since = 0;
  TimedHold block;  ///< A soldier of the block that is marching in. Other blocks wait behind it.

  float fullness = 0;       ///< Of the floor where it comes out, if the passage ends here ...
  Tick fullness_until = 0;  ///< ... and when that must be measured again.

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

/// The squares lie off the whole metres, where the middles of streets so often are.
inline FlowCell cell_of(Vec3 at) { return {floor_to_int(at.x + 0.37F), floor_to_int(at.z + 0.37F)}; }

/// A hash table with linear probing. The flows of one square are met in the order of their list, whatever its
/// size.
struct FlowIndex {
  struct Slot {
    FlowCell cell;
    std::uint32_t flow = 0;  ///< Its place in the list, and 1; or 0.
  };

  std::vector<Slot> slots;
  std::size_t indexed = 0;
};

struct FlowTable {
  std::vector<Flow> list;
  std::uint32_t period = 1;  ///< Counts those in which load is counted.
  Derived<FlowIndex> index;

  /// Once a tick. It forgets the flows that are no longer used.
  void age(const Clock& clock);
  /// After the list has been read from a file, before any other call.
  void rebuild_index();

  /// The flow that goes that way there, which is added if it is new. The reference lasts until the next call.
  Flow& along(Vec3 at, Vec2 heading, bool is_in_junction = false);
  /// The same, for a body of that radius that means to pass a cross-section.
  Flow& through(const CrossSection& section, float radius);

  /// Calls `action` with each flow of a square that is on the storey at `height`.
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
