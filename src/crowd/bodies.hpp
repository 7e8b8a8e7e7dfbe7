// The physical state of every unit and player, in dense arrays with one row for each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/clock.hpp"
#include "base/vec.hpp"
#include "crowd/priority.hpp"
#include "maniple/world.hpp"
#include "terrain/body_params.hpp"

namespace maniple {

using Row = std::uint32_t;

/// What a body of higher rank that is walking into this one makes it do in the next beat.
struct Push {
  Id by;
  Priority priority = 0;  ///< That it is lent.
  Vec2 velocity;          ///< m/s
};
MANIPLE_FIELDS(Push, by, priority, velocity)

struct Body {
  Derived<const Surface*> surface;
  BodyParams params;
  float floor = 0;         ///< The height of the ground under it. It is falling while it is above that.
  float flat_radius = 0;   ///< m that it may still walk before the floor's height can change
  float clear_radius = 0;  ///< m that it may still walk before it can meet an edge
  float sidestep = 0;      ///< m/s to its right, from its last look at the crowd
  float queue_speed = 0;   ///< m/s that the queue ahead allowed at that look
  Id blocker;              ///< The body that it touches most squarely in the way that it wishes to go.
  /// Decimetres to the nearest edge when it last asked: whether it is in the open or between walls.
  std::uint8_t wall_distance = 0;
  bool asleep = false;  ///< At rest with nothing moving near: the solver takes it for a post.
  bool overlapped = false;
  bool in_counterflow = false;  ///< At its last look it was walking into a stream.
  Mover mover = Mover::simulated;
  Readiness readiness = Readiness::ready;
  bool gives_way = false;  ///< It is pushed, and some other way than it wishes to go.
  Push push;
};
MANIPLE_FIELDS(Body, surface, params, floor, flat_radius, clear_radius, sidestep, queue_speed, blocker,
               wall_distance, asleep, overlapped, in_counterflow, mover, readiness, gives_way, push)

/// m to the nearest edge, within which a body is in a street.
inline constexpr float kStreet = 6;

constexpr bool is_walled_within(const Body& body, float metres) {
  return static_cast<float>(body.wall_distance) < 10 * metres;
}

/// At its last look it had nobody to step round or to wait for.
constexpr bool is_unhindered(const Body& body) {
  return body.sidestep == 0 && body.queue_speed >= body.params.speed && !body.blocker;
}

/// The solver never moves it.
constexpr bool is_pinned(const Body& body) {
  return body.readiness != Readiness::ready || body.mover == Mover::host_navigates;
}

constexpr bool is_off_mesh(const Body& body) {
  return body.readiness == Readiness::on_link || body.readiness == Readiness::escaping;
}

/// What the solver's searches and beats are sized by.
struct CrowdStats {
  bool is_current = false;
  float max_radius = 0;  ///< m, a radius
  float max_speed = 0;   ///< m/s
  float mean_radius = 0;
  float mean_speed = 0;
};

struct Bodies {
  std::vector<Id> ids;
  std::vector<Vec3> positions;
  std::vector<Vec3> facings;
  std::vector<Vec3> velocities;
  std::vector<Vec3> previous_positions;
  std::vector<Vec3> previous_facings;
  std::vector<Body> rows;
  Derived<CrowdStats> cached_stats;

  Row size() const { return static_cast<Row>(ids.size()); }
  const Surface& surface(Row row) const { return *rows[row].surface.value; }
  /// Its place on the surface, even while it falls.
  Vec3 floor_point(Row row) const { return {positions[row].x, rows[row].floor, positions[row].z}; }

  /// Measures it afresh if bodies have come or gone.
  const CrowdStats& stats();

  Row add(Id id, const BodyParams& profile, const Surface& surface, Vec2 facing);
  /// Puts it at rest at a place on its surface, or `above` metres over that place.
  void teleport(Row row, Vec3 place, float above);
  /// The last row takes its place.
  void remove(Row row);
};
MANIPLE_FIELDS(Bodies, ids, positions, facings, velocities, previous_positions, previous_facings, rows,
               cached_stats)

template <class T>
void remove_row(std::vector<T>& table, Row row) {
  table[row] = table.back();
  table.pop_back();
}

/// m/s². Faster walkers are stronger, so that each reaches its speed in about the same time.
inline float acceleration(const BodyParams& profile) { return std::max(12.0F, 2.5F * profile.speed); }

/// What a body means to do in one beat. It is worked out afresh for each, so it is not state.
struct SteeringOutput {
  Vec2 desired_velocity;  ///< m/s
  Vec2 facing;            ///< To turn to while it stands; zero leaves it as it is.
  float avoidance_range =
      0;  ///< m ahead in which it steps round others. With 0 it goes straight, and brakes exactly.
  Priority priority = kIdlePriority;
  std::int32_t leader = -1;  ///< The index of the one player that it makes way for.
  std::int32_t squad = 0;    ///< Equal for comrades, who are never a stream to each other.
  std::uint16_t team = 0;    ///< Bodies of two teams never shove each other. 0 is none.
  bool queues : 1 = false;   ///< It keeps its distance behind those of its rank or higher.
  /// In doubt it overtakes on the left, not the right: the outside of its next turn, where there is no wall.
  bool passes_left : 1 = false;
  bool in_formation : 1 = false;  ///< Its slot keeps it clear of its comrades, so it looks out only for
                                  ///< strangers, and has no blocker.
  bool has_lane : 1 = false;  ///< They keep clear of it too, so it does not look ahead at all.
  /// With nobody to step round, it changes velocity as fast as it can, rather than smoothly.
  bool turns_sharply : 1 = false;
  bool is_immovable : 1 = false;  ///< Nothing shoves it.
  bool never_pushes : 1 = false;  ///< It shoves nothing.
  bool is_player : 1 = false;     ///< Not even an overlap moves it, unless that is with another player.
  bool is_locked : 1 = false;     ///< Its movement is locked, so not even another player's overlap moves it.
};

/// Wakes a body that means to move or turn. Returns whether it is awake.
inline bool wake_if_moving(Bodies& bodies, Row row, const SteeringOutput& intent) {
  Body& body = bodies.rows[row];
  if (is_pinned(body)) {
    body.asleep = true;
    body.gives_way = false;
    body.push = {};
  } else if (body.asleep) {
    body.asleep = intent.desired_velocity == Vec2{} && !body.push.by &&
                  (intent.facing == Vec2{} || intent.facing == flat(bodies.facings[row]));
  }
  return !body.asleep;
}

struct Shield {
  Row holder = 0;
  float width = 0;  ///< m
};

/// What the solver is given for one beat.
struct SolverInput {
  Bodies& bodies;
  std::span<const SteeringOutput> steering;
  const Clock& clock;
  std::span<const Shield> shields = {};
};

}  // namespace maniple
