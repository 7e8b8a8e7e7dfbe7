// The solver's working copy of the bodies for one substep, as a structure of arrays in grid order. An "index"
// in the solver is a position in these arrays. Only the allocations outlive the substep.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <ranges>
#include <vector>

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/priority.hpp"
#include "crowd/proximity_grid.hpp"
#include "geometry/velocity_obstacles.hpp"

namespace maniple {

/// SIMD code works on blocks of this many bodies on any hardware, and each lane sums its own neighbours in
/// their own order. That is why the result does not depend on the vector width.
inline constexpr std::uint32_t kBlock = 8;
/// The most lanes that a search uses.
inline constexpr std::uint32_t kWidest = 16;

/// m that a body may move in one solve.
inline constexpr float kMaxStep = 0.35F;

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
inline constexpr std::int32_t kFlows = 1024;          ///< As `SteeringOutput::flows`.
inline constexpr std::int32_t kBuried = 2048;         ///< Overlaps so many that it has no pairs.
inline constexpr std::int32_t kCrushed = 4096;        ///< Has some `Body::crush`.
inline constexpr int kTeamShift = 13;                 ///< The bits from here up hold the team.

/// The share of its radius that a body with `kKeepsMargin` tries to keep clear.
inline constexpr float kComfortMargin = 0.075F;

/// m from its centre within which a body could touch another in a solve.
inline float reach_of(float radius, float max_step) {
  return radius * (1 + kComfortMargin) + std::min(max_step, kMaxStep);
}

/// One neighbour for each body of a block. A lane that has run out of neighbours has endless gaps.
struct alignas(64) PairRow {
  std::array<std::int32_t, kBlock> other;
  std::array<float, kBlock> normal_x;  ///< From the neighbour to the body.
  std::array<float, kBlock> normal_z;
  std::array<float, kBlock> soft_gap;  ///< m that the pair may close before pushing; negative separates
  std::array<float, kBlock> hard_gap;  ///< m that the pair may close at most
  /// This body's share of a correction; or -1 if it takes all of it, and treats the neighbour as fixed.
  std::array<float, kBlock> share;
};

/// A body whose step is longer than `kMaxStep`. The solver is given only the first part of that step.
struct Sweep {
  std::uint32_t index = 0;
  float stretch = 1;  ///< The whole step over that part.
};

/// One value for each body of a chunk. With the padding, two columns do not compete for the same cache lines.
template <class T>
using ChunkColumn = std::array<T, kChunkSize + kWidest>;

/// A set of the bodies of one chunk. Unlike a list, it is filled without a branch.
class ChunkBits {
 public:
  /// Adds `index` plus the number of each set bit. They must lie in one block.
  void add(std::uint32_t index, std::uint8_t bits) {
    words_[index % kChunkSize / 64] |= std::uint64_t{bits} << index % 64;
  }

  template <class Action>
  void for_each(const Chunk& chunk, const Action& action) const {
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1)
        action(chunk.begin + 64 * word + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }
  }

 private:
  std::array<std::uint64_t, kChunkSize / 64> words_{};
};

/// The data of one chunk of bodies, written only by that chunk's task.
struct ChunkPairs {
  struct Near {
    std::uint32_t index = 0;
    Vec2 away;        ///< A unit vector, from the neighbour.
    float apart = 0;  ///< m
  };

  /// The neighbours of one body among a vector's worth of candidates.
  struct Hits {
    std::uint32_t first = 0;  ///< The first candidate's index.
    std::uint16_t bits = 0;
    std::uint16_t self = 0;  ///< Relative to the chunk's start.
  };

  std::vector<Hits> hits;
  std::vector<PairRow> rows;
  std::vector<std::uint32_t> first_row;     ///< For each block, plus an end marker.
  std::vector<std::uint32_t> block_of_row;  ///< The index of the block's first body.
  /// The blocks in which some body does not flow, by their first bodies' indices; and the numbers of their
  /// rows.
  std::vector<std::uint32_t> tight_blocks;
  std::vector<std::uint32_t> tight_rows;
  std::vector<std::int32_t> found;  ///< The neighbours, before they are put into rows.
  std::vector<std::uint32_t> woken;
  std::vector<std::uint32_t> large;  ///< Bodies that reach further than `typical_reach`.
  std::vector<Sweep> sweeps;
  std::vector<std::uint32_t> buried;
  std::vector<std::uint32_t> crushed;   ///< Bodies that had some `Body::crush` when the substep began.
  std::vector<std::uint32_t> avoiders;  ///< Due for an avoidance update.
  std::vector<std::uint32_t> hosted;    ///< Bodies that the host collides.
  std::vector<std::uint32_t> crowded;   ///< Bodies whose step would bring a pair too close.
  std::vector<std::uint32_t> pressed;   ///< Bodies that may be pushed.
  // Scratch buffers for one pushed body at a time.
  std::vector<Near> near;
  std::vector<Edge> edges;
  std::vector<WallLimit> walls;
  std::vector<MovingDisc> discs;
};

/// Every array has `kWidest` elements of padding, so that a vector may be loaded from any index.
struct SortedCrowd {
  ProximityGrid grid;
  std::uint32_t count = 0;
  float max_reach = 0;      ///< m, the longest `reach`
  float typical_reach = 0;  ///< m, the longest `reach` but for a few
  float quantum = 0;        ///< m, the unit of a packed step
  /// m. A shorter step is dropped. That happens before the separation guarantee, which relies on the steps.
  float min_step = 0;

  std::vector<float> x, z;
  std::vector<float> bottom, top;
  std::vector<float> radius;
  std::vector<float> max_step;  ///< m
  std::vector<float> reach;     ///< m from its centre within which the body could touch another
  /// m, the longest `reach` among the bodies that are near enough to matter to this one.
  std::vector<float> reach_nearby;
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
  /// It has two halves, which start at `current` and `next`.
  std::vector<std::int32_t> packed_steps;
  std::uint32_t current = 0;
  std::uint32_t next = 0;
  std::vector<std::int32_t> blocker;     ///< An index, or -1.
  std::vector<std::uint8_t> overlapped;  ///< For each block, a bit for each body.

  std::vector<ChunkPairs> chunks;

  void resize(std::uint32_t bodies);

  /// The rows of the body's block. The body's own lane is `index % kBlock`.
  std::span<const PairRow> rows_of(std::uint32_t index) const {
    const ChunkPairs& pairs = chunks[index / kChunkSize];
    const std::uint32_t block = index % kChunkSize / kBlock;
    return {pairs.rows.data() + pairs.first_row[block], pairs.rows.data() + pairs.first_row[block + 1]};
  }
  Vec2 heading(std::uint32_t index) const { return {heading_x[index], heading_z[index]}; }
  Vec2 position(std::uint32_t index) const { return {x[index], z[index]}; }
  bool are_enemies(std::uint32_t a, std::uint32_t b) const {
    const std::int32_t own = flags[a] >> kTeamShift;
    const std::int32_t theirs = flags[b] >> kTeamShift;
    return own != 0 && theirs != 0 && own != theirs;
  }
  bool is_overlapped(std::uint32_t index) const {
    return (overlapped[index / kBlock] >> index % kBlock & 1U) != 0;
  }
  bool are_level(std::uint32_t a, std::uint32_t b) const { return bottom[a] < top[b] && bottom[b] < top[a]; }
  Vec2 step(std::uint32_t index) const { return {step_x[index], step_z[index]}; }
  void set_step(std::uint32_t index, Vec2 step) {
    step_x[index] = step.x;
    step_z[index] = step.z;
  }
};

}  // namespace maniple
