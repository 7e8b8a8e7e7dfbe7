// What the judges keep of each move.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/ground_truth.hpp"

namespace maniple::conformance {

/// One move, from its start to its end.
struct MoveRecord {
  std::string who;
  Event start;
  std::optional<Event> end;
  Order order;           ///< For a move that no order started, only its `move.to`.
  bool kept_up = false;  ///< For a follow: it was near its target at the end.
  int scenery = 0;       ///< The scenery version at the start.
};

/// A move that has not ended, with the bodies that make it.
struct OpenMove {
  const MoveRecord* record = nullptr;
  std::vector<const Pawn*> members;
};

}  // namespace maniple::conformance
