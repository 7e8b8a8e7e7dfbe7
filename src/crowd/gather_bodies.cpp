#include "crowd/gather_bodies.hpp"

#include <array>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/gather_bodies.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kAvoidancePeriod = 0.1F;  // s
constexpr float kFormationAvoidancePeriod = 0.2F;
constexpr std::uint32_t kPrefetchDistance = 12;  // bodies
constexpr float kResponse = 0.15F;               // s in which a body makes most of a change of velocity
constexpr float kMaxSidestep = 0.8F;             // of the forward speed
constexpr float kMinSidestepShare = 0.7F;        // of a sidestep, that a slowed body keeps
constexpr float kHeldUp = 0.6F;                  // of the desired speed
constexpr float kJammed = 0.7F;                  // m/s
constexpr float kJamAcceleration = 3;            // m/s²

/// The inputs that only this stage needs, for one chunk of bodies.
struct SteeringColumns {
  using Column = std::array<float, kChunkSize>;
  Column x, z, sidestep, queue_speed, acceleration;
};

/// Whether a body makes lower priorities give way. A body that is moving well relies on sidesteps instead,
/// unless a wall is beside it.
HWY_INLINE bool presses(const Body& body, const SteeringOutput& steering, Vec2 desired, Vec3 velocity) {
  if (desired == Vec2{} || (steering.never_pushes && !steering.is_player)) return false;
  return body.push.by || body.blocker || steering.is_player || is_walled_within(body, body.params.radius) ||
         dot(flat(velocity), desired) < kHeldUp * length_squared(desired);
}

/// A jammed body accelerates gently, since each lunge would be thrown back and the whole jam would jitter. A
/// body that has no move, or is stepping aside, is only getting out of the way and does not count.
HWY_INLINE bool is_jammed(const Body& body, const SteeringOutput& steering, Vec3 velocity) {
  return (body.blocker || body.push.by) && length_squared(flat(velocity)) < square(kJammed) &&
         level_of(steering.priority) >= level::kWaiting && level_of(steering.priority) <= level::kOldestMove;
}

HWY_INLINE std::int32_t flags_of(const Body& body, const SteeringOutput& steering, Vec2 desired,
                                 Vec3 velocity) {
  const bool is_moving = desired != Vec2{} || velocity != Vec3{};
  const bool is_exact = steering.turns_sharply && is_unhindered(body);
  const bool avoids = steering.avoidance_range > 0 && !body.gives_way;
  return (avoids && !is_exact ? kSmoothsVelocity : 0) | (steering.is_immovable ? kImmovable : 0) |
         (steering.never_pushes ? kNeverPushes : 0) | (steering.is_player ? kPlayer : 0) |
         (body.asleep ? kAsleep : 0) | (avoids ? kKeepsMargin : 0) | (is_moving ? kWakesOthers : 0) |
         (steering.is_locked ? kLocked : 0) | (body.push.by ? kPushed : 0) |
         (presses(body, steering, desired, velocity) ? kPresses : 0) | steering.team << kTeamShift;
}

HWY_INLINE void copy_in(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary,
                        const Chunk& chunk, SteeringColumns& columns) {
  Bodies& bodies = input.bodies;
  ChunkPairs& lists = crowd.chunks[chunk.number];
  const float dt = input.clock.substep_length;
  const StaggeredTimer timer(input.clock, kAvoidancePeriod);
  const StaggeredTimer formation_timer(input.clock, kFormationAvoidancePeriod);
  const std::span<const std::uint32_t> order = crowd.grid.order();
  boundary.clear();
  lists.hosted.clear();
  lists.avoiders.resize(chunk.end - chunk.begin);
  std::size_t avoider_count = 0;
  for (std::uint32_t index = chunk.begin; index < chunk.end; ++index) {
    const Row prefetched = order[std::min(index + kPrefetchDistance, chunk.end - 1)];
    hwy::Prefetch(&bodies.rows[prefetched].params);
    hwy::Prefetch(&bodies.rows[prefetched].asleep);
    hwy::Prefetch(&input.steering[prefetched]);
    hwy::Prefetch(&bodies.velocities[prefetched]);
    hwy::Prefetch(&bodies.positions[prefetched]);
    hwy::Prefetch(&bodies.ids[prefetched]);
    const Row row = order[index];
    Body& body = bodies.rows[row];
    const SteeringOutput& steering = input.steering[row];
    const Vec3 velocity = bodies.velocities[row];
    const float max_step = body.asleep ? 0 : body.params.speed * dt;
    crowd.x[index] = bodies.positions[row].x;
    crowd.z[index] = bodies.positions[row].z;
    // A falling body occupies the place where it will land.
    crowd.bottom[index] = body.floor;
    crowd.top[index] = body.floor + body.params.height;
    crowd.radius[index] = body.params.radius;
    crowd.max_step[index] = max_step;
    const Vec2 desired = body.gives_way ? body.push.velocity : steering.desired_velocity;
    crowd.priority[index] = std::max(steering.priority, body.push.priority);
    crowd.squad[index] = steering.squad;
    crowd.flags[index] = flags_of(body, steering, desired, velocity);
    crowd.velocity_x[index] = velocity.x;
    crowd.velocity_z[index] = velocity.z;
    const bool skips_avoidance = steering.avoidance_range <= 0 || steering.has_lane || body.gives_way ||
                                 length_squared(desired) < square(kTiny);
    if (skips_avoidance) {
      body.in_counterflow = body.in_counterflow && !steering.has_lane;
      body.sidestep = 0;
      body.queue_speed = body.params.speed;
    }
    const std::uint32_t local = index - chunk.begin;
    columns.x[local] = desired.x;
    columns.z[local] = desired.z;
    columns.sidestep[local] = body.sidestep;
    columns.queue_speed[local] = body.queue_speed;
    columns.acceleration[local] =
        is_jammed(body, steering, velocity) ? kJamAcceleration : acceleration(body.params);
    // Always written, but counted only if due: a branch here would be unpredictable.
    lists.avoiders[avoider_count] = static_cast<std::uint16_t>(local);
    avoider_count +=
        static_cast<std::size_t>((steering.in_formation ? formation_timer : timer).is_due(bodies.ids[row])) &
        static_cast<std::size_t>(!skips_avoidance);
    if (body.clear_radius <= wall_reach(max_step) && !body.asleep) boundary.find(bodies, row, crowd, index);
    if (body.mover == Mover::host_collides) lists.hosted.push_back(index);
  }
  lists.avoiders.resize(avoider_count);
}

void load_bodies_simd(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary,
                      const Chunk& chunk) {
  const Floats zero = hn::Zero(kFloats);
  const std::uint32_t last = (chunk.end - 1) / kBlock * kBlock;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): all that is read is written first.
  SteeringColumns columns;
  for (SteeringColumns::Column* column :
       {&columns.x, &columns.z, &columns.sidestep, &columns.queue_speed, &columns.acceleration})
    std::fill_n(column->begin() + (last - chunk.begin), kBlock, 0.0F);
  for (std::vector<float>* array : {&crowd.wall_x, &crowd.wall_z, &crowd.wall_gap})
    std::fill(array->begin() + chunk.begin, array->begin() + chunk.end, 0.0F);
  copy_in(input, crowd, boundary, chunk, columns);

  const float dt = input.clock.substep_length;
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const std::uint32_t local = at - chunk.begin;
    const Floats max_step = load(crowd.max_step, at);
    const Floats asked = hn::Sqrt(load(columns.x, local) * load(columns.x, local) +
                                  load(columns.z, local) * load(columns.z, local));
    const Floats to_unit = hn::IfThenElseZero(asked > all(kTiny), all(1) / hn::Max(asked, all(kTiny)));
    store(load(columns.x, local) * to_unit, crowd.heading_x, at);
    store(load(columns.z, local) * to_unit, crowd.heading_z, at);
    const Floats speed = hn::Min(asked, max_step * all(1 / dt));
    const Floats inverse = all(1) / hn::Max(speed, all(kTiny));
    const Floats desired_x = load(crowd.heading_x, at) * speed;
    const Floats desired_z = load(crowd.heading_z, at) * speed;

    const Floats allowed = hn::Min(load(columns.queue_speed, local) * inverse, all(1));
    store(hn::IfThenElse(max_step > zero, speed * allowed, asked), crowd.desired_speed, at);
    const Floats slant =
        hn::Min(hn::Max(load(columns.sidestep, local) * inverse, all(-kMaxSidestep)), all(kMaxSidestep)) *
        hn::Max(allowed, all(kMinSidestepShare));
    const Floats scale = scale_within(allowed, slant, all(1));
    // A body without avoidance goes straight, and brakes exactly.
    const Mask avoids = has(load(crowd.flags, at), kKeepsMargin);
    const Floats response =
        hn::IfThenElse(has(load(crowd.flags, at), kSmoothsVelocity), all(dt / (kResponse + dt / 2)), all(1));
    const Floats wanted_x =
        hn::IfThenElse(avoids, (desired_x * allowed - desired_z * slant) * scale, desired_x);
    const Floats wanted_z =
        hn::IfThenElse(avoids, (desired_z * allowed + desired_x * slant) * scale, desired_z);
    const Floats change_x = (wanted_x - load(crowd.velocity_x, at)) * response;
    const Floats change_z = (wanted_z - load(crowd.velocity_z, at)) * response;
    const Floats limit = scale_within(change_x, change_z, load(columns.acceleration, local) * all(dt));

    const Floats x =
        hn::IfThenElse(max_step > zero, (load(crowd.velocity_x, at) + change_x * limit) * all(dt), zero);
    const Floats z =
        hn::IfThenElse(max_step > zero, (load(crowd.velocity_z, at) + change_z * limit) * all(dt), zero);
    store(x, crowd.step_x, at);
    store(z, crowd.step_z, at);
    const auto within = [&](Floats part)
                            HWY_ATTR { return hn::Min(hn::Max(part, hn::Neg(max_step)), max_step); };
    store(pack_step(crowd, within(x), within(z)), crowd.packed_steps, at);
  }
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(load_bodies_simd);

void gather_bodies(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary,
                   const Chunk& chunk) {
  HWY_DYNAMIC_DISPATCH(load_bodies_simd)(input, crowd, boundary, chunk);
}

}  // namespace maniple
#endif
