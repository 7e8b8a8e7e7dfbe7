// Each walker's decision for one beat. It reads the world as it stands and writes only to itself.
#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "units/context.hpp"

namespace maniple {

/// What a chunk of walkers leaves for the stage that follows, which takes them one at a time.
struct DeferredWork {
  std::vector<Row> path_requests;
  std::vector<Row> refinements;     ///< Near the end of the exact stretch of a long route.
  std::vector<Row> traffic_checks;  ///< Held up, stuck or near a narrow place; each a few times a second.
  std::vector<Row> link_entries;
  std::vector<Row> leaving_ranks;  ///< Soldiers that cannot keep to their slots.
  std::vector<Row> back_on_slot;   ///< Soldiers that are at rest on theirs again.
  bool any_awake = false;
};

inline constexpr float kArrivalEpsilon = 0.008F;  // m
inline constexpr float kPushTolerance = 0.04F;    // m that it may be pushed before it walks back

/// Whether its squad steers it instead.
inline bool is_steered_by_squad(const Agents& agents, Row row, const Agent& agent) {
  return is_in_ranks(agent) || (agent.squad && agents.combat[row].state == SoldierState::engage);
}

void steer(const UnitContext& ctx, const Chunk& chunk, std::span<SteeringOutput> steering,
           DeferredWork& deferred);

}  // namespace maniple
