// A soldier's slot in its squad. Each body has its own, even while it shares an agent.
#pragma once

#include <cstdint>

#include "base/fields.hpp"

namespace maniple {

struct SlotState {
  Vec3 goal;               ///< Where the slot ends up. Out of the ranks, `Agent::goal` counts instead.
  std::uint32_t slot = 0;  ///< The index in the layout.
  float back = 0;          ///< m behind the front rank, on the march
  float right = 0;         ///< m from the middle of that rank
  float lag = 0;           ///< m that the soldier was behind its slot at the last substep
  float behind = 0;        ///< In a lane, that lag in `along`. The soldier follows its lane from there.
  std::uint16_t leg = 0;   ///< Of the lane that the slot moves along.
  std::uint8_t out_of_place_count = 0;  ///< March checks in a row that found the soldier out of place.
  std::uint8_t gives_way_for = 0;       ///< March checks for which it still leaves its file to a stream.
};
MANIPLE_FIELDS(SlotState, goal, slot, back, right, lag, behind, leg, out_of_place_count, gives_way_for)

}  // namespace maniple
