// What bodies write to the flow table, and a buffer in which a parallel task leaves that for later.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <tuple>
#include <vector>

#include "units/traffic/flow_table.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

/// Whether one body comes before another in the queue for a turn, or is that body.
inline bool has_waited_longer(Id who, Tick since, Id other, Tick other_since) {
  return std::tuple(since, who.index) <= std::tuple(other_since, other.index);
}

/// What one body or several add to a flow. The members are as in `Flow`.
struct FlowClaim {
  float radius = 0;
  float load = 0;
  float demand = 0;
  float full_width = 0;
  Id holder = {};
  std::uint64_t priority_number = 0;
  Id waiter = {};
  Tick waits_since = 0;
  bool waiter_is_next = false;

  void merge(const FlowClaim& later) {
    radius = std::max(radius, later.radius);
    load += later.load;
    demand += later.demand;
    full_width += later.full_width;
    if (later.holder && (!holder || later.priority_number <= priority_number)) {
      holder = later.holder;
      priority_number = later.priority_number;
    }
    if (later.waiter &&
        (!waiter || has_waited_longer(later.waiter, later.waits_since, waiter, waits_since))) {
      waiter = later.waiter;
      waits_since = later.waits_since;
      waiter_is_next = later.waiter_is_next;
    }
  }
};

/// A hold that is taken now.
TimedHold hold_for(Id who, const Clock& clock);

/// Writes a claim on a cross-section at once, and adds its flow if there is none.
void claim_flow(FlowTable& flows, const Clock& clock, const CrossSection& section, const FlowClaim& claim);

/// The place of a cross-section's flow in the table's list, or `kNoFlow`.
inline std::uint32_t flow_of(const FlowTable& flows, const CrossSection& section) {
  if (section.flow == kNoFlow)
    section.flow = flows.find(section.middle, section.heading, section.kind == PassageKind::junction);
  return section.flow;
}

/// Claims on flows that exist. Bodies in a crowd claim the same flows, so most claims merge into an earlier
/// one. The flows are divided into shards, which can be written in parallel. Holds only scratch memory.
class ClaimBuffer {
 public:
  static constexpr std::uint32_t kShards = 8;

  void clear() {
    entries_.clear();
    newest_.fill(kNone);
  }

  /// `flow_of` must have found the section's flow.
  void add(const CrossSection& section, const FlowClaim& claim) {
    const std::uint32_t recent = recent_[section.flow % recent_.size()];
    Entry& entry = recent < entries_.size() && entries_[recent].flow == section.flow
                       ? entries_[recent]
                       : add_entry(section.flow);
    entry.origin = section.origin;
    entry.width = section.width;
    entry.claim.merge(claim);
  }

  void write_shard(std::uint32_t shard, FlowTable& flows, const Clock& clock) const;

 private:
  static constexpr std::uint32_t kNone = ~0U;

  struct Entry {
    std::uint32_t flow = 0;
    std::uint32_t older = kNone;  ///< The entry before this one in its shard.
    Vec2 origin = {};
    float width = 0;
    FlowClaim claim = {};
  };

  Entry& add_entry(std::uint32_t flow);

  std::vector<Entry> entries_;
  std::array<std::uint32_t, kShards> newest_ = {};
  /// A direct-mapped cache from flows to entries. It is never cleared, since an entry names its flow.
  std::array<std::uint32_t, 2048> recent_ = {};
};

}  // namespace maniple
