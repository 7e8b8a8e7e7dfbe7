// The one clock by which a body is found to be stuck.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "base/clock.hpp"
#include "maniple/events.hpp"

namespace maniple {

/// As a distance to go: the goal has changed, and the way to it has not yet been measured.
inline constexpr float kUnmeasured = std::numeric_limits<float>::max();

/// The last remedy that it tried since it made any progress.
enum class Remedy : std::uint8_t { none, yield, detour, other_route };

struct Progress {
  static constexpr float kWellClear = 3;  // radii

  /// The distance to go that it has to beat; while it stands, how far off its goal it came to rest.
  float best = 0;
  float record = kUnmeasured;  ///< The least distance to go in this errand.
  float detour_length = 0;     ///< The most by which a route that it has taken since exceeded that record.
  Vec2 mark;                   ///< Where it last got further; while it is stuck, where its obstacle stood.
  Tick progress_tick = 0;      ///< When it, or a body that it waits for, last got any further.
  Tick own_progress_tick = 0;  ///< When it last did so itself.
  Tick record_tick = 0;        ///< When it last beat its record.
  Tick remedy_tick = 0;        ///< When it last tried a remedy, or was pushed.
  Remedy tried = Remedy::none;
  float futile_time = 0;       ///< s for which it has walked, unpushed, without beating its record
  std::uint8_t dead_ends = 0;  ///< How often friends have brought it to a stand since then.
  Id dead_end;                 ///< The friend who did so last.
  Outcome failure = {};        ///< Why it is stuck.
  Id obstacle;                 ///< The body that it waits for, makes way for, or is stuck behind.

  /// For a new errand.
  static Progress from(Tick now, float to_go = kUnmeasured) {
    return {.best = to_go, .progress_tick = now, .own_progress_tick = now};
  }

  /// For a walk back to its place. Setting off is not yet any progress of its own.
  void start_return(Tick now, float to_go) {
    *this = {.best = to_go, .mark = mark, .progress_tick = now, .own_progress_tick = own_progress_tick};
  }

  /// It has got further, or has had no need to.
  void advance(Tick now) {
    progress_tick = own_progress_tick = now;
    tried = Remedy::none;
  }
  /// Whether it is so many metres from its mark, which then moves up to it.
  /// Once it has tried a remedy, only getting well clear counts.
  bool has_moved(Vec2 here, float stride, float radius) {
    if (length_squared(here - mark) < square(tried == Remedy::none ? stride : kWellClear * radius))
      return false;
    mark = here;
    return true;
  }
  /// Its turn has come. The wait is not held against it.
  void end_wait() {
    best = kUnmeasured;
    own_progress_tick = progress_tick;
    obstacle = {};
  }
  /// A body that it waits for got further at that time.
  void wait_on(Tick tick) { progress_tick = std::max(progress_tick, tick); }
  /// Its route or its goal has changed by so many metres, which is neither progress nor a setback.
  void shift(float longer) {
    if (best != kUnmeasured) best += longer;
  }
  /// It sets off on a route with so many metres to go.
  void note_route(float to_go) { detour_length = std::max(detour_length, to_go - record); }
  /// s in vain, less those for a long way round, which may be crowded and is walked before the record falls.
  float wasted_time(float speed) const { return futile_time - 2 * detour_length / speed; }
  /// Its next distance to go will be a mark to beat, and not progress.
  void reset_distance() { best = record = kUnmeasured; }
};
MANIPLE_FIELDS(Progress, best, record, detour_length, mark, progress_tick, own_progress_tick, record_tick,
               remedy_tick, tried, futile_time, dead_ends, dead_end, failure, obstacle)

}  // namespace maniple
