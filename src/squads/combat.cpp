#include "squads/combat.hpp"

#include <algorithm>

#include "squads/slot_steering.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kPursuesFurther = 1;  // m beyond the range at which it engaged
constexpr float kLoyalty = 0.4F;      // m by which another enemy must be nearer than the one that it is after
constexpr float kBackInPlace = 0.5F;  // m

/// Whether one could walk straight to the other: no wall, drop or floor is between them.
bool is_in_the_open(const Bodies& bodies, Row row, Row other) {
  const Vec3 here = bodies.floor_point(row);
  const Vec3 there = bodies.floor_point(other);
  const Body& own = bodies.rows[row];
  const Body& its = bodies.rows[other];
  if (own.readiness != Readiness::ready || its.readiness != Readiness::ready) return false;
  const float lower = std::min(own.params.height, its.params.height);
  if (own.mover == Mover::simulated && own.clear_radius > distance(here, there) &&
      std::abs(here.y - there.y) < lower / 2)
    return true;
  // The slighter may stand where the wider cannot.
  const Trace walk = own.params.radius <= its.params.radius ? bodies.surface(row).trace(here, there)
                                                            : bodies.surface(other).trace(there, here);
  return walk.clear == Answer::yes;
}

bool can_strike(const Bodies& bodies, const Agents& agents, Row row, Row enemy) {
  return span_of(bodies.positions[row], bodies.positions[enemy]) <=
             attack_range_of(bodies, agents, row, enemy) &&
         is_in_the_open(bodies, row, enemy);
}

void break_off(const AgentContext& ctx, Row row, CombatState& fighter) {
  fighter.state = SoldierState::returning;
  fighter.enemy = {};
  fighter.is_swinging = false;
  const Agent& agent = ctx.agents[row];
  const bool is_navigated = ctx.bodies.rows[row].mover == Mover::host_navigates;
  if (is_navigated || is_in_ranks(agent) || (!is_under_way(agent) && agent.phase != Phase::stuck)) return;
  // The time that it fought is not held against its errand.
  const Trip errand = agent.trip;
  change_goal(ctx, row, agent.goal);
  Agent& own = detach_agent(ctx, row);
  own.trip = errand;
  own.progress.advance(ctx.clock.tick);
}

bool is_back(const Bodies& bodies, const Agents& agents, Row row, Vec3 home) {
  const Agent& agent = agents[row];
  const Vec3 here = bodies.floor_point(row);
  return distance(here, home) <= std::max(kBackInPlace, bodies.rows[row].params.tolerance) ||
         (is_on_own_way(agent) && distance(here, agent.goal) <= distance(home, agent.goal));
}

void find_enemies_near(const Clock& clock, Bodies& bodies, std::span<Squad> squads, Squad& squad) {
  const float period = std::max(kEnemyScanPeriod, 1 / static_cast<float>(clock.rate));
  const float late = 2 * bodies.stats().max_speed * period + kPursuesFurther;
  squad.battle.is_near_enemy = false;
  for (Squad& other : squads) {
    if (!are_at_war(squad, other)) continue;
    const float reach = std::max(squad.tactics.engage_range, other.tactics.engage_range) + late;
    if (overlaps(grown(squad.battle.bounds, reach, reach, reach), other.battle.bounds))
      squad.battle.is_near_enemy = other.battle.is_near_enemy = true;
  }
}

void exchange_blows(const AgentContext& ctx, Row row) {
  CombatState& fighter = ctx.agents.combat[row];
  const CombatParams& arms = ctx.agents[row].combat;
  const Clock& clock = ctx.clock;
  const Tick interval = std::max<Tick>(clock.ticks(arms.attack_interval), 1);
  const std::optional<Row> enemy = ctx.registry.find_row(fighter.enemy);
  const auto land = [&] {
    if (!fighter.is_swinging ||
        clock.tick + interval < fighter.next_attack + std::min(clock.ticks(arms.wind_up), interval))
      return;
    fighter.is_swinging = false;
    if (arms.damage > 0 && enemy && can_strike(ctx.bodies, ctx.agents, row, *enemy))
      apply_damage(ctx, *enemy, arms.damage, ctx.bodies.ids[row]);
  };
  land();
  if (clock.tick < fighter.next_attack || !enemy || !can_strike(ctx.bodies, ctx.agents, row, *enemy)) return;
  fighter.next_attack = clock.tick + interval;
  fighter.is_swinging = true;
  ctx.registry.pending_events.push_back(
      {.kind = EventKind::attack_started, .who = ctx.bodies.ids[row], .target = fighter.enemy});
  land();
}

}  // namespace

bool is_scan_due(const Clock& clock, const Squad& squad) {
  return (clock.tick + squad.id.index) % std::max<Tick>(clock.ticks(kEnemyScanPeriod), 1) == 0;
}

void update_bounds(const Registry& registry, const Bodies& bodies, Squad& squad) {
  BattleState& front = squad.battle;
  front.commander = commander_of(registry, bodies, squad);
  front.bounds = {front.commander, front.commander};
  for (const Id soldier : squad.soldiers) {
    const Vec3 at = bodies.positions[registry.row(soldier)];
    auto& [low, high] = front.bounds;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
}

void apply_damage(const AgentContext& ctx, Row row, float damage, Id by) {
  CombatState& fighter = ctx.agents.combat[row];
  const float health = ctx.agents[row].combat.health;
  if (fighter.has_fallen(health)) return;
  fighter.wounds = std::clamp(fighter.wounds + damage, 0.0F, health);
  const Id id = ctx.bodies.ids[row];
  if (damage > 0) {
    ctx.registry.pending_events.push_back({.kind = EventKind::hit,
                                           .who = by,
                                           .destination = ctx.bodies.positions[row],
                                           .target = id,
                                           .damage = damage});
  }
  if (fighter.has_fallen(health)) ctx.agents.casualties.push_back({id, by});
}

void Combat::update(const AgentContext& ctx, std::span<Squad> squads) {
  is_indexed_ = false;
  for (Squad& squad : squads) {
    if ((squad.tactics.team != 0 || squad.battle.fighting > 0) && is_scan_due(ctx.clock, squad))
      scan_for_enemies(ctx, squads, squad);
  }
  // One that falls in this tick still lands its blow, so no side gains by coming first.
  for (const Squad& squad : squads) {
    if (squad.battle.fighting == 0) continue;
    for (const Id soldier : squad.soldiers) {
      if (ctx.agents.combat[ctx.registry.row(soldier)].state == SoldierState::engage)
        exchange_blows(ctx, ctx.registry.row(soldier));
    }
  }
}

void Combat::scan_for_enemies(const AgentContext& ctx, std::span<Squad> squads, Squad& squad) {
  update_bounds(ctx.registry, ctx.bodies, squad);
  find_enemies_near(ctx.clock, ctx.bodies, squads, squad);
  BattleState& front = squad.battle;
  if (!front.is_near_enemy && front.fighting == 0) {
    front.progress_tick = ctx.clock.tick;
    return;
  }

  const Move* move = move_of(ctx.registry, ctx.moves, squad.id);
  const bool fights = front.is_near_enemy && (move == nullptr || move->purpose != Purpose::retreat);
  if (fights && !is_indexed_) index_soldiers(ctx, squads);
  const BlockPose pose = pose_of(squad);
  bool is_engaged = false;
  front.fighting = 0;
  for (const Id soldier : squad.soldiers) {
    const Row row = ctx.registry.row(soldier);
    CombatState& fighter = ctx.agents.combat[row];
    const Vec3 home = leash_origin_of(ctx.bodies, ctx.agents, squad, pose, row);
    if (fighter.enemy && !ctx.registry.find_row(fighter.enemy)) front.progress_tick = ctx.clock.tick;
    if (fights) choose_enemy(ctx, squad, row, home, fighter);
    if (fighter.state == SoldierState::engage && (!fights || !fighter.enemy)) break_off(ctx, row, fighter);
    if (fighter.state == SoldierState::returning && is_back(ctx.bodies, ctx.agents, row, home))
      fighter.state = SoldierState::follow_slot;
    front.fighting += static_cast<std::uint32_t>(fighter.state != SoldierState::follow_slot);
    is_engaged = is_engaged || fighter.state == SoldierState::engage;
  }
  if (!is_engaged) front.progress_tick = ctx.clock.tick;
}

void Combat::choose_enemy(const AgentContext& ctx, const Squad& squad, Row row, Vec3 home,
                          CombatState& fighter) {
  const Bodies& bodies = ctx.bodies;
  const TacticsParams& doctrine = squad.tactics;
  const Vec3 here = bodies.positions[row];
  const bool can_chase = bodies.rows[row].mover != Mover::host_navigates;
  const auto is_fair_game = [&](Row other, float gap) {
    const bool is_in_range = gap <= attack_range_of(ctx.bodies, ctx.agents, row, other);
    return (is_in_range || (can_chase && distance(bodies.positions[other], home) <= doctrine.leash)) &&
           distance(here, home) <= doctrine.leash + kBackInPlace && is_in_the_open(bodies, row, other);
  };

  std::optional<Row> best = ctx.registry.find_row(fighter.enemy);
  float nearest = doctrine.engage_range;
  if (best) {
    const float gap = span_of(here, bodies.positions[*best]);
    const std::uint8_t team = ctx.agents[*best].team;
    if (team == 0 || team == doctrine.team || gap > nearest + kPursuesFurther || !is_fair_game(*best, gap)) {
      best.reset();
    } else if (gap <= attack_range_of(ctx.bodies, ctx.agents, row, *best)) {
      return;
    } else {
      nearest = std::clamp(gap - kLoyalty, 0.0F, nearest);
    }
  }
  ProximityGrid::Runs runs(grid_, flat(here), nearest);
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (const Target& target : std::span(targets_).subspan(begin, end - begin)) {
      if (target.team == doctrine.team) continue;
      const float gap = span_of(here, target.at);
      if (gap > nearest || !is_fair_game(target.row, gap)) continue;
      best = target.row;
      nearest = gap;
    }
  }

  const Id enemy = best ? bodies.ids[*best] : Id{};
  if (std::exchange(fighter.enemy, enemy) != enemy) fighter.is_swinging = false;
  if (!enemy) return;
  if (fighter.state == SoldierState::follow_slot && !is_in_ranks(ctx.agents[row]))
    detach_agent(ctx, row).leash_origin = home;
  fighter.state = SoldierState::engage;
}

/// Of those that are near an enemy, or may find that they are in this very tick.
void Combat::index_soldiers(const AgentView& ctx, std::span<const Squad> squads) {
  is_indexed_ = true;
  places_.clear();
  rows_.clear();
  float reach = 1;
  for (const Squad& squad : squads) {
    if (squad.tactics.team == 0 || (!squad.battle.is_near_enemy && !is_scan_due(ctx.clock, squad))) continue;
    reach = std::max(reach, squad.tactics.engage_range);
    for (const Id soldier : squad.soldiers) {
      rows_.push_back(ctx.registry.row(soldier));
      places_.push_back(ctx.bodies.positions[rows_.back()]);
    }
  }
  grid_.sort(places_, reach);
  targets_.clear();
  for (const std::uint32_t index : grid_.order())
    targets_.push_back({places_[index], rows_[index], ctx.agents[rows_[index]].team});
}

}  // namespace maniple
