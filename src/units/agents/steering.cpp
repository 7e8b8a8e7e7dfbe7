#include "units/agents/steering.hpp"

#include <hwy/cache_control.h>

#include "crowd/locomotion.hpp"
#include "ownership/resources.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/local_paths.hpp"
#include "units/agents/path_follower.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/link_entry.hpp"
#include "units/traffic/giving_way.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kFinalApproach = 2.5F;       // radii
constexpr float kNearGoal = 6;               // radii
constexpr float kMinProgress = 0.1F;         // m
constexpr float kNearWall = 1.5F;            // m
constexpr float kCornerPeriod = 0.1F;        // s
constexpr float kViewPeriod = 0.4F;          // s
constexpr float kCounterflowMemory = 10;     // s
constexpr float kSetback = 1;                // m
constexpr float kReturnPathDistance = 1.5F;  // m

constexpr float kBrakingTime = 1.2F;  // s at full speed; no body brakes for anything further off
constexpr Row kPrefetchDistance = 6;

/// An agent spans so many cache lines that the processor does not fetch the next in time by itself.
HWY_INLINE void prefetch_hot_part(const Agent& agent) {
  hwy::Prefetch(&agent.phase);
  hwy::Prefetch(&agent.speed);
  hwy::Prefetch(&agent.path.last_leg);
  hwy::Prefetch(&agent.progress.progress_tick);
  hwy::Prefetch(&agent.progress.obstacle);
  hwy::Prefetch(&agent.occupied_goal);
  hwy::Prefetch(&agent.right_of_way.return_level);
}

/// Near a passage, priorities sort a crowd out sooner than sidesteps do.
bool is_in_the_open(const Body& body, const PathFollower& path) {
  return !is_walled_within(body, path.has_chokepoints ? 2 * kOpenGround : kOpenGround);
}

class SteeringPass {
 public:
  SteeringPass(const UnitContext& ctx, DeferredWork& deferred)
      : ctx_(ctx),
        clock_(ctx.clock),
        bodies_(ctx.bodies),
        agents_(ctx.agents),
        deferred_(deferred),
        dt_(ctx.clock.substep_length),
        corner_timer_(ctx.clock, kCornerPeriod),
        view_timer_(ctx.clock, kViewPeriod),
        traffic_timer_(ctx.clock, traffic::kPeriod),
        recent_(clock_.tick - std::min(clock_.tick, clock_.ticks(2 * traffic::kPeriod))),
        counterflow_ends_{0, ctx.clock.tick + ctx.clock.ticks(kCounterflowMemory)},
        lowers_return_levels_(StaggeredTimer(ctx.clock, traffic::kReturnLevelTime).is_due({})) {}

  /// The output is written in place, a field at a time, since this is the hottest scalar code of a crowd.
  void decide(Row row, Agent& agent, SteeringOutput& steering) {
    if (!cruise(row, agent, steering)) decide_afresh(row, agent, steering);
  }

 private:
  /// The short way for most agents in most substeps: one that flows, with nothing to brake for and no check
  /// due, heads on for its steer target. Its progress is noted at its next check. False for any other agent.
  bool cruise(Row row, Agent& agent, SteeringOutput& steering) const {
    const Body& body = bodies_.rows[row];
    const PathFollower& path = agent.path;
    const Id id = bodies_.ids[row];
    if (agent.phase != Phase::following_path || !is_plain_walk(body, agent) ||
        bodies_.positions[row].y > body.floor || traffic_timer_.is_due(id) ||
        (view_timer_.is_due(id) && (path.is_coarse || may_meet_wall(body, agent))))
      return false;
    const Vec2 offset = offset_xz(bodies_.positions[row], path.steer_target);
    const float squared = length_squared(offset);
    if (squared < square(kOpenGround + kNearGoal * body.params.radius + kBrakingTime * agent.speed))
      return false;
    const float off = std::sqrt(squared);
    const Vec2 heading = offset * (1 / off);
    if (is_turning(body, path, velocity_of(row), heading)) return false;

    steering = {};
    steering.desired_velocity = heading * agent.speed;
    steering.avoidance_range = off + path.distance_beyond;
    steering.priority = priority_at(agent.right_of_way.level(ctx_.traffic.last_priority_number));
    steering.flows = true;
    choose_side(body, agent, steering);
    set_allegiance(row, agent, steering);
    return true;
  }

  /// Whether an agent that follows its path has lately made headway on open ground, and nothing else applies.
  bool is_plain_walk(const Body& body, const Agent& agent) const {
    const PathFollower& path = agent.path;
    return agent.has_move && agent.trip == Trip::to_goal && agent.stand_off == 0 && !agent.strafes &&
           !agent.is_player && !path.rejoins && !path.at_link && !is_pinned(body) && !body.push.by &&
           is_in_the_open(body, path) && agent.progress.own_progress_tick >= recent_ &&
           agent.progress.best != kUnmeasured && agent.progress.tried == Remedy::none &&
           clock_.tick >= agent.passing_place.until && !agent.occupied_goal.by &&
           agent.right_of_way.platoon == 0 &&
           (!lowers_return_levels_ || agent.right_of_way.return_level == 0);
  }

  /// Which side the agent overtakes on.
  void choose_side(const Body& body, Agent& agent, SteeringOutput& steering) const {
    agent.counterflow_ends = std::max(agent.counterflow_ends, counterflow_ends_[body.in_counterflow ? 1 : 0]);
    steering.passes_left = agent.path.turns_right && clock_.tick >= agent.counterflow_ends;
  }

  void set_allegiance(Row row, const Agent& agent, SteeringOutput& steering) const {
    const Id owner = agent.squad ? agent.squad : bodies_.ids[row];
    steering.squad = static_cast<std::int32_t>((agent.group ? agent.group : owner).index);
    steering.team = agent.team;
  }

  void decide_afresh(Row row, Agent& agent, SteeringOutput& steering) {
    const Body& body = bodies_.rows[row];
    if (is_pushed_off_course(clock_, bodies_, agents_, row)) note_push(clock_, bodies_, row, agent);
    RightOfWay& right = agent.right_of_way;
    if (lowers_return_levels_ && right.return_level > 0 && right.waits_since == 0) --right.return_level;
    if (is_pinned(body)) {
      steering = while_pinned(row, agent);
    } else if (agent.phase == Phase::following_path) {
      follow_path(row, agent, steering);
    } else {
      steering = by_phase(row, agent);
    }
    if (!is_pinned(body)) steering.priority = priority_of(ctx_, row, agent);
    if (clock_.tick < agent.passing_place.until && !is_pinned(body))
      steer_to_passing_place(clock_, bodies_, row, agent, steering);
    if (!agents_.players.empty() && !is_pinned(body)) steering.leader = leader_of(row);
    set_allegiance(row, agent, steering);
    if (agent.strafes) steering.facing = agent.final_facing;
    if (agent.is_stationary && !agent.has_move) steering.is_immovable = true;
    if (agent.is_player) steering.is_immovable = steering.never_pushes = steering.is_player = true;
    steering.is_locked = agent.is_player && is_control_locked(row);
    // A locked player does not coast on velocity left over from a host or an escape.
    if (steering.is_locked && !is_pinned(body))
      ctx_.bodies.velocities[row] = {0, bodies_.velocities[row].y, 0};
    if (agent.is_player && ctx_.ledger.holder(resource_of(bodies_.ids[row], ResourceKind::look)))
      steering.facing = flat(bodies_.facings[row]);
    if (bodies_.positions[row].y > body.floor) {
      agent.progress.wait_on(clock_.tick);
      steering.desired_velocity = {};
      steering.avoidance_range = 0;
      steering.is_immovable = true;  // Or it could be pushed into a floor that it falls past.
    }
    if ((traffic_timer_.is_due(bodies_.ids[row]) && needs_traffic_check(row, agent, steering)) ||
        may_have_met_goal_occupant(row, agent) || is_near_end_of_retreat(clock_, bodies_, agents_, row))
      deferred_.traffic_checks.push_back(row);
  }

  SteeringOutput by_phase(Row row, Agent& agent) {
    switch (agent.phase) {
      case Phase::standing: return stand(row, agent);
      case Phase::stopping: return come_to_rest(row, agent);
      case Phase::waiting_turn:
        return {.desired_velocity = agent.manoeuvre.velocity, .facing = towards_target(row, agent)};
      case Phase::backing_out: return {.desired_velocity = agent.manoeuvre.velocity};
      case Phase::waiting_at_link: return wait_at_link(row, agent);
      case Phase::steered: return {.desired_velocity = agent.manoeuvre.velocity};
      case Phase::yielding: return step_back(row, agent);
      case Phase::detouring: return detour(row, agent);
      case Phase::moving_straight: return move_straight(row, agent);
      case Phase::following_path:
      case Phase::stuck:
      case Phase::marching:
      case Phase::on_slot:
      case Phase::planning:
      case Phase::waiting_for_world: break;
    }
    return {};
  }

  std::int32_t leader_of(Row row) const {
    const Move* move = move_of_body(ctx_, row);
    return move != nullptr && move->purpose == Purpose::follow ? static_cast<std::int32_t>(move->target.index)
                                                               : -1;
  }

  /// The solver does not move a pinned body, so its desired velocity only tells others to make way. A body
  /// off the mesh cannot step aside. A hosted player that its follower has stopped only faces its way.
  SteeringOutput while_pinned(Row row, const Agent& agent) const {
    const Body& body = bodies_.rows[row];
    if (agent.is_player && body.readiness == Readiness::ready) {
      const Vec2 way = direction(velocity_of(row), flat(bodies_.facings[row]));
      return {.desired_velocity = way * traffic::kAsideSpeed, .priority = priority_at(level::kPlayer)};
    }
    if (!is_off_mesh(body) || agents_.off_mesh[agent.off_mesh].traversal.paused || is_carried(agents_, row))
      return {};
    const Vec2 way =
        direction(offset_xz(bodies_.positions[row], agents_.off_mesh[agent.off_mesh].traversal.exit));
    return {.desired_velocity = way * traffic::kAsideSpeed, .priority = priority_at(level::kOffMesh)};
  }

  /// An agent must not push another body off its goal, even in the time until its next traffic check.
  bool may_have_met_goal_occupant(Row row, const Agent& agent) const {
    const Body& body = bodies_.rows[row];
    if (length_squared(offset_xz(bodies_.positions[row], agent.goal)) >
            square(kNearGoal * body.params.radius) ||
        !body.blocker || agent.phase != Phase::following_path || !agent.path.last_leg)
      return false;
    const std::optional<Row> other = ctx_.registry.find_row(body.blocker);
    return other && (!agent.squad || agents_[*other].squad != agent.squad);
  }

  bool needs_traffic_check(Row row, const Agent& agent, const SteeringOutput& steering) const {
    if (agent.phase == Phase::stuck || agent.phase == Phase::waiting_for_world || agent.occupied_goal.by)
      return true;
    const Body& body = bodies_.rows[row];
    if (is_pushed_off_course(clock_, bodies_, agents_, row) && is_walled_within(body, body.params.radius))
      return true;
    // A blocker is no trouble to an agent that is far from its goal and still gaining ground.
    const bool gains_ground = steering.flows &&
                              steering.avoidance_range > traffic::kGoalCheckRange * body.params.radius &&
                              clock_.seconds_since(agent.progress.record_tick) < traffic::kStalled;
    return is_under_way(agent) && !is_pinned(body) &&
           (agent.path.has_chokepoints || agent.right_of_way.platoon != 0 ||
            agent.phase != Phase::following_path || (body.blocker && !gains_ground) || body.gives_way ||
            clock_.seconds_since(agent.progress.progress_tick) > traffic::kStalled);
  }

  bool is_control_locked(Row row) const {
    return static_cast<bool>(ctx_.ledger.holder(resource_of(bodies_.ids[row], ResourceKind::control)));
  }

  Vec2 velocity_of(Row row) const { return flat(bodies_.velocities[row]); }
  bool is_still(Row row) const { return bodies_.velocities[row] == Vec3{}; }

  Vec2 towards_target(Row row, const Agent& agent) const {
    return direction(offset_xz(bodies_.positions[row], agent.path.steer_target));
  }

  SteeringOutput stand(Row row, Agent& agent) {
    const SteeringOutput idle = {.facing = agent.final_facing};
    if (bodies_.rows[row].overlapped && !agent.has_move) agent.phase = Phase::stopping;
    if (agent.is_player || agent.phase != Phase::standing || !is_still(row) || bodies_.rows[row].push.by ||
        clock_.tick < agent.manoeuvre.until)
      return idle;
    const float off = distance_xz(bodies_.positions[row], agent.goal);
    if (off > std::min(agent.progress.best + kPushTolerance, agent.tolerance)) {
      agent.phase = Phase::following_path;
      agent.trip = Trip::returning;
      // Unless the body has made way for another, the host may have moved it.
      if (agent.hosted && agent.has_move && !agent.squad && agent.right_of_way.return_level == 0)
        ++ctx_.agents.hosted[agent.hosted].restarts;
      agent.progress.start_return(clock_.tick, off);
      agent.path = {.local_path = agent.path.local_path,
                    .local_corner = kPathDone,
                    .steer_target = agent.goal,
                    .queued = agent.path.queued};
      if (off > kReturnPathDistance) deferred_.path_requests.push_back(row);
    } else if (agent.squad && bodies_.rows[row].asleep && traffic_timer_.is_due(bodies_.ids[row])) {
      deferred_.back_on_slot.push_back(row);
    }
    return idle;
  }

  SteeringOutput come_to_rest(Row row, Agent& agent) const {
    const Body& body = bodies_.rows[row];
    agent.goal = bodies_.floor_point(row);
    // Once the body has stopped, or something else is moving it, the place where it is becomes its goal.
    const bool is_crowded = body.overlapped || body.crush > 0;
    const bool carried = clock_.seconds_since(agent.progress.progress_tick) > 1 && !is_crowded;
    if (is_crowded) agent.progress.wait_on(clock_.tick);
    if (body.asleep || carried) stand_here(agent, 0);
    return {.facing = agent.final_facing};
  }

  static void stand_here(Agent& agent, float off) {
    agent.phase = Phase::standing;
    agent.progress.best = off;
    agent.manoeuvre.until = 0;
    agent.right_of_way.return_level = 0;
    agent.right_of_way.leave_passage();
  }

  /// Whether the body is only sliding to and fro along an immovable body.
  bool slides_along_immovable(Row row, const Progress& progress) const {
    const Body& body = bodies_.rows[row];
    if (progress.futile_time < traffic::kBlockedAfter ||
        progress.wasted_time(body.params.speed) < traffic::kBlockedAfter)
      return false;
    const std::optional<Row> other = ctx_.registry.find_row(body.blocker);
    return other && is_immovable(bodies_, agents_, row, *other);
  }

  void note_progress(Row row, Agent& agent, float left) const {
    Progress& progress = agent.progress;
    const Body& body = bodies_.rows[row];
    const float stride = std::min(kMinProgress, body.params.speed / 10);
    // The first measurement after a change of goal is a baseline, not progress. Ground that is lost on a
    // detour must be won back.
    if (progress.best == kUnmeasured || (left > progress.best + kSetback && progress.tried == Remedy::none))
      progress.best = left;
    if (left > progress.best - stride) return;
    progress.best = left;
    // Cutting a corner shortens the path without any movement.
    if (!progress.has_moved(flat(bodies_.positions[row]), stride / 2, body.params.radius)) return;
    const bool is_old_ground = left > progress.record - kSetback;
    const bool may_be_jostled = !ctx_.traffic.static_blockers.empty();
    if (is_old_ground &&
        (slides_along_immovable(row, progress) || (may_be_jostled && is_at_static_blocker(ctx_, row, agent))))
      return;
    progress.advance(clock_.tick);
    progress.obstacle = {};
    if (is_old_ground) return;
    progress.record = left;
    progress.record_tick = clock_.tick;
    progress.detour_length = progress.futile_time = 0;
    progress.dead_ends = 0;
  }

  /// Whether a wall could be near enough to matter before the next look at the steer target.
  static bool may_meet_wall(const Body& body, const Agent& agent) {
    return body.clear_radius < std::max(kNearWall, kViewPeriod * agent.speed);
  }

  /// On open ground the body's clearance has probably only run out, and to renew it costs less than a trace.
  bool is_still_near_wall(Row row, const Agent& agent) const {
    Body& body = ctx_.bodies.rows[row];
    if (!is_walled_within(body, kOpenGround) && body.mover == Mover::simulated &&
        bodies_.positions[row].y == body.floor) {
      const float floor = body.floor;
      find_ground(body, flat(bodies_.positions[row]));
      body.floor = floor;
    }
    return may_meet_wall(body, agent);
  }

  void update_path(Row row, Agent& agent) {
    const Id id = bodies_.ids[row];
    const Body& body = bodies_.rows[row];
    bool is_path_valid = true;
    if (!agent.path.last_leg && !agent.path.at_link) {
      const float stride = 2 * body.params.speed * dt_;
      const bool is_at_corner = length_squared(offset_xz(bodies_.positions[row], agent.path.steer_target)) <
                                square(stride + body.params.radius);
      if (is_at_corner || corner_timer_.is_due(id))
        is_path_valid = advance_corner(clock_, bodies_, agents_, row, agent);
    }
    // An overshoot takes the body off the line from which its steer target was seen.
    const bool is_due = view_timer_.is_due(id) ||
                        (agent.path.local_corner != 0 && corner_timer_.is_due(id) &&
                         is_turning(body, agent.path, velocity_of(row), towards_target(row, agent)));
    if (is_path_valid && is_due && may_meet_wall(body, agent) && is_still_near_wall(row, agent))
      is_path_valid = keep_target_visible(clock_, bodies_, agents_, row, agent);
    if (!is_path_valid) deferred_.path_requests.push_back(row);
    if (agent.path.is_coarse && agent.path.backlog == Backlog::none && view_timer_.is_due(id) &&
        exact_distance_to_go(agents_, agent, bodies_.positions[row]) < lookahead_distance(body.params))
      deferred_.refinements.push_back(row);
  }

  void follow_path(Row row, Agent& agent, SteeringOutput& steering) {
    steering = {};
    update_path(row, agent);
    const Body& body = bodies_.rows[row];
    const PathFollower& path = agent.path;
    const Vec2 offset = offset_xz(bodies_.positions[row], path.steer_target);
    const float off = length(offset);
    const float left = off + path.distance_beyond;
    note_progress(row, agent, left);
    const bool on_its_storey = std::abs(body.floor - agent.goal.y) < body.params.height / 2 + off;
    if (path.last_leg && on_its_storey && off < kFinalApproach * body.params.radius && agent.stand_off == 0) {
      steering = approach(row, agent, offset);
      return;
    }
    const bool is_at_entrance = off < kLinkEntryRange * body.params.radius;
    if (path.at_link && (is_at_entrance || body.blocker))
      deferred_.link_entries.push_back({row, is_at_entrance});
    if (agent.stand_off > 0 && agent.target_speed == 0 && left < agent.stand_off + kMinProgress) {
      agent.phase = Phase::stopping;
      return;
    }
    if (off < kTiny) return;

    const float cruising = cruising_speed(clock_, body.params, agent, left);
    float speed = cruising;
    bool turns_sharply = false;
    if (!path.last_leg || may_be_turning(body, path)) {
      const Vec2 heading = offset * (1 / off);
      speed = speed_in_bends(clock_, body, path, velocity_of(row), heading, off, cruising);
      turns_sharply = speed < cruising || is_turning(body, path, velocity_of(row), heading);
    }
    steering.desired_velocity = offset * (speed / off);
    steering.avoidance_range = path.last_leg || path.at_link ? off : left;
    // A follower does not avoid its own target.
    if (agent.stand_off > 0)
      steering.avoidance_range = std::max(steering.avoidance_range - body.params.radius, kTiny);
    // Sidesteps have failed already, and would only make the body dither.
    if (agent.progress.tried != Remedy::none && body.blocker == agent.progress.obstacle)
      steering.avoidance_range = 0;
    steering.turns_sharply = turns_sharply;
    steering.flows = is_in_the_open(body, path) && left > kOpenGround && agent.trip == Trip::to_goal &&
                     clock_.seconds_since(agent.progress.own_progress_tick) < traffic::kStalled;
    choose_side(body, agent, steering);
    const RightOfWay& right = agent.right_of_way;
    // If the whole queue has stalled, the bodies that wait may be the very ones in the way.
    steering.queues = right.platoon != 0 && right.in_file &&
                      clock_.seconds_since(agent.progress.progress_tick) < traffic::kStalled;
    steering.never_pushes = must_not_push(row, agent);
  }

  /// An agent never pushes the body that occupies its goal. A returning agent with no priority left pushes
  /// only its squadmates, whose slots are elsewhere.
  bool must_not_push(Row row, const Agent& agent) const {
    if (!agent.occupied_goal.by && !is_returning(agent)) return false;
    const Id blocker = bodies_.rows[row].blocker;
    if (const std::optional<Row> other = ctx_.registry.find_row(blocker); other && is_returning(agent))
      return agent.right_of_way.return_level == 0 && (!agent.squad || agents_[*other].squad != agent.squad);
    return blocker && blocker == agent.occupied_goal.by;
  }

  SteeringOutput approach(Row row, Agent& agent, Vec2 offset) const {
    const Body& body = bodies_.rows[row];
    const float off = length(offset);
    const float speed_now = length(velocity_of(row));
    const bool can_stop = speed_now <= acceleration(body.params) * dt_;
    const bool gets_no_nearer =
        off < 0.9F * agent.tolerance && clock_.seconds_since(agent.progress.progress_tick) > 0.4F;
    // A hosted body's velocity is only a request, which the host's collision may be refusing.
    if (gets_no_nearer ? can_stop || body.mover != Mover::simulated : can_stop && off < kArrivalEpsilon) {
      stand_here(agent, off);
      return {.facing = agent.final_facing};
    }
    const float speed = off < kArrivalEpsilon
                            ? 0
                            : std::min({top_speed(agent, off), braking_speed(clock_, body.params, off, 0),
                                        off / closing_time(clock_, body)});
    // The last few centimetres, and a step back into place, are taken without turning round.
    const bool shuffles = agent.trip == Trip::returning || off < body.params.radius / 2;
    const Vec2 facing = agent.final_facing == Vec2{} ? flat(bodies_.facings[row]) : agent.final_facing;
    return {.desired_velocity = direction(offset) * speed,
            .facing = shuffles ? facing : Vec2{},
            .never_pushes = must_not_push(row, agent)};
  }

  /// `LinkEntry` decides in each substep whether the wait goes on.
  SteeringOutput wait_at_link(Row row, Agent& agent) {
    const Route* local_path = agent.path.at_link ? local_path_of(agents_, agent) : nullptr;
    if (local_path == nullptr) {
      agent.phase = Phase::following_path;
      return {};
    }
    deferred_.link_entries.push_back({row});
    const Crossing& crossing = local_path->crossing;
    return {.facing = direction(offset_xz(bodies_.positions[row], lerp(crossing.from, crossing.to, 0.5F))),
            .turns_sharply = true,
            .never_pushes = true};
  }

  SteeringOutput step_back(Row row, Agent& agent) const {
    if (clock_.tick >= agent.manoeuvre.until) agent.phase = Phase::following_path;
    return {.desired_velocity = agent.manoeuvre.velocity,
            .facing = flat(bodies_.facings[row]),
            .never_pushes = true};
  }

  SteeringOutput detour(Row row, Agent& agent) {
    const BodyParams& params = bodies_.rows[row].params;
    const Vec2 offset = offset_xz(bodies_.positions[row], agent.path.steer_target);
    const float off = length(offset);
    if (off < params.radius / 2 && agent.path.steer_target != agent.manoeuvre.onward) {
      agent.path.steer_target = agent.manoeuvre.onward;
    } else if (off < params.radius / 2 || clock_.tick >= agent.manoeuvre.until) {
      agent.phase = Phase::following_path;
      update_steer_target(bodies_, agents_, row, agent);
      deferred_.path_requests.push_back(row);
    }
    return {.desired_velocity =
                direction(offset) * std::min(agent.speed, braking_speed(clock_, params, off, 1))};
  }

  SteeringOutput move_straight(Row row, Agent& agent) const {
    if (is_control_locked(row)) return {};
    const BodyParams& params = bodies_.rows[row].params;
    const Vec2 offset = offset_xz(bodies_.positions[row], agent.goal);
    const float off = length(offset);
    if (off < kArrivalEpsilon) {
      agent.phase = Phase::stopping;
      return {};
    }
    return {.desired_velocity = offset * (std::min({params.speed, braking_speed(clock_, params, off, 0),
                                                    off / closing_time(clock_, bodies_.rows[row])}) /
                                          off)};
  }

  UnitContext ctx_;
  const Clock& clock_;
  const Bodies& bodies_;
  const Agents& agents_;
  DeferredWork& deferred_;
  float dt_;
  StaggeredTimer corner_timer_;
  StaggeredTimer view_timer_;
  StaggeredTimer traffic_timer_;
  Tick recent_;                           ///< Progress since this tick lets an agent cruise.
  std::array<Tick, 2> counterflow_ends_;  ///< For a body that is not in counterflow, and for one that is.
  bool lowers_return_levels_;             ///< True for all bodies in the same substep.
};

}  // namespace

void steer(const UnitContext& ctx, const Chunk& chunk, std::span<SteeringOutput> steering,
           DeferredWork& deferred) {
  deferred.path_requests.clear();
  deferred.refinements.clear();
  deferred.traffic_checks.clear();
  deferred.link_entries.clear();
  deferred.leaving_ranks.clear();
  deferred.back_on_slot.clear();
  deferred.any_awake = deferred.has_soldiers = false;
  SteeringPass pass(ctx, deferred);
  const std::span<const AgentTable::Record> records = ctx.agents.table.record_of;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    Agent& agent = ctx.agents.table.at(records[row]);
    if (is_steered_by_squad(ctx.agents, row, agent)) {
      deferred.has_soldiers = true;
      hwy::Prefetch(&ctx.agents[std::min(row + 4 * kPrefetchDistance, chunk.end - 1)]);
      while (row + 1 < chunk.end && records[row + 1] == records[row]) ++row;
      continue;
    }
    prefetch_hot_part(ctx.agents[std::min(row + kPrefetchDistance, chunk.end - 1)]);
    pass.decide(row, agent, steering[row]);
    deferred.any_awake = wake_if_moving(ctx.bodies, row, steering[row]) || deferred.any_awake;
  }
}

}  // namespace maniple
