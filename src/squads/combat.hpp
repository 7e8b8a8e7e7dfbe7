// Soldiers finding enemies, and the blows that they exchange.
#pragma once

#include <span>
#include <vector>

#include "crowd/proximity_grid.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// s between a squad's looks round, at which its soldiers choose whom to fight.
inline constexpr float kEnemyScanPeriod = 0.2F;

/// Whether this is the tick of its look round.
bool is_scan_due(const Clock& clock, const Squad& squad);

constexpr bool are_at_war(const Squad& one, const Squad& other) {
  return one.tactics.team != 0 && other.tactics.team != 0 && one.tactics.team != other.tactics.team &&
         !one.soldiers.empty() && !other.soldiers.empty();
}

/// Brings its `commander` and `bounds` up to date.
void update_bounds(const Registry& registry, const Bodies& bodies, Squad& squad);

/// Reports the hit, and lists the body among the fallen if it has no health left. `by` may name nothing.
void apply_damage(const AgentContext& ctx, Row row, float damage, Id by);

/// Holds memory only.
class Combat {
 public:
  /// Once a tick, on the bodies as they now stand.
  void update(const AgentContext& ctx, std::span<Squad> squads);

 private:
  void scan_for_enemies(const AgentContext& ctx, std::span<Squad> squads, Squad& squad);
  void choose_enemy(const AgentContext& ctx, const Squad& squad, Row row, Vec3 home, CombatState& fighter);
  void index_soldiers(const AgentView& ctx, std::span<const Squad> squads);

  // The soldiers of the squads that are near an enemy.
  bool is_indexed_ = false;
  ProximityGrid grid_;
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
