#include "crowd/solver.hpp"

#include <algorithm>
#include <utility>

#include "crowd/avoidance.hpp"
#include "crowd/contacts.hpp"
#include "crowd/locomotion.hpp"
#include "crowd/pairs.hpp"
#include "geometry/slide.hpp"

namespace maniple {
namespace {

constexpr int kLeastBeatRate = 30;       // a second
constexpr float kLongestStride = 0.35F;  // m
constexpr int kIterations = 6;
constexpr float kLookPeriod = 0.1F;  // s
constexpr float kLookTime = 0.7F;    // s of its own walking that a body looks ahead
constexpr float kHeadway = 0.18F;    // s behind the body ahead in a queue

float reach_of(const Profile& profile, float dt) {
  return profile.radius * (1 + kCushion) + profile.speed * dt;
}
float sight_of(const Profile& profile) { return 2 * profile.radius + kLookTime * profile.speed; }

std::int32_t traits_of(const Body& body, const Intent& intent, Vec3 velocity) {
  const bool stirring = intent.wish != Vec2{} || velocity != Vec3{};
  return (intent.firm ? kFirm : 0) | (intent.meek ? kMeek : 0) | (intent.player ? kPlayer : 0) |
         (body.asleep ? kAsleep : 0) | (intent.sight > 0 ? kRoomy : 0) | (stirring ? kStirring : 0);
}

}  // namespace

int beats_in_tick(const Bodies& bodies, int tick_rate) {
  float fastest = 0;
  for (const Body& body : bodies.rows) fastest = std::max(fastest, body.profile.speed);
  const int beat_rate = std::max(kLeastBeatRate, ceil_to_int(fastest / kLongestStride));
  return (beat_rate + tick_rate - 1) / tick_rate;
}

void Solver::move(const Beat& beat, const ParallelFor& parallel_for) {
  const auto in_chunks = [&](const auto& task) { for_each_chunk(parallel_for, beat.bodies.size(), task); };
  sort(beat);
  in_chunks([&](const Chunk& rows) { copy_in(beat, rows); });
  in_chunks([&](const Chunk& places) {
    choose_steps(beat, places);
    find_pairs(crowd_, places);
  });
  for (int iteration = 0; iteration <= kIterations; ++iteration) {
    const auto improve = iteration < kIterations ? relax_contacts : slide_past_bodies;
    in_chunks([&](const Chunk& places) { improve(crowd_, places); });
    std::swap(crowd_.step_x, crowd_.next_x);
    std::swap(crowd_.step_z, crowd_.next_z);
  }
  in_chunks([&](const Chunk& places) { slide_along_walls(beat, places); });
  in_chunks([&](const Chunk& places) { find_crowded(crowd_, places); });
  solidity_.enforce(crowd_);
  in_chunks([&](const Chunk& rows) { take_steps(beat, rows); });
  for (const ChunkPairs& pairs : crowd_.chunks) {
    for (const std::uint32_t place : pairs.woken) beat.bodies.rows[crowd_.grid.order()[place]].asleep = false;
  }
}

void Solver::sort(const Beat& beat) {
  float total = 0;
  float furthest = 0;
  float longest_sight = 0;
  for (const Body& body : beat.bodies.rows) {
    const float reach = reach_of(body.profile, beat.clock.beat_length);
    total += reach;
    furthest = std::max(furthest, reach);
    longest_sight = std::max(longest_sight, sight_of(body.profile));
  }
  const float usual = total / static_cast<float>(beat.bodies.size());
  crowd_.resize(beat.bodies.size());
  crowd_.furthest = furthest;
  crowd_.grid.sort(beat.bodies.positions,
                   std::max(2 * usual, std::max(2 * furthest, longest_sight) / Grid::kFurthest));
  walls_.resize(crowd_.chunks.size());
}

void Solver::copy_in(const Beat& beat, const Chunk& chunk) {
  const float dt = beat.clock.beat_length;
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    const std::uint32_t place = crowd_.grid.places()[row];
    const Body& body = beat.bodies.rows[row];
    const Vec3 position = beat.bodies.positions[row];
    const Vec3 velocity = beat.bodies.velocities[row];
    crowd_.x[place] = position.x;
    crowd_.z[place] = position.z;
    // A falling body claims the place where it will land.
    crowd_.bottom[place] = body.floor;
    crowd_.top[place] = body.floor + body.profile.height;
    crowd_.radius[place] = body.profile.radius;
    crowd_.reach[place] = reach_of(body.profile, dt);
    crowd_.stride[place] = body.asleep ? 0 : body.profile.speed * dt;
    crowd_.rank[place] = beat.intents[row].rank;
    crowd_.traits[place] = traits_of(body, beat.intents[row], velocity);
    crowd_.velocity_x[place] = velocity.x;
    crowd_.velocity_z[place] = velocity.z;
  }
}

void Solver::choose_steps(const Beat& beat, const Chunk& chunk) {
  const float dt = beat.clock.beat_length;
  const Rota looks(beat.clock, kLookPeriod);
  ChunkWalls& walls = walls_[chunk.number];
  walls.bodies.clear();
  walls.edges.clear();
  for (std::uint32_t place = chunk.begin; place < chunk.end; ++place) {
    const Row row = crowd_.grid.order()[place];
    Body& body = beat.bodies.rows[row];
    const Intent& intent = beat.intents[row];
    if (intent.sight == 0) {
      body.dodge = 0;
      body.pace = body.profile.speed;
    } else if (looks.due(beat.bodies.ids[row])) {
      const float sight = std::min(intent.sight, sight_of(body.profile));
      const Outlook outlook = look_ahead(crowd_, {place, intent.wish, sight});
      body.dodge = intent.queues ? 0 : outlook.dodge;
      body.pace = outlook.headroom < sight ? std::max(outlook.headroom, 0.0F) / kHeadway : body.profile.speed;
    }
    const Vec2 heading = direction(intent.wish);
    crowd_.heading_x[place] = heading.x;
    crowd_.heading_z[place] = heading.z;
    const Vec2 velocity = {crowd_.velocity_x[place], crowd_.velocity_z[place]};
    crowd_.set_step(place, free_velocity(body, intent, velocity, dt) * dt);
    crowd_.wall_x[place] = crowd_.wall_z[place] = crowd_.wall_room[place] = 0;
    if (!body.asleep && body.open <= crowd_.stride[place] + 2 * kSkin) find_walls(beat, place, walls);
  }
}

void Solver::find_walls(const Beat& beat, std::uint32_t place, ChunkWalls& walls) {
  const Row row = crowd_.grid.order()[place];
  const Vec3 footing = beat.bodies.footing(row);
  beat.bodies.surface(row).edges_near(footing, crowd_.stride[place] + 2 * kSkin, walls.answer);
  walls.edges.insert(walls.edges.end(), walls.answer.begin(), walls.answer.end());
  walls.bodies.push_back({place, static_cast<std::uint32_t>(walls.edges.size())});

  // The contacts learn of the nearest edge that the body stands beside, so that a wall pushes back on a
  // crowd.
  float nearest = kLongestStride * 2;
  for (const Edge& edge : walls.answer) {
    const Vec2 side = between(edge.from, edge.to);
    const Vec2 offset = between(edge.from, footing);
    if (dot(offset, side) < 0 || dot(offset, side) > length_squared(side)) continue;
    const Vec2 inward = right_of(direction(side));
    const float inside = dot(offset, inward);
    if (inside < -kSkin || inside >= nearest) continue;
    nearest = inside;
    crowd_.wall_x[place] = inward.x;
    crowd_.wall_z[place] = inward.z;
    crowd_.wall_room[place] = std::max(inside - kSkin, 0.0F);
  }
}

void Solver::slide_along_walls(const Beat& beat, const Chunk& chunk) {
  // Before the guarantee, which counts on every step being taken.
  const float least = square(kStill * beat.clock.beat_length);
  for (std::uint32_t place = chunk.begin; place < chunk.end; ++place) {
    if (length_squared(crowd_.step(place)) < least) crowd_.set_step(place, {});
  }
  const ChunkWalls& walls = walls_[chunk.number];
  std::uint32_t begin = 0;
  for (const auto& [place, end] : walls.bodies) {
    const std::span edges(walls.edges.data() + std::exchange(begin, end), walls.edges.data() + end);
    if (crowd_.step(place) == Vec2{}) continue;
    const Row row = crowd_.grid.order()[place];
    const Vec3 footing = beat.bodies.footing(row);
    const Vec2 step = slide_along(edges, footing, crowd_.step(place));
    const bool has_floor = beat.bodies.surface(row).ground(footing + step).found == Answer::yes;
    crowd_.set_step(place, has_floor ? step : Vec2{});
  }
}

void Solver::take_steps(const Beat& beat, const Chunk& chunk) {
  Bodies& bodies = beat.bodies;
  const float dt = beat.clock.beat_length;
  const Vec2 sharpest_turn = rotation(kTurnRate * dt);
  for (Row row = chunk.begin; row < chunk.end; ++row) {
    Body& body = bodies.rows[row];
    if (body.asleep) continue;
    const std::uint32_t place = crowd_.grid.places()[row];
    const Intent& intent = beat.intents[row];
    const Vec2 step = length_squared(crowd_.step(place)) > square(kTiny) ? crowd_.step(place) : Vec2{};
    const Vec3 from = bodies.positions[row];
    const bool in_the_air = from.y > body.floor;
    const Vec2 to = flat(from) + step;
    if (step != Vec2{}) follow_ground(body, to, length(step));
    const float height = in_the_air ? fall(body, from.y, dt) : body.floor;
    bodies.positions[row] = raised(to, height);
    bodies.velocities[row] = raised(step * (1 / dt), (height - from.y) * (1 / dt));

    const Vec2 facing = flat(bodies.facings[row]);
    const Vec2 wanted = wanted_facing(intent, step * (1 / dt), facing);
    bodies.facings[row] = raised(turn_towards(facing, wanted, sharpest_turn));

    const std::int32_t blocker = crowd_.blocker[place];
    body.blocker = blocker < 0 ? Id{} : bodies.ids[crowd_.grid.order()[static_cast<std::uint32_t>(blocker)]];
    body.overlapped = crowd_.tightest[place] < -0.005F;
    body.asleep =
        step == Vec2{} && intent.wish == Vec2{} && !in_the_air && facing == wanted && !body.overlapped;
  }
}

}  // namespace maniple
