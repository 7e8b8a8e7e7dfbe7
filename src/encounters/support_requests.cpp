#include "encounters/support_requests.hpp"

#include <algorithm>

#include "encounters/mission.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"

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

/// A Custodian that the game commands is asked whatever she is doing, since only the game can judge that.
bool is_available(const UnitView& ctx, const UnitAi& unit_ai, Id subject) {
  const Row row = ctx.registry.row(unit_ai.who);
  const Operation operation = unit_ai.conduct.operation;
  const bool has_orders = move_of(ctx.registry, ctx.moves, unit_ai.who) != nullptr &&
                          !is_on_ai_move(ctx.registry, ctx.moves, unit_ai);
  const HuntState& hunting = unit_ai.hunting;
  const bool is_willing = is_hostile(unit_ai.conduct) && !has_orders && hunting.hunt != Hunt::holding &&
                          (!hunting.target || hunting.target == subject);
  const Readiness readiness = ctx.bodies.rows[row].readiness;
  return operation != Operation::stationary &&
         (readiness == Readiness::ready || readiness == Readiness::on_link) &&
         ctx.clock.tick >= unit_ai.warm_up_ends && !ctx.agents[row].squad &&
         !reserver_of(ctx.ledger, unit_ai.who) &&
         !ctx.ledger.holder(resource_of(unit_ai.who, ResourceKind::mission)) &&
         (is_willing || operation == Operation::commanded);
}

/// Prefers a Custodian who already hunts the subject, and then the nearest.
Id choose_custodian(const UnitView& ctx, const Formation& formation) {
  Id best;
  std::pair<bool, float> best_cost;
  ctx.ai.custodians.value.for_each(ctx.ai.units, [&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    if (unit_ai.conduct.role != Role::custodian || !is_available(ctx, unit_ai, formation.subject)) return;
    const std::pair cost(unit_ai.hunting.target != formation.subject,
                         distance_3d(ctx.bodies.positions[ctx.registry.row(unit_ai.who)], formation.centre));
    if (best && cost >= best_cost) return;
    best = unit_ai.who;
    best_cost = cost;
  });
  return best;
}

const Marker* choose_marker(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                            const Formation& formation, Row custodian) {
  const Marker* best = nullptr;
  const auto distance_of = [&](const Marker& marker) { return distance_3d(marker.at, formation.centre); };
  for (const Marker& marker : registry.markers) {
    const bool is_candidate = formation.support.marker
                                  ? marker.id == formation.support.marker
                                  : marker.staging && distance_of(marker) <= kMarkerRange;
    if (!is_candidate || reserver_of(ledger, marker.id) ||
        (best != nullptr && distance_of(marker) >= distance_of(*best)))
      continue;
    // A marker that the game named is used even without a floor, and the mission then says why it failed.
    if (formation.support.marker || bodies.surface(custodian).locate(marker.at, 1).found == Answer::yes)
      best = &marker;
  }
  return best;
}

Arrival arrival_for(const SupportDef& support, const Marker* marker) {
  if (!support.gate) return marker != nullptr ? Arrival::marker : Arrival::direct;
  return support.concealed && marker != nullptr && marker->conceals ? Arrival::concealed : Arrival::gate;
}

void ask(const EncounterContext& ctx, const Formation& formation) {
  Ledger& ledger = ctx.ledger;
  const SupportDef& support = formation.support;
  const auto from_now = [&](float seconds) { return ctx.clock.tick + ctx.clock.ticks(seconds); };
  Event request = {.kind = EventKind::support_requested,
                   .who = formation.id,
                   .destination = formation.centre,
                   .target = formation.subject,
                   .pattern = formation.pattern,
                   .intent = support.intent,
                   .arrival = arrival_for(support, nullptr)};
  const std::uint32_t subject_resource = resource_of(formation.subject, ResourceKind::mission);
  const auto is_for_subject = [&](const Mission& other) { return other.request.target == formation.subject; };
  if (ledger.holder(subject_resource) || std::ranges::any_of(ctx.encounters.missions, is_for_subject)) {
    report(ctx.registry, request, EventKind::support_refused);
    return;
  }
  request.owner = choose_custodian(ctx, formation);
  if (!request.owner) {
    ctx.registry.pending_events.push_back(request);
    report(ctx.registry, request, EventKind::support_ended).conclusion = Conclusion::no_custodian;
    return;
  }

  ledger.acquire({.resource = subject_resource, .owner = formation.id, .deadline = from_now(support.window)});
  Mission mission = {.since = ctx.clock.tick};
  const LeaseTerms terms = {.resource = resource_of(request.owner, ResourceKind::mission),
                            .owner = formation.id,
                            .deadline = from_now(support.timeout)};
  mission.lease = ledger.acquire(terms).value_or(Id{});
  const Marker* marker =
      choose_marker(ctx.registry, ctx.bodies, ctx.ledger, formation, ctx.registry.row(request.owner));
  if (marker != nullptr) {
    mission.marker = marker->id;
    ledger.acquire({.resource = resource_of(marker->id, ResourceKind::reservation),
                    .owner = request.owner,
                    .parent = mission.lease});
  }
  request.serial = ledger.issue(mission.lease).value_or(Ticket{}).serial;
  request.arrival = arrival_for(support, marker);
  ctx.registry.pending_events.push_back(mission.request = request);
  ctx.encounters.missions.push_back(mission);
}

}  // namespace

void request_support(const EncounterContext& ctx) {
  if (ctx.clock.tick < ctx.ai.grace_ends) return;
  for (Formation& formation : ctx.formations) {
    if (!is_due(formation, ctx.encounters.presentation) || !ctx.registry.find_row(formation.subject))
      continue;
    formation.has_asked = true;
    ask(ctx, formation);
  }
}

}  // namespace maniple
