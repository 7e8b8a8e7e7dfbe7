#include "encounters/encounters.hpp"

#include <algorithm>

#include "encounters/broker.hpp"
#include "encounters/conversation.hpp"
#include "encounters/custodian.hpp"
#include "encounters/gate.hpp"
#include "encounters/mission.hpp"
#include "units/moves.hpp"

namespace maniple {
namespace {

/// A formation waits for its presentation, and does not expire while a Custodian is on her way.
void put_off_timers(const Theatre& theatre) {
  const Encounters& encounters = theatre.encounters;
  for (Formation& formation : theatre.formations) {
    const bool is_held = is_held_for(encounters.presentation, formation.id, EventKind::formation_established);
    const bool is_awaiting = std::ranges::any_of(
        encounters.missions, [&](const Mission& mission) { return mission.request.who == formation.id; });
    if (is_held && formation.escape_at > theatre.units().clock.tick) ++formation.escape_at;
    if (is_held || is_awaiting) ++formation.expires;
  }
}

}  // namespace

void sweep_encounters(const Theatre& theatre) {
  sweep_showings(theatre.books(), theatre.encounters.presentation);
  sweep_gates(theatre);
  sweep_missions(theatre);
  sweep_conversations(theatre);
  sweep_locks(theatre.books(), theatre.encounters.consoles);
  report_endings(theatre.units());
}

void play_encounters(const Theatre& theatre) {
  const Books books = theatre.books();
  Encounters& encounters = theatre.encounters;
  const std::size_t routed = route_cues(books, encounters.presentation, 0);
  sweep_encounters(theatre);
  work_gates(theatre);
  lead_missions(theatre);
  ask_for_support(theatre);
  play_custodians(theatre);
  play_conversations(theatre);
  route_cues(books, encounters.presentation, routed);
  put_off_timers(theatre);
  report_locks(books, encounters.consoles);
  report_endings(theatre.units());
}

void repeat_requests(const Encounters& encounters, Tick tick, std::vector<Event>& events) {
  std::vector<Event> open;
  for (const Mission& mission : encounters.missions) {
    if (mission.stage == MissionStage::requested) open.push_back(mission.request);
  }
  for (const Showing& showing : encounters.presentation.showings) open.push_back(showing.request);
  std::erase_if(open, [&](const Event& request) {
    return std::ranges::any_of(events, [&](const Event& event) {
      return event.kind == request.kind && event.serial == request.serial;
    });
  });
  for (Event& request : open) request.tick = tick;
  events.insert(events.begin(), open.begin(), open.end());
}

}  // namespace maniple
