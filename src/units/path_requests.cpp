#include "units/path_requests.hpp"

#include <algorithm>
#include <utility>

#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

// Seconds since the last request, before another for the same goal ...
constexpr float kAsksAgainAfter = 1;  // ... when that one has been answered,
constexpr float kRepeatsAfter = 3;    // ... and when it has not, and the body stands.

constexpr float kWandersFor = 120;  // s without coming nearer than ever before
constexpr float kMoving = 0.3F;     // m
constexpr std::uint8_t kMostShortfalls = 3;

Serial open_request(const Units& units, const Hosted& hosted) {
  const Lease* lease = units.ledger.leases.find(hosted.asking.lease);
  return lease != nullptr ? lease->open : 0;
}

Id lease_of_move(const Units& units, Row row) {
  const Move* move = move_of(units, owner_of(units, row));
  return move != nullptr ? move->ticket.lease : Id{};
}

bool serves_present_move(const Units& units, Row row, const Hosted& hosted) {
  const Lease* lease = units.ledger.leases.find(hosted.asking.lease);
  return lease != nullptr && lease->terms.parent == lease_of_move(units, row);
}

Event event_for(const Units& units, const Hosted& hosted) {
  return {.kind = EventKind::path_requested,
          .who = hosted.who,
          .serial = open_request(units, hosted),
          .destination = hosted.asking.goal,
          .speed = units.walkers[units.row(hosted.who)].speed};
}

void ask(Units& units, Row row, Hosted& hosted) {
  Asking& asking = hosted.asking;
  if (!serves_present_move(units, row, hosted)) {
    withdraw_request(units, hosted);
    const LeaseTerms terms = {.resource = resource_of(hosted.who, Aspect::path),
                              .owner = hosted.who,
                              .parent = lease_of_move(units, row)};
    asking.lease = units.ledger.acquire(terms).value_or(Id{});
  }
  units.ledger.issue(asking.lease);
  report_endings(units);
  const Vec3 goal = units.walkers[row].goal;
  if (goal != asking.goal) asking.shortfalls = 0;
  asking.goal = goal;
  asking.when = units.clock.tick;
  asking.said_reached = false;
  units.registry.pending.push_back(event_for(units, hosted));
}

bool is_near_enough(const Units& units, Row row, Vec3 feet) {
  const Walker& walker = units.walkers[row];
  const float reach = std::max(walker.tolerance, walker.stand_off);
  return distance(feet, walker.goal) <= reach &&
         std::abs(feet.y - walker.goal.y) <= units.bodies.rows[row].profile.step + reach;
}

/// Its way is the host's secret, so any movement counts, though not for ever.
void note_movement(Units& units, Row row, Hosted& hosted) {
  Walker& walker = own_walker(units, row);
  Progress& progress = walker.progress;
  const float enough = std::min(kMoving, units.bodies.rows[row].profile.speed);
  const Vec3 mark = hosted.asking.mark;
  if (distance(hosted.feet, mark) + std::abs(hosted.feet.y - mark.y) < enough) return;
  hosted.asking.mark = hosted.feet;
  progress.wait_on(units.clock.tick);
  if (open_request(units, hosted) != 0) walker.phase = Phase::travelling;
  if (const float left = distance(hosted.feet, walker.goal); left < progress.best - enough) {
    progress.best = left;
    progress.own_when = units.clock.tick;
  }
}

void keep_asking(Units& units, Row row, Hosted& hosted) {
  Walker& walker = own_walker(units, row);
  Asking& asking = hosted.asking;
  const float since = units.clock.seconds_since(asking.when);
  if (walker.goal != asking.goal) {
    if (since >= kNewGoalAfter || open_request(units, hosted) == 0) ask(units, row, hosted);
  } else if (open_request(units, hosted) != 0) {
    if (std::min(since, units.clock.seconds_since(walker.progress.when)) >= kRepeatsAfter)
      ask(units, row, hosted);
  } else if (since >= kAsksAgainAfter) {
    if (asking.said_reached && ++asking.shortfalls > kMostShortfalls) {
      give_up(walker, Outcome::fell_short);
    } else {
      ask(units, row, hosted);
    }
  }
}

void see_it_there(Units& units, Row row, Hosted& hosted) {
  Walker& walker = own_walker(units, row);
  if (is_near_enough(units, row, hosted.feet)) {
    walker.phase = walker.stand_off > 0 ? Phase::halting : Phase::standing;
    return;
  }
  note_movement(units, row, hosted);
  if (walker.phase == Phase::waiting) {
    walker.progress.own_when = units.clock.tick;
    wait_for_world(units, row);
  } else if (units.clock.seconds_since(walker.progress.when) > traffic::kBlockedAfter ||
             (walker.stand_off == 0 && units.clock.seconds_since(walker.progress.own_when) > kWandersFor) ||
             hosted.restarts > Hosted::kMostRestarts) {
    give_up(walker, hosted.asking.shortfalls > 0 ? Outcome::fell_short : Outcome::blocked);
  }
  if (walker.phase != Phase::stuck) keep_asking(units, row, hosted);
}

void guide(Units& units, Row row, Hosted& hosted) {
  Walker& walker = own_walker(units, row);
  const Move* move = move_of(units, owner_of(units, row));
  const bool must_wait =
      units.bodies.rows[row].readiness == Readiness::floor_missing || (move != nullptr && !move->planned);
  if (walker.phase == Phase::halting) {
    walker.goal = units.bodies.footing(row);
    walker.phase = Phase::standing;
    withdraw_request(units, hosted);
  } else if (must_wait || walker.phase == Phase::stuck ||
             (walker.phase == Phase::standing && !walker.on_duty)) {
    withdraw_request(units, hosted);
  } else if (walker.phase == Phase::planning) {
    walker.phase = Phase::travelling;
    walker.progress = Progress::from(units.clock.tick);
    hosted.asking = {.lease = hosted.asking.lease, .mark = hosted.feet};
    ask(units, row, hosted);
  } else if (walker.phase != Phase::standing) {
    see_it_there(units, row, hosted);
  } else if (walker.stand_off == 0 && !is_near_enough(units, row, hosted.feet)) {
    walker.phase = Phase::travelling;
    walker.progress = Progress::from(units.clock.tick);
    ++hosted.restarts;
  }
}

}  // namespace

void guide_navigated(Units& units) {
  units.hosted.for_each([&](Id id) {
    const Row row = units.row(units.hosted[id].who);
    if (units.bodies.rows[row].mover == Mover::host_navigates) guide(units, row, units.hosted[id]);
  });
}

bool take_answer(Units& units, const Request& request, PathResult result) {
  const std::optional<Row> row = units.find_row(request.who);
  if (!row) return false;
  Hosted* hosted = units.hosted.find(units.walkers[*row].hosted);
  if (hosted == nullptr || !serves_present_move(units, *row, *hosted)) return false;
  if (!units.ledger.answer({hosted->asking.lease, request.serial, {request.epoch}}, Outcome::superseded))
    return false;
  report_endings(units);

  Walker& walker = own_walker(units, *row);
  hosted->asking.when = units.clock.tick;
  hosted->asking.said_reached = result == PathResult::reached;
  const bool is_wanted = (walker.phase == Phase::travelling || walker.phase == Phase::waiting) &&
                         walker.goal == hosted->asking.goal && !is_near_enough(units, *row, hosted->feet);
  if (is_wanted && result == PathResult::failed) give_up(walker, Outcome::unreachable);
  if (is_wanted && result == PathResult::unknown) wait_for_world(units, *row);
  return true;
}

void withdraw_request(Units& units, Hosted& hosted) {
  units.ledger.release(std::exchange(hosted.asking.lease, {}), Outcome::cancelled);
  report_endings(units);
}

void repeat_requests(const Units& units, std::vector<Event>& events) {
  std::vector<Serial> fresh;
  for (const Event& event : events) {
    if (event.kind == EventKind::path_requested) fresh.push_back(event.serial);
  }
  std::ranges::sort(fresh);
  std::vector<Event> repeated;
  units.hosted.for_each([&](Id id) {
    Event event = event_for(units, units.hosted[id]);
    event.tick = units.clock.tick;
    if (event.serial != 0 && !std::ranges::binary_search(fresh, event.serial)) repeated.push_back(event);
  });
  events.insert(events.begin(), repeated.begin(), repeated.end());
}

}  // namespace maniple
