// The solver's working copy of the bodies for one beat: an array for each quantity, in the grid's order.
// Nothing here outlives the beat but the memory.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "crowd/priority.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/velocity_obstacles.hpp"

namespace maniple {

/// Vector code works on blocks of this many bodies, on any hardware, with each lane adding up its own
/// neighbours in their own order. That is why the result does not depend on the vector width.
inline constexpr std::uint32_t kBlock = 8;

/// A pair is never let nearer than this share of its two radii.
inline constexpr float kMinSeparation = 0.97F;

/// m of room under which a pair was put down overlapped; rounding alone never leaves it so.
inline constexpr float kOverlapped = -0.005F;

/// Bits of `SortedCrowd::traits`.
inline constexpr std::int32_t kImmovable = 1;
inline constexpr std::int32_t kNeverPushes = 2;
inline constexpr std::int32_t kPlayer = 4;
inline constexpr std::int32_t kAsleep = 8;
inline constexpr std::int32_t kKeepsMargin = 16;      ///< It likes a little space round it.
inline constexpr std::int32_t kWakesOthers = 32;      ///< It wakes those that it comes near.
inline constexpr std::int32_t kSmoothsVelocity = 64;  ///< It changes velocity smoothly.
inline constexpr std::int32_t kLocked = 128;          ///< It takes no share of any correction.
inline constexpr std::int32_t kPresses = 256;  ///< It is held up, and those of lower rank should make way.
inline constexpr std::int32_t kPushed = 512;   ///< It was pushed in the last beat.
inline constexpr int kTeamShift = 10;          ///< The bits from here up are its team.

/// The share of its radius that a roomy body likes to keep clear.
inline constexpr float kComfortMargin = 0.075F;

/// One neighbour for each body of a block. A lane that has run out of them has room without end.
struct alignas(32) PairRow {
  std::array<std::int32_t, kBlock> other;
  std::array<float, kBlock> normal_x;  ///< From the neighbour to the body.
  std::array<float, kBlock> normal_z;
  std::array<float, kBlock> soft_gap;  ///< m that they may close before they push; negative to part them
  std::array<float, kBlock> hard_gap;  ///< m that they may close at the very most
  /// Of a correction, that this body takes; or -1 if it takes all, and the neighbour for a post.
  std::array<float, kBlock> share;
};

/// What belongs to one chunk of places, and is written only by that chunk's task.
struct ChunkPairs {
  struct Near {
    std::uint32_t place = 0;
    Vec2 away;        ///< From it, as a unit vector.
    float apart = 0;  ///< m
  };

  std::vector<PairRow> rows;
  std::vector<std::uint32_t> first_row;  ///< For each block, and one more.
  std::vector<std::int32_t> found;       ///< A few blocks' neighbours, before they are dealt into rows.
  std::vector<std::uint32_t> woken;
  std::vector<std::uint16_t> avoiders;  ///< Those whose turn it is to look ahead, from the chunk's start.
  std::vector<std::uint32_t> hosted;    ///< Places that the host collides.
  std::vector<std::uint32_t> crowded;   ///< Places whose step would bring a pair too near.
  std::vector<std::uint32_t> pressed;   ///< Places that may be pushed.
  // These are of one such place at a time.
  std::vector<Near> near;
  std::vector<Edge> edges;
  std::vector<WallLimit> walls;
  std::vector<MovingDisc> discs;
};

/// Every array has a block's worth of padding, so that a vector may be loaded from any place.
struct SortedCrowd {
  ProximityGrid grid;
  std::uint32_t count = 0;
  float max_reach = 0;  ///< m from its centre that any body could touch in this beat
  float quantum = 0;    ///< m, the unit of a rough step
  float min_step =
      0;  ///< m; anything less is no step. It is dropped before the guarantee, which counts on the rest.

  std::vector<float> x, z;
  std::vector<float> bottom, top;
  std::vector<float> radius;
  std::vector<float> max_step;  ///< m, its longest step
  std::vector<Priority> priority;
  std::vector<std::int32_t> flags;
  std::vector<std::int32_t> squad;
  std::vector<float> velocity_x, velocity_z;  ///< Once all have looked ahead, these are spare.
  std::vector<float> heading_x, heading_z;    ///< A unit vector, or zero if it wishes to stand.
  std::vector<float> desired_speed;           ///< m/s at which it means to go that way
  /// The nearest edge as a half-plane: it may step `wall_room` against this normal.
  std::vector<float> wall_x, wall_z, wall_gap;

  std::vector<float> step_x, step_z;
  /// The steps as neighbours read them in an iteration: both parts in one word, so one gather fetches them.
  std::vector<std::int32_t> packed_steps;
  std::vector<std::int32_t> next_packed_steps;
  std::vector<std::int32_t> blocker;     ///< A place, or -1.
  std::vector<std::uint8_t> overlapped;  ///< For each block, a bit for each body.

  std::vector<ChunkPairs> chunks;

  void resize(std::uint32_t bodies);
  Vec2 step(std::uint32_t place) const { return {step_x[place], step_z[place]}; }
  void set_step(std::uint32_t place, Vec2 step) {
    step_x[place] = step.x;
    step_z[place] = step.z;
  }
};

}  // namespace maniple
