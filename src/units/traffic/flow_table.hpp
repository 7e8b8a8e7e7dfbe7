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
  /// Whether a body with that number would become the `holder`, if it had the turn.
  bool would_be_holder(std::uint64_t number, const Clock& clock) const {
    return !holder.is_live(clock) || number <= priority_number;
  }
  /// Records the passage as a body that plans to pass it sees it.
  void note_plan(Vec2 from, float passage_width, float body_radius) {
    origin = from;
    width = passage_width;
    radius = std::max(radius, body_radius);
    current_radius = std::max(current_radius, body_radius);
  }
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

inline constexpr std::uint32_t kNoFlow = ~0U;

/// A hash table of cells, with linear probing. Each cell has a chain of its flows, in list order.
struct FlowIndex {
  struct Slot {
    FlowCell cell;
    std::uint32_t first = kNoFlow;
  };
  /// What tells the flows of a cell apart. A search reads these, which are far smaller than the flows.
  struct Key {
    Vec2 heading;
    float height = 0;
    std::uint32_t next = kNoFlow;
    bool is_in_junction = false;
  };

  std::vector<Slot> slots;
  std::vector<Key> keys;  ///< One for each flow.
};

struct FlowTable {
  std::vector<Flow> list;
  std::uint32_t period = 1;  ///< The number of the current load period.
  Derived<FlowIndex> index;

  /// Once a tick: starts a new load period when one is due, and removes unused flows.
  void age(const Clock& clock);
  /// Call this after the list has been read from a file, before any other call.
  void rebuild_index();

  /// The place in the list of the flow with that position and heading, or `kNoFlow`.
  std::uint32_t find(Vec3 at, Vec2 heading, bool is_in_junction = false) const {
    if (list.empty()) return kNoFlow;
    std::uint32_t flow = index.value.slots[slot_of(cell_of(at))].first;
    while (flow != kNoFlow) {
      const FlowIndex::Key& key = index.value.keys[flow];
      if (dot(key.heading, heading) > kSameWay && key.is_in_junction == is_in_junction &&
          std::abs(key.height - at.y) < kSameStorey)
        break;
      flow = key.next;
    }
    return flow;
  }
  /// Finds or adds the flow with that position and heading. The reference is valid until the next call.
  Flow& find_or_add(Vec3 at, Vec2 heading, bool is_in_junction = false);
  /// The same for a body of that radius that plans to pass a cross-section.
  Flow& find_or_add(const CrossSection& section, float radius);

  /// Calls `action` with each flow of a cell that is on the storey at `height`.
  template <class Action>
  void for_each_in(FlowCell cell, float height, const Action& action) const {
    if (list.empty()) return;
    const std::vector<FlowIndex::Key>& keys = index.value.keys;
    for (std::uint32_t flow = index.value.slots[slot_of(cell)].first; flow != kNoFlow;
         flow = keys[flow].next) {
      if (std::abs(keys[flow].height - height) < kSameStorey) action(list[flow]);
    }
  }
  template <class Action>
  void for_each_at(Vec3 point, const Action& action) const {
    for_each_in(cell_of(point), point.y, action);
  }

 private:
  static constexpr float kSameStorey = 1.2F;  // m
  static constexpr float kSameWay = 0.8F;     // cosine

  /// The cell's slot, or the empty slot that it would take.
  std::size_t slot_of(FlowCell cell) const {
    const std::vector<FlowIndex::Slot>& slots = index.value.slots;
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(cell.x) * 0x9e3779b1U + static_cast<std::uint32_t>(cell.z) * 0x85ebca77U;
    std::size_t slot = (mixed ^ mixed >> 15U) & (slots.size() - 1);
    while (slots[slot].cell != cell && slots[slot].first != kNoFlow) slot = (slot + 1) & (slots.size() - 1);
    return slot;
  }
};
MANIPLE_FIELDS(FlowTable, list, period, index)

}  // namespace maniple
