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

void take_a_look(const SortedCrowd& crowd, std::uint32_t place, const Intent& intent, Body& body) {
  const float speed = body.profile.speed;
  const float sight = std::min(intent.sight, sight_of(body.profile.radius, speed));
  const Outlook outlook = look_ahead(
      crowd, {place, at_most(intent.wish, speed), sight, intent.queues, intent.passes_left, intent.in_step});
  const float pace = outlook.headroom < sight ? std::max(outlook.headroom, 0.0F) / kHeadway : speed;
  body.against = outlook.against;
  if (intent.queues) {
    body.dodge = 0;
    body.pace = pace;
  } else if (is_walled_within(body, kStreet)) {
    body.dodge = outlook.dodge;
    body.pace = std::max(pace, kSlowestInStreet * speed);
  } else {
    body.dodge = outlook.dodge;
    body.pace = speed;
  }
}

/// The way to turn: along its walk if that is of its own will, or else as it means to stand.
Vec2 wanted_facing(const Body& body, const Intent& intent, Vec2 velocity, Vec2 facing) {
  if (body.gives_way) return length_squared(velocity) > square(kBackingAway) ? direction(velocity) : facing;
  if (intent.facing != Vec2{}) return intent.facing;
  if (length_squared(intent.wish) < square(kStill)) return facing;
  const bool under_way = dot(velocity, intent.wish) > 0 && length_squared(velocity) > square(kStrolling);
  return direction(under_way ? velocity : intent.wish);
}

/// Brings what the body knows of the ground up to date, after a step of at most `walked` metres to `to`.
void follow_ground(Body& body, Vec2 to, float walked) {
  body.flat -= walked;
  body.open -= walked;
  if (body.flat > 0 && body.open > 0) return;
  const Ground ground = body.surface.value->ground(raised(to, body.floor));
  if (ground.found == Answer::yes) body.floor = ground.height;
  body.flat = ground.flat;
  body.open = ground.open;
  body.elbow_room = static_cast<std::uint8_t>(std::clamp(10 * ground.open + 0.5F, 0.0F, 255.0F));
}

/// The height of a body that is in the air, after `dt` seconds more.
float fall(const Body& body, float height, float rising, float dt) {
  return std::max(height + (std::min(rising, 0.0F) - kGravity * dt) * dt, body.floor);
}

}  // namespace

void take_looks(const Beat& beat, const SortedCrowd& crowd, const Chunk& places) {
  for (const std::uint16_t looker : crowd.chunks[places.number].lookers) {
    const std::uint32_t place = places.begin + looker;
    const Row row = crowd.grid.order()[place];
    take_a_look(crowd, place, beat.intents[row], beat.bodies.rows[row]);
  }
}

void take_steps(const Beat& beat, const SortedCrowd& crowd, const Chunk& rows) {
  Bodies& bodies = beat.bodies;
  const float dt = beat.clock.beat_length;
  const Vec2 sharpest_turn = rotation(kTurnRate * dt);
  for (Row row = rows.begin; row < rows.end; ++row) {
    Body& body = bodies.rows[row];
    if (body.asleep) continue;
    const std::uint32_t place = crowd.grid.places()[row];
    const Intent& intent = beat.intents[row];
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

    const std::int32_t blocker = intent.in_step ? -1 : crowd.blocker[place];
    body.blocker = blocker < 0 ? Id{} : bodies.ids[crowd.grid.order()[static_cast<std::uint32_t>(blocker)]];
    body.overlapped = (crowd.overlapped[place / kBlock] >> place % kBlock & 1U) != 0;
    body.asleep = step == Vec2{} && intent.wish == Vec2{} && !in_the_air && facing == wanted &&
                  !body.overlapped && !body.push.by;
  }
}

}  // namespace maniple
