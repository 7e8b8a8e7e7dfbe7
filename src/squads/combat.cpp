#include "squads/combat.hpp"

#include <algorithm>

#include "squads/drill.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"

namespace maniple {
namespace {

constexpr float kPursuesFurther = 1;  // m beyond the range at which it engaged
constexpr float kLoyalty = 0.4F;      // m by which another enemy must be nearer than the one that it is after
constexpr float kBackInPlace = 0.5F;  // m

/// Whether one could walk straight to the other: no wall, drop or floor is between them.
bool is_in_the_open(const Bodies& bodies, Row row, Row other) {
  const Vec3 here = bodies.footing(row);
  const Vec3 there = bodies.footing(other);
  const Body& own = bodies.rows[row];
  const Body& its = bodies.rows[other];
  if (own.readiness != Readiness::ready || its.readiness != Readiness::ready) return false;
  const float lower = std::min(own.profile.height, its.profile.height);
  if (own.mover == Mover::simulated && own.open > distance(here, there) &&
      std::abs(here.y - there.y) < lower / 2)
    return true;
  // The slighter may stand where the wider cannot.
  const Trace walk = own.profile.radius <= its.profile.radius ? bodies.surface(row).trace(here, there)
                                                              : bodies.surface(other).trace(there, here);
  return walk.clear == Answer::yes;
}

bool can_strike(const Units& units, Row row, Row enemy) {
  const Bodies& bodies = units.bodies;
  return span_of(bodies.positions[row], bodies.positions[enemy]) <= striking_range(units, row, enemy) &&
         is_in_the_open(bodies, row, enemy);
}

void break_off(Units& units, Row row, Fighter& fighter) {
  fighter.state = SoldierState::returning;
  fighter.enemy = {};
  fighter.is_swinging = false;
  const Walker& walker = units.walkers[row];
  const bool is_navigated = units.bodies.rows[row].mover == Mover::host_navigates;
  if (is_navigated || is_in_ranks(walker) || (!under_way(walker) && walker.phase != Phase::stuck)) return;
  // The time that it fought is not held against its errand.
  const Errand errand = walker.errand;
  redirect(units, row, walker.goal);
  Walker& own = own_walker(units, row);
  own.errand = errand;
  own.progress.advance(units.clock.tick);
}

bool is_back(const Units& units, Row row, Vec3 home) {
  const Walker& walker = units.walkers[row];
  const Vec3 here = units.bodies.footing(row);
  return distance(here, home) <= std::max(kBackInPlace, units.bodies.rows[row].profile.tolerance) ||
         (is_on_own_way(walker) && distance(here, walker.goal) <= distance(home, walker.goal));
}

void find_enemies_near(Units& units, std::span<Squad> squads, Squad& squad) {
  const float period = std::max(kWatchPeriod, 1 / static_cast<float>(units.clock.rate));
  const float late = 2 * units.bodies.gauge().fastest * period + kPursuesFurther;
  squad.front.is_near_enemy = false;
  for (Squad& other : squads) {
    if (!are_at_war(squad, other)) continue;
    const float reach = std::max(squad.doctrine.engage_range, other.doctrine.engage_range) + late;
    if (overlaps(grown(squad.front.bounds, reach, reach, reach), other.front.bounds))
      squad.front.is_near_enemy = other.front.is_near_enemy = true;
  }
}

void exchange_blows(Units& units, Row row) {
  Fighter& fighter = units.fighters[row];
  const Arms& arms = units.walkers[row].arms;
  const Clock& clock = units.clock;
  const Tick interval = std::max<Tick>(clock.ticks(arms.attack_interval), 1);
  const std::optional<Row> enemy = units.find_row(fighter.enemy);
  const auto land = [&] {
    if (!fighter.is_swinging ||
        clock.tick + interval < fighter.ready + std::min(clock.ticks(arms.wind_up), interval))
      return;
    fighter.is_swinging = false;
    if (arms.damage > 0 && enemy && can_strike(units, row, *enemy))
      wound(units, *enemy, arms.damage, units.bodies.ids[row]);
  };
  land();
  if (clock.tick < fighter.ready || !enemy || !can_strike(units, row, *enemy)) return;
  fighter.ready = clock.tick + interval;
  fighter.is_swinging = true;
  units.registry.pending.push_back(
      {.kind = EventKind::attack_started, .who = units.bodies.ids[row], .target = fighter.enemy});
  land();
}

}  // namespace

bool looks_round(const Clock& clock, const Squad& squad) {
  return (clock.tick + squad.id.index) % std::max<Tick>(clock.ticks(kWatchPeriod), 1) == 0;
}

void take_bearings(const Units& units, Squad& squad) {
  Front& front = squad.front;
  front.commander = commander_of(units, squad);
  front.bounds = {front.commander, front.commander};
  for (const Id soldier : squad.soldiers) {
    const Vec3 at = units.bodies.positions[units.row(soldier)];
    auto& [low, high] = front.bounds;
    low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
  }
}

void wound(Units& units, Row row, float damage, Id by) {
  Fighter& fighter = units.fighters[row];
  const float health = units.walkers[row].arms.health;
  if (fighter.has_fallen(health)) return;
  fighter.wounds = std::clamp(fighter.wounds + damage, 0.0F, health);
  const Id id = units.bodies.ids[row];
  if (damage > 0) {
    units.registry.pending.push_back({.kind = EventKind::hit,
                                      .who = by,
                                      .destination = units.bodies.positions[row],
                                      .target = id,
                                      .damage = damage});
  }
  if (fighter.has_fallen(health)) units.fallen.push_back({id, by});
}

void Combat::fight(Units& units, std::span<Squad> squads) {
  is_mustered_ = false;
  for (Squad& squad : squads) {
    if ((squad.doctrine.team != 0 || squad.front.fighting > 0) && looks_round(units.clock, squad))
      look_round(units, squads, squad);
  }
  // One that falls in this tick still lands its blow, so no side gains by coming first.
  for (const Squad& squad : squads) {
    if (squad.front.fighting == 0) continue;
    for (const Id soldier : squad.soldiers) {
      if (units.fighters[units.row(soldier)].state == SoldierState::engage)
        exchange_blows(units, units.row(soldier));
    }
  }
}

void Combat::look_round(Units& units, std::span<Squad> squads, Squad& squad) {
  take_bearings(units, squad);
  find_enemies_near(units, squads, squad);
  Front& front = squad.front;
  if (!front.is_near_enemy && front.fighting == 0) {
    front.gained = units.clock.tick;
    return;
  }

  const Move* move = move_of(units, squad.id);
  const bool fights = front.is_near_enemy && (move == nullptr || move->purpose != Purpose::retreat);
  if (fights && !is_mustered_) muster(units, squads);
  const Pose pose = pose_of(squad);
  bool is_engaged = false;
  front.fighting = 0;
  for (const Id soldier : squad.soldiers) {
    const Row row = units.row(soldier);
    Fighter& fighter = units.fighters[row];
    const Vec3 home = home_of(units, squad, pose, row);
    if (fighter.enemy && !units.find_row(fighter.enemy)) front.gained = units.clock.tick;
    if (fights) choose_enemy(units, squad, row, home, fighter);
    if (fighter.state == SoldierState::engage && (!fights || !fighter.enemy)) break_off(units, row, fighter);
    if (fighter.state == SoldierState::returning && is_back(units, row, home))
      fighter.state = SoldierState::follow_slot;
    front.fighting += static_cast<std::uint32_t>(fighter.state != SoldierState::follow_slot);
    is_engaged = is_engaged || fighter.state == SoldierState::engage;
  }
  if (!is_engaged) front.gained = units.clock.tick;
}

void Combat::choose_enemy(Units& units, const Squad& squad, Row row, Vec3 home, Fighter& fighter) {
  const Bodies& bodies = units.bodies;
  const Doctrine& doctrine = squad.doctrine;
  const Vec3 here = bodies.positions[row];
  const bool can_chase = bodies.rows[row].mover != Mover::host_navigates;
  const auto is_fair_game = [&](Row other, float gap) {
    const bool is_in_range = gap <= striking_range(units, row, other);
    return (is_in_range || (can_chase && distance(bodies.positions[other], home) <= doctrine.leash)) &&
           distance(here, home) <= doctrine.leash + kBackInPlace && is_in_the_open(bodies, row, other);
  };

  std::optional<Row> best = units.find_row(fighter.enemy);
  float nearest = doctrine.engage_range;
  if (best) {
    const float gap = span_of(here, bodies.positions[*best]);
    const std::uint8_t team = units.walkers[*best].team;
    if (team == 0 || team == doctrine.team || gap > nearest + kPursuesFurther || !is_fair_game(*best, gap)) {
      best.reset();
    } else if (gap <= striking_range(units, row, *best)) {
      return;
    } else {
      nearest = std::clamp(gap - kLoyalty, 0.0F, nearest);
    }
  }
  Grid::Runs runs(grid_, flat(here), nearest);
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
  if (fighter.state == SoldierState::follow_slot && !is_in_ranks(units.walkers[row]))
    own_walker(units, row).post = home;
  fighter.state = SoldierState::engage;
}

/// Of those that are near an enemy, or may find that they are in this very tick.
void Combat::muster(const Units& units, std::span<const Squad> squads) {
  is_mustered_ = true;
  places_.clear();
  rows_.clear();
  float reach = 1;
  for (const Squad& squad : squads) {
    if (squad.doctrine.team == 0 || (!squad.front.is_near_enemy && !looks_round(units.clock, squad)))
      continue;
    reach = std::max(reach, squad.doctrine.engage_range);
    for (const Id soldier : squad.soldiers) {
      rows_.push_back(units.row(soldier));
      places_.push_back(units.bodies.positions[rows_.back()]);
    }
  }
  grid_.sort(places_, reach);
  targets_.clear();
  for (const std::uint32_t index : grid_.order())
    targets_.push_back({places_[index], rows_[index], units.walkers[rows_[index]].team});
}

}  // namespace maniple
