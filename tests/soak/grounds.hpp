// A random level: a court and a yard, with a slanting wall and its doorways between them. The yard has a
// deck, which a ramp or stairs lead up to, and both have stray walls at any angle.
#pragma once

#include <vector>

#include "maniple/level.hpp"
#include "soak/dice.hpp"

namespace maniple::soak {

struct Grounds {
  explicit Grounds(unsigned seed);

  /// On any storey, and as often as not where no body could stand.
  Vec3 anywhere(Dice& dice) const;
  /// On the ground, with room for a few bodies. The second is within `reach` metres of the middle of the
  /// court.
  Vec3 open_place(Dice& dice) const { return dice.among(open_places); }
  Vec3 place_in_court(Dice& dice, float reach) const;

  Mesh mesh;
  float cell = 0;
  Vec3 half;   ///< From the origin to a corner.
  Vec3 court;  ///< Its middle.
  Region deck;
  std::vector<Volume> doorways;
  std::vector<Vec3> open_places;
};

}  // namespace maniple::soak
