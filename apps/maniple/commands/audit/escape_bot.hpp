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

struct Attempt {
  WayOut way_out = WayOut::none;
  int pushes = 0;
  /// If it got out: the orders that take it there, and where and when they end.
  std::vector<Walk> walks = {};
  Vec3 at = {};
  std::uint64_t tick = 0;
};

/// Leans on each reported gap, and then pushes every way from every place that it can get to. Each push is
/// really stepped, from a snapshot. To cross one of `bounds` is to be out. The world is left as it was.
Attempt prowl(const Scope& scope, const FormationInfo& formation, std::span<const Gap> bounds);

}  // namespace maniple::cli::audit
