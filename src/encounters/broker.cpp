#include "encounters/broker.hpp"

#include <algorithm>
#include <optional>

#include "encounters/mission.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/reservations.hpp"

namespace maniple {
namespace {

constexpr float kMarkerRange = 30;  // m

bool is_due(const Formation& formation, const Presentation& presentation) {
  if (formation.has_asked || formation.support.at == SupportAt::never) return false;
  if (formation.support.at == SupportAt::accepted) return true;
  if (formation.state != FormationState::established || !formation.has_verdict ||
      is_held_for(presentation, formation.id, EventKind::formation_established))
    return false;
  return formation.support.at == SupportAt::established || formation.containment.opening == Opening::none;
}

/// The game's own is asked whatever it is doing, as only the game knows what that means.
bool is_available(const Units& units, const Mind& mind, Id subject) {
  const Row row = units.row(mind.who);
  const Operation operation = mind.conduct.operation;
  const bool has_orders = move_of(units, mind.who) != nullptr && !is_on_own_move(units, mind);
  const Hunting& hunting = mind.hunting;
  const bool is_willing = mind.conduct.is_hostile() && !has_orders && hunting.hunt != Hunt::holding &&
                          (!hunting.quarry || hunting.quarry == subject);
  const Readiness readiness = units.bodies.rows[row].readiness;
  return operation != Operation::stationary &&
         (readiness == Readiness::ready || readiness == Readiness::on_link) &&
         units.clock.tick >= mind.warm_from && !units.walkers[row].squad && !reserver_of(units, mind.who) &&
         !units.ledger.holder(resource_of(mind.who, Aspect::mission)) &&
         (is_willing || operation == Operation::commanded);
}

/// One who is after the subject already; else the nearest.
Id choose_custodian(const Units& units, const Formation& formation) {
  Id best;
  std::pair<bool, float> least;
  units.minds.for_each([&](Id id) {
    const Mind& mind = units.minds[id];
    if (mind.conduct.role != Role::custodian || !is_available(units, mind, formation.subject)) return;
    const std::pair rank(mind.hunting.quarry != formation.subject,
                         span_of(units.bodies.positions[units.row(mind.who)], formation.centre));
    if (best && rank >= least) return;
    best = mind.who;
    least = rank;
  });
  return best;
}

const Spot* choose_marker(const Units& units, const Formation& formation, Row custodian) {
  const Spot* best = nullptr;
  const auto off = [&](const Spot& marker) { return span_of(marker.at, formation.centre); };
  for (const Spot& marker : units.registry.markers) {
    const bool is_meant = formation.support.marker ? marker.id == formation.support.marker
                                                   : marker.staging && off(marker) <= kMarkerRange;
    if (!is_meant || reserver_of(units, marker.id) || (best != nullptr && off(marker) >= off(*best)))
      continue;
    // One that was named is tried even so, and the mission then says why it failed.
    if (formation.support.marker || units.bodies.surface(custodian).locate(marker.at, 1).found == Answer::yes)
      best = &marker;
  }
  return best;
}

Arrival arrival_for(const SupportDef& support, const Spot* marker) {
  if (!support.gate) return marker != nullptr ? Arrival::marker : Arrival::direct;
  return support.concealed && marker != nullptr && marker->conceals ? Arrival::concealed : Arrival::gate;
}

void ask(const Theatre& theatre, const Formation& formation) {
  Units& units = theatre.units();
  Ledger& ledger = units.ledger;
  const SupportDef& support = formation.support;
  const auto from_now = [&](float seconds) { return units.clock.tick + units.clock.ticks(seconds); };
  Event request = {.kind = EventKind::support_requested,
                   .who = formation.id,
                   .destination = formation.centre,
                   .target = formation.subject,
                   .pattern = formation.pattern,
                   .intent = support.intent,
                   .arrival = arrival_for(support, nullptr)};
  const std::uint32_t claim = resource_of(formation.subject, Aspect::mission);
  const auto is_for_subject = [&](const Mission& other) { return other.request.target == formation.subject; };
  if (ledger.holder(claim) || std::ranges::any_of(theatre.encounters.missions, is_for_subject)) {
    report(units.registry, request, EventKind::support_refused);
    return;
  }
  request.owner = choose_custodian(units, formation);
  if (!request.owner) {
    units.registry.pending.push_back(request);
    report(units.registry, request, EventKind::support_ended).conclusion = Conclusion::no_custodian;
    return;
  }

  ledger.acquire({.resource = claim, .owner = formation.id, .deadline = from_now(support.window)});
  Mission mission = {.since = units.clock.tick};
  const LeaseTerms terms = {.resource = resource_of(request.owner, Aspect::mission),
                            .owner = formation.id,
                            .deadline = from_now(support.timeout)};
  mission.lease = ledger.acquire(terms).value_or(Id{});
  const Spot* marker = choose_marker(units, formation, units.row(request.owner));
  if (marker != nullptr) {
    mission.marker = marker->id;
    ledger.acquire({.resource = resource_of(marker->id, Aspect::claim),
                    .owner = request.owner,
                    .parent = mission.lease});
  }
  request.serial = ledger.issue(mission.lease).value_or(Ticket{}).serial;
  request.arrival = arrival_for(support, marker);
  units.registry.pending.push_back(mission.request = request);
  theatre.encounters.missions.push_back(mission);
}

}  // namespace

void ask_for_support(const Theatre& theatre) {
  if (theatre.units().clock.tick < theatre.units().grace_ends) return;
  for (Formation& formation : theatre.formations) {
    if (!is_due(formation, theatre.encounters.presentation) || !theatre.units().find_row(formation.subject))
      continue;
    formation.has_asked = true;
    ask(theatre, formation);
  }
}

}  // namespace maniple
