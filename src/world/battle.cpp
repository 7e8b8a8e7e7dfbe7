#include "world/battle.hpp"

#include "squads/brain.hpp"
#include "squads/combat.hpp"
#include "squads/ranks.hpp"
#include "units/moves.hpp"
#include "world/orders.hpp"
#include "world/population.hpp"

namespace maniple {
namespace {

constexpr float kFoughtInVain = 16;         // s
constexpr float kShunsFor = 15;             // s
constexpr std::size_t kFallsOneByOne = 16;  // of a squad in a tick
constexpr float kBetweenOrders = 0.6F;      // s

/// Unlike a stop, it leaves the squad to dress its ranks.
void stand_down(State& state, Squad& squad, Outcome why, Id blocker = {}) {
  call_off(state, squad.id, why, blocker);
  request_slots(state.units, squad);
}

void learn_from_last_order(const Units& units, Squad& squad) {
  Front& front = squad.front;
  const LastMove last = units.registry.last_move(squad.id);
  if (front.order == 0 || last.move.serial != front.order) return;
  front.order = 0;
  if (last.result != Outcome::unreachable) return;
  front.shunned = front.stance == Stance::retreat ? squad.id : front.foe;
  front.shunned_until = units.clock.tick + units.clock.ticks(kShunsFor);
}

/// Closing the ranks over each in turn would take the square of their number.
void strike_off_if_many(State& state, Squad& squad) {
  Units& units = state.units;
  const auto is_dead = [&](Id soldier) {
    return units.fighters[units.row(soldier)].has_fallen(units.walkers[units.row(soldier)].arms.health);
  };
  const auto dead = static_cast<std::uint32_t>(std::ranges::count_if(squad.soldiers, is_dead));
  if (dead <= kFallsOneByOne) return;
  for (const Id soldier : squad.soldiers) {
    if (is_dead(soldier)) release_soldier(units, units.row(soldier));
  }
  std::erase_if(squad.soldiers, is_dead);
  squad.front.fallen += dead;
  squad.is_dressed = false;
  heed_losses(state, squad);
}

void end_if_fought_to_a_stand(State& state, Squad& squad) {
  Units& units = state.units;
  const Move* move = move_of(units, squad.id);
  if (move == nullptr || move->purpose != Purpose::order ||
      units.clock.seconds_since(squad.front.gained) <= kFoughtInVain)
    return;
  for (const Id soldier : squad.soldiers) {
    if (const Id enemy = units.fighters[units.row(soldier)].enemy) {
      stand_down(state, squad, Outcome::blocked, enemy);
      return;
    }
  }
}

void act_on(State& state, Squad& squad, const Decision& decision) {
  Units& units = state.units;
  Front& front = squad.front;
  const bool is_new = std::exchange(front.stance, decision.stance) != decision.stance;
  front.foe = decision.foe;
  if (is_new) {
    units.registry.pending.push_back(
        {.kind = EventKind::squad_state, .who = squad.id, .target = decision.foe, .stance = decision.stance});
  }
  const Move* move = move_of(units, squad.id);
  if (decision.order) {
    front.orders_from = units.clock.tick + units.clock.ticks(kBetweenOrders);
    if (move != nullptr && !is_new) {
      aim_again(units, squad, *decision.order);
    } else {
      front.order = order_move(state, squad.id, *decision.order, purpose_of(decision.stance));
    }
  } else if (is_new && move != nullptr && is_of_a_brain(move->purpose)) {
    stand_down(state, squad,
               squad.doctrine.brain && !decision.foe ? Outcome::target_lost : Outcome::cancelled);
  }
}

}  // namespace

void command_squads(State& state) {
  for (Squad& squad : state.squads) {
    const bool is_at_peace = squad.doctrine.team == 0 && squad.front.stance == Stance::hold;
    if (is_at_peace || !looks_round(state.units.clock, squad)) continue;
    end_if_fought_to_a_stand(state, squad);
    learn_from_last_order(state.units, squad);
    if (squad.doctrine.brain) take_bearings(state.units, squad);
    act_on(state, squad, decide(state.units, state.squads, squad));
  }
}

void bury_the_fallen(State& state, Chronicle& chronicle) {
  Units& units = state.units;
  for (const auto [who, by] : units.fallen) {
    const std::optional<Row> row = units.find_row(who);
    if (!row) continue;
    units.registry.pending.push_back({.kind = EventKind::unit_died,
                                      .who = who,
                                      .destination = units.bodies.positions[*row],
                                      .target = by,
                                      .owner = units.walkers[*row].squad});
  }
  if (units.fallen.size() > kFallsOneByOne) {
    for (Squad& squad : state.squads) strike_off_if_many(state, squad);
  }
  for (const Fallen& fallen : units.fallen) {
    if (!units.find_row(fallen.who)) continue;
    take_leave(chronicle, state, fallen.who);
    despawn(state, fallen.who);
  }
  units.fallen.clear();
}

void set_doctrine(Units& units, Squad& squad, const Doctrine& doctrine) {
  squad.doctrine = doctrine;
  squad.front.gained = units.clock.tick;
  change_walkers(units, squad, [&](Walker& walker) { walker.team = doctrine.team; });
  take_bearings(units, squad);
}

}  // namespace maniple
