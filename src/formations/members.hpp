// Getting each post's unit to its place and keeping it there, with its shield.
#pragma once

#include "formations/formation.hpp"
#include "units/ai/ai_control.hpp"

namespace maniple {

/// Whether the post has a unit, which nobody has removed or released.
bool has_member(const Registry& registry, const Ledger& ledger, const Formation& formation,
                const FormationSlot& post);

/// Reserves a summonable unit for a post.
void add_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post, Row row);

/// Frees a post's unit, if it still has one.
void release_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post);

/// Starts a move of the formation's, at no more than `speed` unless that is 0.
void send_member(const UnitContext& ctx, const Formation& formation, FormationSlot& post, Vec3 to,
                 float speed);

/// Whether the unit is still on the move that it was last sent on.
bool is_on_its_way(const Registry& registry, const Moves& moves, const FormationSlot& post);

/// Sends, sends again or replaces each unit as needed. False if a required post can have nobody.
bool update_members(Formation& formation, const FormationContext& ctx);

/// Whether the post's unit is ready and within its tolerance of its place.
bool is_in_place(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                 const Formation& formation, const FormationSlot& post);

/// After the bodies have moved: counts one more tick in place for each, or starts again.
void count_settling(const Registry& registry, const Bodies& bodies, const Ledger& ledger,
                    Formation& formation);

bool has_settled(const AgentView& ctx, const FormationSlot& post);

/// Makes those in place firm and raises their shields, in an established formation; and undoes both
/// otherwise.
void update_shields(const UnitContext& ctx, Formation& formation);

/// Calls `action` with each shield that is up.
template <class Action>
void for_each_shield(const Registry& registry, const Agents& agents, const Ai& ai,
                     std::span<const Formation> formations, const Action& action) {
  for (const Formation& formation : formations) {
    for (const FormationSlot& post : formation.slots) {
      const std::optional<Row> row = post.has_shield_up ? registry.find_row(post.who) : std::nullopt;
      if (row && agents[*row].group == formation.id)
        action(Shield{*row, conduct_of(agents, ai, *row).shield});
    }
  }
}

/// m from the centre to the furthest slot, or the end of its shield.
float reach_of(const Registry& registry, const Agents& agents, const Ai& ai, const Formation& formation);

/// Whether the subject stands outside it. One that is in the air, or off the floor, has not left yet.
bool has_subject_left(const Registry& registry, const Bodies& bodies, const Formation& formation);

/// Whether a unit in place has a shield that is not yet up.
bool awaits_shield(const UnitView& ctx, const Formation& formation, const FormationSlot& post);

}  // namespace maniple
