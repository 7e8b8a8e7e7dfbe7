#include "crowd/locomotion.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "crowd/avoidance.hpp"

namespace maniple {
namespace {

constexpr float kHeadway = 0.18F;         // s behind the body ahead in a queue
constexpr float kGravity = 9.81F;         // m/s²
constexpr float kMinTurningSpeed = 0.7F;  // m/s; below this a body shuffles without turning
constexpr float kMaxBackingSpeed = 1.8F;  // m/s; up to this, a body that gives way steps back without turning

// Between walls a crowd cannot spread out, so pressing on only packs it solid. In a street, a body therefore
// keeps its distance behind the body ahead.
constexpr float kStreetWallDistance = 6;  // m to the nearest edge, within which a body is in a street
constexpr float kMinStreetSpeed = 0.5F;   // of full speed; two converging bodies must not both stop

AvoidanceQuery query_of(std::uint32_t index, Vec2 heading, const SteeringOutput& steering, const Body& body) {
  const BodyParams& params = body.params;
  return {.index = index,
          .speed = std::min(dot(steering.desired_velocity, heading), params.speed),
          .range = std::min(steering.avoidance_range, avoidance_range_of(params.radius, params.speed)),
          .queues = steering.queues,
          .keeps_distance = steering.queues || is_walled_within(body, kStreetWallDistance),
          .flows = steering.flows,
          .passes_left = steering.passes_left,
          .in_formation = steering.in_formation};
}

void apply_avoidance(const AvoidanceQuery& query, const AvoidanceResult& result, Body& body) {
  const float speed = body.params.speed;
  const float queue_speed =
      result.gap_ahead < query.range ? std::max(result.gap_ahead, 0.0F) / kHeadway : speed;
  body.in_counterflow = result.in_counterflow;
  body.sidestep = query.queues ? 0 : result.sidestep;
  body.queue_speed = query.queues ? queue_speed : std::max(queue_speed, kMinStreetSpeed * speed);
}

/// The direction to turn to, at any length: along the body's movement if that is voluntary, or else the
/// steering's facing.
Vec2 wanted_facing(const Body& body, const SteeringOutput& steering, Vec2 velocity, Vec2 facing) {
  if (body.gives_way) return length_squared(velocity) > square(kMaxBackingSpeed) ? velocity : facing;
  if (steering.facing != Vec2{}) return steering.facing;
  if (length_squared(steering.desired_velocity) < square(kMinSpeed)) return facing;
  const bool under_way = std::min(dot(velocity, steering.desired_velocity),
                                  length_squared(velocity) - square(kMinTurningSpeed)) > 0;
  const std::array ways = {steering.desired_velocity, velocity};
  return ways[under_way ? 1 : 0];
}

/// A body's wanted facing. Turning waits on square roots, so it is done in loops of its own.
struct Turn {
  Row row;
  float x, z;
  bool is_unit;  ///< It is kept to the bit, so that the body can tell that it has finished turning.
};

/// The height of an airborne body after another `dt` seconds.
float fall(const Body& body, float height, float rising, float dt) {
  return std::max(height + (std::min(rising, 0.0F) - kGravity * dt) * dt, body.floor);
}

}  // namespace

void find_ground(Body& body, Vec2 at) {
  const Ground ground = body.surface.value->ground(with_y(at, body.floor));
  if (ground.found == Answer::yes) body.floor = ground.height;
  body.flat_radius = ground.flat;
  body.clear_radius = ground.open;
  body.wall_distance = static_cast<std::uint8_t>(std::clamp(10 * ground.open + 0.5F, 0.0F, 255.0F));
}

void update_avoidance(const SolverInput& input, const SortedCrowd& crowd, const Chunk& chunk) {
  std::array<AvoidanceQuery, kAvoidanceBatch> queries;
  std::array<AvoidanceResult, kAvoidanceBatch> results;
  for (std::span<const std::uint32_t> left = crowd.chunks[chunk.number].avoiders; !left.empty();) {
    const std::size_t count = std::min(left.size(), kAvoidanceBatch);
    for (std::size_t i = 0; i < count; ++i) {
      const Row row = crowd.grid.order()[left[i]];
      queries[i] = query_of(left[i], crowd.heading(left[i]), input.steering[row], input.bodies.rows[row]);
    }
    compute_avoidance(crowd, std::span(queries).first(count), results);
    for (std::size_t i = 0; i < count; ++i)
      apply_avoidance(queries[i], results[i], input.bodies.rows[crowd.grid.order()[left[i]]]);
    left = left.subspan(count);
  }
}

void apply_steps(const SolverInput& input, const SortedCrowd& crowd, const Chunk& rows) {
  // A store to a bool may alias anything, so without these spans the arrays would be reloaded for each body.
  const std::span<Body> bodies = input.bodies.rows;
  const std::span<Vec3> positions = input.bodies.positions;
  const std::span<Vec3> velocities = input.bodies.velocities;
  const std::span<Vec3> facings = input.bodies.facings;
  const std::span<const std::uint32_t> indices = crowd.grid.indices();
  const float dt = input.clock.substep_length;
  const float rate = 1 / dt;
  const Vec2 max_turn = rotation(kTurnRate * dt);
  ChunkColumn<Turn> turns;  // NOLINT(cppcoreguidelines-pro-type-member-init): read up to its count.
  std::size_t turn_count = 0;
  for (std::size_t row = rows.begin, end = rows.end; row < end; ++row) {
    Body& body = bodies[row];
    if (body.asleep) continue;
    const std::uint32_t index = indices[row];
    const SteeringOutput& steering = input.steering[row];

    const bool moves = length_squared(crowd.step(index)) > square(kTiny);
    const Vec2 step = moves ? crowd.step(index) : Vec2{};
    const float was = positions[row].y;
    const bool in_the_air = was > body.floor;
    const Vec2 to = flat(positions[row]) + step;
    if (moves) follow_ground(body, to, std::abs(step.x) + std::abs(step.z));
    const float height = in_the_air ? fall(body, was, velocities[row].y, dt) : body.floor;
    positions[row] = with_y(to, height);
    velocities[row] = with_y(step * rate, (height - was) * rate);

    const Vec2 facing = flat(facings[row]);
    const Vec2 wanted = wanted_facing(body, steering, step * rate, facing);
    const bool is_facing = facing == wanted;
    if (!is_facing)
      turns[turn_count++] = {static_cast<Row>(row), wanted.x, wanted.z, wanted == steering.facing};

    // Whether a body has a blocker is unpredictable, so both answers are worked out.
    const std::int32_t blocker = steering.in_formation ? -1 : crowd.blocker[index];
    const Id near = input.bodies.ids[crowd.grid.order()[static_cast<std::uint32_t>(std::max(blocker, 0))]];
    const std::uint32_t kept = blocker < 0 ? 0 : ~0U;
    body.blocker = {near.index & kept, near.generation & kept};
    const bool is_overlapped = crowd.is_overlapped(index);
    body.overlapped = is_overlapped;
    if (!moves)
      body.asleep =
          steering.desired_velocity == Vec2{} && !in_the_air && is_facing && !is_overlapped && !body.push.by;
  }

  for (Turn& turn : std::span(turns).first(turn_count)) {
    const float scale = turn.is_unit ? 1 : 1 / length({turn.x, turn.z});
    turn.x *= scale;
    turn.z *= scale;
  }
  for (const Turn& turn : std::span(turns).first(turn_count))
    facings[turn.row] = with_y(turn_towards(flat(facings[turn.row]), {turn.x, turn.z}, max_turn));
}

}  // namespace maniple
