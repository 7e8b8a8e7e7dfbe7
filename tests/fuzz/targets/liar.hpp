// A host's terrain: a flat floor, of which it tells lies that an input chooses.
#pragma once

#include <string>

#include "fuzz/targets/dice.hpp"

namespace maniple::fuzz {

struct Liar {
  explicit Liar(Dice& dice);

  /// The liar must outlive it.
  maniple_terrain* make_terrain();

  int subjects = 0;  ///< A bit for each function that may lie.
  int rarity = 0;    ///< It lies about one question in so many.
  std::string lies;
};

}  // namespace maniple::fuzz
