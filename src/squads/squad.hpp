// A squad's state, and queries about its soldiers.
#pragma once

#include <vector>

#include "geometry/slot_assignment.hpp"
#include "geometry/volumes.hpp"
#include "squads/march/march.hpp"
#include "units/context.hpp"

namespace maniple {

/// A squad's state in a battle. Without a team, only `fallen` is updated.
struct BattleState {
  Stance stance = Stance::hold;
  Id enemy;        ///< The squad that the brain acts against.
  Vec3 commander;  ///< `commander` and `bounds` are as of the last scan for enemies.
  Region bounds;
  bool is_near_enemy = false;
  std::uint32_t fighting = 0;  ///< An upper bound on the soldiers that are engaged or returning.
  std::uint32_t fallen = 0;
  Tick progress_tick = 0;    ///< When the squad was last unengaged, advanced, or saw an enemy die.
  Tick next_order_tick = 0;  ///< The brain gives no order before this tick, unless its stance changes.
  Serial order = 0;          ///< The brain's last order, until the brain has seen the result.
  Id ignored;  ///< An unreachable enemy; or the squad's own id, if its rally point is unreachable.
  Tick ignored_until = 0;
};
MANIPLE_FIELDS(BattleState, stance, enemy, commander, bounds, is_near_enemy, fighting, fallen, progress_tick,
               next_order_tick, order, ignored, ignored_until)

/// How a block's files are rearranged while a friendly block passes through.
struct OpenRanks {
  Tick from = 0;
  Tick until = 0;            ///< By this tick the soldiers are back on their slots.
  float widening = 0;        ///< m of extra spacing between files
  float closing = 0;         ///< m by which each file moves towards the other file of its pair
  float stagger = 0;         ///< m by which the second file of a pair falls back
  float shift = 0;           ///< m to the right, of the first file
  bool first_alone = false;  ///< The pairs start at the second file.
};
MANIPLE_FIELDS(OpenRanks, from, until, widening, closing, stagger, shift, first_alone)

/// What a squad is waiting for in the path queue.
enum class PlanRequest : std::uint8_t {
  nothing,
  march,  ///< March as a block if possible; otherwise change nothing.
  slots,  ///< Assign slots, and march to them as a block if possible.
  loose,  ///< Assign slots, and send each soldier by its own path.
};

struct Squad {
  Id id;
  std::vector<Id> soldiers;
  AgentTable::Record shared_agent = 0;  ///< The agent that the soldiers in the ranks share.
  Vec3 anchor;
  Layout layout;
  Vec2 bearing;            ///< The direction that the ranks face now.
  bool has_slots = false;  ///< Each soldier's `SlotState` holds one slot of the layout.
  Id shared_path;          ///< The route that the soldiers share while the squad is loose.
  March march;
  OpenRanks open_ranks;
  PlanRequest plan_request = PlanRequest::nothing;
  SlotAssignment assignment;        ///< In progress, for a large squad.
  Id waits_for;                     ///< This squad does not march while that squad awaits its plan.
  std::uint8_t march_attempts = 0;  ///< Attempts to form a block again during this move.
  Tick next_march_tick = 0;         ///< The earliest tick of the next attempt.
  TacticsParams tactics;
  BattleState battle;

  bool is_queued() const { return plan_request != PlanRequest::nothing; }
};
MANIPLE_FIELDS(Squad, id, soldiers, shared_agent, anchor, layout, bearing, has_slots, shared_path, march,
               open_ranks, plan_request, assignment, waits_for, march_attempts, next_march_tick, tactics,
               battle)

/// The mean of the soldiers' positions, or the anchor if there are no soldiers.
Vec3 centre_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// The anchor's current position, at the nearest soldier's height. In a loose squad, the foremost soldier's.
Vec3 commander_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// A soldier's final destination.
Vec3 slot_of(const Agents& agents, const Squad& squad, Row row);

/// Whether a soldier is out of the ranks, and has yet to reach the goal of its squad's move.
constexpr bool is_on_own_way(const Agent& agent) {
  return agent.has_move && agent.trip == Trip::to_goal && !is_in_ranks(agent) && !is_at_rest(agent);
}

/// Where a soldier belongs right now, which is the centre of its leash. `pose` is used only during a march.
Vec3 leash_origin_of(const Bodies& bodies, const Agents& agents, const Squad& squad, const BlockPose& pose,
                     Row row);

inline BlockPose pose_of(const Squad& squad) {
  return squad.march.is_active ? pose_at(squad.march, squad.march.along) : BlockPose{};
}

/// The soldier nearest to a point in the ground plane. The squad must not be empty.
Row nearest_to(const Registry& registry, const Bodies& bodies, const Squad& squad, Vec3 point);

/// The widest soldier, whose surface the slots and the shared path must suit. The squad must not be empty.
Row widest_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// m/s
float slowest_speed_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// Sets what the soldiers in the ranks are doing, and returns the agent that they share.
Agent& set_shared_agent(Agents& agents, const Squad& squad, Phase phase, bool has_move, Vec2 final_facing);

/// Queues the squad for planning. If it is queued already, only the request changes.
void request_slots(Agents& agents, Squad& squad, PlanRequest request = PlanRequest::slots);

/// Stops every soldier, and moves the anchor to where the block now stands. A soldier that is away fighting
/// keeps its leash origin as its goal.
void stop(const TrafficContext& ctx, Squad& squad);

}  // namespace maniple
