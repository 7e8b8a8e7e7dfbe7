#include "encounters/encounters.hpp"

#include <algorithm>

#include "encounters/conversation.hpp"
#include "encounters/custodian.hpp"
#include "encounters/gate.hpp"
#include "encounters/mission.hpp"
#include "encounters/support_requests.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

/// A formation waits for its presentation, and does not expire while a Custodian is on her way.
void postpone_timers(const EncounterContext& ctx) {
  const Encounters& encounters = ctx.encounters;
  for (Formation& formation : ctx.formations) {
    const bool is_held = is_held_for(encounters.presentation, formation.id, EventKind::formation_established);
    const bool is_awaiting = std::ranges::any_of(
        encounters.missions, [&](const Mission& mission) { return mission.request.who == formation.id; });
    if (is_held && formation.escape_at > ctx.clock.tick) ++formation.escape_at;
    if (is_held || is_awaiting) ++formation.expires;
  }
}

}  // namespace

void end_broken_encounters(const EncounterContext& ctx) {
  end_stale_actions(ctx.services(), ctx.encounters.presentation);
  end_broken_gates(ctx);
  end_broken_missions(ctx);
  end_broken_conversations(ctx);
  release_orphaned_locks(ctx.services(), ctx.encounters.controls);
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);
}

void update_encounters(const EncounterContext& ctx) {
  const ServiceContext services = ctx.services();
  Encounters& encounters = ctx.encounters;
  const std::size_t routed = route_cues(services, encounters.presentation, 0);
  end_broken_encounters(ctx);
  update_gates(ctx);
  update_missions(ctx);
  request_support(ctx);
  update_custodians(ctx);
  update_conversations(ctx);
  route_cues(services, encounters.presentation, routed);
  postpone_timers(ctx);
  report_locks(services, encounters.controls);
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);
}

void list_encounter_requests(const Encounters& encounters, std::vector<Event>& open) {
  for (const Mission& mission : encounters.missions) {
    if (mission.stage == MissionStage::requested) open.push_back(mission.request);
  }
  for (const PendingAction& action : encounters.presentation.actions) open.push_back(action.request);
}

}  // namespace maniple
