// A simulated player that tries to get out of a formation.
#pragma once

#include <span>
#include <vector>

#include "commands/audit/ledge_probe.hpp"

namespace maniple::cli::audit {

/// A `walk` order, given before the step that leaves `tick`.
struct Walk {
  std::uint64_t tick = 0;
  Vec3 to;
};

struct EscapeAttempt {
  WayOut way_out = WayOut::none;
  int pushes = 0;
  /// If the player got out: the orders that take it there, and where and when they end.
  std::vector<Walk> walks = {};
  Vec3 at = {};
  std::uint64_t tick = 0;
};

/// Pushes into each reported gap, and then in eight directions from every place that the player can reach.
/// Each push is really stepped, from a snapshot. Crossing one of `bounds` counts as an escape. The world is
/// left as it was.
EscapeAttempt try_to_escape(const EscapeContext& context, const FormationInfo& formation,
                            std::span<const Gap> bounds);

}  // namespace maniple::cli::audit
