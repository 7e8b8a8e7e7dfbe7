// Finds a squad's enemies without looking at every squad.
#pragma once

#include <span>

#include "geometry/r_tree.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// Holds the `battle.bounds` of the squads that can fight, from the first search after `invalidate`. Not part
/// of the state.
class EnemyIndex {
 public:
  /// Call when squads may have come or gone, changed teams or lost their soldiers.
  void invalidate() { is_built_ = false; }

  /// Call when the bounds of the squad in this row have changed.
  void update(std::uint32_t row, const Squad& squad) {
    if (is_built_ && can_fight(squad)) tree_.grow(row, squad.battle.bounds);
  }

  /// Calls `action(row)` for each enemy whose bounds come within `margin` metres plus either squad's engage
  /// range of this squad's, and maybe for other enemies.
  template <class Action>
  void for_each_near(std::span<const Squad> squads, const Squad& squad, float margin, const Action& action) {
    if (!can_fight(squad)) return;
    build(squads);
    tree_.for_each_touching(grown(squad.battle.bounds, max_engage_range_ + margin, 0, 0), action,
                            squad.tactics.team);
  }

  /// As `RTree::search_near`, from the squad's commander to the rows of its enemies.
  template <class Action>
  void search_near(std::span<const Squad> squads, const Squad& squad, float reach, const Action& action) {
    if (!can_fight(squad)) return;
    build(squads);
    tree_.search_near(squad.battle.commander, reach, action, squad.tactics.team);
  }

 private:
  static bool can_fight(const Squad& squad) { return squad.tactics.team != 0 && !squad.soldiers.empty(); }

  void build(std::span<const Squad> squads) {
    if (is_built_) return;
    tree_.clear();
    max_engage_range_ = 0;
    for (std::uint32_t row = 0; row < squads.size(); ++row) {
      const Squad& squad = squads[row];
      if (!can_fight(squad)) continue;
      tree_.add(row, squad.battle.bounds, squad.tactics.team);
      max_engage_range_ = std::max(max_engage_range_, squad.tactics.engage_range);
    }
    tree_.build();
    is_built_ = true;
  }

  bool is_built_ = false;
  RTree tree_;
  float max_engage_range_ = 0;  ///< m
};

}  // namespace maniple
