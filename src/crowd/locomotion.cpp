#include "crowd/locomotion.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "crowd/avoidance.hpp"

namespace maniple {
namespace {

constexpr float kHeadway = 0.18F;     // s behind the body ahead in a queue
constexpr float kGravity = 9.81F;     // m/s²
constexpr float kStrolling = 0.7F;    // m/s; below this a body shuffles without turning
constexpr float kBackingAway = 1.8F;  // m/s; up to this, one that makes way steps back without turning

// Between walls a crowd cannot spread, so pressing on only packs it solid. There a body keeps its distance
// behind the one ahead.
constexpr float kSlowestInStreet = 0.5F;  // of its speed; two who converge must not both stop

void take_a_look(const SortedCrowd& crowd, std::uint32_t place, const SteeringOutput& intent, Body& body) {
  const float speed = body.params.speed;
  const float sight = std::min(intent.avoidance_range, avoidance_range_of(body.params.radius, speed));
  const AvoidanceResult outlook =
      compute_avoidance(crowd, {place, at_most(intent.desired_velocity, speed), sight, intent.queues,
                                intent.passes_left, intent.in_formation});
  const float pace = outlook.gap_ahead < sight ? std::max(outlook.gap_ahead, 0.0F) / kHeadway : speed;
  body.in_counterflow = outlook.in_counterflow;
  if (intent.queues) {
    body.sidestep = 0;
    body.queue_speed = pace;
  } else if (is_walled_within(body, kStreet)) {
    body.sidestep = outlook.sidestep;
    body.queue_speed = std::max(pace, kSlowestInStreet * speed);
  } else {
    body.sidestep = outlook.sidestep;
    body.queue_speed = speed;
  }
}

/// The way to turn: along its walk if that is of its own will, or else as it means to stand.
Vec2 wanted_facing(const Body& body, const SteeringOutput& intent, Vec2 velocity, Vec2 facing) {
  if (body.gives_way) return length_squared(velocity) > square(kBackingAway) ? direction(velocity) : facing;
  if (intent.facing != Vec2{}) return intent.facing;
  if (length_squared(intent.desired_velocity) < square(kMinSpeed)) return facing;
  const bool under_way =
      dot(velocity, intent.desired_velocity) > 0 && length_squared(velocity) > square(kStrolling);
  return direction(under_way ? velocity : intent.desired_velocity);
}

/// Brings what the body knows of the ground up to date, after a step of at most `walked` metres to `to`.
void follow_ground(Body& body, Vec2 to, float walked) {
  body.flat_radius -= walked;
  body.clear_radius -= walked;
  if (body.flat_radius > 0 && body.clear_radius > 0) return;
  const Ground ground = body.surface.value->ground(raised(to, body.floor));
  if (ground.found == Answer::yes) body.floor = ground.height;
  body.flat_radius = ground.flat;
  body.clear_radius = ground.open;
  body.wall_distance = static_cast<std::uint8_t>(std::clamp(10 * ground.open + 0.5F, 0.0F, 255.0F));
}

/// The height of a body that is in the air, after `dt` seconds more.
float fall(const Body& body, float height, float rising, float dt) {
  return std::max(height + (std::min(rising, 0.0F) - kGravity * dt) * dt, body.floor);
}

}  // namespace

void update_avoidance(const SolverInput& beat, const SortedCrowd& crowd, const Chunk& places) {
  for (const std::uint16_t looker : crowd.chunks[places.number].avoiders) {
    const std::uint32_t place = places.begin + looker;
    const Row row = crowd.grid.order()[place];
    take_a_look(crowd, place, beat.steering[row], beat.bodies.rows[row]);
  }
}

void apply_steps(const SolverInput& beat, const SortedCrowd& crowd, const Chunk& rows) {
  Bodies& bodies = beat.bodies;
  const float dt = beat.clock.substep_length;
  const Vec2 sharpest_turn = rotation(kTurnRate * dt);
  for (Row row = rows.begin; row < rows.end; ++row) {
    Body& body = bodies.rows[row];
    if (body.asleep) continue;
    const std::uint32_t place = crowd.grid.places()[row];
    const SteeringOutput& intent = beat.steering[row];
    const Vec2 step = length_squared(crowd.step(place)) > square(kTiny) ? crowd.step(place) : Vec2{};
    const Vec3 from = bodies.positions[row];
    const bool in_the_air = from.y > body.floor;
    const Vec2 to = flat(from) + step;
    if (step != Vec2{}) follow_ground(body, to, std::abs(step.x) + std::abs(step.z));
    const float height = in_the_air ? fall(body, from.y, bodies.velocities[row].y, dt) : body.floor;
    bodies.positions[row] = raised(to, height);
    bodies.velocities[row] = raised(step * (1 / dt), (height - from.y) * (1 / dt));

    const Vec2 facing = flat(bodies.facings[row]);
    const Vec2 wanted = wanted_facing(body, intent, step * (1 / dt), facing);
    bodies.facings[row] = raised(turn_towards(facing, wanted, sharpest_turn));

    const std::int32_t blocker = intent.in_formation ? -1 : crowd.blocker[place];
    body.blocker = blocker < 0 ? Id{} : bodies.ids[crowd.grid.order()[static_cast<std::uint32_t>(blocker)]];
    body.overlapped = (crowd.overlapped[place / kBlock] >> place % kBlock & 1U) != 0;
    body.asleep = step == Vec2{} && intent.desired_velocity == Vec2{} && !in_the_air && facing == wanted &&
                  !body.overlapped && !body.push.by;
  }
}

}  // namespace maniple
