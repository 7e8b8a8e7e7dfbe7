// Right of way in doors and passages. Those who are about to pass claim the cross-sections ahead of them, and
// a claim lapses soon after the last of them is through. Nothing needs to know what a door is.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/clock.hpp"
#include "terrain/route.hpp"

namespace maniple {

struct Claim {
  Vec3 at;
  Vec2 heading;
  float width = 0;
  std::uint64_t turn = 0;  ///< The lower has right of way.
  Id holder;               ///< The last to renew it.
  Tick renewed = 0;
  Tick progress = 0;   ///< When any of its holders last got further.
  Tick contested = 0;  ///< When it first kept somebody waiting, or 0.
  float traffic = 0;   ///< About how many are renewing it.
};
MANIPLE_FIELDS(Claim, at, heading, width, turn, holder, renewed, progress, contested, traffic)

struct Claims {
  /// s between one walker's renewals.
  static constexpr float kPeriod = 0.25F;

  std::vector<Claim> by_x;
  std::uint64_t last_turn = 0;

  /// Calls `action` with each claim within `reach` metres of a point, on its storey.
  template <class Action>
  void for_each_near(Vec3 point, float reach, const Action& action) {
    for (std::size_t i = first_from(point.x - reach); i < by_x.size() && by_x[i].at.x <= point.x + reach;
         ++i) {
      const bool near = length_squared(between(by_x[i].at, point)) <= square(reach);
      if (near && std::abs(by_x[i].at.y - point.y) < 1) action(by_x[i]);
    }
  }

  /// Renews the claim that agrees with this one within `reach` metres, or else adds it.
  void stake(const Claim& claim, float reach);
  /// Once a tick.
  void age(const Clock& clock);

  std::size_t first_from(float x) const;
};
MANIPLE_FIELDS(Claims, by_x, last_turn)

}  // namespace maniple
