// The parallel part of a substep's traffic checks. Most agents only carry on walking or waiting, and are
// checked here against the flow table as it stood. The few that change something for others are left over.
#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "terrain/nav_query.hpp"
#include "units/agents/steering.hpp"
#include "units/traffic/passage_entry.hpp"
#include "world/state.hpp"

namespace maniple {

/// A traffic check that has to be finished one agent at a time.
struct SerialCheck {
  Row row = 0;
  bool has_renewed_passages = false;
};

/// Holds only scratch memory, no state.
class RoutineTraffic {
 public:
  /// Does the routine part of each chunk's `traffic_checks`. Returns what is left, in the same order.
  std::span<const SerialCheck> check(State& state, std::span<const DeferredWork> deferred,
                                     NeighbourQuery& neighbours, NavQuery& nav,
                                     const ParallelFor& parallel_for);

 private:
  /// Aligned so that two threads do not write to one cache line.
  struct alignas(64) ChunkWork {
    PassageList passages;
    PassageRenewals renewals;
    NavQuery nav;  ///< Only counts the work of traces.
    std::vector<SerialCheck> left;
  };

  static void check_chunk(State& state, std::span<const Row> rows, ChunkWork& work);
  void finish_renewals(State& state, NeighbourQuery& neighbours, const ParallelFor& parallel_for);

  std::vector<ChunkWork> chunks_;
  std::vector<SerialCheck> left_;
  bool had_waiting_ = false;  ///< In the last substep. Decides when the bodies are sorted, but no result.
};

}  // namespace maniple
