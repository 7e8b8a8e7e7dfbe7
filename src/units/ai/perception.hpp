// What hostile units see. Only `Perception` makes `Evidence`, which pursuit and calls for support require.
#pragma once

#include <optional>
#include <span>

#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

/// Proof that a unit sees a player in this step. It is never stored in the state, so it cannot go stale.
class Evidence {
 public:
  Id target() const { return target_; }
  /// The player's feet, and the floor under them.
  Vec3 at() const { return at_; }
  Vec3 ground() const { return ground_; }
  Vec2 velocity() const { return velocity_; }

 private:
  friend class Perception;
  Evidence(Id target, Vec3 at, Vec3 ground, Vec2 velocity)
      : target_(target), at_(at), ground_(ground), velocity_(velocity) {}

  Id target_;
  Vec3 at_;
  Vec3 ground_;
  Vec2 velocity_;
};

inline constexpr float kPerceptionPeriod = 0.2F;  // s between a unit's looks, at the most
inline constexpr float kTouchGap = 0.1F;          // m between bodies that count as touching

/// m between centres from which two bodies could touch before the next look.
inline float touch_warning(float radii, float speeds) {
  return radii + kTouchGap + speeds * kPerceptionPeriod;
}

bool has_in_sight(const UnitAi& unit_ai, Id player);

/// The apex of a body's cone of sight.
Vec3 eye_of(const Bodies& bodies, Row row);

class Perception {
 public:
  Perception(const TerrainAdapter& terrain, const Scenery& scenery) : terrain_(terrain), scenery_(scenery) {}

  /// Updates the unit's memories, and reports the changes. Returns evidence of the unit's subject if that is
  /// in sight, and otherwise of the nearest player in sight. `players` may leave out those that the unit
  /// neither sees, suspects nor had in sight, and that are not about to touch it. It may be called at any
  /// rate, since suspicion goes by the time that has passed.
  std::optional<Evidence> update(const UnitContext& ctx, Row row, UnitAi& unit_ai,
                                 std::span<const Id> players) const;

  /// Whether `target` is in the view of a body with this conduct, hostile or not, and noticed or not.
  bool sees(const UnitView& ctx, Row row, const Conduct& conduct, Row target) const;

  /// Whether the two bodies are in contact.
  bool touches(const UnitView& ctx, Row row, Row target) const;

  /// Whether a wall, glass or an obstacle is known to lie between the middles of two bodies.
  bool is_walled_off(const UnitView& ctx, Row row, Row target) const;

 private:
  bool notices(const UnitContext& ctx, Row row, UnitAi& unit_ai, Row target) const;

  const TerrainAdapter& terrain_;
  const Scenery& scenery_;
};

/// `kind` is `target_seen` or `sight_lost`.
void report_sight(Registry& registry, EventKind kind, const UnitAi& unit_ai, const TargetMemory& memory);

/// Forgets the players that have been removed.
void forget_removed_players(Registry& registry, UnitAi& unit_ai);

}  // namespace maniple
