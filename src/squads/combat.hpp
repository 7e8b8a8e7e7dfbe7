// Melee combat: soldiers choose enemies and attack them.
#pragma once

#include <span>
#include <vector>

#include "crowd/proximity_grid.hpp"
#include "squads/enemy_index.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// s between a squad's scans for enemies, at which its soldiers choose whom to fight.
inline constexpr float kEnemyScanPeriod = 0.2F;

/// Whether the squad scans for enemies in this tick.
bool is_scan_due(const Clock& clock, const Squad& squad);

constexpr bool are_at_war(const Squad& one, const Squad& other) {
  return one.tactics.team != 0 && other.tactics.team != 0 && one.tactics.team != other.tactics.team &&
         !one.soldiers.empty() && !other.soldiers.empty();
}

/// Updates `battle.commander` and `battle.bounds`.
void update_bounds(const Registry& registry, const Bodies& bodies, Squad& squad);

/// Reports the hit, and adds the body to the casualties if it has no health left. `by` may be the null id.
void apply_damage(const AgentContext& ctx, Row row, float damage, Id by);

/// Holds only scratch buffers, and no state.
class Combat {
 public:
  /// Runs once a tick, after the bodies have moved.
  void update(const AgentContext& ctx, std::span<Squad> squads, EnemyIndex& enemies);

 private:
  void scan_for_enemies(const AgentContext& ctx, std::span<Squad> squads, EnemyIndex& enemies, Squad& squad);
  void choose_enemy(const AgentContext& ctx, const Squad& squad, Row row, Vec3 leash_origin,
                    CombatState& combat);
  void index_soldiers(const AgentView& ctx, std::span<const Squad> squads);

  std::vector<std::span<const Id>> fighting_;  ///< The soldiers of each squad that is in a fight.

  // A spatial index of the soldiers whose squads are near an enemy.
  bool is_indexed_ = false;
  ProximityGrid grid_;
  std::vector<Vec3> positions_;
  struct Target {
    Vec3 at;
    Row row = 0;
    std::uint8_t team = 0;
  };
  std::vector<Target> unsorted_;
  std::vector<Target> targets_;  ///< In the grid's order.
};

}  // namespace maniple
