// A commander and its soldiers.
#pragma once

#include <vector>

#include "geometry/assignment.hpp"
#include "geometry/solids.hpp"
#include "squads/march.hpp"
#include "units/units.hpp"

namespace maniple {

/// The fields are those of `Tactics`.
struct Doctrine {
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
MANIPLE_FIELDS(Doctrine, team, engage_range, leash, brain, march_pace, charge_range, retreat_below,
               retreat_distance, has_rally, rally)

Doctrine doctrine_of(const Tactics& tactics);
Tactics tactics_of(const Doctrine& doctrine);

/// A squad's part in a battle. Without a team, only `fallen` is kept up.
struct Front {
  Stance stance = Stance::hold;
  Id foe;          ///< The squad that the brain acts against.
  Vec3 commander;  ///< These two are as of its last look round.
  Region bounds;
  bool is_near_enemy = false;
  std::uint32_t fighting = 0;  ///< At least as many as are engaged or returning.
  std::uint32_t fallen = 0;
  Tick gained = 0;       ///< When it was last unengaged, marched on, or saw an enemy fall.
  Tick orders_from = 0;  ///< The brain gives no new order before then, unless its stance changes.
  Serial order = 0;      ///< Its last, until it has seen how that ended.
  Id shunned;            ///< A foe that it found no way to; or, for its rally point, the squad itself ...
  Tick shunned_until = 0;
};
MANIPLE_FIELDS(Front, stance, foe, commander, bounds, is_near_enemy, fighting, fallen, gained, orders_from,
               order, shunned, shunned_until)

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
enum class Need : std::uint8_t {
  nothing,
  march,  ///< To go on as a block, if that can be done; if not, nothing changes.
  slots,  ///< To give out slots, and march to them as a block if that can be done.
  loose,  ///< To give out slots that each soldier goes to by its own way.
};

struct Squad {
  Id id;
  std::vector<Id> soldiers;
  Walkers::Record record = 0;  ///< The walker of those in its ranks.
  Vec3 anchor;
  Layout layout;
  Vec2 bearing;             ///< Of its ranks as they stand.
  bool is_dressed = false;  ///< Its soldiers' stations hold the slots of the layout, one each.
  Id trunk;                 ///< The route that they share while they are loose.
  March march;
  OpenRanks open_ranks;
  Need need = Need::nothing;
  Allotment allotment;       ///< While that of a large squad is being worked out.
  Id sets_off_with;          ///< It does not march while that squad waits for its plan.
  std::uint8_t marches = 0;  ///< How often it has tried to form a block again in this move ...
  Tick marches_from = 0;     ///< ... and when it may next.
  Doctrine doctrine;
  Front front;

  bool is_queued() const { return need != Need::nothing; }
};
MANIPLE_FIELDS(Squad, id, soldiers, record, anchor, layout, bearing, is_dressed, trunk, march, open_ranks,
               need, allotment, sets_off_with, marches, marches_from, doctrine, front)

/// The mean of its soldiers' places, or its anchor if it has none.
Vec3 centre_of(const Units& units, const Squad& squad);

/// Where its anchor has got to, at the height of the nearest soldier. A loose squad's is with its foremost.
Vec3 commander_of(const Units& units, const Squad& squad);

/// Where a soldier of it is bound in the end.
Vec3 slot_of(const Units& units, const Squad& squad, Row row);

/// Whether it is out of the ranks, and has yet to get where its squad's move sends it.
constexpr bool is_on_own_way(const Walker& walker) {
  return walker.on_duty && walker.errand == Errand::outward && !is_in_ranks(walker) && !is_placed(walker);
}

/// Where a soldier of it belongs just now, which is what its leash is tied to. `pose` is that of a march.
Vec3 home_of(const Units& units, const Squad& squad, const Pose& pose, Row row);

inline Pose pose_of(const Squad& squad) {
  return squad.march.is_on ? pose_at(squad.march, squad.march.along) : Pose{};
}

/// The soldier that is nearest to a point in the ground plane. The squad must have one.
Row nearest_to(const Units& units, const Squad& squad, Vec3 point);

/// The soldier whose surface the slots and the trunk must suit. The squad must have one.
Row widest_of(const Units& units, const Squad& squad);

/// m/s, of its slowest soldier.
float pace_of(const Units& units, const Squad& squad);

/// Queues it, once.
void request_slots(Units& units, Squad& squad, Need need = Need::slots);

/// Stops every soldier, and brings the anchor to where the block now stands. One that is away fighting keeps
/// its home.
void halt(Units& units, Squad& squad);

}  // namespace maniple
