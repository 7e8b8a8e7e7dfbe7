// The extra state of a body that the host moves.
#pragma once

#include "base/clock.hpp"

namespace maniple {

/// The last path request to the host that navigates a body.
struct HostPathRequest {
  Id lease;  ///< The lease's open ticket is the request.
  Vec3 goal;
  Tick when = 0;
  Vec3 last_moving_at;  ///< Where the body was when it last counted as moving.
  bool said_reached = false;
  std::uint8_t false_arrivals = 0;  ///< How often the host wrongly said `reached`.
};
MANIPLE_FIELDS(HostPathRequest, lease, goal, when, last_moving_at, said_reached, false_arrivals)

/// A body's reported poses, and its request to the host.
struct HostedBody {
  static constexpr std::uint32_t kMaxRestarts = 16;

  Id who;
  Vec3 feet;                ///< As last reported.
  Tick reported_tick = 0;   ///< When `feet` was reported.
  Vec3 previous_feet;       ///< The previous report that a step used.
  Tick previous_tick = 0;   ///< When that was reported.
  Vec3 surface_point;       ///< The body's position on its surface, within a step.
  Tick confirmed_tick = 0;  ///< When the host last agreed with the agent, or had no need to.
  /// How often in this move the host has taken the body off its goal, or teleported it.
  std::uint32_t restarts = 0;
  HostPathRequest request;
};
MANIPLE_FIELDS(HostedBody, who, feet, reported_tick, previous_feet, previous_tick, surface_point,
               confirmed_tick, restarts, request)

}  // namespace maniple
