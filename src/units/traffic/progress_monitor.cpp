#include "units/traffic/progress_monitor.hpp"

#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/moves/following.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/detour.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kYieldTime = 0.5F;   // s
constexpr float kYieldSpeed = 1.2F;  // m/s
constexpr float kMaxDetourTime = 8;  // s

bool is_nearly_home(const AgentView& ctx, Row row) {
  const Body& body = ctx.bodies.rows[row];
  const float near = traffic::kNearlyHome * body.params.radius;
  return !is_walled_within(body, near) && distance_xz(ctx.bodies.positions[row], ctx.agents[row].goal) < near;
}

/// Agents that close in on their goals could shut in a passing agent of lower priority, and then only push it
/// to and fro. They lose least by stepping off their goals again.
bool shuts_in_blocker(const AgentView& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const Id blocker = ctx.bodies.rows[row].blocker;
  if (!blocker || !agent.has_move || !is_nearly_home(ctx, row)) return false;
  const std::optional<Row> other = ctx.registry.find_row(blocker);
  if (!other) return false;
  const Agent& theirs = ctx.agents[*other];
  return theirs.has_move && theirs.phase == Phase::following_path && !is_nearly_home(ctx, *other) &&
         theirs.right_of_way.priority_number > agent.right_of_way.priority_number &&
         !(theirs.squad && theirs.squad == agent.squad);
}

bool is_swept_by_block(const AgentView& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const Body& body = ctx.bodies.rows[row];
  if (!body.gives_way || agent.phase != Phase::following_path || is_returning(agent)) return false;
  const std::optional<Row> pusher = ctx.registry.find_row(body.push.by);
  return pusher && ctx.agents[*pusher].phase == Phase::marching;
}

class ProgressMonitor {
 public:
  ProgressMonitor(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav,
                  std::span<const Shield> shields)
      : ctx_(ctx),
        clock_(ctx.clock),
        bodies_(ctx.bodies),
        agents_(ctx.agents),
        row_(row),
        body_(ctx.bodies.rows[row]),
        agent_(detach_agent(ctx, row)),
        progress_(agent_.progress),
        neighbours_(neighbours),
        nav_(nav),
        shields_(shields) {}

  void run() {
    if (is_swept_by_block(ctx_, row_)) outrank_marching_block();
    if (is_returning(agent_)) note_if_carried_off();
    if (shuts_in_blocker(ctx_, row_)) take_lowest_priority();
    count_futile_time(clock_, bodies_.ids[row_], agent_);
    const bool is_futile = progress_.wasted_time(body_.params.speed) > traffic::kMaxFutileTime;
    if (stalled() < traffic::kStalled && !is_futile) return;
    const WaitChain chain = follow_wait_chain(ctx_, row_, awaited_by(bodies_, agents_, row_));
    wait_on(chain);
    const bool is_cornered = chain.is_immovable ? is_pushed_back_onto(chain.cause)
                                                : body_.gives_way && progress_.tried == Remedy::none;
    if (is_futile || stalled() > traffic::kAlwaysBlockedAfter) {
      end(chain.cause ? chain.cause : progress_.obstacle);
    } else if (has_no_need_to_pass()) {
      if (stalled() > traffic::kYieldAfter) end(body_.blocker);
    } else if (is_cornered) {
      get_out_of_corner();
    } else if (chain.is_immovable || progress_.tried != Remedy::none) {
      try_next_remedy(chain.is_immovable ? chain.cause : progress_.obstacle);
    } else if (agent_.phase == Phase::following_path) {
      get_past_friends();
    }
  }

 private:
  float stalled() const { return stalled_for(clock_, agents_, row_); }

  /// Behind an immovable body, friends that only shuffle to and fro are no reason to wait.
  void wait_on(const WaitChain& chain) {
    if (progress_.tried != Remedy::other_route || !is_at_static_blocker(ctx_, row_, agent_))
      progress_.wait_on(progress_.tried == Remedy::none ? chain.progress_tick : chain.record_tick);
  }

  void end(Id cause) { give_up(ctx_, row_, cause); }

  /// A follower that has reached the bodies round its target need not get past them. Nor need a returning
  /// agent whose priority is too low to move anybody.
  bool has_no_need_to_pass() const {
    if (!body_.blocker) return false;
    if (is_returning(agent_)) return agent_.right_of_way.return_level == 0;
    return agent_.stand_off > 0 && is_target_or_co_follower(ctx_, row_, body_.blocker);
  }

  /// Whether the agent's own path leads away from `cause`, so that only its pusher holds it up.
  bool is_pushed_back_onto(Id cause) const {
    const Vec3 here = bodies_.positions[row_];
    return body_.gives_way && body_.blocker == cause &&
           dot(offset_xz(here, agent_.path.steer_target),
               offset_xz(here, bodies_.positions[ctx_.registry.row(cause)])) < 0;
  }

  bool is_walking_freely() const {
    return !body_.blocker &&
           dot(flat(bodies_.velocities[row_]),
               direction(offset_xz(bodies_.positions[row_], agent_.path.steer_target))) > agent_.speed / 2;
  }

  /// A rank of soldiers is too wide to get round, and would sweep the agent along. So it must part instead.
  void outrank_marching_block() {
    const float left = distance_to_go(agent_, bodies_.floor_point(row_));
    if (progress_.record == kUnmeasured) progress_.record = left;
    if (left - progress_.record < traffic::kSweptByBlock) return;
    const auto age =
        static_cast<std::uint64_t>(std::max(level_of(body_.push.priority) - level::kNewestMove, 0));
    RightOfWay& right = agent_.right_of_way;
    right.priority_number = std::min(right.priority_number,
                                     std::max(ctx_.traffic.last_priority_number - age, std::uint64_t{2}) - 1);
  }

  /// A marching block can displace the agent by contact alone, without any push.
  void note_if_carried_off() {
    const std::optional<Row> other = ctx_.registry.find_row(body_.blocker);
    if (other && agents_[*other].phase == Phase::marching)
      agent_.right_of_way.return_level = level::kReturning;
  }

  void try_remedy(Remedy remedy) {
    progress_.tried = remedy;
    progress_.remedy_tick = clock_.tick;
  }

  /// The remedies for an immovable body, in order: yield, detour, another route.
  void try_next_remedy(Id cause) {
    const std::optional<Row> other = ctx_.registry.find_row(cause);
    if (!other || !is_immovable(bodies_, agents_, row_, *other)) {
      progress_.tried = Remedy::none;
      return;
    }
    if (stalled() < traffic::kYieldAfter) return;
    const bool is_at_it = body_.blocker == cause && agent_.phase == Phase::following_path;
    const bool is_due = clock_.seconds_since(progress_.remedy_tick) > traffic::kDetourAfter;
    if (agent_.phase != Phase::waiting_turn) progress_.obstacle = cause;
    if (cause == agent_.occupied_goal.by) {
      end_if_overdue(cause);
      return;
    }
    if (progress_.tried == Remedy::none || is_due) let_idle_blocker_out();
    // The other route may not have known of this body, or a barrier with no way round may have opened.
    const bool needs_route =
        progress_.tried == Remedy::other_route
            ? is_at_it &&
                  (!is_static_blocker(ctx_.traffic, cause) || is_at_static_blocker(ctx_, row_, agent_))
            : progress_.tried == Remedy::detour && (agent_.phase != Phase::detouring || body_.blocker);
    if (needs_route && is_due) {
      find_other_route(*other);
    } else if (progress_.tried == Remedy::other_route) {
      end_if_overdue(cause);
    } else if (progress_.tried == Remedy::none) {
      try_remedy(Remedy::yield);
      if (is_at_it) yield();
    } else if (progress_.tried == Remedy::yield && stalled() > traffic::kDetourAfter) {
      try_remedy(Remedy::detour);
      if (!is_at_it || !detour()) find_other_route(*other);
    }
  }

  void end_if_overdue(Id cause) {
    if (stalled() > traffic::kBlockedAfter && !awaits_route(agent_) && !is_walking_freely()) end(cause);
  }

  /// An idle friend that the agent has pushed against an immovable body may be all that closes the gap.
  void let_idle_blocker_out() {
    const std::optional<Row> ahead = ctx_.registry.find_row(body_.blocker);
    if (ahead && !agents_[*ahead].has_move && !is_immovable(bodies_, agents_, row_, *ahead))
      leave_dead_end(ctx_, *ahead, row_);
  }

  void yield() {
    const Vec2 forward = direction(offset_xz(bodies_.positions[row_], agent_.path.steer_target));
    agent_.phase = Phase::yielding;
    agent_.manoeuvre = {
        .velocity = direction(right_of(forward) * 0.5F - forward) * std::min(kYieldSpeed, body_.params.speed),
        .until = clock_.tick + clock_.ticks(kYieldTime)};
  }

  bool detour() {
    const std::optional<Detour> detour = find_detour(bodies_, agents_, row_, neighbours_, nav_, shields_);
    if (!detour) return false;
    agent_.phase = Phase::detouring;
    agent_.right_of_way.leave_passage();
    agent_.path.steer_target = detour->aside;
    agent_.manoeuvre = {.onward = detour->onward, .until = clock_.tick + clock_.ticks(kMaxDetourTime)};
    return true;
  }

  void find_other_route(Row cause) {
    try_remedy(Remedy::other_route);
    add_static_blocker(ctx_, row_, cause, neighbours_, shields_);
    if (agent_.phase == Phase::detouring) {
      agent_.phase = Phase::following_path;
      update_steer_target(bodies_, agents_, row_, agent_);
    }
    request_path(bodies_, ctx_.agents, row_);
  }

  /// The agent pushes the friend in its way and nothing moves, so that friend can only go back past it.
  void get_past_friends() {
    if (std::min(stalled(), clock_.seconds_since(progress_.remedy_tick)) < traffic::kDeadEndAfter) return;
    const Tick last_remedy = std::exchange(progress_.remedy_tick, clock_.tick);
    const std::optional<Row> other = ctx_.registry.find_row(body_.blocker);
    if (!other) {
      request_path(bodies_, ctx_.agents, row_);
      return;
    }
    if (agent_.has_move && !agent_.path.at_link && can_never_pass(bodies_, row_, *other, nav_)) {
      end(body_.blocker);
      return;
    }
    // Coming all the way back to the same friend is a worse sign than still being held up by it.
    const bool is_back = std::exchange(progress_.dead_end, body_.blocker) == body_.blocker &&
                         progress_.own_progress_tick + clock_.ticks(traffic::kStalled) > last_remedy;
    progress_.futile_time += is_back ? traffic::kFutileReturnCost : traffic::kDeadEndAfter;
    if (progress_.dead_ends++ % 2 == 0 && free_wedged_agent(ctx_, row_)) return;
    leave_dead_end(ctx_, *other, row_);
    take_lowest_priority();
  }

  void take_lowest_priority() {
    agent_.right_of_way.priority_number = ++ctx_.traffic.last_priority_number;
    agent_.right_of_way.platoon = 0;
  }

  /// The body that leads the push may be too far off to notice the dead end.
  void get_out_of_corner() {
    const std::optional<Row> pusher = ctx_.registry.find_row(body_.push.by);
    if (!pusher || is_returning(agent_) || stalled() < traffic::kCorneredAfter) return;
    progress_.futile_time += traffic::kCorneredAfter;
    push_past(ctx_, row_, *pusher, true);
  }

  TrafficContext ctx_;
  const Clock& clock_;
  const Bodies& bodies_;
  const Agents& agents_;
  Row row_;
  const Body& body_;
  Agent& agent_;
  Progress& progress_;
  NeighbourQuery& neighbours_;
  NavQuery& nav_;
  std::span<const Shield> shields_;
};

void retry_if_clear(const TrafficContext& ctx, Row row) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.has_move) return;
  if (agent.progress.failure != Outcome::blocked || !agent.progress.obstacle) {
    stop(ctx, row);
    return;
  }
  const std::optional<Row> other = ctx.registry.find_row(agent.progress.obstacle);
  if (other &&
      length(flat(ctx.bodies.positions[*other]) - agent.progress.mark) < ctx.bodies.rows[row].params.radius)
    return;
  change_goal(ctx, row, true_goal(agent));
  agent.trip = Trip::returning;
}

}  // namespace

Id awaited_by(const Bodies& bodies, const Agents& agents, Row row) {
  const Agent& agent = agents[row];
  const Body& body = bodies.rows[row];
  const bool remembers =
      agent.phase == Phase::waiting_turn || agent.phase == Phase::yielding || agent.phase == Phase::marching;
  return remembers && agent.progress.obstacle && !body.gives_way ? agent.progress.obstacle : body.blocker;
}

bool is_immovable(const Bodies& bodies, const Agents& agents, Row row, Row other) {
  const Agent& own = agents[row];
  const Agent& theirs = agents[other];
  const Body& body = bodies.rows[other];
  const bool is_traversing = is_off_mesh(body) && !agents.off_mesh[theirs.off_mesh].traversal.paused;
  return theirs.is_player || (own.team != 0 && theirs.team != 0 && own.team != theirs.team) ||
         (theirs.is_stationary && !theirs.has_move) || (is_pinned(body) && !is_traversing) ||
         agents.combat[other].state == SoldierState::engage || own.occupied_goal.by == bodies.ids[other];
}

WaitChain follow_wait_chain(const AgentView& ctx, Row row, Id first) {
  WaitChain chain;
  Row last = row;
  std::optional<Row> next = ctx.registry.find_row(first);
  for (int hops = 0; next && *next != row && hops < traffic::kMaxChainLength; ++hops) {
    const Agent& agent = ctx.agents[*next];
    // An enemy that holds a turn is waited for like anybody else.
    const bool is_in_the_way = ctx.bodies.rows[last].blocker == ctx.bodies.ids[*next];
    chain.cause = ctx.bodies.ids[*next];
    chain.is_immovable = is_in_the_way && is_immovable(ctx.bodies, ctx.agents, last, *next);
    // Only times of real progress are passed back, so a cycle of blocked agents still times out. A body that
    // should be making way passes back only its own progress, not that of the bodies it waits for.
    if (is_in_the_way && (ctx.bodies.rows[*next].push.by || is_returning(agent)) && !is_in_ranks(agent)) {
      chain.progress_tick = std::max(chain.progress_tick, agent.progress.own_progress_tick);
    } else if (is_under_way(agent) || is_carried(ctx.agents, *next)) {
      chain.progress_tick = std::max(chain.progress_tick, agent.progress.progress_tick);
    }
    chain.record_tick = std::max(chain.record_tick, agent.progress.record_tick);
    if (chain.is_immovable || ctx.clock.seconds_since(chain.progress_tick) < traffic::kStalled / 2) break;
    last = *next;
    next = ctx.registry.find_row(awaited_by(ctx.bodies, ctx.agents, last));
  }
  return chain;
}

void give_up(const AgentContext& ctx, Row row, Id cause) {
  Agent& agent = detach_agent(ctx, row);
  give_up(agent, Outcome::blocked);
  agent.progress.obstacle = cause;
  if (const std::optional<Row> other = ctx.registry.find_row(cause))
    agent.progress.mark = flat(ctx.bodies.positions[*other]);
}

bool is_advancing_steadily(const AgentView& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const float wasted = agent.progress.wasted_time(ctx.bodies.rows[row].params.speed);
  return agent.has_move && (agent.phase == Phase::following_path || agent.phase == Phase::waiting_turn) &&
         stalled_for(ctx.clock, ctx.agents, row) < traffic::kStalled &&
         wasted + traffic::kPeriod < traffic::kMaxFutileTime && !is_swept_by_block(ctx, row) &&
         !shuts_in_blocker(ctx, row);
}

void count_futile_time(const Clock& clock, Id who, Agent& agent) {
  Progress& progress = agent.progress;
  const bool is_advancing = agent.phase == Phase::following_path &&
                            clock.seconds_since(progress.own_progress_tick) < traffic::kStalled &&
                            clock.seconds_since(progress.remedy_tick) > traffic::kBlockedAfter;
  // Some bodies are also checked between their regular periods, and those checks add no time.
  if (is_advancing && StaggeredTimer(clock, traffic::kPeriod).is_due(who))
    progress.futile_time += traffic::kPeriod;
}

void monitor_progress(const TrafficContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav,
                      std::span<const Shield> shields) {
  const Phase phase = ctx.agents[row].phase;
  if (phase == Phase::stuck) {
    retry_if_clear(ctx, row);
  } else if (phase == Phase::waiting_for_world) {
    request_path(ctx.bodies, ctx.agents, row);
  } else if (phase == Phase::backing_out) {
    back_out(ctx, row, nav);
  } else if (is_under_way(ctx.agents[row]) && phase != Phase::marching) {
    ProgressMonitor(ctx, row, neighbours, nav, shields).run();
  }
}

}  // namespace maniple
