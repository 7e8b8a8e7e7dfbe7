// The rules about the ledger, and about those that keep its leases.
#include <algorithm>

#include "ownership/aspects.hpp"
#include "units/reservations.hpp"
#include "world/soundness_rules.hpp"

namespace maniple {
namespace {

/// Names nothing if that place is vacant.
Id entity_of(const Units& units, std::uint32_t resource) {
  const std::uint32_t index = resource / kAspects;
  const Id id = {index, units.registry.entities.generations[index]};
  return units.registry.entities.contains(id) ? id : Id{};
}

/// Only `end_move` and `release_unit` may end these two kinds, as each has a record that goes with it.
bool matches_its_record(const Units& units, Id id, const Lease& lease) {
  const LeaseTerms& terms = lease.terms;
  const Id who = entity_of(units, terms.resource);
  if (aspect_of(terms.resource) == Aspect::movement) {
    const Move* move = who ? units.moves.find(units.registry.entities[who].move) : nullptr;
    return move != nullptr && move->ticket.lease == id &&
           (!terms.parent || terms.parent == units.ledger.holder(resource_of(who, Aspect::claim)));
  }
  if (aspect_of(terms.resource) != Aspect::claim || !who || units.registry.entities[who].kind != Kind::unit)
    return true;
  const Group* group = units.registry.find(units.registry.groups, terms.owner);
  return group != nullptr && std::ranges::count(group->reserved, who) == 1 && !terms.parent &&
         terms.deadline == kNever;
}

}  // namespace

/// Each live lease is on the chain of its resource, once, and nothing else is.
bool holders_are_chained(const State& state) {
  const Ledger& ledger = state.units.ledger;
  std::vector<bool> chained(ledger.leases.values.size());
  std::vector<std::uint32_t> runs = ledger.runs;
  std::erase(runs, 0);
  std::ranges::sort(runs);
  const bool is_past_the_end = !runs.empty() && runs.back() > ledger.first_holders.size() / Ledger::kRun;
  if (is_past_the_end || std::ranges::adjacent_find(runs) != runs.end()) return false;
  for (std::uint32_t resource = 0; resource < ledger.runs.size() * Ledger::kRun; ++resource) {
    for (Id id = ledger.holder(resource); id; id = ledger.leases[id].next_holder) {
      const Lease* lease = ledger.leases.find(id);
      if (lease == nullptr || lease->terms.resource != resource || chained[id.index]) return false;
      chained[id.index] = true;
    }
  }
  return all_live(ledger.leases, [&](Id id, const Lease& /*lease*/) -> bool { return chained[id.index]; });
}

/// Going down from the leases that have no parent reaches each lease once.
bool leases_form_trees(const State& state) {
  const Pool<Lease>& leases = state.units.ledger.leases;
  std::vector<Id> open;
  leases.for_each([&](Id id) {
    if (!leases[id].terms.parent) open.push_back(id);
  });
  std::vector<bool> reached(leases.values.size());
  while (!open.empty()) {
    const Id id = open.back();
    open.pop_back();
    if (reached[id.index]) return false;
    reached[id.index] = true;
    for (const Id child : leases[id].children) {
      if (!leases.contains(child) || leases[child].terms.parent != id) return false;
      open.push_back(child);
    }
  }
  return all_live(leases, [&](Id id, const Lease& /*lease*/) -> bool { return reached[id.index]; });
}

bool moves_have_owners(const State& state) {
  const Units& units = state.units;
  const auto is_owned = [&](Id id, const Move& move) {
    const bool can_move = units.find_row(move.who) || state.find_squad(move.who) != nullptr;
    return can_move && units.registry.entities[move.who].move == id && units.ledger.is_open(move.ticket) &&
           move.ticket.lease == units.ledger.holder(resource_of(move.who, Aspect::movement)) &&
           (!move.target || units.find_row(move.target));
  };
  const auto has_own_move = [&](Id id, const Entity& entity) {
    return !entity.move || (units.moves.contains(entity.move) && units.moves[entity.move].who == id);
  };
  return all_live(units.moves, is_owned) && all_live(units.registry.entities, has_own_move);
}

bool leases_are_of_entities(const State& state) {
  const Units& units = state.units;
  const std::size_t entities = units.registry.entities.values.size();
  const auto is_reportable = [&](const Ending& ending) {
    return ending.resource / kAspects < entities && aspect_of(ending.resource) != Aspect::movement;
  };
  // An action is leased on whatever its cue is about.
  const auto can_be_cued = [&](const Event& event) {
    return !can_be_cue(event.kind) || event.who.index < entities;
  };
  return std::ranges::all_of(units.ledger.endings, is_reportable) &&
         std::ranges::all_of(units.registry.pending, can_be_cued) &&
         all_live(units.ledger.leases, [&](Id id, const Lease& lease) {
           return lease.terms.resource / kAspects < entities && matches_its_record(units, id, lease);
         });
}

bool lease_keepers_keep_their_own(const State& state) {
  const Units& units = state.units;
  const Encounters& encounters = state.encounters;
  const auto is_over_or = [&](Id id, Aspect aspect) {
    const Lease* lease = units.ledger.leases.find(id);
    return lease == nullptr || aspect_of(lease->terms.resource) == aspect;
  };
  const auto is_lock = [&](Id id) { return is_over_or(id, Aspect::control) || is_over_or(id, Aspect::look); };
  return all_live(units.hosted,
                  [&](Id, const Hosted& one) { return is_over_or(one.asking.lease, Aspect::path); }) &&
         all_live(units.minds,
                  [&](Id, const Mind& one) { return is_lock(one.stun) && is_lock(one.hunting.grip); }) &&
         std::ranges::all_of(encounters.presentation.showings,
                             [&](const Showing& one) { return is_over_or(one.lease, Aspect::action); }) &&
         std::ranges::all_of(
             encounters.conversations,
             [&](const Conversation& one) { return is_over_or(one.lease, Aspect::attention); }) &&
         std::ranges::all_of(encounters.missions, [&](const Mission& one) {
           return is_over_or(one.lease, Aspect::mission) && is_over_or(one.attention, Aspect::attention);
         });
}

bool reservations_match_leases(const State& state) {
  const Units& units = state.units;
  return std::ranges::all_of(units.registry.groups,
                             [&](const Group& group) {
                               return std::ranges::all_of(group.reserved, [&](Id unit) {
                                 return units.find_row(unit) && !units.walkers[units.row(unit)].is_player &&
                                        reserver_of(units, unit) == group.id;
                               });
                             }) &&
         std::ranges::all_of(units.registry.chargers, [&](const Spot& charger) {
           const Id user = reserver_of(units, charger.id);
           return !user || units.find_row(user);
         });
}

}  // namespace maniple
