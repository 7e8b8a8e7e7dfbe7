// The result of one start, or the sum of many.
#pragma once

#include <cstdint>

namespace maniple::traffic_kit {

struct Score {
  int starts = 0;
  int flawless = 0;  ///< Starts in which every move arrived.
  int at_rest = 0;   ///< Starts in which all moves ended, and all bodies were still within 30 s of that.
  int bodies = 0;
  /// Bodies that ended within their tolerance of their goal, or of where they were parked.
  int on_place = 0;
  int moves = 0;
  int arrived = 0;
  int failed = 0;             ///< Moves that ended in another way.
  double arrival_times = 0;   ///< s, summed over the moves that arrived ...
  double shortest_times = 0;  ///< ... and the same by the level's own path at full speed.
  double last_arrival = 0;    ///< s
  /// Turns of over 90 degrees between two successive steps, both faster than 0.1 m/s.
  std::int64_t reversals = 0;
  float overlap = 0;  ///< The deepest, as a share of the two radii together.
  std::uint64_t ticks = 0;
  double step_seconds = 0;  ///< Of processor time.
  std::uint64_t hash = 0;   ///< Of the world at the end of the last start.

  int open() const { return moves - arrived - failed; }
  double stretch() const { return shortest_times > 0 ? arrival_times / shortest_times : 0; }
  double reversals_each() const { return bodies > 0 ? static_cast<double>(reversals) / bodies : 0; }

  Score& operator+=(const Score& other);
};

}  // namespace maniple::traffic_kit
