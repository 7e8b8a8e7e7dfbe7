// The squad AI, which decides whether to advance, charge or retreat. Deciding changes no state.
#pragma once

#include <optional>
#include <span>

#include "squads/enemy_index.hpp"
#include "squads/squad.hpp"

namespace maniple {

struct Decision {
  Stance stance = Stance::hold;
  Id enemy = {};
  /// The move to order now, if any. A current move of the same stance is only retargeted.
  std::optional<MoveDef> order = {};
};

Decision decide(const AgentView& ctx, std::span<const Squad> squads, EnemyIndex& enemies, const Squad& squad);

Purpose purpose_of(Stance stance);

constexpr bool is_brain_purpose(Purpose purpose) {
  return purpose == Purpose::advance || purpose == Purpose::charge || purpose == Purpose::retreat;
}

}  // namespace maniple
