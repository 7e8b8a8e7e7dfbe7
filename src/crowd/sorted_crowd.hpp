// The solver's working copy of the bodies for one substep, as a structure of arrays in grid order. An "index"
// in the solver is a position in these arrays. Only the allocations outlive the substep.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "crowd/priority.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/velocity_obstacles.hpp"

namespace maniple {

/// SIMD code works on blocks of this many bodies on any hardware, and each lane sums its own neighbours in
/// their own order. That is why the result does not depend on the vector width.
inline constexpr std::uint32_t kBlock = 8;

/// A pair never comes closer than this share of the sum of its radii.
inline constexpr float kMinSeparation = 0.97F;

/// m of gap under which a pair must have been placed overlapping. Rounding alone never goes this far.
inline constexpr float kOverlapped = -0.005F;

/// Bits of `SortedCrowd::flags`.
inline constexpr std::int32_t kImmovable = 1;
inline constexpr std::int32_t kNeverPushes = 2;
inline constexpr std::int32_t kPlayer = 4;
inline constexpr std::int32_t kAsleep = 8;
inline constexpr std::int32_t kKeepsMargin = 16;      ///< Keeps `kComfortMargin` clear around itself.
inline constexpr std::int32_t kWakesOthers = 32;      ///< Wakes the bodies that it comes near.
inline constexpr std::int32_t kSmoothsVelocity = 64;  ///< Changes velocity smoothly.
inline constexpr std::int32_t kLocked = 128;          ///< Takes no share of any correction.
inline constexpr std::int32_t kPresses = 256;         ///< Is held up, so lower priorities should give way.
inline constexpr std::int32_t kPushed = 512;          ///< Was pushed in the last substep.
inline constexpr int kTeamShift = 10;                 ///< The bits from here up hold the team.

/// The share of its radius that a body with `kKeepsMargin` tries to keep clear.
inline constexpr float kComfortMargin = 0.075F;

/// One neighbour for each body of a block. A lane that has run out of neighbours has endless gaps.
struct alignas(32) PairRow {
  std::array<std::int32_t, kBlock> other;
  std::array<float, kBlock> normal_x;  ///< From the neighbour to the body.
  std::array<float, kBlock> normal_z;
  std::array<float, kBlock> soft_gap;  ///< m that the pair may close before pushing; negative separates
  std::array<float, kBlock> hard_gap;  ///< m that the pair may close at most
  /// This body's share of a correction; or -1 if it takes all of it, and treats the neighbour as fixed.
  std::array<float, kBlock> share;
};

/// The data of one chunk of bodies, written only by that chunk's task.
struct ChunkPairs {
  struct Near {
    std::uint32_t index = 0;
    Vec2 away;        ///< A unit vector, from the neighbour.
    float apart = 0;  ///< m
  };

  std::vector<PairRow> rows;
  std::vector<std::uint32_t> first_row;  ///< For each block, plus an end marker.
  std::vector<std::int32_t> found;       ///< A few blocks' neighbours, before they are put into rows.
  std::vector<std::uint32_t> woken;
  std::vector<std::uint16_t> avoiders;  ///< Due for an avoidance update; relative to the chunk's start.
  std::vector<std::uint32_t> hosted;    ///< Bodies that the host collides.
  std::vector<std::uint32_t> crowded;   ///< Bodies whose step would bring a pair too close.
  std::vector<std::uint32_t> pressed;   ///< Bodies that may be pushed.
  // Scratch buffers for one pushed body at a time.
  std::vector<Near> near;
  std::vector<Edge> edges;
  std::vector<WallLimit> walls;
  std::vector<MovingDisc> discs;
};

/// Every array has a block's worth of padding, so that a vector may be loaded from any index.
struct SortedCrowd {
  ProximityGrid grid;
  std::uint32_t count = 0;
  float max_reach = 0;  ///< m from its centre within which any body could touch another in this substep
  float quantum = 0;    ///< m, the unit of a packed step
  /// m. A shorter step is dropped. That happens before the separation guarantee, which relies on the steps.
  float min_step = 0;

  std::vector<float> x, z;
  std::vector<float> bottom, top;
  std::vector<float> radius;
  std::vector<float> max_step;  ///< m
  std::vector<Priority> priority;
  std::vector<std::int32_t> flags;
  std::vector<std::int32_t> squad;
  std::vector<float> velocity_x, velocity_z;  ///< Spare once the avoidance updates are done.
  std::vector<float> heading_x, heading_z;    ///< A unit vector, or zero for a body that wants to stand.
  std::vector<float> desired_speed;           ///< m/s along the heading
  /// The nearest edge as a half-plane: the body may step `wall_gap` metres against this normal.
  std::vector<float> wall_x, wall_z, wall_gap;

  std::vector<float> step_x, step_z;
  /// The steps as neighbours read them in an iteration: both axes in one word, fetched by one gather.
  std::vector<std::int32_t> packed_steps;
  std::vector<std::int32_t> next_packed_steps;
  std::vector<std::int32_t> blocker;     ///< An index, or -1.
  std::vector<std::uint8_t> overlapped;  ///< For each block, a bit for each body.

  std::vector<ChunkPairs> chunks;

  void resize(std::uint32_t bodies);
  Vec2 step(std::uint32_t index) const { return {step_x[index], step_z[index]}; }
  void set_step(std::uint32_t index, Vec2 step) {
    step_x[index] = step.x;
    step_z[index] = step.z;
  }
};

}  // namespace maniple
