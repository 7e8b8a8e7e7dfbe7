#include "units/traffic/flow_claims.hpp"

#include <utility>

#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr std::uint32_t kFlowsInShardRun = 32;  // so that two shards seldom share a cache line

void write_claim(Flow& flow, const Clock& clock, const FlowClaim& claim) {
  flow.load.current += claim.load;
  flow.demand.current += claim.demand;
  flow.full_width.current += claim.full_width;
  if (claim.waiter && (!flow.waiter.is_live(clock) || has_waited_longer(claim.waiter, claim.waits_since,
                                                                        flow.waiter.who, flow.waits_since))) {
    flow.waiter = hold_for(claim.waiter, clock);
    flow.waits_since = claim.waits_since;
    flow.waiter_is_next = claim.waiter_is_next;
  }
  if (!claim.holder) return;
  const TimedHold hold = hold_for(claim.holder, clock);
  if (!flow.is_held(clock)) flow.turn_started = clock.tick + 1;
  flow.held_until = hold.until;
  if (flow.waiter.who == hold.who) flow.waiter = {};
  if (flow.would_be_holder(claim.priority_number, clock)) {
    flow.holder = hold;
    flow.priority_number = claim.priority_number;
  }
}

}  // namespace

TimedHold hold_for(Id who, const Clock& clock) {
  return {who, clock.tick + clock.ticks(traffic::kHoldTime) + 1};
}

void claim_flow(FlowTable& flows, const Clock& clock, const CrossSection& section, const FlowClaim& claim) {
  write_claim(flows.find_or_add(section, claim.radius), clock, claim);
}

ClaimBuffer::Entry& ClaimBuffer::add_entry(std::uint32_t flow) {
  const auto place = static_cast<std::uint32_t>(entries_.size());
  recent_[flow % recent_.size()] = place;
  entries_.push_back(
      {.flow = flow, .older = std::exchange(newest_[flow / kFlowsInShardRun % kShards], place)});
  return entries_.back();
}

void ClaimBuffer::write_shard(std::uint32_t shard, FlowTable& flows, const Clock& clock) const {
  for (std::uint32_t place = newest_[shard]; place != kNone; place = entries_[place].older) {
    const Entry& entry = entries_[place];
    Flow& flow = flows.list[entry.flow];
    flow.note_plan(entry.origin, entry.width, entry.claim.radius);
    write_claim(flow, clock, entry.claim);
  }
}

}  // namespace maniple
