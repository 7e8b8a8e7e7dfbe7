#include "units/hosting/host_navigation.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

// s between two requests for the same goal:
constexpr float kRetryAfterAnswer = 1;   // when the first has been answered
constexpr float kRetryAfterSilence = 3;  // when it has not, and the body stands still

constexpr float kMaxWanderTime = 120;  // s without getting nearer than ever before
constexpr float kMinMovement = 0.3F;   // m
constexpr std::uint8_t kMaxFalseArrivals = 3;

Serial open_request(const Ledger& ledger, const HostedBody& hosted) {
  const Lease* lease = ledger.leases.find(hosted.request.lease);
  return lease != nullptr ? lease->open : 0;
}

Id lease_of_move(const AgentView& ctx, Row row) {
  const Move* move = move_of_body(ctx, row);
  return move != nullptr ? move->ticket.lease : Id{};
}

bool serves_current_move(const UnitView& ctx, Row row, const HostedBody& hosted) {
  const Lease* lease = ctx.ledger.leases.find(hosted.request.lease);
  return lease != nullptr && lease->terms.parent == lease_of_move(ctx, row);
}

Event event_for(const UnitView& ctx, const HostedBody& hosted) {
  return {.kind = EventKind::path_requested,
          .who = hosted.who,
          .serial = open_request(ctx.ledger, hosted),
          .destination = hosted.request.goal,
          .speed = ctx.agents[ctx.registry.row(hosted.who)].speed};
}

void send_request(const UnitContext& ctx, Row row, HostedBody& hosted) {
  HostPathRequest& request = hosted.request;
  if (!serves_current_move(ctx, row, hosted)) {
    withdraw_request(ctx.registry, ctx.moves, ctx.ledger, hosted);
    const LeaseTerms terms = {.resource = resource_of(hosted.who, ResourceKind::path),
                              .owner = hosted.who,
                              .parent = lease_of_move(ctx, row)};
    request.lease = ctx.ledger.acquire(terms).value_or(Id{});
  }
  ctx.ledger.issue(request.lease);
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);
  const Vec3 goal = ctx.agents[row].goal;
  if (goal != request.goal) request.false_arrivals = 0;
  request.goal = goal;
  request.when = ctx.clock.tick;
  request.said_reached = false;
  ctx.registry.pending_events.push_back(event_for(ctx, hosted));
}

bool is_near_enough(const Bodies& bodies, const Agents& agents, Row row, Vec3 feet) {
  const Agent& agent = agents[row];
  const float reach = std::max(agent.tolerance, agent.stand_off);
  return distance_xz(feet, agent.goal) <= reach &&
         std::abs(feet.y - agent.goal.y) <= bodies.rows[row].params.step + reach;
}

/// Only the host knows the path, so any movement counts as progress, for up to `kMaxWanderTime`.
void note_movement(const UnitContext& ctx, Row row, HostedBody& hosted) {
  Agent& agent = detach_agent(ctx, row);
  Progress& progress = agent.progress;
  const float enough = std::min(kMinMovement, ctx.bodies.rows[row].params.speed);
  const Vec3 mark = hosted.request.last_moving_at;
  if (distance_xz(hosted.feet, mark) + std::abs(hosted.feet.y - mark.y) < enough) return;
  hosted.request.last_moving_at = hosted.feet;
  progress.wait_on(ctx.clock.tick);
  if (open_request(ctx.ledger, hosted) != 0) agent.phase = Phase::following_path;
  if (const float left = distance_xz(hosted.feet, agent.goal); left < progress.best - enough) {
    progress.best = left;
    progress.own_progress_tick = ctx.clock.tick;
  }
}

void repeat_request_if_due(const UnitContext& ctx, Row row, HostedBody& hosted) {
  Agent& agent = detach_agent(ctx, row);
  HostPathRequest& request = hosted.request;
  const float since = ctx.clock.seconds_since(request.when);
  if (agent.goal != request.goal) {
    if (since >= kMinRequestInterval || open_request(ctx.ledger, hosted) == 0) send_request(ctx, row, hosted);
  } else if (open_request(ctx.ledger, hosted) != 0) {
    if (std::min(since, ctx.clock.seconds_since(agent.progress.progress_tick)) >= kRetryAfterSilence)
      send_request(ctx, row, hosted);
  } else if (since >= kRetryAfterAnswer) {
    if (request.said_reached && ++request.false_arrivals > kMaxFalseArrivals) {
      give_up(agent, Outcome::fell_short);
    } else {
      send_request(ctx, row, hosted);
    }
  }
}

void monitor_trip(const UnitContext& ctx, Row row, HostedBody& hosted) {
  Agent& agent = detach_agent(ctx, row);
  if (is_near_enough(ctx.bodies, ctx.agents, row, hosted.feet)) {
    agent.phase = agent.stand_off > 0 ? Phase::stopping : Phase::standing;
    return;
  }
  note_movement(ctx, row, hosted);
  if (agent.phase == Phase::waiting_for_world) {
    agent.progress.own_progress_tick = ctx.clock.tick;
    wait_for_world(ctx, row);
  } else if (ctx.clock.seconds_since(agent.progress.progress_tick) > traffic::kBlockedAfter ||
             (agent.stand_off == 0 &&
              ctx.clock.seconds_since(agent.progress.own_progress_tick) > kMaxWanderTime) ||
             hosted.restarts > HostedBody::kMaxRestarts) {
    give_up(agent, hosted.request.false_arrivals > 0 ? Outcome::fell_short : Outcome::blocked);
  }
  if (agent.phase != Phase::stuck) repeat_request_if_due(ctx, row, hosted);
}

void update_navigated_body(const UnitContext& ctx, Row row, HostedBody& hosted) {
  Agent& agent = detach_agent(ctx, row);
  const Move* move = move_of_body(ctx, row);
  const bool must_wait =
      ctx.bodies.rows[row].readiness == Readiness::floor_missing || (move != nullptr && !move->planned);
  if (agent.phase == Phase::stopping) {
    agent.goal = ctx.bodies.floor_point(row);
    agent.phase = Phase::standing;
    withdraw_request(ctx.registry, ctx.moves, ctx.ledger, hosted);
  } else if (must_wait || agent.phase == Phase::stuck ||
             (agent.phase == Phase::standing && !agent.has_move)) {
    withdraw_request(ctx.registry, ctx.moves, ctx.ledger, hosted);
  } else if (agent.phase == Phase::planning) {
    agent.phase = Phase::following_path;
    agent.progress = Progress::from(ctx.clock.tick);
    hosted.request = {.lease = hosted.request.lease, .last_moving_at = hosted.feet};
    send_request(ctx, row, hosted);
  } else if (agent.phase != Phase::standing) {
    monitor_trip(ctx, row, hosted);
  } else if (agent.stand_off == 0 && !is_near_enough(ctx.bodies, ctx.agents, row, hosted.feet)) {
    agent.phase = Phase::following_path;
    agent.progress = Progress::from(ctx.clock.tick);
    ++hosted.restarts;
  }
}

}  // namespace

void update_host_navigation(const UnitContext& ctx) {
  ctx.agents.hosted.for_each([&](Id id) {
    const Row row = ctx.registry.row(ctx.agents.hosted[id].who);
    if (ctx.bodies.rows[row].mover == Mover::host_navigates)
      update_navigated_body(ctx, row, ctx.agents.hosted[id]);
  });
}

bool accept_path_answer(const UnitContext& ctx, const Request& request, PathResult result) {
  const std::optional<Row> row = ctx.registry.find_row(request.who);
  if (!row) return false;
  HostedBody* hosted = ctx.agents.hosted.find(ctx.agents[*row].hosted);
  if (hosted == nullptr || !serves_current_move(ctx, *row, *hosted)) return false;
  if (!ctx.ledger.answer({hosted->request.lease, request.serial, {request.epoch}}, Outcome::superseded))
    return false;
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);

  Agent& agent = detach_agent(ctx, *row);
  hosted->request.when = ctx.clock.tick;
  hosted->request.said_reached = result == PathResult::reached;
  const bool is_wanted = (agent.phase == Phase::following_path || agent.phase == Phase::waiting_for_world) &&
                         agent.goal == hosted->request.goal &&
                         !is_near_enough(ctx.bodies, ctx.agents, *row, hosted->feet);
  if (is_wanted && result == PathResult::failed) give_up(agent, Outcome::unreachable);
  if (is_wanted && result == PathResult::unknown) wait_for_world(ctx, *row);
  return true;
}

void withdraw_request(Registry& registry, Moves& moves, Ledger& ledger, HostedBody& hosted) {
  ledger.release(std::exchange(hosted.request.lease, {}), Outcome::cancelled);
  report_ended_tickets(registry, moves, ledger);
}

void list_path_requests(const UnitView& ctx, std::vector<Event>& requests) {
  ctx.agents.hosted.for_each([&](Id id) {
    if (const Event event = event_for(ctx, ctx.agents.hosted[id]); event.serial != 0)
      requests.push_back(event);
  });
}

}  // namespace maniple
