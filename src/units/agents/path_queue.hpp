// The requests that wait for planning. Each kind has its own backlog and its own share of the budget, so that
// no kind can starve another.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/fields.hpp"

namespace maniple {

enum class Backlog : std::uint8_t {
  none,
  near,  ///< Bodies whose goals are close by.
  far,
  near_squads,
  far_squads,
  followers,
  refinement,   ///< Bodies under way that need the next stretch of a path, or a better path.
  pastimes,     ///< Units that look for a place to go.
  fallbacks,    ///< Moves that look for the nearest place to an unreachable goal.
  long_search,  ///< Bodies and squads whose searches take more than a tick.
  reroutes,     ///< Bodies that are under way, and look for a route with less load.
};
inline constexpr std::size_t kBacklogs = static_cast<std::size_t>(Backlog::reroutes);

/// First come, first served.
struct PathBacklog {
  std::vector<Id> waiting;  ///< Some may have been removed, or moved to another backlog.
  std::uint64_t debt = 0;   ///< Work done beyond the backlog's share of earlier ticks.
};
MANIPLE_FIELDS(PathBacklog, waiting, debt)

/// The search that is being spread over ticks. Its nodes are not state, since these fields reproduce them.
struct LongSearch {
  static constexpr std::uint8_t kMaxRestarts = 16;

  Id who;  ///< The body whose surface is searched; null if there is no search.
  Vec3 from;
  Vec3 to;
  bool is_for_all = false;    ///< Several bodies wait for this goal.
  std::uint32_t work = 0;     ///< So far.
  std::uint8_t restarts = 0;  ///< Each doubles the search's share, so that changing scenery cannot starve it.

  void restart() {
    if (work > 0 && restarts < kMaxRestarts) ++restarts;
    work = 0;
  }
};
MANIPLE_FIELDS(LongSearch, who, from, to, is_for_all, work, restarts)

struct PathQueue {
  std::vector<Id> waiting;  ///< Units and squads whose requests have not yet been looked at.
  std::uint64_t debt = 0;   ///< Work done outside any backlog, yet to be charged to a budget.
  std::array<PathBacklog, kBacklogs> backlogs;
  LongSearch long_search;
  std::uint32_t surge = 0;  ///< Work by which a tick's budget is raised, because requests have had to wait.

  PathBacklog& backlog(Backlog kind) { return backlogs[static_cast<std::size_t>(kind) - 1]; }
};
MANIPLE_FIELDS(PathQueue, waiting, debt, backlogs, long_search, surge)

}  // namespace maniple
