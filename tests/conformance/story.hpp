// What the judges keep of each move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/truth.hpp"

namespace maniple::conformance {

/// One move, from its start to its end.
struct Story {
  std::string who;
  Event start;
  std::optional<Event> end;
  Order order;           ///< For a move that no order started, only its `move.to`.
  bool kept_up = false;  ///< Of a follow: it was near its target when the play ended.
  int scenery = 0;       ///< Its version at the start.
};

/// A move that has not ended, with the bodies that make it.
struct OpenMove {
  const Story* story = nullptr;
  std::vector<const Pawn*> members;
};

}  // namespace maniple::conformance
