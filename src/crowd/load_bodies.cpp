#include "crowd/load_bodies.hpp"

#include <array>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/load_bodies.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#include "crowd/simd-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

constexpr float kLookPeriod = 0.1F;  // s
constexpr float kLookPeriodInStep = 0.2F;
constexpr std::uint32_t kFetchAhead = 12;  // places
constexpr float kResponse = 0.15F;         // s in which a walker makes up most of a change of wish
constexpr float kWidestDodge = 0.8F;       // of its forward speed
constexpr float kLeastDodge = 0.7F;        // of a sidestep, that is left to one who is slowed
constexpr float kHeldUp = 0.6F;            // of the speed that it wishes for
constexpr float kJammed = 0.7F;            // m/s
constexpr float kAccelerationInAJam = 3;   // m/s²

/// What only this stage needs of a chunk's bodies.
struct Wishes {
  using Column = std::array<float, kChunkSize>;
  Column x, z, dodge, pace, acceleration;
};

/// One that is getting on well leaves it to sidesteps, unless there is a wall beside it.
HWY_INLINE bool presses(const Body& body, const SteeringOutput& intent, Vec2 wish, Vec3 velocity) {
  if (wish == Vec2{} || (intent.never_pushes && !intent.is_player)) return false;
  return body.push.by || body.blocker || intent.is_player || is_walled_within(body, body.params.radius) ||
         dot(flat(velocity), wish) < kHeldUp * length_squared(wish);
}

/// It sets off gently. Each lunge would only be thrown back, and the whole jam would rattle. One that has no
/// move, or steps aside, is only getting out of the way.
HWY_INLINE bool is_jammed(const Body& body, const SteeringOutput& intent, Vec3 velocity) {
  return (body.blocker || body.push.by) && length_squared(flat(velocity)) < square(kJammed) &&
         level_of(intent.priority) >= level::kWaiting && level_of(intent.priority) <= level::kOldestMove;
}

HWY_INLINE std::int32_t traits_of(const Body& body, const SteeringOutput& intent, Vec2 wish, Vec3 velocity) {
  const bool stirring = wish != Vec2{} || velocity != Vec3{};
  const bool is_exact = intent.turns_sharply && is_unhindered(body);
  const bool looks = intent.avoidance_range > 0 && !body.gives_way;
  return (looks && !is_exact ? kSmoothsVelocity : 0) | (intent.is_immovable ? kImmovable : 0) |
         (intent.never_pushes ? kNeverPushes : 0) | (intent.is_player ? kPlayer : 0) |
         (body.asleep ? kAsleep : 0) | (looks ? kKeepsMargin : 0) | (stirring ? kWakesOthers : 0) |
         (intent.is_locked ? kLocked : 0) | (body.push.by ? kPushed : 0) |
         (presses(body, intent, wish, velocity) ? kPresses : 0) | intent.team << kTeamShift;
}

HWY_INLINE void copy_in(const SolverInput& beat, SortedCrowd& crowd, LocalBoundary& walls, const Chunk& chunk,
                        Wishes& wishes) {
  Bodies& bodies = beat.bodies;
  ChunkPairs& lists = crowd.chunks[chunk.number];
  const float dt = beat.clock.substep_length;
  const StaggeredTimer looks(beat.clock, kLookPeriod);
  const StaggeredTimer looks_in_step(beat.clock, kLookPeriodInStep);
  const std::span<const std::uint32_t> order = crowd.grid.order();
  walls.clear();
  lists.hosted.clear();
  lists.avoiders.resize(chunk.end - chunk.begin);
  std::size_t lookers = 0;
  for (std::uint32_t place = chunk.begin; place < chunk.end; ++place) {
    const Row coming = order[std::min(place + kFetchAhead, chunk.end - 1)];
    hwy::Prefetch(&bodies.rows[coming].params);
    hwy::Prefetch(&bodies.rows[coming].asleep);
    hwy::Prefetch(&beat.steering[coming]);
    hwy::Prefetch(&bodies.velocities[coming]);
    hwy::Prefetch(&bodies.positions[coming]);
    hwy::Prefetch(&bodies.ids[coming]);
    const Row row = order[place];
    Body& body = bodies.rows[row];
    const SteeringOutput& intent = beat.steering[row];
    const Vec3 velocity = bodies.velocities[row];
    const float stride = body.asleep ? 0 : body.params.speed * dt;
    crowd.x[place] = bodies.positions[row].x;
    crowd.z[place] = bodies.positions[row].z;
    // A falling body claims the place where it will land.
    crowd.bottom[place] = body.floor;
    crowd.top[place] = body.floor + body.params.height;
    crowd.radius[place] = body.params.radius;
    crowd.max_step[place] = stride;
    const Vec2 wish = body.gives_way ? body.push.velocity : intent.desired_velocity;
    crowd.priority[place] = std::max(intent.priority, body.push.priority);
    crowd.squad[place] = intent.squad;
    crowd.flags[place] = traits_of(body, intent, wish, velocity);
    crowd.velocity_x[place] = velocity.x;
    crowd.velocity_z[place] = velocity.z;
    const bool is_blind = intent.avoidance_range <= 0 || intent.has_lane || body.gives_way ||
                          length_squared(wish) < square(kTiny);
    if (is_blind) {
      body.in_counterflow = body.in_counterflow && !intent.has_lane;
      body.sidestep = 0;
      body.queue_speed = body.params.speed;
    }
    const std::uint32_t own = place - chunk.begin;
    wishes.x[own] = wish.x;
    wishes.z[own] = wish.z;
    wishes.dodge[own] = body.sidestep;
    wishes.pace[own] = body.queue_speed;
    wishes.acceleration[own] =
        is_jammed(body, intent, velocity) ? kAccelerationInAJam : acceleration(body.params);
    // Listed in any case, and counted if it is due: a branch on that cannot be foreseen.
    lists.avoiders[lookers] = static_cast<std::uint16_t>(own);
    lookers +=
        static_cast<std::size_t>((intent.in_formation ? looks_in_step : looks).is_due(bodies.ids[row])) &
        static_cast<std::size_t>(!is_blind);
    if (body.clear_radius <= wall_reach(stride) && !body.asleep) walls.find(bodies, row, crowd, place);
    if (body.mover == Mover::host_collides) lists.hosted.push_back(place);
  }
  lists.avoiders.resize(lookers);
}

void take_wishes_lanes(const SolverInput& beat, SortedCrowd& crowd, LocalBoundary& walls,
                       const Chunk& chunk) {
  const Floats zero = hn::Zero(kFloats);
  const std::uint32_t last = (chunk.end - 1) / kBlock * kBlock;
  Wishes wishes;  // NOLINT(cppcoreguidelines-pro-type-member-init): all that is read is written first.
  for (Wishes::Column* column : {&wishes.x, &wishes.z, &wishes.dodge, &wishes.pace, &wishes.acceleration})
    std::fill_n(column->begin() + (last - chunk.begin), kBlock, 0.0F);
  for (std::vector<float>* array : {&crowd.wall_x, &crowd.wall_z, &crowd.wall_gap})
    std::fill(array->begin() + chunk.begin, array->begin() + chunk.end, 0.0F);
  copy_in(beat, crowd, walls, chunk, wishes);

  const float dt = beat.clock.substep_length;
  for (std::uint32_t at = chunk.begin; at < chunk.end; at += lanes()) {
    const std::uint32_t own = at - chunk.begin;
    const Floats stride = load(crowd.max_step, at);
    const Floats asked =
        hn::Sqrt(load(wishes.x, own) * load(wishes.x, own) + load(wishes.z, own) * load(wishes.z, own));
    const Floats to_unit = hn::IfThenElseZero(asked > all(kTiny), all(1) / hn::Max(asked, all(kTiny)));
    store(load(wishes.x, own) * to_unit, crowd.heading_x, at);
    store(load(wishes.z, own) * to_unit, crowd.heading_z, at);
    const Floats speed = hn::Min(asked, stride * all(1 / dt));
    const Floats inverse = all(1) / hn::Max(speed, all(kTiny));
    const Floats wish_x = load(crowd.heading_x, at) * speed;
    const Floats wish_z = load(crowd.heading_z, at) * speed;

    const Floats allowed = hn::Min(load(wishes.pace, own) * inverse, all(1));
    store(hn::IfThenElse(stride > zero, speed * allowed, asked), crowd.desired_speed, at);
    const Floats slant =
        hn::Min(hn::Max(load(wishes.dodge, own) * inverse, all(-kWidestDodge)), all(kWidestDodge)) *
        hn::Max(allowed, all(kLeastDodge));
    const Floats scale = scale_within(allowed, slant, all(1));
    // One that does not look ahead goes straight, and brakes exactly.
    const Mask looks = has(load(crowd.flags, at), kKeepsMargin);
    const Floats response =
        hn::IfThenElse(has(load(crowd.flags, at), kSmoothsVelocity), all(dt / (kResponse + dt / 2)), all(1));
    const Floats wanted_x = hn::IfThenElse(looks, (wish_x * allowed - wish_z * slant) * scale, wish_x);
    const Floats wanted_z = hn::IfThenElse(looks, (wish_z * allowed + wish_x * slant) * scale, wish_z);
    const Floats change_x = (wanted_x - load(crowd.velocity_x, at)) * response;
    const Floats change_z = (wanted_z - load(crowd.velocity_z, at)) * response;
    const Floats able = scale_within(change_x, change_z, load(wishes.acceleration, own) * all(dt));

    const Floats x =
        hn::IfThenElse(stride > zero, (load(crowd.velocity_x, at) + change_x * able) * all(dt), zero);
    const Floats z =
        hn::IfThenElse(stride > zero, (load(crowd.velocity_z, at) + change_z * able) * all(dt), zero);
    store(x, crowd.step_x, at);
    store(z, crowd.step_z, at);
    const auto within = [&](Floats part) HWY_ATTR { return hn::Min(hn::Max(part, hn::Neg(stride)), stride); };
    store(roughly(crowd, within(x), within(z)), crowd.packed_steps, at);
  }
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {

HWY_EXPORT(take_wishes_lanes);

void load_bodies(const SolverInput& beat, SortedCrowd& crowd, LocalBoundary& walls, const Chunk& places) {
  HWY_DYNAMIC_DISPATCH(take_wishes_lanes)(beat, crowd, walls, places);
}

}  // namespace maniple
#endif
