#include "units/traffic/giving_way.hpp"

#include <algorithm>

#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kPlaceInQueue = 0.1F;  // m
constexpr float kFinalStep = 0.75F;    // radii
constexpr float kStride = 0.3F;        // m
constexpr float kTurnInTime = 0.25F;   // s

/// A soldier on its slot makes way for any move, but for a returning agent only once it has settled. A
/// soldier's priority does not decay, so the two could otherwise displace each other for ever.
bool has_just_arrived(const Clock& clock, const Bodies& bodies, Row row, const Agent& agent) {
  return agent.has_move && clock.seconds_since(agent.progress.own_progress_tick) < traffic::kStalled &&
         distance_xz(bodies.positions[row], agent.goal) < kFinalStep * bodies.rows[row].params.radius;
}

Priority base_priority(const Clock& clock, const Bodies& bodies, const Traffic& traffic, Row row,
                       const Agent& agent) {
  const RightOfWay& right = agent.right_of_way;
  if (agent.is_player) return priority_at(level::kPlayer);
  if (agent.phase == Phase::backing_out)
    return priority_at(agent.manoeuvre.is_urgent ? level::kHolding : right.return_level, kFirstInQueue);
  if (agent.phase == Phase::steered) return priority_at(level::kHolding);
  if (agent.phase == Phase::standing) {
    const bool settles = agent.has_move && !agent.squad && agent.stand_off == 0 && !agent.occupied_goal.by;
    if (settles) return priority_at(level::kHolding);
    return has_just_arrived(clock, bodies, row, agent) ? priority_at(level::kWaiting) : kIdlePriority;
  }
  if (!is_under_way(agent) || agent.phase == Phase::yielding) return kIdlePriority;
  if (is_returning(agent)) {
    const auto place = static_cast<std::int32_t>(bodies.ids[row].index % kFirstInQueue);
    return agent.phase == Phase::waiting_turn || right.return_level == 0
               ? kIdlePriority
               : priority_at(right.return_level, place);
  }
  if (agent.phase == Phase::waiting_turn) return priority_at(level::kWaiting);
  if (right.platoon == 0) return priority_at(right.level(traffic.last_priority_number));
  // In a platoon, the body nearer to the passage goes first.
  const float back = distance_xz(bodies.positions[row], right.queue_head) / kPlaceInQueue;
  return priority_at(right.level(traffic.last_priority_number),
                     kFirstInQueue - floor_to_int(std::min(back, kFirstInQueue - 1.0F)));
}

}  // namespace

Priority priority_of(const TrafficView& ctx, Row row, const Agent& agent) {
  const Priority priority = base_priority(ctx.clock, ctx.bodies, ctx.traffic, row, agent);
  // For its last few centimetres an agent needs nobody to make way.
  const bool is_nearly_there = agent.phase == Phase::following_path && agent.path.last_leg &&
                               length_squared(offset_xz(ctx.bodies.positions[row], agent.goal)) <
                                   square(kFinalStep * ctx.bodies.rows[row].params.radius) &&
                               stalled_for(ctx.clock, ctx.agents, row) < traffic::kStalled / 2;
  return is_nearly_there ? uninheritable(priority) : priority;
}

void note_push(const Clock& clock, const Bodies& bodies, Row row, Agent& agent) {
  if (agent.phase == Phase::backing_out) return;
  RightOfWay& right = agent.right_of_way;
  right.return_level = static_cast<std::uint8_t>(
      std::max<std::int32_t>(right.return_level, return_level_after(bodies.rows[row].push.priority)));
  if (is_returning(agent) && is_under_way(agent)) {
    agent.phase = Phase::standing;
    right.leave_passage();
  }
  const bool walks_on = agent.passing_place.is_urgent && clock.tick < agent.passing_place.until;
  if (is_at_rest(agent) && !walks_on)
    agent.manoeuvre.until = clock.tick + clock.ticks(traffic::kStayAsideTime);

  // Ground covered in making way is progress, for the agent and for those that wait for it.
  Progress& progress = agent.progress;
  progress.best = is_at_rest(agent) ? 0 : kUnmeasured;
  progress.remedy_tick = clock.tick;
  if (progress.has_moved(flat(bodies.positions[row]), kStride, bodies.rows[row].params.radius))
    progress.advance(clock.tick);
}

// The body must stop and turn at the opening, so for that moment its pusher has to wait.
void steer_to_passing_place(const Clock& clock, const Bodies& bodies, Row row, const Agent& agent,
                            SteeringOutput& steering) {
  const PassingPlace& place = agent.passing_place;
  const Body& body = bodies.rows[row];
  const Vec2 offset = place.at - flat(bodies.positions[row]);
  const bool turns_in = length_squared(offset) < square(place.turns_from);
  if (!turns_in && !body.push.by && !place.is_urgent) return;
  const bool is_advancing = clock.seconds_since(agent.progress.own_progress_tick) < traffic::kStalled;
  steering = {.desired_velocity = clamp_length(offset * (1 / kTurnInTime), place.speed),
              .priority = place.is_urgent || (turns_in && is_advancing)
                              ? priority_at(level::kSteppingAside, agent.right_of_way.return_level)
                              : steering.priority};
}

}  // namespace maniple
