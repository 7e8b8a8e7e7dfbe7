// The physical state of every unit and player, in dense arrays with one row for each.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/clock.hpp"
#include "base/params.g.hpp"
#include "base/vec.hpp"
#include "crowd/priority.hpp"
#include "maniple/world.hpp"

namespace maniple {

using Row = std::uint32_t;

/// A pair never comes closer than this share of the sum of its radii.
inline constexpr float kMinSeparation = 0.97F;
inline constexpr float kTurnRate = 9;  // radians a second

/// How a body must give way in the next substep, because a body of higher priority is walking into it.
struct Push {
  Id by;
  Priority priority = 0;  ///< Inherited from the pusher.
  Vec2 velocity;          ///< m/s
};
MANIPLE_FIELDS(Push, by, priority, velocity)

struct Body {
  Derived<const Surface*> surface;
  BodyParams params;
  float floor = 0;  ///< The height of the ground under the body. Above that height, the body is falling.
  float flat_radius = 0;   ///< m that the body can move before the floor's height can change
  float clear_radius = 0;  ///< m that the body can move before it can meet an edge
  float sidestep = 0;      ///< m/s to the right, from the last avoidance update
  float queue_speed = 0;   ///< m/s that the queue ahead allowed at that update
  Id blocker;              ///< The touching body that lies most squarely in the desired direction.
  /// Decimetres to the nearest edge at the last ground query. Distinguishes open ground from a street.
  std::uint8_t wall_distance = 0;
  bool asleep = false;  ///< At rest with nothing moving near. The solver treats it as a fixed obstacle.
  bool overlapped = false;
  bool in_counterflow = false;  ///< Walking into an oncoming stream, at the last avoidance update.
  Mover mover = Mover::simulated;
  Readiness readiness = Readiness::ready;
  bool gives_way = false;  ///< Pushed, and moving at other than its desired velocity.
  std::uint8_t crush = 0;  ///< Above 0 in or beside a heap of overlapping bodies. See `crowd/heaps.hpp`.
  Push push;
};
MANIPLE_FIELDS(Body, surface, params, floor, flat_radius, clear_radius, sidestep, queue_speed, blocker,
               wall_distance, asleep, overlapped, in_counterflow, mover, readiness, gives_way, crush, push)

constexpr bool is_walled_within(const Body& body, float metres) {
  return static_cast<float>(body.wall_distance) < 10 * metres;
}

/// Whether the last avoidance update found nobody to step around or to wait for.
constexpr bool is_unhindered(const Body& body) {
  return body.sidestep == 0 && body.queue_speed >= body.params.speed && !body.blocker;
}

/// The solver never moves a pinned body.
constexpr bool is_pinned(const Body& body) {
  return body.readiness != Readiness::ready || body.mover == Mover::host_navigates;
}

constexpr bool is_off_mesh(const Body& body) {
  return body.readiness == Readiness::on_link || body.readiness == Readiness::escaping;
}

/// The statistics that size the solver's searches and substeps.
struct CrowdStats {
  bool is_current = false;
  float max_radius = 0;  ///< m
  float max_speed = 0;   ///< m/s
  /// The highest values but for those of a few outliers, which the others do not pay for.
  float typical_radius = 0;
  float typical_speed = 0;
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
  mutable Derived<CrowdStats> cached_stats;

  Row size() const { return static_cast<Row>(ids.size()); }
  const Surface& surface(Row row) const { return *rows[row].surface.value; }
  /// The body's position on the surface, even while it falls.
  Vec3 floor_point(Row row) const { return {positions[row].x, rows[row].floor, positions[row].z}; }

  /// Recomputed if bodies have been added or removed, so only a step may call this, and not in parallel.
  const CrowdStats& stats() const;

  Row add(Id id, const BodyParams& params, const Surface& surface, Vec2 facing);
  /// Puts a body at rest at a place on its surface, or `above` metres over that place.
  void teleport(Row row, Vec3 place, float above);
  /// Swap-removes: the last row moves into this one.
  void remove(Row row);
};
MANIPLE_FIELDS(Bodies, ids, positions, facings, velocities, previous_positions, previous_facings, rows,
               cached_stats)

template <class T>
void remove_row(std::vector<T>& table, Row row) {
  table[row] = table.back();
  table.pop_back();
}

inline constexpr float kMinAcceleration = 12;         // m/s²
inline constexpr float kAccelerationPerSpeed = 2.5F;  // 1/s

/// m/s². Faster bodies accelerate harder, so that all reach their speed in about the same time.
inline float acceleration(const BodyParams& params) {
  return std::max(kMinAcceleration, kAccelerationPerSpeed * params.speed);
}

/// What steering asks of a body for one substep. It is recomputed for each substep, so it is not state.
struct SteeringOutput {
  Vec2 desired_velocity;  ///< m/s
  Vec2 facing;            ///< The direction to turn to while standing. Zero keeps the current facing.
  /// m ahead within which the body avoids others. With 0 it goes straight, and brakes exactly.
  float avoidance_range = 0;
  Priority priority = kIdlePriority;
  std::int32_t leader = -1;  ///< The id index of the one player that the body gives way to.
  std::int32_t squad = 0;    ///< Equal for squadmates, who never count as counterflow to each other.
  std::uint16_t team = 0;    ///< Bodies of different teams never push each other. 0 is no team.
  bool queues = false;       ///< Keeps its distance behind bodies of equal or higher priority.
  /// Prefers to overtake on the left, which is the outside of its next turn, where there is no wall.
  bool passes_left = false;
  /// Its slot keeps it clear of squadmates, so it avoids only other bodies, and has no blocker.
  bool in_formation = false;
  bool has_lane = false;  ///< Other bodies keep clear of it too, so it skips avoidance entirely.
  /// With nobody to avoid, the body changes velocity as fast as it can, rather than smoothly.
  bool turns_sharply = false;
  /// It is making headway in the open. Two such bodies get past each other without any giving way.
  bool flows = false;
  bool is_immovable = false;  ///< Nothing pushes the body.
  bool never_pushes = false;  ///< The body pushes nothing.
  bool is_player = false;     ///< Not even an overlap moves the body, except with another player.
  bool is_locked = false;     ///< Movement is locked, so not even a player's overlap moves the body.
};

/// Wakes a body that is steered to move or turn. Returns whether the body is awake.
inline bool wake_if_moving(Bodies& bodies, Row row, const SteeringOutput& steering) {
  Body& body = bodies.rows[row];
  if (is_pinned(body)) {
    body.asleep = true;
    body.gives_way = false;
    body.push = {};
  } else if (body.asleep) {
    body.asleep = steering.desired_velocity == Vec2{} && !body.push.by &&
                  (steering.facing == Vec2{} || steering.facing == flat(bodies.facings[row]));
  }
  return !body.asleep;
}

struct Shield {
  Row holder = 0;
  float width = 0;  ///< m
};

/// The solver's input for one substep.
struct SolverInput {
  Bodies& bodies;
  std::span<const SteeringOutput> steering;
  const Clock& clock;
  std::span<const Shield> shields = {};
};

}  // namespace maniple
