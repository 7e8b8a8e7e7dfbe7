// Raycasts that tell a wall which surely stops the subject from a drop, a bank, a ledge or an overhang.
#pragma once

#include <optional>

#include "formations/formation.hpp"

namespace maniple {

/// Subject heights by which a floor must differ from the formation's, to be another storey.
inline constexpr float kOtherFloorHeight = 0.6F;

/// The most m that the floor rises or falls within `touch` metres of a place.
float height_change_round(const Surface& surface, NavQuery& nav, Vec3 place, float touch);

/// Whether the subject might pass over a unit or under its feet, where the floor's height changes so much.
bool might_pass(float height_change, const BodyParams& unit, const BodyParams& subject);

class WallProbe {
 public:
  /// The formation stands at heights from `low` to `high`.
  WallProbe(const Formation& formation, Row subject, float low, float high, const FormationContext& ctx);

  /// m from a point of the floor to a wall that stops the full width of the subject, both on the floor and at
  /// the top of a step or jump. It is found by bisection, and is never less than the true distance.
  std::optional<float> distance_to_wall(Vec3 foot, Vec2 way, float range, int bisections);

  /// A wall at one height may be under the floor at another, such as the side of a ramp or a deck's support.
  bool can_stand_at(Vec3 point) const;

  /// For an edge with no sure wall behind it: the way out that it is, if any.
  Opening opening_at(Vec3 foot, Vec2 out, float range);

  std::uint32_t rays() const { return rays_; }
  /// Whether a ray has met terrain that is not loaded, since this was last called.
  bool take_unknown() { return std::exchange(met_unknown_, false); }

 private:
  bool is_solid(Vec3 from, Vec3 to);
  bool is_solid(Vec3 from, Vec2 along) { return is_solid(from, from + along); }

  const FormationContext& ctx_;
  const Surface& surface_;
  const BodyParams& body_;
  float climb_;
  float low_;
  float high_;
  bool met_unknown_ = false;
  std::uint32_t rays_ = 0;
};

}  // namespace maniple
