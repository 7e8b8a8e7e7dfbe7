// How fast a body may take a corner. Acceleration is limited, so a faster body overshoots by more.
#pragma once

#include <cstddef>

#include "base/params.g.hpp"
#include "terrain/route.hpp"

namespace maniple {

inline constexpr float kMaxOvershoot = 0.7F;  // m

/// What limits the overshoot.
enum class Cornering : std::uint8_t {
  tight,  ///< All the overshoots together add little to the length of the route.
  fast,   ///< Only `kMaxOvershoot`, for a body that must keep pace with others.
};

/// m/s at which a single turn between two unit vectors overshoots by `overshoot` metres.
float turning_speed(const BodyParams& params, Vec2 in, Vec2 out, float overshoot);

/// m/s at one corner of a route, for a body coming from `here`. Leaves room to brake for later corners.
float cornering_speed(const BodyParams& params, const Route& route, std::size_t corner, Vec3 here,
                      Cornering cornering);

}  // namespace maniple
