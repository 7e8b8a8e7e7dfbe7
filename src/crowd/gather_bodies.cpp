#include "crowd/gather_bodies.hpp"

#include <array>

#include "base/prefetch.hpp"
#include "base/simd_targets.hpp"
#include "crowd/heaps.hpp"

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
constexpr std::size_t kSmallCrowd = 4'000;       // Up to this, prefetching costs more than it saves.
constexpr std::size_t kLargeCrowd = 16'000;      // Beyond this, it pays even for the small arrays.
constexpr float kResponse = 0.15F;               // s in which a body makes most of a change of velocity
constexpr float kMaxSidestep = 0.8F;             // of the forward speed
constexpr float kMinSidestepShare = 0.7F;        // of a sidestep, that a slowed body keeps
constexpr float kHeldUp = 0.6F;                  // of the desired speed
constexpr float kJammed = 0.7F;                  // m/s
constexpr float kJamAcceleration = 3;            // m/s²

/// The inputs that only this stage needs, for one chunk of bodies.
struct SteeringColumns {
  ChunkColumn<float> x, z, speed, range, sidestep, queue_speed, clear_radius, wall_distance, acceleration;
  ChunkColumn<std::int32_t> facts;
};

// Bits of `SteeringColumns::facts`.
constexpr std::int32_t kIsTouching = 1;  // It has a blocker or a pusher.
constexpr std::int32_t kGivesWay = 2;
constexpr std::int32_t kTurnsSharply = 4;
constexpr std::int32_t kRises = 8;
constexpr std::int32_t kAvoidanceIsDue = 16;
constexpr std::int32_t kIsUnusual = 32;
constexpr std::int32_t kHasMove = 64;  // And it is not only getting out of the way.

constexpr std::int32_t bit_if(bool condition, std::int32_t bit) {
  return static_cast<std::int32_t>(condition) * bit;
}

HWY_INLINE Ints bit_if(Mask condition, std::int32_t bit) {
  return hn::IfThenElseZero(hn::RebindMask(kInts, condition), hn::Set(kInts, bit));
}

/// Handles all that is rare: walls, hosts, heaps, and bodies that are unusually large or fast.
HWY_NOINLINE void note_exceptions(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary,
                                  std::uint32_t index, SteeringColumns& columns) {
  const Row row = crowd.grid.order()[index];
  const Body& body = input.bodies.rows[row];
  ChunkPairs& lists = crowd.chunks[index / kChunkSize];
  const float max_step = crowd.max_step[index];
  if (body.clear_radius <= wall_reach(max_step) && !body.asleep)
    boundary.find(input.bodies, row, crowd, index);
  if (body.mover == Mover::host_collides) lists.hosted.push_back(index);
  if (crowd.reach[index] > crowd.typical_reach) lists.large.push_back(index);
  if (max_step > kMaxStep && body.params.speed > input.bodies.cached_stats.value.typical_speed)
    lists.sweeps.push_back({index});
  if (body.crush == 0) return;
  lists.crushed.push_back(index);
  if ((crowd.flags[index] & kPlayer) != 0) return;
  crowd.flags[index] |= kCrushed | kFlows;
  if (!body.overlapped || (crowd.flags[index] & kAsleep) != 0) return;
  columns.acceleration[index % kChunkSize] = kCrushedAcceleration / static_cast<float>(body.crush);
  scatter(input, crowd, index);
}

/// Only copies. What can be worked out from the copies is left to `classify`, which takes eight at a time.
HWY_NOINLINE void copy_in(const SolverInput& input, SortedCrowd& crowd, const Chunk chunk,
                          SteeringColumns& columns) {
  const std::span<Body> rows = input.bodies.rows;
  const std::span<const Vec3> positions = input.bodies.positions;
  const std::span<const Vec3> velocities = input.bodies.velocities;
  const std::span<const Id> ids = input.bodies.ids;
  const std::span<const SteeringOutput> outputs = input.steering;
  const std::array timers = {StaggeredTimer(input.clock, kAvoidancePeriod),
                             StaggeredTimer(input.clock, kFormationAvoidancePeriod)};
  const std::span<const std::uint32_t> order = crowd.grid.order();
  for (std::size_t index = chunk.begin, local = 0; index < chunk.end; ++index, ++local) {
    if (order.size() > kSmallCrowd) {
      const Row prefetched = order[std::min<std::size_t>(index + kPrefetchDistance, chunk.end - 1)];
      hwy::Prefetch(&rows[prefetched].params);
      hwy::Prefetch(&rows[prefetched].gives_way);
      hwy::Prefetch(&outputs[prefetched].avoidance_range);
      if (order.size() > kLargeCrowd) {
        hwy::Prefetch(&rows[prefetched].push.velocity);
        hwy::Prefetch(&outputs[prefetched].is_locked);
        hwy::Prefetch(&ids[prefetched]);
        hwy::Prefetch(&velocities[prefetched]);
        hwy::Prefetch(&positions[prefetched]);
      }
    }

    const Row row = order[index];
    Body& body = rows[row];
    const SteeringOutput& steering = outputs[row];
    const Vec2& desired = body.gives_way ? body.push.velocity : steering.desired_velocity;
    const bool skips_avoidance = steering.avoidance_range <= 0 || steering.has_lane || body.gives_way ||
                                 length_squared(desired) < square(kTiny);
    // Writing only what changes saves writing the cache lines back.
    if (skips_avoidance &&
        (body.sidestep != 0 || body.queue_speed != body.params.speed || body.in_counterflow)) {
      body.sidestep = 0;
      body.queue_speed = body.params.speed;
      body.in_counterflow = body.in_counterflow && !steering.has_lane;
    }
    columns.x[local] = desired.x;
    columns.z[local] = desired.z;
    columns.speed[local] = body.params.speed;
    columns.range[local] = steering.avoidance_range;
    columns.sidestep[local] = body.sidestep;
    columns.queue_speed[local] = body.queue_speed;
    columns.clear_radius[local] = body.clear_radius;
    columns.wall_distance[local] = body.wall_distance;
    const std::int32_t own_level = level_of(steering.priority);
    columns.facts[local] =
        bit_if((body.blocker.generation | body.push.by.generation) != 0, kIsTouching) |
        bit_if(body.gives_way, kGivesWay) |
        bit_if(steering.turns_sharply && is_unhindered(body), kTurnsSharply) |
        bit_if(velocities[row].y != 0, kRises) |
        (skips_avoidance ? 0
                         : bit_if(timers[steering.in_formation ? 1 : 0].is_due(ids[row]), kAvoidanceIsDue)) |
        bit_if(own_level >= level::kWaiting && own_level <= level::kOldestMove, kHasMove) |
        bit_if(body.mover == Mover::host_collides || body.crush != 0, kIsUnusual);

    crowd.x[index] = positions[row].x;
    crowd.z[index] = positions[row].z;
    // A falling body occupies the place where it will land.
    crowd.bottom[index] = body.floor;
    crowd.top[index] = body.floor + body.params.height;
    crowd.radius[index] = body.params.radius;
    crowd.priority[index] = std::max(steering.priority, body.push.priority);
    crowd.squad[index] = steering.squad;
    crowd.velocity_x[index] = velocities[row].x;
    crowd.velocity_z[index] = velocities[row].z;
    crowd.flags[index] = bit_if(steering.is_immovable, kImmovable) |
                         bit_if(steering.never_pushes, kNeverPushes) | bit_if(steering.is_player, kPlayer) |
                         bit_if(steering.is_locked, kLocked) | bit_if(steering.flows, kFlows) |
                         bit_if(body.asleep, kAsleep) | bit_if(static_cast<bool>(body.push.by), kPushed) |
                         steering.team << kTeamShift;
  }
}

/// Completes the flags and the limits of one vector of bodies. Returns the lanes that need `note_exceptions`.
HWY_INLINE Mask classify(SortedCrowd& crowd, std::uint32_t at, float dt, SteeringColumns& columns) {
  const std::uint32_t local = at % kChunkSize;
  const Floats zero = hn::Zero(kFloats);
  const Ints flags = load(crowd.flags, at);
  const Ints facts = load(columns.facts, local);
  const Floats radius = load(crowd.radius, at);
  const Floats speed = load(columns.speed, local);
  const Floats x = load(columns.x, local);
  const Floats z = load(columns.z, local);
  const Floats velocity_x = load(crowd.velocity_x, at);
  const Floats velocity_z = load(crowd.velocity_z, at);

  const Mask wants_to_move = hn::Or(x != zero, z != zero);
  const Mask is_moving =
      hn::Or(hn::Or(wants_to_move, has(facts, kRises)), hn::Or(velocity_x != zero, velocity_z != zero));
  const Mask avoids = hn::AndNot(has(facts, kGivesWay), load(columns.range, local) > zero);
  // A body that is moving well relies on sidesteps instead of pressing, unless a wall is beside it.
  const Mask is_held_up = velocity_x * x + velocity_z * z < all(kHeldUp) * (x * x + z * z);
  const Mask is_by_wall = load(columns.wall_distance, local) < all(10) * radius;
  const Mask is_hemmed_in = hn::Or(has(facts, kIsTouching), hn::Or(is_by_wall, is_held_up));
  const Mask presses =
      hn::And(wants_to_move, hn::Or(has(flags, kPlayer), hn::AndNot(has(flags, kNeverPushes), is_hemmed_in)));
  store(hn::Or(hn::Or(flags, bit_if(hn::AndNot(has(facts, kTurnsSharply), avoids), kSmoothsVelocity)),
               hn::Or(bit_if(avoids, kKeepsMargin),
                      hn::Or(bit_if(is_moving, kWakesOthers), bit_if(presses, kPresses)))),
        crowd.flags, at);

  // A jammed body accelerates gently, since each lunge would be thrown back and the whole jam would jitter.
  const Mask is_jammed = all_of(has(facts, kIsTouching), has(facts, kHasMove),
                                velocity_x * velocity_x + velocity_z * velocity_z < all(square(kJammed)));
  store(hn::IfThenElse(is_jammed, all(kJamAcceleration),
                       hn::Max(all(kMinAcceleration), all(kAccelerationPerSpeed) * speed)),
        columns.acceleration, local);

  const Floats max_step = hn::IfThenZeroElse(has(flags, kAsleep), speed * all(dt));
  const Floats first_step = hn::Min(max_step, all(kMaxStep));
  const Floats reach = radius * all(1 + kComfortMargin) + first_step;
  store(max_step, crowd.max_step, at);
  store(reach, crowd.reach, at);
  store(all(crowd.typical_reach), crowd.reach_nearby, at);
  const Mask is_near_wall =
      hn::AndNot(has(flags, kAsleep), first_step + all(wall_reach(0)) >= load(columns.clear_radius, local));
  return hn::Or(hn::Or(has(facts, kIsUnusual), is_near_wall),
                hn::Or(reach > all(crowd.typical_reach), max_step > first_step));
}

/// Leaves the solver the first part of each long step.
HWY_INLINE void split_long_steps(SortedCrowd& crowd, std::vector<Sweep>& sweeps) {
  for (auto& [index, stretch] : sweeps) {
    stretch = std::max(length(crowd.step(index)) / kMaxStep, 1.0F);
    crowd.set_step(index, crowd.step(index) * (1 / stretch));
    crowd.max_step[index] = std::min(crowd.max_step[index] / stretch, kMaxStep);
  }
  std::erase_if(sweeps, [](const Sweep& sweep) { return sweep.stretch == 1; });
}

void load_bodies_simd(const SolverInput& input, SortedCrowd& crowd, LocalBoundary& boundary,
                      const Chunk& chunk) {
  const Floats zero = hn::Zero(kFloats);
  const std::uint32_t last = (chunk.end - 1) / kBlock * kBlock;
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): all that is read is written first.
  SteeringColumns columns;
  for (ChunkColumn<float>* column :
       {&columns.x, &columns.z, &columns.speed, &columns.range, &columns.sidestep, &columns.queue_speed,
        &columns.clear_radius, &columns.wall_distance, &columns.acceleration})
    std::fill_n(column->begin() + (last - chunk.begin), kBlock, 0.0F);
  std::fill_n(columns.facts.begin() + (last - chunk.begin), kBlock, 0);
  // There are more arrays than the processor can fetch ahead by itself.
  const auto part_of = [&](const auto& array) {
    return std::span(array).subspan(chunk.begin, chunk.end - chunk.begin);
  };
  for (const std::vector<float>* array :
       {&crowd.x, &crowd.z, &crowd.bottom, &crowd.top, &crowd.radius, &crowd.velocity_x, &crowd.velocity_z})
    prefetch(part_of(*array));
  for (const std::vector<std::int32_t>* array : {&crowd.priority, &crowd.squad, &crowd.flags})
    prefetch(part_of(*array));
  copy_in(input, crowd, chunk, columns);

  const float dt = input.clock.substep_length;
  ChunkBits exceptions;
  ChunkBits avoiders;
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    exceptions.add(at, bits_of(classify(crowd, at, dt, columns)));
    avoiders.add(at, bits_of(has(load(columns.facts, at - chunk.begin), kAvoidanceIsDue)));
  }
  ChunkPairs& lists = crowd.chunks[chunk.number];
  for (std::vector<std::uint32_t>* list : {&lists.hosted, &lists.large, &lists.crushed, &lists.avoiders})
    list->clear();
  lists.sweeps.clear();
  boundary.clear(crowd);
  avoiders.for_each(chunk, [&](std::uint32_t index) { lists.avoiders.push_back(index); });
  exceptions.for_each(chunk,
                      [&](std::uint32_t index) { note_exceptions(input, crowd, boundary, index, columns); });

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
  }
  split_long_steps(crowd, crowd.chunks[chunk.number].sweeps);

  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const Floats max_step = load(crowd.max_step, at);
    const auto within = [&](Floats part)
                            HWY_ATTR { return hn::Min(hn::Max(part, hn::Neg(max_step)), max_step); };
    store(pack_step(within(load(crowd.step_x, at)), within(load(crowd.step_z, at)), all(1 / crowd.quantum)),
          crowd.packed_steps, crowd.current + at);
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
