// What only a few walkers need, and so is kept apart from the rest of their state.
#pragma once

#include "units/rail.hpp"

namespace maniple {

/// Of a body that is not ready.
struct Lapse {
  Id who;
  Vec3 safe;  ///< Where it last stood ready, and how.
  Vec2 safe_facing;
  Rail rail;          ///< While it is on a link or escaping.
  Id obstacle;        ///< The one that it is under, if any.
  bool told = false;  ///< `trapped` has been reported.
};
MANIPLE_FIELDS(Lapse, who, safe, safe_facing, rail, obstacle, told)

/// A body that may not be moved, where it stood when it was found to stop a way.
struct Plug {
  Id who;
  Vec3 at;
  Vec2 shield;  ///< From there to one end of the shield that it held up, if any.
};
MANIPLE_FIELDS(Plug, who, at, shield)

/// What has been asked of the host that navigates a body.
struct Asking {
  Id lease;  ///< Its open ticket is the request.
  Vec3 goal;
  Tick when = 0;
  Vec3 mark;  ///< Where the body was when it last counted as moving.
  bool said_reached = false;
  std::uint8_t shortfalls = 0;  ///< How often that was not so.
};
MANIPLE_FIELDS(Asking, lease, goal, when, mark, said_reached, shortfalls)

/// Of a body that the host moves.
struct Hosted {
  static constexpr std::uint32_t kMostRestarts = 16;

  Id who;
  Vec3 feet;          ///< As last reported.
  Tick heard = 0;     ///< When that was.
  Vec3 taken;         ///< The report before it that a step took in ...
  Tick taken_at = 0;  ///< ... and when that was made.
  Vec3 seat;          ///< The place on its surface that stands for it within a step.
  Tick vouched = 0;   ///< When it last was where Maniple takes it to be, or had no need to be.
  /// How often in this move the host has taken it off its goal, or put it somewhere else.
  std::uint32_t restarts = 0;
  Asking asking;
};
MANIPLE_FIELDS(Hosted, who, feet, heard, taken, taken_at, seat, vouched, restarts, asking)

}  // namespace maniple
