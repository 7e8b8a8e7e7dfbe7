// How well a player shows: the visibility and the height that the game has set.
#pragma once

#include <algorithm>

#include "units/context.hpp"

namespace maniple {

inline constexpr float kMaxVisibility = 10;
inline constexpr float kMaxShownHeight = 30;  // m

/// Where the player's entry is, or belongs.
auto place_of_exposure(Is<Ai> auto& ai, Id player) {
  return std::ranges::lower_bound(ai.exposures, player.index, {},
                                  [](const Exposure& exposure) { return exposure.player.index; });
}

/// The defaults, for a body that has no entry.
inline Exposure exposure_of(const Ai& ai, Id body) {
  const auto found = place_of_exposure(ai, body);
  return found != ai.exposures.end() && found->player == body ? *found : Exposure{};
}

inline Exposure& ensure_exposure(Ai& ai, Id player) {
  const auto found = place_of_exposure(ai, player);
  return found != ai.exposures.end() && found->player == player ? *found
                                                                : *ai.exposures.insert(found, {player});
}

inline void forget_exposure(Ai& ai, Id player) {
  const auto found = place_of_exposure(ai, player);
  if (found != ai.exposures.end() && found->player == player) ai.exposures.erase(found);
}

/// m up to which a body can be seen and touched.
inline float shown_height(const UnitView& ctx, Row row) {
  const float height = exposure_of(ctx.ai, ctx.bodies.ids[row]).height;
  return height > 0 ? height : ctx.bodies.rows[row].params.height;
}

}  // namespace maniple
