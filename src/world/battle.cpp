#include "world/battle.hpp"

#include "squads/brain.hpp"
#include "squads/combat.hpp"
#include "squads/ranks.hpp"
#include "units/moves.hpp"
#include "world/orders.hpp"
#include "world/population.hpp"

namespace maniple {
namespace {

constexpr float kFoughtInVain = 16;     // s
constexpr float kBetweenOrders = 0.6F;  // s

void end_if_fought_to_a_stand(State& state, Squad& squad) {
  Units& units = state.units;
  const Move* move = move_of(units, squad.id);
  if (move == nullptr || move->purpose != Purpose::order ||
      units.clock.seconds_since(squad.front.gained) <= kFoughtInVain)
    return;
  for (const Id soldier : squad.soldiers) {
    if (const Id enemy = units.fighters[units.row(soldier)].enemy) {
      call_off(state, squad.id, Outcome::blocked, enemy);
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
      order_move(state, squad.id, *decision.order, purpose_of(decision.stance));
    }
  } else if (is_new && move != nullptr && is_of_a_brain(move->purpose)) {
    call_off(state, squad.id,
             squad.doctrine.brain && !decision.foe ? Outcome::target_lost : Outcome::cancelled);
  }
}

}  // namespace

void command_squads(State& state) {
  for (Squad& squad : state.squads) {
    const bool is_at_peace = squad.doctrine.team == 0 && squad.front.stance == Stance::hold;
    if (is_at_peace || !looks_round(state.units.clock, squad)) continue;
    end_if_fought_to_a_stand(state, squad);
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
    take_leave(chronicle, state, who);
    despawn(state, who);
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
