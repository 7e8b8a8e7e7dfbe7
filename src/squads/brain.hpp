// What a commander with a brain decides. It changes nothing itself.
#pragma once

#include <optional>
#include <span>

#include "squads/squad.hpp"

namespace maniple {

struct Decision {
  Stance stance = Stance::hold;
  Id foe = {};
  /// Where to go, if that is to be ordered now. A move of the same stance is only aimed afresh.
  std::optional<MoveDef> order = {};
};

Decision decide(const AgentView& ctx, std::span<const Squad> squads, const Squad& squad);

Purpose purpose_of(Stance stance);

constexpr bool is_brain_purpose(Purpose purpose) {
  return purpose == Purpose::advance || purpose == Purpose::charge || purpose == Purpose::retreat;
}

}  // namespace maniple
