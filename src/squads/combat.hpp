// Soldiers finding enemies, and the blows that they exchange.
#pragma once

#include <span>
#include <vector>

#include "crowd/grid.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// s between a squad's looks round, at which its soldiers choose whom to fight.
inline constexpr float kWatchPeriod = 0.2F;

/// Whether this is the tick of its look round.
bool looks_round(const Clock& clock, const Squad& squad);

constexpr bool are_at_war(const Squad& one, const Squad& other) {
  return one.doctrine.team != 0 && other.doctrine.team != 0 && one.doctrine.team != other.doctrine.team &&
         !one.soldiers.empty() && !other.soldiers.empty();
}

/// Brings its `commander` and `bounds` up to date.
void take_bearings(const Units& units, Squad& squad);

/// Reports the hit, and lists the body among the fallen if it has no health left. `by` may name nothing.
void wound(Units& units, Row row, float damage, Id by);

/// Holds memory only.
class Combat {
 public:
  /// Once a tick, on the bodies as they now stand.
  void fight(Units& units, std::span<Squad> squads);

 private:
  void look_round(Units& units, std::span<Squad> squads, Squad& squad);
  void choose_enemy(Units& units, const Squad& squad, Row row, Vec3 home, Fighter& fighter);
  void muster(const Units& units, std::span<const Squad> squads);

  // The soldiers of the squads that are near an enemy.
  bool is_mustered_ = false;
  Grid grid_;
  std::vector<Vec3> places_;
  std::vector<Row> rows_;
  struct Target {
    Vec3 at;
    Row row = 0;
    std::uint8_t team = 0;
  };
  std::vector<Target> targets_;  ///< In the grid's order.
};

}  // namespace maniple
