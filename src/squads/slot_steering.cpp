#include "squads/slot_steering.hpp"

#include <hwy/base.h>

#include "base/angle.hpp"
#include "squads/march/block_avoidance.hpp"
#include "units/agents/speed_limits.hpp"

namespace maniple {
namespace {

constexpr float kReturnTime = 0.5F;           // s in which a soldier would return to its slot
constexpr float kHaltingReturnTime = 0.2F;    // the same as the block halts
constexpr float kCounterflowReturnTime = 10;  // the same sideways, while giving way to counterflow
constexpr float kOpenRanksReturnTime = 0.3F;  // the same sideways, with the ranks open for a friend
constexpr float kHaltsFrom = 0.7F;            // s before the end
constexpr float kOutOfPlace = 1.5F;           // m from its slot, beyond which a soldier avoids squadmates too
constexpr float kLeftBehind = 2.5F;           // m
constexpr float kAhead = 0.5F;                // m ahead of its slot, from which a soldier waits for the slot
constexpr std::uint8_t kGiveWayChecks = 10;   // march checks
constexpr std::uint8_t kMaxOutOfPlace = 12;   // march checks
constexpr std::uint8_t kHiddenPenalty = 4;    // counted for a check at which a wall hides the slot
constexpr float kLaneTolerance = 0.5F;        // m
constexpr float kSidestep = 1.5F;             // m/s
constexpr float kFullAvoidanceRange = 1000;   // m
constexpr float kFightsAt = 0.8F;             // of the attack range
constexpr float kApproachTime = 0.25F;        // s
constexpr float kSqueezeSpeed = 0.7F;         // m/s, past squadmates that are fighting
constexpr float kMinStepSpeed = 0.1F;         // m/s
constexpr float kMinRate = 0.5F;              // m for each unit of `along`
constexpr float kMaxCatchUp = 0.3F;           // of `along`, in a substep
constexpr float kWheelLagDecay = 0.9F;        // of the lag in the last substep

/// 1/s, at which a soldier closes on its slot.
constexpr float return_gain(bool is_halting) { return is_halting ? 1 / kHaltingReturnTime : 1 / kReturnTime; }

constexpr float sideways_gain(bool gives_way, bool has_lane, bool is_halting) {
  if (gives_way) return 1 / kCounterflowReturnTime;
  return has_lane ? 1 / kOpenRanksReturnTime : return_gain(is_halting);
}

class SlotSteering {
 public:
  SlotSteering(const TrafficContext& ctx, std::span<const Squad> squads, std::span<const BlockPose> poses,
               DeferredWork& deferred)
      : ctx_(ctx),
        bodies_(ctx.bodies),
        squads_(squads),
        poses_(poses),
        deferred_(deferred),
        check_timer_(ctx.clock, kMarchCheckPeriod) {}

  /// Idles the run of rows from `row` that are asleep in one squad's ranks. Returns the row after the run.
  Row skip_sleepers(Row row, Row end, const Agent& agent, std::span<SteeringOutput> outputs) {
    if (agent.squad != squad_id_) select_squad(agent.squad);
    if (agent.phase != Phase::on_slot || is_open_ || squad_->battle.fighting > 0) return row;
    const SteeringOutput idle = {.squad = static_cast<std::int32_t>(agent.squad.index), .team = agent.team};
    const std::span<const AgentTable::Record> records = ctx_.agents.table.record_of;
    const std::span<const Body> bodies = bodies_.rows;
    for (const AgentTable::Record record = records[row];
         row < end && records[row] == record && bodies[row].asleep; ++row)
      outputs[row] = idle;
    return row;
  }

  /// Steers soldiers that share an agent. Returns whether any is awake.
  bool steer_run(Row begin, Row end, const Agent& agent, std::span<SteeringOutput> outputs) {
    const bool marches_plainly = agent.phase == Phase::marching && march_->lanes.empty() && pose_.spin == 0 &&
                                 march_->pace > 0 && !is_halting_ && !is_settling_ && !is_check_due_;
    return marches_plainly ? steer_each<true>(begin, end, agent, outputs)
                           : steer_each<false>(begin, end, agent, outputs);
  }

 private:
  /// The output is written in place, a field at a time, since this is the hottest scalar code of a march.
  template <bool IsPlain>
  bool steer_each(Row begin, Row end, const Agent& agent, std::span<SteeringOutput> outputs) {
    // A store to a bool may alias anything, so without these the arrays would be reloaded for each soldier.
    const std::span<Body> bodies = ctx_.bodies.rows;
    const std::span<const Vec3> positions = bodies_.positions;
    const std::span<SlotState> slots = ctx_.agents.slots;
    const std::span combat = ctx_.agents.combat;
    const auto squad = static_cast<std::int32_t>(agent.squad.index);
    const std::uint8_t team = agent.team;
    bool any_awake = false;
    for (Row row = begin; row < end; ++row) {
      SteeringOutput& steering = outputs[row];
      if (positions[row].y > bodies[row].floor) [[unlikely]] {
        steering = {.is_immovable = true};
      } else if (combat[row].state == SoldierState::engage) {
        steering = fight(row);
      } else if (!IsPlain && agent.phase == Phase::on_slot) {
        steering = is_open_ ? stand_aside(row, agent) : stand(row, agent);
      } else if (!IsPlain && is_settling_) {
        steering = settle(row);
        steering.priority = priority_;
      } else {
        track_slot<IsPlain>(row, bodies[row], flat(positions[row]), slots[row], steering);
        steering.priority = priority_;
      }
      steering.squad = squad;
      steering.team = team;
      const bool is_wide_awake = !bodies[row].asleep && !is_pinned(bodies[row]);
      any_awake = is_wide_awake || wake_if_moving(ctx_.bodies, row, steering) || any_awake;
    }
    return any_awake;
  }

  void select_squad(Id squad) {
    squad_id_ = squad;
    const std::uint32_t row = ctx_.registry.row(squad);
    march_ = &squads_[row].march;
    pose_ = poses_[row];
    squad_ = &squads_[row];
    files_ = static_cast<std::uint32_t>(file_count(squad_->layout));
    is_open_ = ctx_.clock.tick < squad_->open_ranks.until;
    openness_ = openness_of(squad_->open_ranks, ctx_.clock);
    is_settling_ = march_->ends_on_slots && march_->along >= march_->end;
    priority_ = priority_at(
        march_->is_waiting ? level::kWaiting : march_->right_of_way.level(ctx_.traffic.last_priority_number));
    is_check_due_ = check_timer_.is_due(squad);
    is_halting_ = march_->ends_on_slots && march_->end - march_->along <= kHaltsFrom * march_->pace;
  }

  Vec2 opening(const SlotState& state, Vec2 forward) const {
    const auto file = state.slot % files_;
    return turned(forward, open_offset(squad_->open_ranks, file)) * openness_;
  }

  SteeringOutput stand_aside(Row row, const Agent& agent) const {
    const SlotState& state = ctx_.agents.slots[row];
    const Vec2 offset = offset_xz(bodies_.positions[row], state.goal) + opening(state, squad_->layout.facing);
    const bool is_there = length_squared(offset) < square(kArrivalEpsilon);
    return {
        .desired_velocity = is_there ? Vec2{} : clamp_length(offset * (1 / kHaltingReturnTime), kSidestep),
        .facing = agent.final_facing};
  }

  SteeringOutput stand(Row row, const Agent& agent) {
    const Body& body = bodies_.rows[row];
    const float off = distance_xz(bodies_.positions[row], ctx_.agents.slots[row].goal);
    if (off > std::min(kPushTolerance, body.params.tolerance) || body.overlapped || body.gives_way)
      deferred_.leaving_ranks.push_back(row);
    return {.facing = agent.final_facing};
  }

  /// The soldier's slot; or, if the soldier lags, where the slot was when it passed the soldier. Heading
  /// straight for a slot around a bend would lead into the wall, or across the other lanes.
  MovingSlot point_in_lane(SlotState& state) const {
    BlockPose pose = pose_;
    pose.along -= state.behind;
    return slot_in_lane(*march_, pose, state);
  }

  /// Moves the point in the lane level with the soldier, and returns the metres by which it trailed the slot.
  float catch_up(SlotState& state, const MovingSlot& point, float ahead) const {
    const float rate = std::max(length(point.velocity), kMinRate);
    const float was = state.behind;
    const float more = std::clamp((ahead - kAhead) / rate, -kMaxCatchUp, kMaxCatchUp);
    // In a wheel, a slot leaves its lane.
    state.behind = pose_.forward != pose_.heading
                       ? was * kWheelLagDecay
                       : std::max(std::min(was + more, march_->along - march_->start), 0.0F);
    return was * rate;
  }

  /// How the squad marches. The defaults are those of a plain march.
  struct Gait {
    bool has_lanes = false;
    bool goes_straight = true;
    bool is_halting = false;
    bool may_wait = true;  ///< A soldier never walks back to a slot that is approaching.
    bool has_stopped = false;
  };

  Gait gait() const {
    const bool has_lanes = !march_->lanes.empty();
    return {has_lanes, !has_lanes && pose_.spin == 0, is_halting_, march_->pace > 0 && !is_halting_,
            march_->pace == 0};
  }

  /// The desired velocity may exceed the soldier's speed. The solver limits it. `IsPlain` says that the
  /// squad `marches_plainly`, so that the compiler can leave out all other cases.
  template <bool IsPlain>
  HWY_INLINE void track_slot(Row row, const Body& body, Vec2 at, SlotState& state, SteeringOutput& steering) {
    const auto [has_lanes, goes_straight, is_halting, may_wait, has_stopped] = IsPlain ? Gait{} : gait();
    MovingSlot slot = has_lanes ? point_in_lane(state) : slot_in_block(*march_, pose_, state);
    if (IsPlain) slot.velocity = pose_.heading;
    const Vec2 heading = goes_straight ? pose_.heading : direction(slot.velocity, pose_.heading);
    Vec2 error = slot.at - at;
    if (openness_ > 0) error += opening(state, pose_.forward);
    const float ahead = dot(error, heading);
    const float aside = cross(heading, error);
    const bool has_lane = openness_ > 0 && std::abs(aside) < kLaneTolerance && ahead < kOutOfPlace;
    if (has_lane) state.gives_way_for = 0;
    const float lag = state.lag = ahead + (has_lanes ? catch_up(state, slot, ahead) : 0);
    if (!IsPlain && is_check_due_) check_position(row, state, may_wait && lag < -kAhead ? Vec2{} : error);

    const bool gives_way = state.gives_way_for > 0 && !is_halting;
    const float onward = dot(slot.velocity, heading) * march_->pace + lag * return_gain(is_halting);
    const Vec2 desired = turned(heading, {may_wait ? std::max(onward, 0.0F) : onward,
                                          aside * sideways_gain(gives_way, has_lane, is_halting)});
    const bool is_out_of_place = !gives_way && length_squared(error) > square(kOutOfPlace);
    if (may_wait ? lag < -kOutOfPlace : has_stopped && length_squared(desired) < square(kMinStepSpeed))
        [[unlikely]] {
      steering = {.facing = heading};
      return;
    }
    steering = {};
    steering.in_formation = !is_out_of_place;
    steering.has_lane = has_lane;
    steering.flows = has_lane && may_wait && !is_walled_within(body, kOpenGround);
    steering.desired_velocity = desired;
    steering.facing = is_out_of_place ? Vec2{} : heading;
    steering.avoidance_range = is_halting || (has_stopped && !is_out_of_place) ? 0 : kFullAvoidanceRange;
  }

  /// Steers the last few centimetres on to the slot.
  SteeringOutput settle(Row row) {
    SlotState& state = ctx_.agents.slots[row];
    const BodyParams& params = bodies_.rows[row].params;
    const Vec2 offset = offset_xz(bodies_.positions[row], state.goal);
    state.lag = length(offset);
    if (state.lag < kArrivalEpsilon) return {.facing = pose_.forward};
    const float speed = std::min({params.speed, braking_speed(ctx_.clock, params, state.lag, 0),
                                  state.lag / closing_time(ctx_.clock, bodies_.rows[row])});
    return {.desired_velocity = offset * (speed / state.lag),
            .facing = state.lag < kOutOfPlace ? pose_.forward : Vec2{}};
  }

  /// A soldier that a wall or a standing body keeps from its moving slot leaves the ranks to find a path.
  void check_position(Row row, SlotState& state, Vec2 error) {
    const Body& body = bodies_.rows[row];
    if (state.gives_way_for > 0) --state.gives_way_for;
    if (body.in_counterflow) state.gives_way_for = kGiveWayChecks;
    const float off = length(error);
    const bool is_hidden =
        !march_->is_waiting && off > 2 * body.params.radius && body.clear_radius < off &&
        bodies_.surface(row).trace(bodies_.floor_point(row), bodies_.floor_point(row) + error).fraction < 1;
    const bool is_held_up = !march_->is_waiting && std::max(off, state.lag) > kLeftBehind &&
                            dot(flat(bodies_.velocities[row]), error) < off * body.params.speed / 10;
    const int count =
        is_hidden || is_held_up ? state.out_of_place_count + (is_hidden ? kHiddenPenalty : 1) : 0;
    state.out_of_place_count = static_cast<std::uint8_t>(count < kMaxOutOfPlace ? count : 0);
    if (count >= kMaxOutOfPlace) deferred_.leaving_ranks.push_back(row);
  }

  SteeringOutput fight(Row row) const {
    const Body& body = bodies_.rows[row];
    const std::optional<Row> enemy = ctx_.registry.find_row(ctx_.agents.combat[row].enemy);
    if (!enemy || is_pinned(body)) return {};
    const Vec2 offset = offset_xz(bodies_.positions[row], bodies_.positions[*enemy]);
    const float touching = body.params.radius + bodies_.rows[*enemy].params.radius;
    const float stand_off =
        touching + kFightsAt * (attack_range_of(ctx_.bodies, ctx_.agents, row, *enemy) - touching);
    const std::optional<Row> blocker = ctx_.registry.find_row(body.blocker);
    const bool is_behind_friend = blocker && ctx_.agents[*blocker].team == ctx_.agents[row].team;
    const float speed =
        std::min((length(offset) - stand_off) / kApproachTime,
                 is_behind_friend ? std::min(kSqueezeSpeed, body.params.speed) : body.params.speed);
    const Vec2 heading = direction(offset);
    return {.desired_velocity = speed > kMinStepSpeed ? heading * speed : Vec2{},
            .facing = heading,
            .priority = priority_at(level::kHolding),
            .never_pushes = true};
  }

  TrafficContext ctx_;
  const Bodies& bodies_;
  std::span<const Squad> squads_;
  std::span<const BlockPose> poses_;
  DeferredWork& deferred_;
  StaggeredTimer check_timer_;
  Id squad_id_;  ///< The members below describe this squad.
  const Squad* squad_ = nullptr;
  const March* march_ = nullptr;
  Priority priority_ = kIdlePriority;
  std::uint32_t files_ = 1;
  float openness_ = 0;
  bool is_open_ = false;
  BlockPose pose_;
  bool is_check_due_ = false;
  bool is_halting_ = false;
  bool is_settling_ = false;
};

}  // namespace

void steer_soldiers(const TrafficContext& ctx, std::span<const Squad> squads,
                    std::span<const BlockPose> poses, const Chunk& chunk, std::span<SteeringOutput> outputs,
                    DeferredWork& deferred) {
  if (!deferred.has_soldiers) return;
  SlotSteering steerer(ctx, squads, poses, deferred);
  bool any_awake = false;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const Agent& agent = ctx.agents[row];
    if (!is_steered_by_squad(ctx.agents, row, agent)) continue;
    if (const Row awake = steerer.skip_sleepers(row, chunk.end, agent, outputs); awake != row) {
      row = awake - 1;
      continue;
    }
    // The soldiers in a squad's ranks share an agent, and their rows are usually consecutive.
    const std::span<const AgentTable::Record> records = ctx.agents.table.record_of;
    Row end = row + 1;
    while (agent.phase == Phase::marching && end < chunk.end && records[end] == records[row]) ++end;
    any_awake = steerer.steer_run(row, end, agent, outputs) || any_awake;
    row = end - 1;
  }
  deferred.any_awake = deferred.any_awake || any_awake;
}

}  // namespace maniple
