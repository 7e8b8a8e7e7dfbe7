#include "squads/slot_steering.hpp"

#include "base/angle.hpp"
#include "squads/march/block_avoidance.hpp"
#include "units/agents/speed_limits.hpp"

namespace maniple {
namespace {

constexpr float kDressing = 0.5F;          // s in which it would get back to its slot ...
constexpr float kDressingToHalt = 0.2F;    // ... as the block halts,
constexpr float kDressingInAStream = 10;   // ... and sideways, while it makes way for a stream
constexpr float kDressingInLane = 0.3F;    // ... or opens ranks for a friend
constexpr float kHaltsFrom = 0.7F;         // s before the end
constexpr float kOutOfPlace = 1.5F;        // m, from which it looks where it is going
constexpr float kLeftBehind = 2.5F;        // m
constexpr float kAhead = 0.5F;             // m before its slot, from which it waits for that
constexpr std::uint8_t kOpensFor = 10;     // roll calls
constexpr std::uint8_t kMostTrouble = 12;  // roll calls
constexpr std::uint8_t kHiddenTrouble = 4;
constexpr float kInItsLane = 0.5F;       // m
constexpr float kSidestep = 1.5F;        // m/s
constexpr float kFarSighted = 1000;      // m
constexpr float kFightsAt = 0.8F;        // of its range
constexpr float kClosingIn = 0.25F;      // s
constexpr float kEdgingIn = 0.7F;        // m/s, past comrades who are fighting
constexpr float kSlowestStep = 0.1F;     // m/s
constexpr float kLeastRate = 0.5F;       // m for each of `along`
constexpr float kLongestCatchUp = 0.3F;  // of `along`, in a beat
constexpr float kLagInAWheel = 0.9F;     // of that in the last beat

class Drill {
 public:
  Drill(const TrafficContext& ctx, std::span<const Squad> squads, std::span<const BlockPose> poses,
        DeferredWork& calls)
      : ctx_(ctx),
        bodies_(ctx.bodies),
        squads_(squads),
        poses_(poses),
        calls_(calls),
        roll_calls_(ctx.clock, kMarchCheckPeriod) {}

  /// Deals with this row and those after it, for as long as they are soldiers of one squad and asleep in its
  /// ranks. Returns the row after them.
  Row pass_sleepers(Row row, Row end, const Agent& agent, std::span<SteeringOutput> intents) {
    if (agent.squad != squad_) attend_to(agent.squad);
    if (agent.phase != Phase::on_slot || is_open_ || whole_->battle.fighting > 0) return row;
    const SteeringOutput idle = {.squad = static_cast<std::int32_t>(agent.squad.index), .team = agent.team};
    const std::span<const AgentTable::Record> records = ctx_.agents.table.record_of;
    const std::span<const Body> bodies = bodies_.rows;
    for (const AgentTable::Record record = records[row];
         row < end && records[row] == record && bodies[row].asleep; ++row)
      intents[row] = idle;
    return row;
  }

  /// The intent is written in place, a field at a time, as this is the hottest scalar code of a march.
  void decide(Row row, const Agent& agent, SteeringOutput& intent) {
    if (bodies_.positions[row].y > bodies_.rows[row].floor) {
      intent = {.is_immovable = true};
    } else if (ctx_.agents.combat[row].state == SoldierState::engage) {
      intent = fight(row);
    } else if (agent.phase == Phase::on_slot && is_open_) {
      intent = stand_aside(row, agent);
    } else if (agent.phase == Phase::on_slot) {
      intent = stand(row, agent);
    } else if (is_dressing_) {
      intent = dress(row);
      intent.priority = rank_;
    } else {
      keep_step(row, intent);
      intent.priority = rank_;
    }
    intent.squad = static_cast<std::int32_t>(agent.squad.index);
    intent.team = agent.team;
  }

 private:
  void attend_to(Id squad) {
    squad_ = squad;
    const std::uint32_t row = ctx_.registry.row(squad);
    march_ = &squads_[row].march;
    pose_ = poses_[row];
    whole_ = &squads_[row];
    is_open_ = ctx_.clock.tick < whole_->open_ranks.until;
    openness_ = openness_of(whole_->open_ranks, ctx_.clock);
    is_dressing_ = march_->ends_on_slots && march_->along >= march_->end;
    rank_ = priority_at(march_->is_waiting ? level::kWaiting
                                           : march_->right_of_way.level(ctx_.traffic.last_priority_number));
    is_called_ = roll_calls_.is_due(squad);
    is_halting_ = march_->ends_on_slots && march_->end - march_->along <= kHaltsFrom * march_->pace;
  }

  Vec2 opening(const SlotState& station, Vec2 forward) const {
    const auto file = station.slot % static_cast<std::uint32_t>(file_count(whole_->layout));
    return turned(forward, open_offset(whole_->open_ranks, file)) * openness_;
  }

  SteeringOutput stand_aside(Row row, const Agent& agent) const {
    const SlotState& station = ctx_.agents.slots[row];
    const Vec2 offset =
        between(bodies_.positions[row], station.goal) + opening(station, whole_->layout.facing);
    const bool is_there = length_squared(offset) < square(kArrivalEpsilon);
    return {.desired_velocity = is_there ? Vec2{} : at_most(offset * (1 / kDressingToHalt), kSidestep),
            .facing = agent.final_facing};
  }

  SteeringOutput stand(Row row, const Agent& agent) {
    const Body& body = bodies_.rows[row];
    const float off = distance(bodies_.positions[row], ctx_.agents.slots[row].goal);
    if (off > std::min(kPushTolerance, body.params.tolerance) || body.overlapped || body.gives_way)
      calls_.leaving_ranks.push_back(row);
    return {.facing = agent.final_facing};
  }

  /// Its slot; or, for one that lags, where its slot was when that passed the soldier. Making straight for a
  /// slot that is round a bend would lead it into the wall, or across its comrades' lanes.
  MovingSlot point_in_lane(SlotState& station) const {
    BlockPose pose = pose_;
    pose.along -= station.behind;
    return slot_in_lane(*march_, pose, station);
  }

  /// Moves that point level with the soldier, and returns the metres by which the point was behind the slot.
  float catch_up(SlotState& station, const MovingSlot& point, float ahead) const {
    const float rate = std::max(length(point.velocity), kLeastRate);
    const float was = station.behind;
    const float more = std::clamp((ahead - kAhead) / rate, -kLongestCatchUp, kLongestCatchUp);
    // In a wheel a slot does not keep to its lane.
    station.behind = pose_.forward != pose_.heading
                         ? was * kLagInAWheel
                         : std::max(std::min(was + more, march_->along - march_->start), 0.0F);
    return was * rate;
  }

  /// The wish may be for more than the soldier's speed, to which the solver holds it.
  void keep_step(Row row, SteeringOutput& intent) {
    SlotState& station = ctx_.agents.slots[row];
    const MovingSlot slot = march_->lanes.empty() ? slot_at(*march_, pose_, station) : point_in_lane(station);
    const bool goes_straight = march_->lanes.empty() && pose_.spin == 0;
    const Vec2 way = goes_straight ? pose_.heading : direction(slot.velocity, pose_.heading);
    Vec2 error = slot.at - flat(bodies_.positions[row]);
    if (openness_ > 0) error += opening(station, pose_.forward);
    const bool has_lane =
        openness_ > 0 && std::abs(cross(way, error)) < kInItsLane && dot(way, error) < kOutOfPlace;
    if (has_lane) station.gives_way_for = 0;
    const float lag = station.lag =
        dot(error, way) + (march_->lanes.empty() ? 0 : catch_up(station, slot, dot(error, way)));
    // It never walks back to a slot that is coming.
    const bool may_wait = march_->pace > 0 && !is_halting_;
    if (is_called_) answer_roll_call(row, station, may_wait && lag < -kAhead ? Vec2{} : error);

    const float haste = is_halting_ ? 1 / kDressingToHalt : 1 / kDressing;
    const float sideways_haste = has_lane ? 1 / kDressingInLane : haste;
    const bool opens = station.gives_way_for > 0 && !is_halting_;
    const float onward = dot(slot.velocity, way) * march_->pace + lag * haste;
    const Vec2 wish = turned(way, {may_wait ? std::max(onward, 0.0F) : onward,
                                   cross(way, error) * (opens ? 1 / kDressingInAStream : sideways_haste)});
    const bool is_astray = !opens && length_squared(error) > square(kOutOfPlace);
    const bool stands =
        may_wait ? lag < -kOutOfPlace : march_->pace == 0 && length_squared(wish) < square(kSlowestStep);
    if (stands) [[unlikely]] {
      intent = {.facing = way};
      return;
    }
    intent = {};
    intent.in_formation = !is_astray;
    intent.has_lane = has_lane;
    intent.desired_velocity = wish;
    intent.facing = is_astray ? Vec2{} : way;
    intent.avoidance_range = is_halting_ || (march_->pace == 0 && !is_astray) ? 0 : kFarSighted;
  }

  /// The last few inches.
  SteeringOutput dress(Row row) {
    SlotState& station = ctx_.agents.slots[row];
    const BodyParams& profile = bodies_.rows[row].params;
    const Vec2 offset = between(bodies_.positions[row], station.goal);
    station.lag = length(offset);
    if (station.lag < kArrivalEpsilon) return {.facing = pose_.forward};
    const float speed = std::min({profile.speed, braking_speed(ctx_.clock, profile, station.lag, 0),
                                  station.lag / closing_time(ctx_.clock, bodies_.rows[row])});
    return {.desired_velocity = offset * (speed / station.lag),
            .facing = station.lag < kOutOfPlace ? pose_.forward : Vec2{}};
  }

  /// One that a wall or a standing body keeps from its slot must find its own way, once the block moves.
  void answer_roll_call(Row row, SlotState& station, Vec2 error) {
    const Body& body = bodies_.rows[row];
    if (station.gives_way_for > 0) --station.gives_way_for;
    if (body.in_counterflow) station.gives_way_for = kOpensFor;
    const float off = length(error);
    const bool is_hidden =
        !march_->is_waiting && off > 2 * body.params.radius && body.clear_radius < off &&
        bodies_.surface(row).trace(bodies_.floor_point(row), bodies_.floor_point(row) + error).fraction < 1;
    const bool is_held_up = !march_->is_waiting && std::max(off, station.lag) > kLeftBehind &&
                            dot(flat(bodies_.velocities[row]), error) < off * body.params.speed / 10;
    const int trouble =
        is_hidden || is_held_up ? station.out_of_place_count + (is_hidden ? kHiddenTrouble : 1) : 0;
    station.out_of_place_count = static_cast<std::uint8_t>(trouble < kMostTrouble ? trouble : 0);
    if (trouble >= kMostTrouble) calls_.leaving_ranks.push_back(row);
  }

  SteeringOutput fight(Row row) const {
    const Body& body = bodies_.rows[row];
    const std::optional<Row> enemy = ctx_.registry.find_row(ctx_.agents.combat[row].enemy);
    if (!enemy || is_pinned(body)) return {};
    const Vec2 offset = between(bodies_.positions[row], bodies_.positions[*enemy]);
    const float touching = body.params.radius + bodies_.rows[*enemy].params.radius;
    const float stand_off =
        touching + kFightsAt * (attack_range_of(ctx_.bodies, ctx_.agents, row, *enemy) - touching);
    const std::optional<Row> blocker = ctx_.registry.find_row(body.blocker);
    const bool is_behind_comrade = blocker && ctx_.agents[*blocker].team == ctx_.agents[row].team;
    const float speed =
        std::min((length(offset) - stand_off) / kClosingIn,
                 is_behind_comrade ? std::min(kEdgingIn, body.params.speed) : body.params.speed);
    const Vec2 way = direction(offset);
    return {.desired_velocity = speed > kSlowestStep ? way * speed : Vec2{},
            .facing = way,
            .priority = priority_at(level::kHolding),
            .never_pushes = true};
  }

  TrafficContext ctx_;
  const Bodies& bodies_;
  std::span<const Squad> squads_;
  std::span<const BlockPose> poses_;
  DeferredWork& calls_;
  StaggeredTimer roll_calls_;
  Id squad_;  ///< The rest is of this one.
  const Squad* whole_ = nullptr;
  const March* march_ = nullptr;
  Priority rank_ = kIdlePriority;
  float openness_ = 0;
  bool is_open_ = false;
  BlockPose pose_;
  bool is_called_ = false;
  bool is_halting_ = false;
  bool is_dressing_ = false;
};

}  // namespace

void steer_soldiers(const TrafficContext& ctx, std::span<const Squad> squads,
                    std::span<const BlockPose> poses, const Chunk& chunk, std::span<SteeringOutput> intents,
                    DeferredWork& calls) {
  Drill drill(ctx, squads, poses, calls);
  bool any_awake = false;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const Agent& agent = ctx.agents[row];
    if (!is_steered_by_squad(ctx.agents, row, agent)) continue;
    if (const Row awake = drill.pass_sleepers(row, chunk.end, agent, intents); awake != row) {
      row = awake - 1;
      continue;
    }
    drill.decide(row, agent, intents[row]);
    any_awake = wake_if_moving(ctx.bodies, row, intents[row]) || any_awake;
  }
  calls.any_awake = calls.any_awake || any_awake;
}

}  // namespace maniple
