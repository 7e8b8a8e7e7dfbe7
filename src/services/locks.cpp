#include "services/locks.hpp"

#include <utility>

namespace maniple {

Controls locks_on(const Ledger& ledger, Id player) {
  return {static_cast<bool>(ledger.holder(resource_of(player, Aspect::control))),
          static_cast<bool>(ledger.holder(resource_of(player, Aspect::look)))};
}

Id take_lock(const Books& books, Id player, const LockDef& def, Id parent) {
  const Tick deadline = def.seconds > 0 ? books.clock.tick + books.clock.ticks(def.seconds) : kNever;
  Id first;
  for (const auto& [is_asked, aspect] :
       {std::pair(def.axes.movement, Aspect::control), {def.axes.look, Aspect::look}}) {
    if (!is_asked) continue;
    const LeaseTerms terms = {resource_of(player, aspect), def.owner, Access::shared, first ? first : parent,
                              deadline};
    const Id lease = books.ledger.acquire(terms).value_or(Id{});
    if (!first) first = lease;
  }
  return first;
}

bool release_token(Ledger& ledger, Serial token) {
  Id found;
  ledger.leases.for_each([&](Id id) {
    const Aspect aspect = aspect_of(ledger.leases[id].terms.resource);
    if (token != 0 && ledger.leases[id].open == token &&
        (aspect == Aspect::control || aspect == Aspect::look))
      found = id;
  });
  ledger.release(found, Outcome::cancelled);
  return static_cast<bool>(found);
}

void sweep_locks(const Books& books, std::vector<Console>& consoles) {
  const Pool<Entity>& entities = books.registry.entities;
  std::erase_if(consoles, [&](const Console& console) { return !entities.contains(console.player); });
  for (const Console& console : consoles) {
    for (const Aspect aspect : {Aspect::control, Aspect::look}) {
      for (Id lease = books.ledger.holder(resource_of(console.player, aspect)); lease;) {
        const Id owner = books.ledger.leases[lease].terms.owner;
        const Id own = std::exchange(lease, books.ledger.leases[lease].next_holder);
        if (owner && !entities.contains(owner)) books.ledger.release(own, Outcome::removed);
      }
    }
  }
}

void note_locks(const Ledger& ledger, std::vector<Console>& consoles) {
  for (Console& console : consoles) console.in_force.value = locks_on(ledger, console.player);
}

void report_locks(const Books& books, std::vector<Console>& consoles) {
  for (Console& console : consoles) {
    const Controls now = locks_on(books.ledger, console.player);
    for (const auto& [member, axis] :
         {std::pair(&Controls::movement, Axis::movement), {&Controls::look, Axis::look}}) {
      for (const bool is_locked : {console.in_force.value.*member, now.*member}) {
        if (std::exchange(console.reported.*member, is_locked) == is_locked) continue;
        books.registry.pending.push_back(
            {.kind = is_locked ? EventKind::control_locked : EventKind::control_restored,
             .who = console.player,
             .axis = axis,
             .enabled = !is_locked && console.enabled.*member});
      }
    }
  }
}

}  // namespace maniple
