#include "squads/combat.hpp"

#include <algorithm>
#include <limits>

#include "squads/slot_steering.hpp"
#include "squads/squad_pass.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kPursuitMargin = 1;        // m beyond the engage range that a soldier still pursues
constexpr float kTargetHysteresis = 0.4F;  // m by which another enemy must be nearer than the current one
constexpr float kBackInPlace = 0.5F;       // m
constexpr float kMaxRangeRatio = 10;  // of the longest engage range to the range that the grid is made for

/// m round the body within which its floor is known to be level and free of edges.
float open_radius_of(const Body& body) {
  return body.mover == Mover::simulated ? std::max(std::min(body.flat_radius, body.clear_radius), 0.0F) : 0;
}

/// Whether one body could walk straight to the other, with no wall, drop or floor between them.
bool has_clear_walk(const Bodies& bodies, Row row, Row other) {
  const Vec3 here = bodies.floor_point(row);
  const Vec3 there = bodies.floor_point(other);
  const Body& own = bodies.rows[row];
  const Body& theirs = bodies.rows[other];
  if (own.readiness != Readiness::ready || theirs.readiness != Readiness::ready) return false;
  const float lower = std::min(own.params.height, theirs.params.height);
  if (own.mover == Mover::simulated && own.clear_radius > distance_xz(here, there) &&
      std::abs(here.y - there.y) < lower / 2)
    return true;
  if (own.surface.value == theirs.surface.value && std::abs(here.y - there.y) < lower / 2 &&
      open_radius_of(own) + open_radius_of(theirs) > distance_xz(here, there))
    return true;
  // Trace on the thinner body's surface, since it may stand where the wider body cannot.
  const Trace walk = own.params.radius <= theirs.params.radius ? bodies.surface(row).trace(here, there)
                                                               : bodies.surface(other).trace(there, here);
  return walk.clear == Answer::yes;
}

bool can_strike(const Bodies& bodies, const Agents& agents, Row row, Row enemy) {
  return distance_3d(bodies.positions[row], bodies.positions[enemy]) <=
             attack_range_of(bodies, agents, row, enemy) &&
         has_clear_walk(bodies, row, enemy);
}

void disengage(const AgentContext& ctx, Row row, CombatState& combat) {
  combat.state = SoldierState::returning;
  combat.enemy = {};
  combat.is_swinging = false;
  const Agent& agent = ctx.agents[row];
  const bool is_navigated = ctx.bodies.rows[row].mover == Mover::host_navigates;
  if (is_navigated || is_in_ranks(agent) || (!is_under_way(agent) && agent.phase != Phase::stuck)) return;
  // Time spent fighting does not count against the agent's progress.
  const Trip trip = agent.trip;
  change_goal(ctx, row, agent.goal);
  Agent& own = detach_agent(ctx, row);
  own.trip = trip;
  own.progress.advance(ctx.clock.tick);
}

bool is_back(const Bodies& bodies, const Agents& agents, Row row, Vec3 leash_origin) {
  const Agent& agent = agents[row];
  const Vec3 here = bodies.floor_point(row);
  return distance_xz(here, leash_origin) <= std::max(kBackInPlace, bodies.rows[row].params.tolerance) ||
         (is_on_own_way(agent) && distance_xz(here, agent.goal) <= distance_xz(leash_origin, agent.goal));
}

void find_enemies_near(const Clock& clock, Bodies& bodies, std::span<Squad> squads, EnemyIndex& enemies,
                       Squad& squad) {
  const float period = std::max(kEnemyScanPeriod, 1 / static_cast<float>(clock.rate));
  const float margin = 2 * bodies.stats().max_speed * period + kPursuitMargin;
  squad.battle.is_near_enemy = false;
  enemies.for_each_near(squads, squad, margin, [&](std::uint32_t row) {
    Squad& other = squads[row];
    const float reach = std::max(squad.tactics.engage_range, other.tactics.engage_range) + margin;
    if (overlaps(grown(squad.battle.bounds, reach, reach, reach), other.battle.bounds))
      squad.battle.is_near_enemy = other.battle.is_near_enemy = true;
  });
}

void update_attack(const AgentContext& ctx, Row row) {
  CombatState& combat = ctx.agents.combat[row];
  const Clock& clock = ctx.clock;
  if (!combat.is_swinging && clock.tick < combat.next_attack) return;
  const CombatParams& params = ctx.agents[row].combat;
  const Tick interval = std::max<Tick>(clock.ticks(params.attack_interval), 1);
  const std::optional<Row> enemy = ctx.registry.find_row(combat.enemy);
  const auto land = [&] {
    if (!combat.is_swinging ||
        clock.tick + interval < combat.next_attack + std::min(clock.ticks(params.wind_up), interval))
      return;
    combat.is_swinging = false;
    if (params.damage > 0 && enemy && can_strike(ctx.bodies, ctx.agents, row, *enemy))
      apply_damage(ctx, *enemy, params.damage, ctx.bodies.ids[row]);
  };
  land();
  if (clock.tick < combat.next_attack || !enemy || !can_strike(ctx.bodies, ctx.agents, row, *enemy)) return;
  combat.next_attack = clock.tick + interval;
  combat.is_swinging = true;
  ctx.registry.pending_events.push_back(
      {.kind = EventKind::attack_started, .who = ctx.bodies.ids[row], .target = combat.enemy});
  land();
}

}  // namespace

bool is_scan_due(const Clock& clock, const Squad& squad) {
  return (clock.tick + squad.id.index) % std::max<Tick>(clock.ticks(kEnemyScanPeriod), 1) == 0;
}

void update_bounds(const Registry& registry, const Bodies& bodies, Squad& squad) {
  BattleState& battle = squad.battle;
  battle.commander = commander_of(registry, bodies, squad);
  battle.bounds = {battle.commander, battle.commander};
  for (const Id soldier : squad.soldiers) {
    const Vec3 at = bodies.positions[registry.row(soldier)];
    auto& [low, high] = battle.bounds;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
}

void apply_damage(const AgentContext& ctx, Row row, float damage, Id by) {
  CombatState& combat = ctx.agents.combat[row];
  const float health = ctx.agents[row].combat.health;
  if (combat.has_fallen(health)) return;
  combat.wounds = std::clamp(combat.wounds + damage, 0.0F, health);
  const Id id = ctx.bodies.ids[row];
  if (damage > 0) {
    ctx.registry.pending_events.push_back({.kind = EventKind::hit,
                                           .who = by,
                                           .destination = ctx.bodies.positions[row],
                                           .target = id,
                                           .damage = damage});
  }
  if (combat.has_fallen(health)) ctx.agents.casualties.push_back({id, by});
}

void Combat::update(const AgentContext& ctx, std::span<Squad> squads, EnemyIndex& enemies) {
  is_indexed_ = false;
  fighting_.clear();
  fighting_.reserve(squads.size());
  for_each_squad(squads, [&](Squad& squad) {
    if ((squad.tactics.team != 0 || squad.battle.fighting > 0) && is_scan_due(ctx.clock, squad))
      scan_for_enemies(ctx, squads, enemies, squad);
    if (squad.battle.fighting > 0) fighting_.emplace_back(squad.soldiers);
  });
  // A soldier that dies in this tick still lands its attack, so neither side gains by being updated first.
  for (const std::span<const Id> soldiers : fighting_) {
    for (const Id soldier : soldiers) {
      if (ctx.agents.combat[ctx.registry.row(soldier)].state == SoldierState::engage)
        update_attack(ctx, ctx.registry.row(soldier));
    }
  }
}

void Combat::scan_for_enemies(const AgentContext& ctx, std::span<Squad> squads, EnemyIndex& enemies,
                              Squad& squad) {
  update_bounds(ctx.registry, ctx.bodies, squad);
  enemies.update(ctx.registry.row(squad.id), squad);
  find_enemies_near(ctx.clock, ctx.bodies, squads, enemies, squad);
  BattleState& battle = squad.battle;
  if (!battle.is_near_enemy && battle.fighting == 0) {
    battle.progress_tick = ctx.clock.tick;
    return;
  }

  const Move* move = move_of(ctx.registry, ctx.moves, squad.id);
  const bool fights = battle.is_near_enemy && (move == nullptr || move->purpose != Purpose::retreat);
  if (fights && !is_indexed_) index_soldiers(ctx, squads);
  const BlockPose pose = pose_of(squad);
  bool is_engaged = false;
  battle.fighting = 0;
  for (const Id soldier : squad.soldiers) {
    const Row row = ctx.registry.row(soldier);
    CombatState& combat = ctx.agents.combat[row];
    const Vec3 leash_origin = leash_origin_of(ctx.bodies, ctx.agents, squad, pose, row);
    if (combat.enemy && !ctx.registry.find_row(combat.enemy)) battle.progress_tick = ctx.clock.tick;
    if (fights) choose_enemy(ctx, squad, row, leash_origin, combat);
    if (combat.state == SoldierState::engage && (!fights || !combat.enemy)) disengage(ctx, row, combat);
    if (combat.state == SoldierState::returning && is_back(ctx.bodies, ctx.agents, row, leash_origin))
      combat.state = SoldierState::follow_slot;
    battle.fighting += static_cast<std::uint32_t>(combat.state != SoldierState::follow_slot);
    is_engaged = is_engaged || combat.state == SoldierState::engage;
  }
  if (!is_engaged) battle.progress_tick = ctx.clock.tick;
}

void Combat::choose_enemy(const AgentContext& ctx, const Squad& squad, Row row, Vec3 leash_origin,
                          CombatState& combat) {
  const Bodies& bodies = ctx.bodies;
  const TacticsParams& tactics = squad.tactics;
  const Vec3 here = bodies.positions[row];
  const bool can_chase = bodies.rows[row].mover != Mover::host_navigates;
  const auto can_engage = [&](Row other, float gap) {
    const bool is_in_range = gap <= attack_range_of(ctx.bodies, ctx.agents, row, other);
    return (is_in_range ||
            (can_chase && distance_xz(bodies.positions[other], leash_origin) <= tactics.leash)) &&
           distance_xz(here, leash_origin) <= tactics.leash + kBackInPlace &&
           has_clear_walk(bodies, row, other);
  };

  std::optional<Row> best = ctx.registry.find_row(combat.enemy);
  float nearest = tactics.engage_range;
  if (best) {
    const float gap = distance_3d(here, bodies.positions[*best]);
    const std::uint8_t team = ctx.agents[*best].team;
    if (team == 0 || team == tactics.team || gap > nearest + kPursuitMargin || !can_engage(*best, gap)) {
      best.reset();
    } else if (gap <= attack_range_of(ctx.bodies, ctx.agents, row, *best)) {
      return;
    } else {
      nearest = std::clamp(gap - kTargetHysteresis, 0.0F, nearest);
    }
  }
  ProximityGrid::Runs runs(grid_, flat(here), nearest);
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (const Target& target : std::span(targets_).subspan(begin, end - begin)) {
      if (target.team == tactics.team) continue;
      const float gap = distance_3d(here, target.at);
      if (gap > nearest || !can_engage(target.row, gap)) continue;
      best = target.row;
      nearest = gap;
    }
  }

  const Id enemy = best ? bodies.ids[*best] : Id{};
  if (std::exchange(combat.enemy, enemy) != enemy) combat.is_swinging = false;
  if (!enemy) return;
  if (combat.state == SoldierState::follow_slot && !is_in_ranks(ctx.agents[row]))
    detach_agent(ctx, row).leash_origin = leash_origin;
  combat.state = SoldierState::engage;
}

/// Indexes the squads that are near an enemy, or whose scan in this tick may find that they are.
void Combat::index_soldiers(const AgentView& ctx, std::span<const Squad> squads) {
  is_indexed_ = true;
  positions_.clear();
  unsorted_.clear();
  float min_range = std::numeric_limits<float>::max();
  float max_range = 0;
  for_each_squad(squads, [&](const Squad& squad) {
    if (squad.tactics.team == 0 || (!squad.battle.is_near_enemy && !is_scan_due(ctx.clock, squad))) return;
    min_range = std::min(min_range, squad.tactics.engage_range);
    max_range = std::max(max_range, squad.tactics.engage_range);
    for (const Id soldier : squad.soldiers) {
      const Row row = ctx.registry.row(soldier);
      unsorted_.push_back({positions_.emplace_back(ctx.bodies.positions[row]), row, squad.tactics.team});
    }
  });
  grid_.sort(positions_, std::max({1.0F, min_range, max_range / kMaxRangeRatio}));
  targets_.clear();
  for (const std::uint32_t index : grid_.order()) targets_.push_back(unsorted_[index]);
}

}  // namespace maniple
