// The ledger of leases and tickets: who may act on what, and which request an answer belongs to. Every kind
// of ownership in Maniple goes through the ledger, which does not know what the resources and requests are.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/clock.hpp"
#include "base/pool.hpp"
#include "base/watch_list.hpp"
#include "maniple/events.hpp"

namespace maniple {

enum class Access : std::uint8_t { exclusive, shared };

inline constexpr Tick kNever = ~Tick{0};

struct LeaseTerms {
  std::uint32_t resource = 0;  ///< Small and dense, since it indexes a table.
  Id owner = {};
  Access access = Access::exclusive;
  Id parent = {};  ///< When the parent lease ends, this lease ends too.
  Tick deadline = kNever;
};
MANIPLE_FIELDS(LeaseTerms, resource, owner, access, parent, deadline)

struct Ticket {
  Id lease;
  Serial serial = 0;
  /// A rollback rewinds serials but not the epoch, so an answer from an abandoned timeline is stale.
  Derived<std::uint32_t> epoch;
};
MANIPLE_FIELDS(Ticket, lease, serial, epoch)

/// Recorded exactly once, when a ticket ends.
struct EndedTicket {
  Serial serial = 0;
  std::uint32_t resource = 0;
  Outcome reason = {};
};
MANIPLE_FIELDS(EndedTicket, serial, resource, reason)

struct Lease {
  LeaseTerms terms;
  Serial open = 0;      ///< The serial of the open ticket, or 0.
  Id last_child;        ///< The newest lease under this one.
  Id previous_sibling;  ///< The next older lease under the same parent.
  Id next_holder;       ///< The next lease on the same resource.
};
MANIPLE_FIELDS(Lease, terms, open, last_child, previous_sibling, next_holder)

struct Ledger {
  static constexpr std::uint32_t kRun = 8;

  Pool<Lease> leases;
  /// A sparse table. A run is `kRun` resources that are `kRun` apart: one kind, of neighbouring entities.
  /// Each has 1 plus its number in `first_holders`; or 0 if none of its resources has ever been held.
  std::vector<std::uint32_t> run_numbers;
  std::vector<Id> first_holders;
  Serial last_serial = 0;
  Tick next_deadline = kNever;             ///< No lease expires before this tick.
  std::vector<EndedTicket> ended_tickets;  ///< In order. The code that handles them clears the list.
  Derived<std::uint32_t> epoch;
  Derived<WatchList> timed;  ///< The leases that may have a deadline.

  /// Returns nothing if a conflicting lease holds the resource, or if the parent has ended.
  std::optional<Id> acquire(const LeaseTerms& terms);
  /// Ends the lease's children, its ticket and the lease itself. Does nothing if the lease has already ended.
  void release(Id lease, Outcome reason);
  void set_deadline(Id lease, Tick deadline);
  /// Releases, as `timed_out`, every lease whose deadline has come.
  void expire(Tick now);
  /// Calls `action(lease)` for each lease that has a deadline, in slot order. The action may release leases.
  template <class Action>
  void for_each_timed(const Action& action) {
    timed.value.sweep(leases, [&](Id lease) {
      if (leases[lease].terms.deadline == kNever) return false;
      action(lease);
      return true;
    });
  }
  /// A lease on the resource, or the null id.
  Id holder(std::uint32_t resource) const;
  /// The head of the resource's chain of leases, for which it makes room.
  Id& first_holder(std::uint32_t resource);
  /// No resource from this one on has been held.
  std::size_t resource_bound() const { return (run_numbers.size() + kRun - 1) * kRun; }

  /// Opens a ticket, and ends the lease's previous ticket as `superseded`. Nothing if the lease has ended.
  std::optional<Ticket> issue(Id lease);
  bool is_open(const Ticket& ticket) const;
  /// Ends the ticket. A late, duplicate or stale answer changes nothing and returns false.
  bool answer(const Ticket& ticket, Outcome reason);
};
MANIPLE_FIELDS(Ledger, leases, run_numbers, first_holders, last_serial, next_deadline, ended_tickets, epoch,
               timed)

}  // namespace maniple
