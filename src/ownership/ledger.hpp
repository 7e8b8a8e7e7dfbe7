// Who may act on what, and which request an answer belongs to. The ledger knows nothing of what the resources
// and the requests are; every kind of ownership in Maniple goes through it.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/clock.hpp"
#include "base/pool.hpp"
#include "maniple/events.hpp"

namespace maniple {

enum class Access : std::uint8_t { exclusive, shared };

inline constexpr Tick kNever = ~Tick{0};

struct LeaseTerms {
  std::uint32_t resource = 0;  ///< Small and dense: the ledger keeps a table of them.
  Id owner = {};
  Access access = Access::exclusive;
  Id parent = {};  ///< A lease whose end ends this one.
  Tick deadline = kNever;
};
MANIPLE_FIELDS(LeaseTerms, resource, owner, access, parent, deadline)

struct Ticket {
  Id lease;
  Serial serial = 0;
  /// Serials rewind with a rollback and the epoch does not, so an answer from an abandoned timeline is stale.
  Derived<std::uint32_t> epoch;
};
MANIPLE_FIELDS(Ticket, lease, serial, epoch)

/// The one record that a ticket has ended.
struct EndedTicket {
  Serial serial = 0;
  std::uint32_t resource = 0;
  Outcome reason = {};
};
MANIPLE_FIELDS(EndedTicket, serial, resource, reason)

struct Lease {
  LeaseTerms terms;
  Serial open = 0;  ///< Its open ticket, or 0.
  std::vector<Id> children;
  Id next_holder;  ///< Of the same resource.
};
MANIPLE_FIELDS(Lease, terms, open, children, next_holder)

struct Ledger {
  static constexpr std::uint32_t kRun = 8;

  Pool<Lease> leases;
  /// For each `kRun` resources, one more than the number of their run in `first_holders`; or 0 if none of
  /// them has ever been held, which goes for every soldier's.
  std::vector<std::uint32_t> runs;
  std::vector<Id> first_holders;
  Serial last_serial = 0;
  Tick next_deadline = kNever;             ///< No lease runs out before this.
  std::vector<EndedTicket> ended_tickets;  ///< In order; whoever acts on them clears them.
  Derived<std::uint32_t> epoch;

  /// Nothing if the resource is held in a way that excludes these terms, or the parent has ended.
  std::optional<Id> acquire(const LeaseTerms& terms);
  /// Ends the lease's children, its ticket and itself. Does nothing to one that has ended.
  void release(Id lease, Outcome reason);
  void set_deadline(Id lease, Tick deadline);
  /// Releases, as `timed_out`, every lease whose deadline has come.
  void expire(Tick now);
  /// A lease on the resource, or the id that names nothing.
  Id holder(std::uint32_t resource) const;

  /// Opens a ticket, and ends the lease's previous one as `superseded`. Nothing if the lease has ended.
  std::optional<Ticket> issue(Id lease);
  bool is_open(const Ticket& ticket) const;
  /// Ends the ticket. A late, doubled or stale answer changes nothing and returns false.
  bool answer(const Ticket& ticket, Outcome reason);
};
MANIPLE_FIELDS(Ledger, leases, runs, first_holders, last_serial, next_deadline, ended_tickets, epoch)

}  // namespace maniple
