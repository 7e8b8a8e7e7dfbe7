// A pass over all squads. Each keeps its soldiers and its march elsewhere in memory, which is asked for
// ahead.
#pragma once

#include <algorithm>
#include <span>

#include "base/prefetch.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// Call at each row of the pass.
inline void prefetch_squads_after(std::span<const Squad> squads, std::size_t row) {
  constexpr std::size_t kAhead = 8;
  constexpr std::size_t kFirstFew = 4;
  if (row + kAhead >= squads.size()) return;
  const Squad& squad = squads[row + kAhead];
  prefetch(std::span(squad.soldiers).first(std::min(squad.soldiers.size(), kFirstFew)));
  if (squad.march.is_active)
    prefetch(std::span(squad.march.points).first(std::min(squad.march.points.size(), kFirstFew)));
}

/// Calls `action(squad)` for each squad, in order.
template <class Squads, class Action>
void for_each_squad(Squads& squads, const Action& action) {
  for (std::size_t row = 0; row < squads.size(); ++row) {
    prefetch_squads_after(squads, row);
    action(squads[row]);
  }
}

}  // namespace maniple
