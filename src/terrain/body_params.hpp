// The part of a `Profile` that every body stores.
#pragma once

#include "base/fields.hpp"
#include "maniple/profile.hpp"

namespace maniple {

/// The fields are those of `Profile`.
struct BodyParams {
  float radius = 0;
  float height = 0;
  float step = 0;
  float slope = 0;
  float speed = 0;
  float tolerance = 0;
  float settle = 0;
  Tags avoids = 0;
  Tags ignores = 0;

  friend bool operator==(const BodyParams&, const BodyParams&) = default;
};
MANIPLE_FIELDS(BodyParams, radius, height, step, slope, speed, tolerance, settle, avoids, ignores)

constexpr BodyParams body_params_of(const Profile& whole) {
  return {whole.radius,    whole.height, whole.step,   whole.slope,  whole.speed,
          whole.tolerance, whole.settle, whole.avoids, whole.ignores};
}

/// A profile with these fields, and defaults for the others.
constexpr Profile profile_of(const BodyParams& part) {
  return {part.radius,    part.height, part.step,   part.slope,  part.speed,
          part.tolerance, part.settle, part.avoids, part.ignores};
}

}  // namespace maniple
