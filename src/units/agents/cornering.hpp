// How fast a body may take a corner. It cannot turn on the spot, so it swings wide, and the faster the wider.
#pragma once

#include <cstddef>

#include "terrain/body_params.hpp"
#include "terrain/route.hpp"

namespace maniple {

inline constexpr float kMaxOvershoot = 0.7F;  // m

/// What limits the swing.
enum class Cornering : std::uint8_t {
  tight,  ///< All the swings together add little to the length of the route.
  fast,   ///< Only its width, for a body that has others to keep pace with.
};

/// m/s at a single turn between two unit vectors, at which it swings `swing` metres wide.
float turning_speed(const BodyParams& params, Vec2 in, Vec2 out, float overshoot);

/// m/s at one corner of a route, for a body that comes from `here`. It leaves room to brake for later ones.
float cornering_speed(const BodyParams& params, const Route& route, std::size_t corner, Vec3 here,
                      Cornering cornering);

}  // namespace maniple
