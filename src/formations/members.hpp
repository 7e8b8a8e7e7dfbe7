// Moves each slot's unit to its place, keeps it there, and raises its shield.
#pragma once

#include "formations/formation.hpp"
#include "units/ai/ai_control.hpp"

namespace maniple {

/// Whether the slot has a unit that has not been removed or released.
bool has_member(const Registry& registry, const Ledger& ledger, const Formation& formation,
                const FormationSlot& slot);

/// Reserves a summonable unit for a slot.
void add_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot, Row row);

/// Frees the slot's unit, if there still is one.
void release_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot);

/// Starts a move that the formation owns. `speed` is a limit, or 0 for none.
void send_member(const UnitContext& ctx, const Formation& formation, FormationSlot& slot, Vec3 to,
                 float speed);

/// Whether the unit is still on the move that it was last sent on.
bool is_on_its_way(const Registry& registry, const Moves& moves, const FormationSlot& slot);

/// Gives the slot a spare unit, or else another that is summonable. False if it is required and there is
/// none.
bool replace_member(Formation& formation, FormationSlot& slot, const FormationContext& ctx);

/// Replaces each unit that has been removed, released or trapped. False if a required slot cannot be filled.
bool replace_lost_members(Formation& formation, const FormationContext& ctx);

/// Sends, sends again or replaces each unit as needed. False if a required slot cannot be filled.
bool update_members(Formation& formation, const FormationContext& ctx);

/// Whether the slot's unit is ready and within its tolerance of its place.
bool is_in_place(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                 const Formation& formation, const FormationSlot& slot);

/// Whether the slot's unit is within `distance` metres of it.
bool is_near_slot(const UnitContext& ctx, const Formation& formation, const FormationSlot& slot,
                  float distance);

/// After the bodies have moved: counts one more settled tick for each unit in place, and resets the others.
void count_settling(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                    Formation& formation);

bool has_settled(const AgentView& ctx, const FormationSlot& slot);

/// Makes an established formation's units in place immovable, with shields up. Undoes both for the others.
void update_shields(const FormationContext& ctx, Formation& formation);

/// Calls `action` with each shield that is up.
template <class Action>
void for_each_shield(const Registry& registry, const Agents& agents, const Ai& ai,
                     std::span<const Formation> formations, const Action& action) {
  for (const Formation& formation : formations) {
    for (const FormationSlot& slot : formation.slots) {
      const std::optional<Row> row = slot.has_shield_up ? registry.find_row(slot.who) : std::nullopt;
      if (row && agents[*row].group == formation.id)
        action(Shield{*row, conduct_of(agents, ai, *row).shield});
    }
  }
}

/// m from the centre to the furthest slot or end of a shield.
float reach_of(const Registry& registry, const Agents& agents, const Ai& ai, const Formation& formation);

/// Whether the subject stands outside the formation. A subject in the air or off the floor has not left yet.
bool has_subject_left(const Registry& registry, const Bodies& bodies, const Formation& formation);

/// Whether a unit in place has a shield that is not yet up.
bool awaits_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& slot);

}  // namespace maniple
