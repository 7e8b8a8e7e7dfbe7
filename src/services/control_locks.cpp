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
  for (const auto& [is_asked, aspect] :
       {std::pair(def.axes.movement, ResourceKind::control), {def.axes.look, ResourceKind::look}}) {
    if (!is_asked) continue;
    const LeaseTerms terms = {resource_of(player, aspect), def.owner, Access::shared, first ? first : parent,
                              deadline};
    const Id lease = ctx.ledger.acquire(terms).value_or(Id{});
    if (!first) first = lease;
  }
  return first;
}

bool release_token(Ledger& ledger, Serial token) {
  Id found;
  ledger.leases.for_each([&](Id id) {
    const ResourceKind aspect = resource_kind_of(ledger.leases[id].terms.resource);
    if (token != 0 && ledger.leases[id].open == token &&
        (aspect == ResourceKind::control || aspect == ResourceKind::look))
      found = id;
  });
  ledger.release(found, Outcome::cancelled);
  return static_cast<bool>(found);
}

void release_orphaned_locks(const ServiceContext& ctx, std::vector<PlayerControls>& consoles) {
  const Pool<Entity>& entities = ctx.registry.entities;
  std::erase_if(consoles, [&](const PlayerControls& console) { return !entities.contains(console.player); });
  for (const PlayerControls& console : consoles) {
    for (const ResourceKind aspect : {ResourceKind::control, ResourceKind::look}) {
      for (Id lease = ctx.ledger.holder(resource_of(console.player, aspect)); lease;) {
        const Id owner = ctx.ledger.leases[lease].terms.owner;
        const Id own = std::exchange(lease, ctx.ledger.leases[lease].next_holder);
        if (owner && !entities.contains(owner)) ctx.ledger.release(own, Outcome::removed);
      }
    }
  }
}

void latch_locks(const Ledger& ledger, std::vector<PlayerControls>& consoles) {
  for (PlayerControls& console : consoles) console.locked.value = locks_on(ledger, console.player);
}

void report_locks(const ServiceContext& ctx, std::vector<PlayerControls>& consoles) {
  for (PlayerControls& console : consoles) {
    const Controls now = locks_on(ctx.ledger, console.player);
    for (const auto& [member, axis] :
         {std::pair(&Controls::movement, Axis::movement), {&Controls::look, Axis::look}}) {
      for (const bool is_locked : {console.locked.value.*member, now.*member}) {
        if (std::exchange(console.reported.*member, is_locked) == is_locked) continue;
        ctx.registry.pending_events.push_back(
            {.kind = is_locked ? EventKind::control_locked : EventKind::control_restored,
             .who = console.player,
             .axis = axis,
             .enabled = !is_locked && console.enabled.*member});
      }
    }
  }
}

}  // namespace maniple
