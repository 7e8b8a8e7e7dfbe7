// The requests that wait for planning. Each kind has a backlog and a share of the budget of its own, so that
// none can starve another.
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
  refinement,   ///< Bodies that are under way, and need the next stretch of a route, or a better one.
  pastimes,     ///< Units that look for a place to go.
  fallbacks,    ///< Moves that look for the nearest place to a goal out of reach.
  long_search,  ///< Bodies and squads whose searches take more than a tick.
  reroutes,     ///< Bodies that are under way, and look for a route with less load.
};
inline constexpr std::size_t kBacklogs = static_cast<std::size_t>(Backlog::reroutes);

/// First come, first served.
struct PathBacklog {
  std::vector<Id> waiting;  ///< Some may have gone, or moved to another backlog.
  std::uint64_t debt = 0;   ///< Work done beyond its share of earlier ticks.
};
MANIPLE_FIELDS(PathBacklog, waiting, debt)

/// The search that is being spread over ticks. Its nodes are no state, since these fields give them again.
struct LongSearch {
  static constexpr std::uint8_t kMaxRestarts = 16;

  Id who;  ///< On whose surface it runs; names nothing if there is no search.
  Vec3 from;
  Vec3 to;
  bool is_for_all = false;  ///< Several wait for this goal.
  std::uint32_t work = 0;   ///< So far.
  std::uint8_t restarts =
      0;  ///< Each doubles its share, or scenery that kept changing would never let it end.

  void restart() {
    if (work > 0 && restarts < kMaxRestarts) ++restarts;
    work = 0;
  }
};
MANIPLE_FIELDS(LongSearch, who, from, to, is_for_all, work, restarts)

struct PathQueue {
  std::vector<Id> waiting;  ///< Units and squads whose requests have not yet been looked at.
  std::uint64_t debt = 0;   ///< Work that was done outside any backlog, and is yet to be taken from a budget.
  std::array<PathBacklog, kBacklogs> backlogs;
  LongSearch long_search;

  PathBacklog& backlog(Backlog kind) { return backlogs[static_cast<std::size_t>(kind) - 1]; }
};
MANIPLE_FIELDS(PathQueue, waiting, debt, backlogs, long_search)

}  // namespace maniple
