// The extra state of a body that the host moves.
#pragma once

#include "base/clock.hpp"

namespace maniple {

/// What has been asked of the host that navigates a body.
struct HostPathRequest {
  Id lease;  ///< Its open ticket is the request.
  Vec3 goal;
  Tick when = 0;
  Vec3 last_moving_at;  ///< Where the body was when it last counted as moving.
  bool said_reached = false;
  std::uint8_t false_arrivals = 0;  ///< How often that was not so.
};
MANIPLE_FIELDS(HostPathRequest, lease, goal, when, last_moving_at, said_reached, false_arrivals)

/// Of a body that the host moves.
struct HostedBody {
  static constexpr std::uint32_t kMaxRestarts = 16;

  Id who;
  Vec3 feet;                ///< As last reported.
  Tick reported_tick = 0;   ///< When that was.
  Vec3 previous_feet;       ///< The report before it that a step took in ...
  Tick previous_tick = 0;   ///< ... and when that was made.
  Vec3 surface_point;       ///< The place on its surface that stands for it within a step.
  Tick confirmed_tick = 0;  ///< When it last was where Maniple takes it to be, or had no need to be.
  /// How often in this move the host has taken it off its goal, or put it somewhere else.
  std::uint32_t restarts = 0;
  HostPathRequest request;
};
MANIPLE_FIELDS(HostedBody, who, feet, reported_tick, previous_feet, previous_tick, surface_point,
               confirmed_tick, restarts, request)

}  // namespace maniple
