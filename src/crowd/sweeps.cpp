#include "crowd/sweeps.hpp"

#include "crowd/locomotion.hpp"
#include "crowd/shields.hpp"
#include "geometry/edge_sliding.hpp"

namespace maniple {
namespace {

/// m. On a ramp or a stair, a body may be as much higher or lower as it has gone on.
float climb_over(const Body& body, float far) { return body.flat_radius > far ? 0 : far; }

/// The share of `way` that a point can go before it is within `touching` of a centre at `offset` from it.
float share_before_disc(Vec2 way, Vec2 offset, float touching) {
  const float ahead = dot(offset, way);
  const float room = square(touching) * length_squared(way) - square(cross(way, offset));
  if (ahead <= 0 || room <= 0) return 1;
  return std::clamp((ahead - std::sqrt(room)) / length_squared(way), 0.0F, 1.0F);
}

/// A shield is convex, so a body that keeps to its own side of the nearest point's tangent is clear of it.
float share_before_shields(const SolverInput& input, Row row, Vec2 rest) {
  float share = 1;
  for (const Shield& shield : input.shields) {
    if (input.steering[row].squad == input.steering[shield.holder].squad) continue;
    const Vec2 offset =
        towards_shield(input.bodies, shield, row, climb_over(input.bodies.rows[row], length(rest)));
    const float room = std::max(length(offset) - input.bodies.rows[row].params.radius, 0.0F);
    if (const float closing = dot(rest, direction(offset)); closing > room + kTiny)
      share = std::min(share, room / closing);
  }
  return share;
}

/// Moves the body by `way`, or to just short of the first edge.
void walk(Bodies& bodies, Row row, Vec2 way) {
  Body& body = bodies.rows[row];
  const Vec3 from = bodies.floor_point(row);
  const bool is_airborne = bodies.positions[row].y > body.floor;
  const float far = length(way);
  if (far < kTiny) return;
  if (std::min(body.clear_radius, body.flat_radius) <= far + kSkin) {
    const Trace trace = bodies.surface(row).trace(from, from + way * (1 + kSkin / far));
    way = way * std::max(trace.fraction * (1 + kSkin / far) - kSkin / far, 0.0F);
    if (bodies.surface(row).ground(with_y(flat(from) + way, trace.height)).found != Answer::yes) return;
    body.floor = trace.height;
    body.flat_radius = 0;
  }
  follow_ground(body, flat(from) + way, far);
  bodies.positions[row] =
      with_y(flat(from) + way, is_airborne ? std::max(bodies.positions[row].y, body.floor) : body.floor);
}

}  // namespace

float Sweeper::share_before_bodies(const Bodies& bodies, const SortedCrowd& crowd, Row row, Vec2 rest) const {
  const std::uint32_t self = crowd.grid.indices()[row];
  const Body& body = bodies.rows[row];
  const Vec2 here = flat(bodies.positions[row]);
  const float far = length(rest);
  const float climb = climb_over(body, far);
  float share = 1;
  const auto consider = [&](Row other) {
    const Body& theirs = bodies.rows[other];
    if (other == row || theirs.floor >= body.floor + body.params.height + climb ||
        body.floor - climb >= theirs.floor + theirs.params.height)
      return;
    const float touching = body.params.radius + theirs.params.radius;
    share = std::min(share, share_before_disc(rest, flat(bodies.positions[other]) - here, touching));
    // The host may not take the step that it is given.
    if (theirs.mover == Mover::host_collides)
      share = std::min(share,
                       share_before_disc(rest, crowd.position(crowd.grid.indices()[other]) - here, touching));
  };
  const Vec2 middle = here + rest * 0.5F;
  const float range = far / 2 + crowd.radius[self];
  crowd.grid.for_each_near(middle, range + crowd.typical_reach,
                           [&](std::uint32_t index) { consider(crowd.grid.order()[index]); });
  grid_.for_each_near(middle, range + crowd.max_reach + longest_,
                      [&](std::uint32_t index) { consider(rows_[grid_.order()[index]]); });
  return share;
}

void Sweeper::finish_steps(const SolverInput& input, const SortedCrowd& crowd) {
  Bodies& bodies = input.bodies;
  const std::span<const std::uint32_t> order = crowd.grid.order();
  rows_.clear();
  longest_ = 0;
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const auto& [index, stretch] : lists.sweeps) {
      rows_.push_back(order[index]);
      longest_ = std::max(longest_, kMaxStep * (stretch - 1));
    }
  }
  if (rows_.empty()) return;
  for (const ChunkPairs& lists : crowd.chunks) {
    for (const std::uint32_t index : lists.large) rows_.push_back(order[index]);
  }
  points_.clear();
  for (const Row row : rows_) points_.push_back(bodies.positions[row]);
  grid_.sort(points_, 2 * longest_ + crowd.max_reach);

  for (const ChunkPairs& lists : crowd.chunks) {
    for (const auto& [index, stretch] : lists.sweeps) {
      const Row row = order[index];
      const Vec2 rest = crowd.step(index) * (stretch - 1);
      const float height = bodies.positions[row].y;
      walk(bodies, row,
           rest * std::min(share_before_bodies(bodies, crowd, row, rest),
                           share_before_shields(input, row, rest)));
      // What cuts a sweep short is a contact in the next substep, and only then changes the velocity.
      Vec3& velocity = bodies.velocities[row];
      velocity = with_y(flat(velocity) * stretch,
                        velocity.y + (bodies.positions[row].y - height) / input.clock.substep_length);
    }
  }
}

}  // namespace maniple
