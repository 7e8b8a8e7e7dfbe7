// A host's terrain: a flat floor, with wrong answers that an input chooses.
#pragma once

#include <string>

#include "fuzz/targets/choice_stream.hpp"

namespace maniple::fuzz {

struct FaultyTerrain {
  explicit FaultyTerrain(ChoiceStream& choices);

  /// This object must outlive the terrain.
  maniple_terrain* make_terrain();

  int faulty_functions = 0;  ///< A bit for each function that may answer wrongly.
  int rarity = 0;            ///< One query in this many gets a wrong answer.
  std::string fault_bytes;
};

}  // namespace maniple::fuzz
