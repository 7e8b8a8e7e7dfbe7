#include "world/step/battle.hpp"

#include "squads/brain.hpp"
#include "squads/combat.hpp"
#include "squads/ranks.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/orders.hpp"
#include "world/spawning.hpp"

namespace maniple {
namespace {

constexpr float kFoughtInVain = 16;         // s
constexpr float kShunsFor = 15;             // s
constexpr std::size_t kFallsOneByOne = 16;  // of a squad in a tick
constexpr float kBetweenOrders = 0.6F;      // s

/// Unlike a stop, it leaves the squad to dress its ranks.
void stand_down(State& state, Squad& squad, Outcome why, Id blocker = {}) {
  cancel_move(state, squad.id, why, blocker);
  request_slots(state.agents, squad);
}

void learn_from_last_order(const Clock& clock, const Registry& registry, Squad& squad) {
  BattleState& front = squad.battle;
  const LastMove last = registry.last_move(squad.id);
  if (front.order == 0 || last.move.serial != front.order) return;
  front.order = 0;
  if (last.result != Outcome::unreachable) return;
  front.ignored = front.stance == Stance::retreat ? squad.id : front.enemy;
  front.ignored_until = clock.tick + clock.ticks(kShunsFor);
}

/// Closing the ranks over each in turn would take the square of their number.
void strike_off_if_many(State& state, Squad& squad) {
  const auto is_dead = [&](Id soldier) {
    return state.agents.combat[state.registry.row(soldier)].has_fallen(
        state.agents[state.registry.row(soldier)].combat.health);
  };
  const auto dead = static_cast<std::uint32_t>(std::ranges::count_if(squad.soldiers, is_dead));
  if (dead <= kFallsOneByOne) return;
  for (const Id soldier : squad.soldiers) {
    if (is_dead(soldier)) release_soldier(state, state.registry.row(soldier));
  }
  std::erase_if(squad.soldiers, is_dead);
  squad.battle.fallen += dead;
  squad.has_slots = false;
  handle_losses(state, squad);
}

void end_if_fought_to_a_stand(State& state, Squad& squad) {
  const Move* move = move_of(state.registry, state.moves, squad.id);
  if (move == nullptr || move->purpose != Purpose::order ||
      state.clock.seconds_since(squad.battle.progress_tick) <= kFoughtInVain)
    return;
  for (const Id soldier : squad.soldiers) {
    if (const Id enemy = state.agents.combat[state.registry.row(soldier)].enemy) {
      stand_down(state, squad, Outcome::blocked, enemy);
      return;
    }
  }
}

void act_on(State& state, Squad& squad, const Decision& decision) {
  BattleState& front = squad.battle;
  const bool is_new = std::exchange(front.stance, decision.stance) != decision.stance;
  front.enemy = decision.foe;
  if (is_new) {
    state.registry.pending_events.push_back(
        {.kind = EventKind::squad_state, .who = squad.id, .target = decision.foe, .stance = decision.stance});
  }
  const Move* move = move_of(state.registry, state.moves, squad.id);
  if (decision.order) {
    front.next_order_tick = state.clock.tick + state.clock.ticks(kBetweenOrders);
    if (move != nullptr && !is_new) {
      retarget_squad(state, squad, *decision.order);
    } else {
      front.order = order_move(state, squad.id, *decision.order, purpose_of(decision.stance));
    }
  } else if (is_new && move != nullptr && is_brain_purpose(move->purpose)) {
    stand_down(state, squad,
               squad.tactics.brain && !decision.foe ? Outcome::target_lost : Outcome::cancelled);
  }
}

}  // namespace

void update_brains(State& state) {
  for (Squad& squad : state.squads) {
    const bool is_at_peace = squad.tactics.team == 0 && squad.battle.stance == Stance::hold;
    if (is_at_peace || !is_scan_due(state.clock, squad)) continue;
    end_if_fought_to_a_stand(state, squad);
    learn_from_last_order(state.clock, state.registry, squad);
    if (squad.tactics.brain) update_bounds(state.registry, state.bodies, squad);
    act_on(state, squad, decide(state, state.squads, squad));
  }
}

void remove_casualties(State& state, PersistentRecords& records) {
  for (const auto [who, by] : state.agents.casualties) {
    const std::optional<Row> row = state.registry.find_row(who);
    if (!row) continue;
    state.registry.pending_events.push_back({.kind = EventKind::unit_died,
                                             .who = who,
                                             .destination = state.bodies.positions[*row],
                                             .target = by,
                                             .owner = state.agents[*row].squad});
  }
  if (state.agents.casualties.size() > kFallsOneByOne) {
    for (Squad& squad : state.squads) strike_off_if_many(state, squad);
  }
  for (const Casualty& fallen : state.agents.casualties) {
    if (!state.registry.find_row(fallen.who)) continue;
    unregister_identity(records, state, fallen.who);
    despawn(state, fallen.who);
  }
  state.agents.casualties.clear();
}

void apply_tactics(const AgentContext& ctx, Squad& squad, const TacticsParams& doctrine) {
  squad.tactics = doctrine;
  squad.battle.progress_tick = ctx.clock.tick;
  edit_agents(ctx.registry, ctx.agents, squad, [&](Agent& agent) { agent.team = doctrine.team; });
  update_bounds(ctx.registry, ctx.bodies, squad);
}

}  // namespace maniple
