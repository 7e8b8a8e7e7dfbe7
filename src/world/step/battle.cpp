#include "world/step/battle.hpp"

#include "squads/brain.hpp"
#include "squads/combat.hpp"
#include "squads/ranks.hpp"
#include "squads/squad_pass.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "world/orders.hpp"
#include "world/spawning.hpp"

namespace maniple {
namespace {

constexpr float kStalemateTime = 16;  // s of fighting without progress, after which an order is blocked
constexpr float kIgnoreTime = 15;     // s for which a brain ignores an enemy that it cannot reach
constexpr std::size_t kMaxSingleRemovals = 16;  // casualties of a squad in a tick that are removed one by one
constexpr float kOrderInterval = 0.6F;          // s between a brain's orders

/// Ends the squad's move. Unlike a stop, this lets the squad form its ranks again.
void cancel_and_regroup(State& state, Squad& squad, Outcome why, Id blocker = {}) {
  cancel_move(state, squad.id, why, blocker);
  request_slots(state.agents, squad);
}

void ignore_if_unreachable(const Clock& clock, const Registry& registry, Squad& squad) {
  BattleState& battle = squad.battle;
  const LastMove last = registry.last_move(squad.id);
  if (battle.order == 0 || last.move.serial != battle.order) return;
  battle.order = 0;
  if (last.result != Outcome::unreachable) return;
  battle.ignored = battle.stance == Stance::retreat ? squad.id : battle.enemy;
  battle.ignored_until = clock.tick + clock.ticks(kIgnoreTime);
}

bool has_fallen(const State& state, Id unit) {
  const Row row = state.registry.row(unit);
  return state.agents.combat[row].has_fallen(state.agents[row].combat.health);
}

/// Takes the dead off a group's list in one pass, since searching it for each takes quadratic time.
void release_dead_in_bulk(State& state, Group& group) {
  if (group.reserved.size() <= kMaxSingleRemovals) return;
  std::erase_if(group.reserved, [&](Id unit) {
    return has_fallen(state, unit) &&
           end_reservation(state, state.registry.row(unit), Outcome::removed) != nullptr;
  });
}

/// Takes many dead out of a squad at once, since closing the ranks for each in turn takes quadratic time.
void remove_dead_in_bulk(State& state, Squad& squad) {
  if (squad.soldiers.size() <= kMaxSingleRemovals) return;
  const auto is_dead = [&](Id soldier) { return has_fallen(state, soldier); };
  const auto dead = static_cast<std::uint32_t>(std::ranges::count_if(squad.soldiers, is_dead));
  if (dead <= kMaxSingleRemovals) return;
  for (const Id soldier : squad.soldiers) {
    if (is_dead(soldier)) release_soldier(state, state.registry.row(soldier));
  }
  std::erase_if(squad.soldiers, is_dead);
  squad.battle.fallen += dead;
  squad.has_slots = false;
  handle_losses(state, squad);
}

void end_if_stalemate(State& state, Squad& squad) {
  const Move* move = move_of(state.registry, state.moves, squad.id);
  if (move == nullptr || move->purpose != Purpose::order ||
      state.clock.seconds_since(squad.battle.progress_tick) <= kStalemateTime)
    return;
  for (const Id soldier : squad.soldiers) {
    if (const Id enemy = state.agents.combat[state.registry.row(soldier)].enemy) {
      cancel_and_regroup(state, squad, Outcome::blocked, enemy);
      return;
    }
  }
}

void apply_decision(State& state, Squad& squad, const Decision& decision) {
  BattleState& battle = squad.battle;
  const bool is_new = std::exchange(battle.stance, decision.stance) != decision.stance;
  battle.enemy = decision.enemy;
  if (is_new) {
    state.registry.pending_events.push_back({.kind = EventKind::squad_state,
                                             .who = squad.id,
                                             .target = decision.enemy,
                                             .stance = decision.stance});
  }
  const Move* move = move_of(state.registry, state.moves, squad.id);
  if (decision.order) {
    battle.next_order_tick = state.clock.tick + state.clock.ticks(kOrderInterval);
    if (move != nullptr && !is_new) {
      retarget_squad(state, squad, *decision.order);
    } else {
      battle.order = order_move(state, squad.id, *decision.order, purpose_of(decision.stance));
    }
  } else if (is_new && move != nullptr && is_brain_purpose(move->purpose)) {
    cancel_and_regroup(state, squad,
                       squad.tactics.brain && !decision.enemy ? Outcome::target_lost : Outcome::cancelled);
  }
}

}  // namespace

void update_brains(State& state, EnemyIndex& enemies) {
  for_each_squad(state.squads, [&](Squad& squad) {
    const bool is_at_peace = squad.tactics.team == 0 && squad.battle.stance == Stance::hold;
    if (is_at_peace || !is_scan_due(state.clock, squad)) return;
    end_if_stalemate(state, squad);
    ignore_if_unreachable(state.clock, state.registry, squad);
    if (squad.tactics.brain) {
      update_bounds(state.registry, state.bodies, squad);
      enemies.update(state.registry.row(squad.id), squad);
    }
    apply_decision(state, squad, decide(state, state.squads, enemies, squad));
  });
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
  if (state.agents.casualties.size() > kMaxSingleRemovals) {
    for (Squad& squad : state.squads) remove_dead_in_bulk(state, squad);
    for (Group& group : state.registry.groups) release_dead_in_bulk(state, group);
  }
  for (const Casualty& casualty : state.agents.casualties) {
    if (!state.registry.find_row(casualty.who)) continue;
    unregister_identity(records, state, casualty.who);
    despawn(state, casualty.who);
  }
  state.agents.casualties.clear();
}

void apply_tactics(const AgentContext& ctx, Squad& squad, const TacticsParams& tactics) {
  squad.tactics = tactics;
  squad.battle.progress_tick = ctx.clock.tick;
  edit_agents(ctx.registry, ctx.agents, squad, [&](Agent& agent) { agent.team = tactics.team; });
  update_bounds(ctx.registry, ctx.bodies, squad);
}

}  // namespace maniple
