// Taking turns at passages, for single bodies and blocks alike.
//
// Those who have the turn hold every square of the passage that they have yet to pass. Others wait while a
// flow that conflicts with theirs is held, and then go in the order in which they came. Nobody waits inside
// single file or a junction, and those who wait for a street are outside it, so no waits go round in a ring.
#pragma once

#include <optional>

#include "crowd/neighbour_query.hpp"
#include "units/traffic/flow_table.hpp"
#include "units/traffic/passage_list.hpp"

namespace maniple {

struct TurnRequest {
  Row row = 0;  ///< Of the body, or of one soldier of the block.
  std::uint64_t priority_number = 0;
  Tick waits_since = 0;
  float lead = 0;  ///< m sooner than others that it must ask, in order to stop in time
  /// The mouth of a passage that it asks for from any distance, since it is in the queue for that.
  std::optional<Vec3> queues_for;
  bool holds = true;        ///< Without, it takes no turn and keeps nobody waiting.
  bool is_held_up = false;  ///< It holds no passage that it is not about to enter.
  bool is_idle = false;     ///< It lets all who hold single file go first, whichever way they go.

  // The rest is a block's.
  float bodies = 1;
  float length = 0;          ///< m from its front to its back
  float half_width = 0;      ///< m
  bool keeps_right = false;  ///< As in `March`.
};

struct TurnResult {
  const CrossSection* waits_at = nullptr;  ///< Where the passage starts, if it must stop for that.
  Id waits_for;
  float crowd = 0;                    ///< How many go its way there.
  bool is_refused = false;            ///< It has a place in the queue, even if it need not stop yet.
  bool is_contested = false;          ///< It waits for others, or they for it.
  std::uint64_t platoon = 0;          ///< As in `RightOfWay`.
  std::span<const CrossSection> now;  ///< In a platoon: what is left of its passage.
};

/// What turns are decided on.
struct TurnContext {
  FlowTable& flows;
  const Clock& clock;
  const Bodies& bodies;
  NeighbourQuery& neighbours;
};

/// Renews its holds, and asks for the passages that it has come near to.
TurnResult request_turn(const TurnContext& ctx, std::span<const CrossSection> sections,
                        const TurnRequest& request);

}  // namespace maniple
