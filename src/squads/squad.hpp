// A commander and its soldiers.
#pragma once

#include <vector>

#include "geometry/slot_assignment.hpp"
#include "geometry/volumes.hpp"
#include "squads/march/march.hpp"
#include "units/context.hpp"

namespace maniple {

/// The fields are those of `Tactics`.
struct TacticsParams {
  std::uint8_t team = 0;
  float engage_range = 0;
  float leash = 0;
  bool brain = false;
  float march_pace = 0;
  float charge_range = 0;
  float retreat_below = 0;
  float retreat_distance = 0;
  bool has_rally = false;
  Vec3 rally;
};
MANIPLE_FIELDS(TacticsParams, team, engage_range, leash, brain, march_pace, charge_range, retreat_below,
               retreat_distance, has_rally, rally)

TacticsParams tactics_params_of(const Tactics& tactics);
Tactics tactics_of(const TacticsParams& doctrine);

/// A squad's part in a battle. Without a team, only `fallen` is kept up.
struct BattleState {
  Stance stance = Stance::hold;
  Id enemy;        ///< The squad that the brain acts against.
  Vec3 commander;  ///< These two are as of its last look round.
  Region bounds;
  bool is_near_enemy = false;
  std::uint32_t fighting = 0;  ///< At least as many as are engaged or returning.
  std::uint32_t fallen = 0;
  Tick progress_tick = 0;    ///< When it was last unengaged, marched on, or saw an enemy fall.
  Tick next_order_tick = 0;  ///< The brain gives no new order before then, unless its stance changes.
  Serial order = 0;          ///< Its last, until it has seen how that ended.
  Id ignored;                ///< A foe that it found no way to; or, for its rally point, the squad itself ...
  Tick ignored_until = 0;
};
MANIPLE_FIELDS(BattleState, stance, enemy, commander, bounds, is_near_enemy, fighting, fallen, progress_tick,
               next_order_tick, order, ignored, ignored_until)

/// How a block stands while a friend passes through it.
struct OpenRanks {
  Tick from = 0;
  Tick until = 0;            ///< By then its soldiers are back on their slots.
  float widening = 0;        ///< m more from each file to the next
  float closing = 0;         ///< m by which each file goes towards the other of its pair
  float stagger = 0;         ///< m by which the second of them falls back
  float shift = 0;           ///< m to the right, of the first file
  bool first_alone = false;  ///< The pairs start at the second file.
};
MANIPLE_FIELDS(OpenRanks, from, until, widening, closing, stagger, shift, first_alone)

/// What the commander waits in the planning queue for.
enum class PlanRequest : std::uint8_t {
  nothing,
  march,  ///< To go on as a block, if that can be done; if not, nothing changes.
  slots,  ///< To give out slots, and march to them as a block if that can be done.
  loose,  ///< To give out slots that each soldier goes to by its own way.
};

struct Squad {
  Id id;
  std::vector<Id> soldiers;
  AgentTable::Record shared_agent = 0;  ///< The walker of those in its ranks.
  Vec3 anchor;
  Layout layout;
  Vec2 bearing;            ///< Of its ranks as they stand.
  bool has_slots = false;  ///< Its soldiers' stations hold the slots of the layout, one each.
  Id shared_path;          ///< The route that they share while they are loose.
  March march;
  OpenRanks open_ranks;
  PlanRequest plan_request = PlanRequest::nothing;
  SlotAssignment assignment;        ///< While that of a large squad is being worked out.
  Id waits_for;                     ///< It does not march while that squad waits for its plan.
  std::uint8_t march_attempts = 0;  ///< How often it has tried to form a block again in this move ...
  Tick next_march_tick = 0;         ///< ... and when it may next.
  TacticsParams tactics;
  BattleState battle;

  bool is_queued() const { return plan_request != PlanRequest::nothing; }
};
MANIPLE_FIELDS(Squad, id, soldiers, shared_agent, anchor, layout, bearing, has_slots, shared_path, march,
               open_ranks, plan_request, assignment, waits_for, march_attempts, next_march_tick, tactics,
               battle)

/// The mean of its soldiers' places, or its anchor if it has none.
Vec3 centre_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// Where its anchor has got to, at the height of the nearest soldier. A loose squad's is with its foremost.
Vec3 commander_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// Where a soldier of it is bound in the end.
Vec3 slot_of(const Agents& agents, const Squad& squad, Row row);

/// Whether it is out of the ranks, and has yet to get where its squad's move sends it.
constexpr bool is_on_own_way(const Agent& agent) {
  return agent.has_move && agent.trip == Trip::to_goal && !is_in_ranks(agent) && !is_at_rest(agent);
}

/// Where a soldier of it belongs just now, which is what its leash is tied to. `pose` is that of a march.
Vec3 leash_origin_of(const Bodies& bodies, const Agents& agents, const Squad& squad, const BlockPose& pose,
                     Row row);

inline BlockPose pose_of(const Squad& squad) {
  return squad.march.is_active ? pose_at(squad.march, squad.march.along) : BlockPose{};
}

/// The soldier that is nearest to a point in the ground plane. The squad must have one.
Row nearest_to(const Registry& registry, const Bodies& bodies, const Squad& squad, Vec3 point);

/// The soldier whose surface the slots and the trunk must suit. The squad must have one.
Row widest_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// m/s, of its slowest soldier.
float slowest_speed_of(const Registry& registry, const Bodies& bodies, const Squad& squad);

/// Queues it, once.
void request_slots(Agents& agents, Squad& squad, PlanRequest need = PlanRequest::slots);

/// Stops every soldier, and brings the anchor to where the block now stands. One that is away fighting keeps
/// its home.
void stop(const TrafficContext& ctx, Squad& squad);

}  // namespace maniple
