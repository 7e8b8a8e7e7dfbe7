// The rules about the ledger, and about the records that store its leases.
#include <algorithm>

#include "ownership/resources.hpp"
#include "units/moves/reservations.hpp"
#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

/// The entity that a resource belongs to, or a null id if that index is vacant.
Id entity_of(const Registry& registry, std::uint32_t resource) {
  const std::uint32_t index = resource / kResourceKinds;
  const Id id = {index, registry.entities.generations[index]};
  return registry.entities.contains(id) ? id : Id{};
}

/// Only `end_move` may end a movement lease, and only `release_unit` a unit's reservation, since each has a
/// record that goes with it.
bool matches_its_record(const Registry& registry, const Moves& moves, const Ledger& ledger, Id id,
                        const Lease& lease) {
  const LeaseTerms& terms = lease.terms;
  const Id who = entity_of(registry, terms.resource);
  if (resource_kind_of(terms.resource) == ResourceKind::movement) {
    const Move* move = who ? moves.find(registry.entities[who].move) : nullptr;
    return move != nullptr && move->ticket.lease == id &&
           (!terms.parent || terms.parent == ledger.holder(resource_of(who, ResourceKind::reservation)));
  }
  if (resource_kind_of(terms.resource) != ResourceKind::reservation || !who ||
      registry.entities[who].kind != Kind::unit)
    return true;
  const Group* group = registry.find(registry.groups, terms.owner);
  return group != nullptr && std::ranges::count(group->reserved, who) == 1 && !terms.parent &&
         terms.deadline == kNever;
}

}  // namespace

/// Each live lease is on the chain of its resource, once, and nothing else is.
bool holders_are_chained(const State& state) {
  const Ledger& ledger = state.ledger;
  std::vector<bool> chained(ledger.leases.values.size());
  std::vector<std::uint32_t> runs = ledger.run_numbers;
  std::erase(runs, 0);
  std::ranges::sort(runs);
  const bool is_past_the_end = !runs.empty() && runs.back() > ledger.first_holders.size() / Ledger::kRun;
  if (is_past_the_end || std::ranges::adjacent_find(runs) != runs.end()) return false;
  for (std::uint32_t resource = 0; resource < ledger.resource_bound(); ++resource) {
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
  const Pool<Lease>& leases = state.ledger.leases;
  std::vector<Id> open;
  leases.for_each([&](Id id) {
    if (!leases[id].terms.parent) open.push_back(id);
  });
  std::vector<bool> reached(leases.values.size());
  while (!open.empty()) {
    const Id id = open.back();
    open.pop_back();
    for (Id child = leases[id].last_child; child; child = leases[child].previous_sibling) {
      if (!leases.contains(child) || leases[child].terms.parent != id || reached[child.index]) return false;
      reached[child.index] = true;
      open.push_back(child);
    }
  }
  return all_live(leases,
                  [&](Id id, const Lease& lease) { return !lease.terms.parent || reached[id.index]; });
}

bool moves_have_owners(const State& state) {
  const auto is_owned = [&](Id id, const Move& move) {
    const bool can_move = state.registry.find_row(move.who) || state.find_squad(move.who) != nullptr;
    return can_move && state.registry.entities[move.who].move == id &&
           state.ledger.is_open({move.ticket.lease, move.ticket.serial, state.ledger.epoch}) &&
           move.ticket.lease == state.ledger.holder(resource_of(move.who, ResourceKind::movement)) &&
           (!move.target || state.registry.find_row(move.target));
  };
  const auto has_own_move = [&](Id id, const Entity& entity) {
    return !entity.move || (state.moves.contains(entity.move) && state.moves[entity.move].who == id);
  };
  return all_live(state.moves, is_owned) && all_live(state.registry.entities, has_own_move);
}

/// Exactly the partial moves and the follows have a tracked goal, and each has its own.
bool moves_match_tracked_goals(const State& state) {
  const Pool<TrackedGoal>& goals = state.registry.tracked_goals;
  std::vector<bool> taken(goals.values.size());
  const auto has_its_own = [&](Id /*id*/, const Move& move) {
    if (!move.is_partial && move.purpose != Purpose::follow)
      return !move.tracked_goal && move.reach == GoalReach::whole && !move.is_split;
    if (!goals.contains(move.tracked_goal) || taken[move.tracked_goal.index]) return false;
    taken[move.tracked_goal.index] = true;
    return true;
  };
  return all_live(state.moves, has_its_own) &&
         all_live(goals, [&](Id id, const TrackedGoal& /*goal*/) -> bool { return taken[id.index]; });
}

bool leases_name_entities(const State& state) {
  const std::size_t entities = state.registry.entities.values.size();
  const auto is_reportable = [&](const EndedTicket& ended) {
    return ended.resource / kResourceKinds < entities &&
           resource_kind_of(ended.resource) != ResourceKind::movement;
  };
  // An action's lease is on the entity that its cue is about.
  const auto can_be_cued = [&](const Event& event) {
    return !can_be_cue(event.kind) || event.who.index < entities;
  };
  return std::ranges::all_of(state.ledger.ended_tickets, is_reportable) &&
         std::ranges::all_of(state.registry.pending_events, can_be_cued) &&
         all_live(state.ledger.leases, [&](Id id, const Lease& lease) {
           return lease.terms.resource / kResourceKinds < entities &&
                  matches_its_record(state.registry, state.moves, state.ledger, id, lease);
         });
}

bool stored_leases_match_kinds(const State& state) {
  const Encounters& encounters = state.encounters;
  const auto is_ended_or = [&](Id id, ResourceKind kind) {
    const Lease* lease = state.ledger.leases.find(id);
    return lease == nullptr || resource_kind_of(lease->terms.resource) == kind;
  };
  const auto is_lock = [&](Id id) {
    return is_ended_or(id, ResourceKind::control) || is_ended_or(id, ResourceKind::look);
  };
  return all_live(
             state.agents.hosted,
             [&](Id, const HostedBody& one) { return is_ended_or(one.request.lease, ResourceKind::path); }) &&
         all_live(state.ai.units,
                  [&](Id, const UnitAi& one) {
                    return is_lock(one.stun_lease) && is_lock(one.hunting.capture_lock);
                  }) &&
         std::ranges::all_of(
             encounters.presentation.actions,
             [&](const PendingAction& one) { return is_ended_or(one.lease, ResourceKind::action); }) &&
         std::ranges::all_of(
             encounters.conversations,
             [&](const Conversation& one) { return is_ended_or(one.lease, ResourceKind::attention); }) &&
         std::ranges::all_of(encounters.missions, [&](const Mission& one) {
           return is_ended_or(one.lease, ResourceKind::mission) &&
                  is_ended_or(one.attention, ResourceKind::attention);
         });
}

bool doors_and_links_match_leases(const State& state) {
  const auto is_lease_on = [&](Id id, Id piece, Kind kind, Id owner, Serial request) {
    const Lease* lease = state.ledger.leases.find(id);
    const Entity* entity = state.registry.entities.find(piece);
    return lease != nullptr && entity != nullptr && entity->kind == kind && lease->open == request &&
           lease->terms.resource == resource_of(piece, ResourceKind::reservation) &&
           lease->terms.owner == owner && !lease->terms.parent;
  };
  std::size_t unclaimed = 0;
  state.ledger.leases.for_each([&](Id id) {
    const std::uint32_t resource = state.ledger.leases[id].terms.resource;
    const Id piece = entity_of(state.registry, resource);
    if (piece && is_scenery(state.registry.entities[piece].kind) &&
        resource_kind_of(resource) == ResourceKind::reservation)
      ++unclaimed;
  });
  const auto has_door = [&](const DoorOpening& one) {
    if (one.request == 0) return !one.lease;
    --unclaimed;
    return is_lease_on(one.lease, one.door, Kind::obstacle, one.who, one.request) &&
           state.ledger.leases[one.lease].terms.deadline == kNever;
  };
  const auto has_link = [&](Id /*id*/, const OffMeshState& one) {
    const GameCrossing& crossing = one.by_game;
    if (!crossing.lease) return crossing.request == 0;
    if (state.bodies.rows[state.registry.row(one.who)].readiness != Readiness::on_link) return false;
    if (!state.ledger.leases.contains(crossing.lease)) return true;
    --unclaimed;
    return is_lease_on(crossing.lease, one.traversal.link, Kind::link, one.who, crossing.request);
  };
  return std::ranges::all_of(state.agents.door_openings, has_door) &&
         all_live(state.agents.off_mesh, has_link) && unclaimed == 0;
}

bool reservations_match_leases(const State& state) {
  return std::ranges::all_of(state.registry.groups,
                             [&](const Group& group) {
                               return std::ranges::all_of(group.reserved, [&](Id unit) {
                                 return state.registry.find_row(unit) &&
                                        !state.agents[state.registry.row(unit)].is_player &&
                                        reserver_of(state.ledger, unit) == group.id;
                               });
                             }) &&
         std::ranges::all_of(state.registry.chargers, [&](const Marker& charger) {
           const Id user = reserver_of(state.ledger, charger.id);
           return !user || state.registry.find_row(user);
         });
}

}  // namespace maniple
