#include "services/control_locks.hpp"

#include <utility>

namespace maniple {

Controls locks_on(const Ledger& ledger, Id player) {
  return {static_cast<bool>(ledger.holder(resource_of(player, ResourceKind::control))),
          static_cast<bool>(ledger.holder(resource_of(player, ResourceKind::look)))};
}

Id acquire_lock(const ServiceContext& ctx, Id player, const LockDef& def, Id parent) {
  const Tick deadline = def.seconds > 0 ? ctx.clock.tick + ctx.clock.ticks(def.seconds) : kNever;
  Id first;
  for (const auto& [is_asked, kind] :
       {std::pair(def.axes.movement, ResourceKind::control), {def.axes.look, ResourceKind::look}}) {
    if (!is_asked) continue;
    const LeaseTerms terms = {resource_of(player, kind), def.owner, Access::shared, first ? first : parent,
                              deadline};
    const Id lease = ctx.ledger.acquire(terms).value_or(Id{});
    if (!first) first = lease;
  }
  return first;
}

bool release_token(Ledger& ledger, std::span<const PlayerControls> players, Serial token) {
  if (token == 0) return false;
  for (const PlayerControls& controls : players) {
    for (const ResourceKind kind : {ResourceKind::control, ResourceKind::look}) {
      Id lease = ledger.holder(resource_of(controls.player, kind));
      while (lease && ledger.leases[lease].open != token) lease = ledger.leases[lease].next_holder;
      if (!lease) continue;
      ledger.release(lease, Outcome::cancelled);
      return true;
    }
  }
  return false;
}

void release_orphaned_locks(const ServiceContext& ctx, std::vector<PlayerControls>& players) {
  const Pool<Entity>& entities = ctx.registry.entities;
  std::erase_if(players, [&](const PlayerControls& controls) { return !entities.contains(controls.player); });
  for (const PlayerControls& controls : players) {
    for (const ResourceKind kind : {ResourceKind::control, ResourceKind::look}) {
      for (Id lease = ctx.ledger.holder(resource_of(controls.player, kind)); lease;) {
        const Id owner = ctx.ledger.leases[lease].terms.owner;
        const Id own = std::exchange(lease, ctx.ledger.leases[lease].next_holder);
        if (owner && !entities.contains(owner)) ctx.ledger.release(own, Outcome::removed);
      }
    }
  }
}

void latch_locks(const Ledger& ledger, std::vector<PlayerControls>& players) {
  for (PlayerControls& controls : players) controls.locked.value = locks_on(ledger, controls.player);
}

void report_locks(const ServiceContext& ctx, std::vector<PlayerControls>& players) {
  for (PlayerControls& controls : players) {
    const Controls now = locks_on(ctx.ledger, controls.player);
    for (const auto& [member, axis] :
         {std::pair(&Controls::movement, Axis::movement), {&Controls::look, Axis::look}}) {
      for (const bool is_locked : {controls.locked.value.*member, now.*member}) {
        if (std::exchange(controls.reported.*member, is_locked) == is_locked) continue;
        ctx.registry.pending_events.push_back(
            {.kind = is_locked ? EventKind::control_locked : EventKind::control_restored,
             .who = controls.player,
             .axis = axis,
             .enabled = !is_locked && controls.enabled.*member});
      }
    }
  }
}

}  // namespace maniple
