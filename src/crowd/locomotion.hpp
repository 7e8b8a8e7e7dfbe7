// How one body speeds up, turns, falls and keeps its feet on the floor.
#pragma once

#include "base/angle.hpp"
#include "crowd/bodies.hpp"

namespace maniple {

inline constexpr float kResponse = 0.15F;    // s in which a walker makes up most of a change of wish
inline constexpr float kTurnRate = 9;        // radians a second
inline constexpr float kGravity = 9.81F;     // m/s²
inline constexpr float kStill = 0.01F;       // m/s; anything slower is not a step at all
inline constexpr float kStrolling = 0.7F;    // m/s; below this a body shuffles without turning
inline constexpr float kWidestDodge = 0.8F;  // of its forward speed

/// The velocity that a body would have after `dt` seconds if it touched nothing.
inline Vec2 free_velocity(const Body& body, const Intent& intent, Vec2 velocity, float dt) {
  const float most = acceleration(body.profile) * dt;
  if (intent.sight == 0) return velocity + at_most(intent.wish - velocity, most);
  const float speed = length(intent.wish);
  const float slant = std::clamp(body.dodge / speed, -kWidestDodge, kWidestDodge);
  const Vec2 wanted = at_most(intent.wish + right_of(intent.wish) * slant,
                              intent.queues ? std::min(speed, body.pace) : speed);
  return velocity + at_most((wanted - velocity) * (dt / (kResponse + dt / 2)), most);
}

/// The way to turn: along its walk if that is of its own will, or else as it means to stand.
inline Vec2 wanted_facing(const Intent& intent, Vec2 velocity, Vec2 facing) {
  if (intent.facing != Vec2{}) return intent.facing;
  if (length_squared(intent.wish) < square(kStill)) return facing;
  const bool under_way = dot(velocity, intent.wish) > 0 && length_squared(velocity) > square(kStrolling);
  return direction(under_way ? velocity : intent.wish);
}

/// Brings what the body knows of the ground up to date, after a step of `walked` metres to `to`.
inline void follow_ground(Body& body, Vec2 to, float walked) {
  body.flat -= walked;
  body.open -= walked;
  if (body.flat > 0 && body.open > 0) return;
  const Ground ground = body.surface.value->ground(raised(to, body.floor));
  if (ground.found == Answer::yes) body.floor = ground.height;
  body.flat = ground.flat;
  body.open = ground.open;
}

/// The height of a body that is in the air, after `dt` seconds more.
inline float fall(Body& body, float height, float dt) {
  body.fall_speed += kGravity * dt;
  height -= body.fall_speed * dt;
  if (height > body.floor) return height;
  body.fall_speed = 0;
  return body.floor;
}

}  // namespace maniple
