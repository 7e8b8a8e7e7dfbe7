#include "ownership/ledger.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

void end_ticket(Ledger& ledger, Lease& lease, Outcome reason) {
  if (lease.open != 0)
    ledger.ended_tickets.push_back({std::exchange(lease.open, 0), lease.terms.resource, reason});
}

constexpr std::uint32_t run_of(std::uint32_t resource) {
  return resource / (Ledger::kRun * Ledger::kRun) * Ledger::kRun + resource % Ledger::kRun;
}

constexpr std::uint32_t holder_index(std::uint32_t run_number, std::uint32_t resource) {
  return (run_number - 1) * Ledger::kRun + resource / Ledger::kRun % Ledger::kRun;
}

/// Takes a lease out of the chain that starts at `first`.
void unchain(Pool<Lease>& leases, Id& first, Id Lease::* next, Id lease) {
  Id* link = &first;
  while (*link != lease) link = &(leases[*link].*next);
  *link = leases[lease].*next;
}

}  // namespace

Id& Ledger::first_holder(std::uint32_t resource) {
  if (run_of(resource) >= run_numbers.size()) resize_tight(run_numbers, run_of(resource) + 1);
  std::uint32_t& number = run_numbers[run_of(resource)];
  if (number == 0) {
    first_holders.resize(first_holders.size() + kRun);
    number = static_cast<std::uint32_t>(first_holders.size()) / kRun;
  }
  return first_holders[holder_index(number, resource)];
}

std::optional<Id> Ledger::acquire(const LeaseTerms& terms) {
  const Id other = holder(terms.resource);
  const bool excluded =
      other && (terms.access == Access::exclusive || leases[other].terms.access == Access::exclusive);
  if (excluded || (terms.parent && !leases.contains(terms.parent))) return std::nullopt;

  const Id lease = leases.add({.terms = terms, .next_holder = other});
  first_holder(terms.resource) = lease;
  if (terms.parent) leases[lease].previous_sibling = std::exchange(leases[terms.parent].last_child, lease);
  if (terms.deadline != kNever) set_deadline(lease, terms.deadline);
  return lease;
}

void Ledger::release(Id lease, Outcome reason) {
  Lease* ended = leases.find(lease);
  if (ended == nullptr) return;
  while (ended->last_child) release(ended->last_child, reason);
  end_ticket(*this, *ended, reason);

  if (const Id parent = ended->terms.parent)
    unchain(leases, leases[parent].last_child, &Lease::previous_sibling, lease);
  unchain(leases, first_holder(ended->terms.resource), &Lease::next_holder, lease);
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
  const std::uint32_t number = run_of(resource) < run_numbers.size() ? run_numbers[run_of(resource)] : 0;
  return number != 0 ? first_holders[holder_index(number, resource)] : Id{};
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
