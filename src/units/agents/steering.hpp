// Each agent's steering for one substep. An agent reads the world and writes only to itself.
#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "units/context.hpp"

namespace maniple {

/// An agent on the last leg to a link or a door, which is near its entrance or is held up.
struct LinkApproach {
  Row row = 0;
  bool is_in_range = false;  ///< Within `kLinkEntryRange`.
};

/// Work that a parallel chunk of agents leaves for the serial stage that follows.
struct DeferredWork {
  std::vector<Row> path_requests;
  std::vector<Row> refinements;     ///< Near the end of the exact stretch of a long route.
  std::vector<Row> traffic_checks;  ///< Held up, stuck or near a chokepoint; each a few times a second.
  std::vector<LinkApproach> link_entries;
  std::vector<Row> leaving_ranks;  ///< Soldiers that cannot keep to their slots.
  std::vector<Row> back_on_slot;   ///< Soldiers that are at rest on their slots again.
  bool any_awake = false;
  bool has_soldiers = false;  ///< Some rows are left for their squads to steer.
};

inline constexpr float kOpenGround = 3;           // m from any wall, beyond which a body may flow
inline constexpr float kArrivalEpsilon = 0.008F;  // m
inline constexpr float kPushTolerance = 0.04F;    // m that a body may be pushed before it walks back

/// Whether the squad steers this body, in place of `steer`.
inline bool is_steered_by_squad(const Agents& agents, Row row, const Agent& agent) {
  return is_in_ranks(agent) || (agent.squad && agents.combat[row].state == SoldierState::engage);
}

void steer(const UnitContext& ctx, const Chunk& chunk, std::span<SteeringOutput> steering,
           DeferredWork& deferred);

}  // namespace maniple
