// Taking turns at passages, for single bodies and blocks alike.
//
// Bodies that have the turn hold every cell of the passage that they have yet to pass. Others wait while a
// flow that conflicts with theirs is held, and then go in order of arrival. Nobody waits inside single file
// or a junction, and bodies that wait for a street are outside it, so waits form no cycle.
#pragma once

#include <optional>

#include "crowd/neighbour_query.hpp"
#include "units/traffic/flow_claims.hpp"

namespace maniple {

class WaitingAreaCache;

struct TurnRequest {
  Row row = 0;  ///< Of the body, or of one soldier of the block.
  std::uint64_t priority_number = 0;
  Tick waits_since = 0;
  float lead = 0;  ///< m earlier than usual that it must ask, in order to stop in time
  /// The mouth of the passage that the body is queuing for, which it requests from any distance.
  std::optional<Vec3> queues_for;
  bool is_waiting = false;    ///< It has stopped for `queues_for`.
  bool claims_turn = true;    ///< If false, the body takes no turn and keeps nobody waiting.
  bool is_stalled = false;    ///< If true, it holds only passages that it is about to enter.
  bool is_idle = false;       ///< If true, it waits for all who hold single file, whichever way they go.
  bool is_committed = false;  ///< It is opening the passage's door, and so keeps its turn.

  // The rest is for blocks only.
  float bodies = 1;
  float length = 0;          ///< m from its front to its back
  float half_width = 0;      ///< m
  bool keeps_right = false;  ///< As in `March`.
};

struct TurnResult {
  const CrossSection* waits_at = nullptr;  ///< The start of the passage, if the body must stop there.
  Id waits_for;
  float crowd = 0;                          ///< How many bodies go its way there.
  bool is_refused = false;                  ///< It has a place in the queue, even if it need not stop yet.
  bool is_contested = false;                ///< It waits for others, or they for it.
  std::uint64_t platoon = 0;                ///< As in `RightOfWay`.
  std::span<const CrossSection> remaining;  ///< In a platoon: what is left of its passage.
};

/// The state that turns are decided on.
struct TurnContext {
  FlowTable& flows;
  const Clock& clock;
  const Bodies& bodies;
  NeighbourQuery& neighbours;
};

/// Renews the body's holds, and requests the passages that it has come near to.
TurnResult request_turn(const TurnContext& ctx, std::span<const CrossSection> sections,
                        const TurnRequest& request);

/// As `request_turn` for a single body, but only reads the table, so may run in parallel. It leaves its
/// claims in `claims`. It has no result and claims nothing if the body would start or end a wait, or take a
/// turn that its stream does not hold already: two opposed bodies could otherwise both take one.
std::optional<TurnResult> renew_turn(const FlowTable& flows, const Clock& clock, const Bodies& bodies,
                                     std::span<const CrossSection> sections, const TurnRequest& request,
                                     WaitingAreaCache& waiting_areas, ClaimBuffer& claims);

}  // namespace maniple
