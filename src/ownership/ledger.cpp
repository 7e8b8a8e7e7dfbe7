#include "ownership/ledger.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

void end_ticket(Ledger& ledger, Lease& lease, Outcome reason) {
  if (lease.open != 0)
    ledger.ended_tickets.push_back({std::exchange(lease.open, 0), lease.terms.resource, reason});
}

Id& first_holder(Ledger& ledger, std::uint32_t resource) {
  constexpr std::uint32_t kRun = Ledger::kRun;
  if (resource / kRun >= ledger.runs.size()) resize_tight(ledger.runs, resource / kRun + 1);
  std::uint32_t& run = ledger.runs[resource / kRun];
  if (run == 0) {
    ledger.first_holders.resize(ledger.first_holders.size() + kRun);
    run = static_cast<std::uint32_t>(ledger.first_holders.size()) / kRun;
  }
  return ledger.first_holders[(run - 1) * kRun + resource % kRun];
}

}  // namespace

std::optional<Id> Ledger::acquire(const LeaseTerms& terms) {
  const Id other = holder(terms.resource);
  const bool excluded =
      other && (terms.access == Access::exclusive || leases[other].terms.access == Access::exclusive);
  if (excluded || (terms.parent && !leases.contains(terms.parent))) return std::nullopt;

  const Id lease = leases.add({.terms = terms, .next_holder = other});
  first_holder(*this, terms.resource) = lease;
  if (terms.parent) leases[terms.parent].children.push_back(lease);
  if (terms.deadline != kNever) set_deadline(lease, terms.deadline);
  return lease;
}

void Ledger::release(Id lease, Outcome reason) {
  Lease* ended = leases.find(lease);
  if (ended == nullptr) return;
  while (!ended->children.empty()) release(ended->children.back(), reason);
  end_ticket(*this, *ended, reason);

  if (ended->terms.parent) std::erase(leases[ended->terms.parent].children, lease);
  Id* link = &first_holder(*this, ended->terms.resource);
  while (*link != lease) link = &leases[*link].next_holder;
  *link = ended->next_holder;
  leases.remove(lease);
}

void Ledger::set_deadline(Id lease, Tick deadline) {
  if (!leases.contains(lease)) return;
  leases[lease].terms.deadline = deadline;
  timed.value.watch(lease);
  next_deadline = std::min(next_deadline, deadline);
}

void Ledger::expire(Tick now) {
  if (now < next_deadline) return;
  next_deadline = kNever;
  for_each_timed([&](Id lease) {
    if (const Tick deadline = leases[lease].terms.deadline; deadline <= now) {
      release(lease, Outcome::timed_out);
    } else {
      next_deadline = std::min(next_deadline, deadline);
    }
  });
}

Id Ledger::holder(std::uint32_t resource) const {
  const std::uint32_t run = resource / kRun < runs.size() ? runs[resource / kRun] : 0;
  return run != 0 ? first_holders[(run - 1) * kRun + resource % kRun] : Id{};
}

std::optional<Ticket> Ledger::issue(Id lease) {
  Lease* held = leases.find(lease);
  if (held == nullptr) return std::nullopt;
  end_ticket(*this, *held, Outcome::superseded);
  held->open = ++last_serial;
  return Ticket{lease, held->open, epoch};
}

bool Ledger::is_open(const Ticket& ticket) const {
  const Lease* lease = leases.find(ticket.lease);
  return lease != nullptr && ticket.serial != 0 && lease->open == ticket.serial &&
         ticket.epoch.value == epoch.value;
}

bool Ledger::answer(const Ticket& ticket, Outcome reason) {
  if (!is_open(ticket)) return false;
  end_ticket(*this, leases[ticket.lease], reason);
  return true;
}

}  // namespace maniple
