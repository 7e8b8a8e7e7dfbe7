// Each walker's decision for one beat. It reads the world as it stands and writes only to itself.
#pragma once

#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "units/units.hpp"

namespace maniple {

/// What a chunk of walkers leaves for the stage that follows, which takes them one at a time.
struct Calls {
  std::vector<Row> for_plans;
  std::vector<Row> for_attention;  ///< Held up, stuck or near a narrow place; each a few times a second.
  std::vector<Row> for_links;
  bool any_awake = false;
};

void steer(Units& units, const Chunk& chunk, std::span<Intent> intents, Calls& calls);

}  // namespace maniple
