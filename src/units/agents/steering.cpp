#include "units/agents/steering.hpp"
#include "units/agents/goals.hpp"

#include "ownership/resources.hpp"
#include "units/agents/local_paths.hpp"
#include "units/agents/path_follower.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/off_mesh/link_entry.hpp"
#include "units/traffic/giving_way.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/static_blockers.hpp"

namespace maniple {
namespace {

constexpr float kFinalApproach = 2.5F;  // radii
constexpr float kNearGoal = 6;          // radii
constexpr float kHomewardSpeed = 2;     // m/s
constexpr float kHomewardTime = 1;      // s
constexpr float kProgress = 0.1F;       // m
constexpr float kNearWall = 1.5F;       // m
constexpr float kBesideWall = 0.5F;     // m
constexpr float kCornerPeriod = 0.1F;   // s
constexpr float kViewPeriod = 0.4F;     // s
constexpr float kStreamMemory = 10;     // s
constexpr float kResponseLag = 0.12F;   // s
constexpr float kSlowestTurn = 0.5F;    // m/s
constexpr float kStraight = 0.1F;       // m/s sideways
constexpr float kSweptBack = 1;         // m
constexpr float kPlansHomeFrom = 1.5F;  // m

class Steering {
 public:
  Steering(const UnitContext& ctx, DeferredWork& calls)
      : ctx_(ctx),
        bodies_(ctx.bodies),
        calls_(calls),
        dt_(ctx.clock.substep_length),
        corners_(ctx.clock, kCornerPeriod),
        views_(ctx.clock, kViewPeriod),
        attention_(ctx.clock, traffic::kPeriod),
        lowers_returns_(StaggeredTimer(ctx.clock, traffic::kReturnLevelLasts).is_due({})) {}

  SteeringOutput decide(Row row) {
    Agent& agent = detach_agent(ctx_, row);
    const Body& body = bodies_.rows[row];
    if (is_pushed_off_course(ctx_.clock, ctx_.bodies, ctx_.agents, row))
      note_push(ctx_.clock, ctx_.bodies, row, agent);
    RightOfWay& right = agent.right_of_way;
    if (lowers_returns_ && right.return_level > 0 && right.waits_since == 0) --right.return_level;
    SteeringOutput intent = is_pinned(body) ? while_pinned(row, agent) : by_phase(row, agent);
    if (!is_pinned(body)) intent.priority = priority_of(ctx_, row, agent);
    if (ctx_.clock.tick < agent.passing_place.until && !is_pinned(body))
      steer_to_passing_place(ctx_.clock, ctx_.bodies, row, agent, intent);
    if (!ctx_.agents.players.empty() && !is_pinned(body)) intent.leader = leader_of(row);
    intent.squad = static_cast<std::int32_t>(
        (agent.group ? agent.group : owner_of(ctx_.bodies, ctx_.agents, row)).index);
    intent.team = agent.team;
    if (agent.strafes) intent.facing = agent.final_facing;
    if (agent.is_stationary && !agent.has_move) intent.is_immovable = true;
    if (agent.is_player) intent.is_immovable = intent.never_pushes = intent.is_player = true;
    intent.is_locked = agent.is_player && is_held(row);
    // A locked player does not coast on what a host or an escape has left it with.
    if (intent.is_locked && !is_pinned(bodies_.rows[row]))
      ctx_.bodies.velocities[row] = {0, bodies_.velocities[row].y, 0};
    if (agent.is_player && ctx_.ledger.holder(resource_of(bodies_.ids[row], ResourceKind::look)))
      intent.facing = flat(bodies_.facings[row]);
    if (bodies_.positions[row].y > bodies_.rows[row].floor) {
      agent.progress.wait_on(ctx_.clock.tick);
      intent.desired_velocity = {};
      intent.avoidance_range = 0;
      intent.is_immovable = true;  // Or it could be shoved into the floor that it falls past.
    }
    if ((attention_.is_due(bodies_.ids[row]) && wants_attention(row, agent)) ||
        has_met_goal_holder(row, agent) || is_near_end_of_retreat(ctx_.clock, ctx_.bodies, ctx_.agents, row))
      calls_.traffic_checks.push_back(row);
    return intent;
  }

 private:
  SteeringOutput by_phase(Row row, Agent& agent) {
    switch (agent.phase) {
      case Phase::standing: return stand(row, agent);
      case Phase::stopping: return come_to_rest(row, agent);
      case Phase::following_path: return travel(row, agent);
      case Phase::waiting_turn:
        return {.desired_velocity = agent.manoeuvre.velocity, .facing = towards_aim(row, agent)};
      case Phase::backing_out: return {.desired_velocity = agent.manoeuvre.velocity};
      case Phase::yielding: return give_way(row, agent);
      case Phase::detouring: return detour(row, agent);
      case Phase::moving_straight: return push(row, agent);
      case Phase::stuck:
      case Phase::marching:
      case Phase::on_slot:
      case Phase::planning:
      case Phase::waiting_for_world: break;
    }
    return {};
  }

  std::int32_t leader_of(Row row) const {
    const Move* move = move_of(ctx_.registry, ctx_.moves, owner_of(ctx_.bodies, ctx_.agents, row));
    return move != nullptr && move->purpose == Purpose::follow ? static_cast<std::int32_t>(move->target.index)
                                                               : -1;
  }

  /// The solver does not move this body, so its wish only tells others to make way. One on a rail cannot step
  /// aside. A player whom the host moves may have been stopped by its follower, and then only faces that way.
  SteeringOutput while_pinned(Row row, const Agent& agent) const {
    const Body& body = bodies_.rows[row];
    if (agent.is_player && body.readiness == Readiness::ready) {
      const Vec2 way = direction(flat(bodies_.velocities[row]), flat(bodies_.facings[row]));
      return {.desired_velocity = way * traffic::kAsideSpeed, .priority = priority_at(level::kPlayer)};
    }
    if (!is_off_mesh(body) || ctx_.agents.off_mesh[agent.off_mesh].traversal.paused) return {};
    const Vec2 way =
        direction(between(bodies_.positions[row], ctx_.agents.off_mesh[agent.off_mesh].traversal.exit));
    return {.desired_velocity = way * traffic::kAsideSpeed, .priority = priority_at(level::kOffMesh)};
  }

  /// It must not push a body off the very spot that it wants, even until its next look.
  bool has_met_goal_holder(Row row, const Agent& agent) const {
    const Body& body = bodies_.rows[row];
    if (!body.blocker || agent.phase != Phase::following_path || !agent.path.last_leg ||
        length_squared(between(bodies_.positions[row], agent.goal)) > square(kNearGoal * body.params.radius))
      return false;
    const std::optional<Row> other = ctx_.registry.find_row(body.blocker);
    return other && (!agent.squad || ctx_.agents[*other].squad != agent.squad);
  }

  bool wants_attention(Row row, const Agent& agent) const {
    if (agent.phase == Phase::stuck || agent.phase == Phase::waiting_for_world || agent.occupied_goal.by)
      return true;
    const Body& body = bodies_.rows[row];
    if (is_pushed_off_course(ctx_.clock, ctx_.bodies, ctx_.agents, row) &&
        is_walled_within(body, body.params.radius))
      return true;
    return is_under_way(agent) && !is_pinned(body) &&
           (agent.path.has_chokepoints || agent.right_of_way.platoon != 0 ||
            agent.phase != Phase::following_path || body.blocker || body.gives_way ||
            ctx_.clock.seconds_since(agent.progress.progress_tick) > traffic::kStalled);
  }

  bool is_held(Row row) const {
    return static_cast<bool>(ctx_.ledger.holder(resource_of(bodies_.ids[row], ResourceKind::control)));
  }

  bool is_still(Row row) const { return bodies_.velocities[row] == Vec3{}; }

  Vec2 towards_aim(Row row, const Agent& agent) const {
    return direction(between(bodies_.positions[row], agent.path.steer_target));
  }

  /// A body strolls back to its place, unless that is a long way off.
  static float top_speed(const Agent& agent, float left) {
    return agent.trip == Trip::returning
               ? std::min(agent.speed, std::max(kHomewardSpeed, left / kHomewardTime))
               : agent.speed;
  }

  SteeringOutput stand(Row row, Agent& agent) {
    const SteeringOutput idle = {.facing = agent.final_facing};
    if (bodies_.rows[row].overlapped && !agent.has_move) agent.phase = Phase::stopping;
    if (agent.is_player || agent.phase != Phase::standing || !is_still(row) || bodies_.rows[row].push.by ||
        ctx_.clock.tick < agent.manoeuvre.until)
      return idle;
    const float off = distance(bodies_.positions[row], agent.goal);
    if (off > std::min(agent.progress.best + kPushTolerance, agent.tolerance)) {
      agent.phase = Phase::following_path;
      agent.trip = Trip::returning;
      // Unless it has made way, it may be the host that moves it.
      if (agent.hosted && agent.has_move && !agent.squad && agent.right_of_way.return_level == 0)
        ++ctx_.agents.hosted[agent.hosted].restarts;
      agent.progress.start_return(ctx_.clock.tick, off);
      agent.path = {.local_path = agent.path.local_path,
                    .local_corner = kPathDone,
                    .steer_target = agent.goal,
                    .queued = agent.path.queued};
      if (off > kPlansHomeFrom) calls_.path_requests.push_back(row);
    } else if (agent.squad && bodies_.rows[row].asleep && attention_.is_due(bodies_.ids[row])) {
      calls_.back_on_slot.push_back(row);
    }
    return idle;
  }

  SteeringOutput come_to_rest(Row row, Agent& agent) const {
    const Body& body = bodies_.rows[row];
    agent.goal = bodies_.floor_point(row);
    // Once it has stopped, or something else is moving it, this is its place.
    const bool carried = ctx_.clock.seconds_since(agent.progress.progress_tick) > 1 && !body.overlapped;
    if (body.overlapped) agent.progress.wait_on(ctx_.clock.tick);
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

  /// To and fro along a body that may not be moved.
  bool slides_in_vain(Row row, const Progress& progress) const {
    const Body& body = bodies_.rows[row];
    if (progress.wasted_time(body.params.speed) < traffic::kBlockedAfter) return false;
    const std::optional<Row> other = ctx_.registry.find_row(body.blocker);
    return other && is_immovable(ctx_.bodies, ctx_.agents, row, *other);
  }

  void note_progress(Row row, Agent& agent, float left) const {
    Progress& progress = agent.progress;
    const Body& body = bodies_.rows[row];
    const float stride = std::min(kProgress, body.params.speed / 10);
    // The first measure after a change of goal is a mark to beat, not progress. Ground that is lost on a
    // detour must be won back.
    if (progress.best == kUnmeasured || (left > progress.best + kSweptBack && progress.tried == Remedy::none))
      progress.best = left;
    if (left > progress.best - stride) return;
    progress.best = left;
    // A corner that is cut shortens the way without any step.
    if (!progress.has_moved(flat(bodies_.positions[row]), stride / 2, body.params.radius)) return;
    const bool is_old_ground = left > progress.record - kSweptBack;
    if (is_old_ground && (slides_in_vain(row, progress) || is_at_static_blocker(ctx_, row, agent))) return;
    progress.advance(ctx_.clock.tick);
    progress.obstacle = {};
    if (is_old_ground) return;
    progress.record = left;
    progress.record_tick = ctx_.clock.tick;
    progress.detour_length = progress.futile_time = 0;
    progress.dead_ends = 0;
  }

  void look(Row row, Agent& agent) {
    const Id id = bodies_.ids[row];
    const Body& body = bodies_.rows[row];
    bool sound = true;
    if (!agent.path.last_leg && !agent.path.at_link) {
      const float stride = 2 * body.params.speed * dt_;
      const bool upon_it = length_squared(between(bodies_.positions[row], agent.path.steer_target)) <
                           square(stride + body.params.radius);
      if (upon_it || corners_.is_due(id))
        sound = advance_corner(ctx_.clock, ctx_.bodies, ctx_.agents, row, agent);
    }
    // A swing takes it off the line from which the aim was seen.
    const bool is_due = views_.is_due(id) || (agent.path.local_corner != 0 && corners_.is_due(id) &&
                                              is_turning(row, agent.path, towards_aim(row, agent)));
    if (sound && is_due && body.clear_radius < std::max(kNearWall, kViewPeriod * agent.speed))
      sound = keep_target_visible(ctx_.clock, ctx_.bodies, ctx_.agents, row, agent);
    if (!sound) calls_.path_requests.push_back(row);
    if (agent.path.is_coarse && agent.path.backlog == Backlog::none && views_.is_due(id) &&
        exact_distance_to_go(ctx_.agents, agent, bodies_.positions[row]) < lookahead_distance(body.params))
      calls_.refinements.push_back(row);
  }

  /// m/s, for all but the bend at the aim.
  float cruising_speed(Row row, const Agent& agent, float left) const {
    float speed = top_speed(agent, left);
    if (agent.stand_off > 0)
      speed = std::min(speed, std::max(agent.target_speed, (left - agent.stand_off) / kFollowTime));
    // The free response lags by a good tenth of a second, so it starts to slow that much sooner.
    const float lag = kResponseLag * speed;
    if (left >= speed + lag && agent.path.last_leg) return speed;
    const float room = std::max(left - lag, left / 2);
    return std::min(speed, braking_speed(ctx_.clock, bodies_.rows[row].params, room, agent.target_speed));
  }

  /// m/s that the bend ahead and the bend behind allow, if that is less than `speed`.
  float speed_in_bends(Row row, const Agent& agent, Vec2 heading, float off, float speed) const {
    const Body& body = bodies_.rows[row];
    const PathFollower& course = agent.path;
    const Vec2 velocity = flat(bodies_.velocities[row]);
    if (!course.last_leg) {
      const float lag = (is_unhindered(body) ? dt_ : kResponseLag) * length(velocity);
      speed = std::min(
          speed, braking_speed(ctx_.clock, body.params, std::max(off - lag, 0.0F), course.corner_speed));
    }
    if (!is_turning(row, course, heading)) return speed;
    // It turns first, and gathers speed afterwards.
    const float turning = std::max(dot(heading, velocity), 0.0F) + std::abs(cross(heading, velocity)) / 2;
    return std::min(speed, std::max(turning, kSlowestTurn) + kBraking * acceleration(body.params) * dt_);
  }

  /// Whether it has yet to finish the turn at a corner that it has passed, or has glanced off a wall.
  bool is_turning(Row row, const PathFollower& course, Vec2 heading) const {
    const Body& body = bodies_.rows[row];
    return may_be_turning(body, course) && is_unhindered(body) &&
           std::abs(cross(heading, flat(bodies_.velocities[row]))) > kStraight;
  }

  static bool may_be_turning(const Body& body, const PathFollower& course) {
    return (course.local_corner != 0 && course.local_corner != kPathDone) ||
           is_walled_within(body, kBesideWall);
  }

  SteeringOutput travel(Row row, Agent& agent) {
    look(row, agent);
    const Body& body = bodies_.rows[row];
    const PathFollower& course = agent.path;
    const Vec2 offset = between(bodies_.positions[row], course.steer_target);
    const float off = length(offset);
    const float left = off + course.distance_beyond;
    note_progress(row, agent, left);
    const bool on_its_storey = std::abs(body.floor - agent.goal.y) < body.params.height / 2 + off;
    if (course.last_leg && on_its_storey && off < kFinalApproach * body.params.radius &&
        agent.stand_off == 0) {
      return approach(row, agent, offset);
    }
    if (course.at_link && off < kLinkEntryRange * body.params.radius) calls_.link_entries.push_back(row);
    if (agent.stand_off > 0 && agent.target_speed == 0 && left < agent.stand_off + kProgress) {
      agent.phase = Phase::stopping;
      return {};
    }
    if (off < kTiny) return {};

    const float cruising = cruising_speed(row, agent, left);
    float speed = cruising;
    bool corners = false;
    if (!course.last_leg || may_be_turning(body, course)) {
      const Vec2 heading = offset * (1 / off);
      speed = speed_in_bends(row, agent, heading, off, cruising);
      corners = speed < cruising || is_turning(row, course, heading);
    }
    SteeringOutput intent = {.desired_velocity = offset * (speed / off),
                             .avoidance_range = course.last_leg || course.at_link ? off : left};
    // A follower does not step round its own target.
    if (agent.stand_off > 0)
      intent.avoidance_range = std::max(intent.avoidance_range - body.params.radius, kTiny);
    // Sidesteps have failed, and would only make it dither.
    if (agent.progress.tried != Remedy::none && body.blocker == agent.progress.obstacle)
      intent.avoidance_range = 0;
    intent.turns_sharply = corners;
    if (body.in_counterflow) agent.counterflow_ends = ctx_.clock.tick + ctx_.clock.ticks(kStreamMemory);
    intent.passes_left = course.turns_right && ctx_.clock.tick >= agent.counterflow_ends;
    const RightOfWay& right = agent.right_of_way;
    // If the whole queue stands, those who wait may be just the ones in the way.
    intent.queues = right.platoon != 0 && right.in_file &&
                    ctx_.clock.seconds_since(agent.progress.progress_tick) < traffic::kStalled;
    return be_meek(row, agent, intent);
  }

  /// It shoves nobody off the spot that it is bound for. Without a rank to walk back with, it shoves only
  /// comrades, who have slots elsewhere.
  SteeringOutput be_meek(Row row, const Agent& agent, SteeringOutput intent) const {
    const Id blocker = bodies_.rows[row].blocker;
    if (!blocker) return intent;
    intent.never_pushes = blocker == agent.occupied_goal.by;
    if (const std::optional<Row> other = ctx_.registry.find_row(blocker); other && is_returning(agent))
      intent.never_pushes =
          agent.right_of_way.return_level == 0 && (!agent.squad || ctx_.agents[*other].squad != agent.squad);
    return intent;
  }

  SteeringOutput approach(Row row, Agent& agent, Vec2 offset) const {
    const Body& body = bodies_.rows[row];
    const float off = length(offset);
    const float speed_now = length(flat(bodies_.velocities[row]));
    const bool can_stop = speed_now <= acceleration(body.params) * dt_;
    const bool gets_no_nearer =
        off < 0.9F * agent.tolerance && ctx_.clock.seconds_since(agent.progress.progress_tick) > 0.4F;
    // The velocity of a body that the host moves is only a wish, which the host's collision may be refusing.
    if (gets_no_nearer ? can_stop || body.mover != Mover::simulated : can_stop && off < kArrivalEpsilon) {
      stand_here(agent, off);
      return {.facing = agent.final_facing};
    }
    const float speed = off < kArrivalEpsilon
                            ? 0
                            : std::min({top_speed(agent, off), braking_speed(ctx_.clock, body.params, off, 0),
                                        off / closing_time(ctx_.clock, body)});
    // The last few inches, and a step back into place, are taken without turning round.
    const bool shuffles = agent.trip == Trip::returning || off < body.params.radius / 2;
    const Vec2 facing = agent.final_facing == Vec2{} ? flat(bodies_.facings[row]) : agent.final_facing;
    return be_meek(row, agent,
                   {.desired_velocity = direction(offset) * speed, .facing = shuffles ? facing : Vec2{}});
  }

  SteeringOutput give_way(Row row, Agent& agent) const {
    if (ctx_.clock.tick >= agent.manoeuvre.until) agent.phase = Phase::following_path;
    return {.desired_velocity = agent.manoeuvre.velocity,
            .facing = flat(bodies_.facings[row]),
            .never_pushes = true};
  }

  SteeringOutput detour(Row row, Agent& agent) {
    const BodyParams& profile = bodies_.rows[row].params;
    const Vec2 offset = between(bodies_.positions[row], agent.path.steer_target);
    const float off = length(offset);
    if (off < profile.radius / 2 && agent.path.steer_target != agent.manoeuvre.onward) {
      agent.path.steer_target = agent.manoeuvre.onward;
    } else if (off < profile.radius / 2 || ctx_.clock.tick >= agent.manoeuvre.until) {
      agent.phase = Phase::following_path;
      update_steer_target(ctx_.bodies, ctx_.agents, row, agent);
      calls_.path_requests.push_back(row);
    }
    return {.desired_velocity =
                direction(offset) * std::min(agent.speed, braking_speed(ctx_.clock, profile, off, 1))};
  }

  SteeringOutput push(Row row, Agent& agent) const {
    if (is_held(row)) return {};
    const BodyParams& profile = bodies_.rows[row].params;
    const Vec2 offset = between(bodies_.positions[row], agent.goal);
    const float off = length(offset);
    if (off < kArrivalEpsilon) {
      agent.phase = Phase::stopping;
      return {};
    }
    return {.desired_velocity = offset * (std::min({profile.speed, braking_speed(ctx_.clock, profile, off, 0),
                                                    off / closing_time(ctx_.clock, bodies_.rows[row])}) /
                                          off)};
  }

  UnitContext ctx_;
  const Bodies& bodies_;
  DeferredWork& calls_;
  float dt_;
  StaggeredTimer corners_;
  StaggeredTimer views_;
  StaggeredTimer attention_;
  bool lowers_returns_;  ///< For all bodies in the same beat.
};

}  // namespace

void steer(const UnitContext& ctx, const Chunk& chunk, std::span<SteeringOutput> intents,
           DeferredWork& calls) {
  calls.path_requests.clear();
  calls.refinements.clear();
  calls.traffic_checks.clear();
  calls.link_entries.clear();
  calls.leaving_ranks.clear();
  calls.back_on_slot.clear();
  calls.any_awake = false;
  Steering steering(ctx, calls);
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    if (is_steered_by_squad(ctx.agents, row, ctx.agents[row])) continue;
    intents[row] = steering.decide(row);
    calls.any_awake = wake_if_moving(ctx.bodies, row, intents[row]) || calls.any_awake;
  }
}

}  // namespace maniple
