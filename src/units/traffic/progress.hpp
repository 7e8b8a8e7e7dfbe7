// An agent's record of progress, by which it is found to be stuck.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/clock.hpp"
#include "maniple/events.hpp"

namespace maniple {

/// As a distance to go: the goal has changed, and the path to it has not yet been measured.
inline constexpr float kUnmeasured = std::numeric_limits<float>::max();

/// The last remedy that an agent has tried since it last made progress.
enum class Remedy : std::uint8_t { none, yield, detour, other_route };

struct Progress {
  static constexpr float kWellClear = 3;  // radii

  /// The distance to go that the agent has to beat. While it stands: how far from its goal it came to rest.
  float best = 0;
  float record = kUnmeasured;  ///< The least distance to go in this trip.
  float detour_length = 0;     ///< The most by which a later route has exceeded `record`.
  Vec2 mark;                   ///< Where the agent last advanced. While stuck: where its obstacle stood.
  Tick progress_tick = 0;      ///< When the agent, or a body that it waits for, last advanced.
  Tick own_progress_tick = 0;  ///< When the agent itself last advanced.
  Tick record_tick = 0;        ///< When it last beat `record`.
  Tick remedy_tick = 0;        ///< When it last tried a remedy, or was pushed.
  Remedy tried = Remedy::none;
  float futile_time = 0;       ///< s walked, unpushed, without beating `record`
  std::uint8_t dead_ends = 0;  ///< How often friends have stopped it since `record_tick`.
  Id dead_end;                 ///< The friend who did so last.
  Outcome failure = {};        ///< Why the agent is stuck.
  Id obstacle;                 ///< The body that it waits for, makes way for, or is stuck behind.

  /// The state at the start of a trip.
  static Progress from(Tick now, float to_go = kUnmeasured) {
    return {.best = to_go, .progress_tick = now, .own_progress_tick = now};
  }

  /// Starts a walk back to the goal. Setting off does not count as the agent's own progress.
  void start_return(Tick now, float to_go) {
    *this = {.best = to_go, .mark = mark, .progress_tick = now, .own_progress_tick = own_progress_tick};
  }

  /// Records that the agent has advanced, or had no need to.
  void advance(Tick now) {
    progress_tick = own_progress_tick = now;
    tried = Remedy::none;
  }
  /// Whether the agent is `stride` metres from its mark, which is then moved up to it. After a remedy has
  /// been tried, only getting well clear counts.
  bool has_moved(Vec2 here, float stride, float radius) {
    if (length_squared(here - mark) < square(tried == Remedy::none ? stride : kWellClear * radius))
      return false;
    mark = here;
    return true;
  }
  /// The agent's turn has come, and the wait is not held against it.
  void end_wait() {
    best = kUnmeasured;
    own_progress_tick = progress_tick;
    obstacle = {};
  }
  /// Records that a body that the agent waits for advanced at `tick`.
  void wait_on(Tick tick) { progress_tick = std::max(progress_tick, tick); }
  /// The path has grown by `longer` metres, which is neither progress nor a setback.
  void shift(float longer) {
    if (best != kUnmeasured) best += longer;
  }
  /// Records a new route with `to_go` metres to go.
  void note_route(float to_go) { detour_length = std::max(detour_length, to_go - record); }
  /// `futile_time` less an allowance for a long detour, which may be crowded and beats no record at first.
  float wasted_time(float speed) const { return futile_time - 2 * detour_length / speed; }
  /// The next distance to go will be a baseline, and not progress.
  void reset_distance() { best = record = kUnmeasured; }
};
MANIPLE_FIELDS(Progress, best, record, detour_length, mark, progress_tick, own_progress_tick, record_tick,
               remedy_tick, tried, futile_time, dead_ends, dead_end, failure, obstacle)

}  // namespace maniple
