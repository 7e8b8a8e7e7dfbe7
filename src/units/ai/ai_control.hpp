// Creating and removing a unit's AI, starting its moves, and interrupting it.
#pragma once

#include "units/context.hpp"

namespace maniple {

inline constexpr float kGlanceInterval = 1.1F;  // s
/// s that a unit which only passes its time waits for missing world.
inline constexpr float kLeisurePatience = 1;

/// Null if the unit has no AI.
inline const UnitAi* ai_of(const Agents& agents, const Ai& ai, Row row) {
  return ai.units.find(agents[row].ai);
}
inline UnitAi* ai_of(const Agents& agents, Ai& ai, Row row) { return ai.units.find(agents[row].ai); }

/// Returns the unit's AI. A missing one is created, with the default conduct and its home where it stands.
UnitAi& ensure_ai(const UnitContext& ctx, Row row);

const Conduct& conduct_of(const Agents& agents, const Ai& ai, Row row);

/// Changes the unit's conduct, and ends its pastime.
void set_conduct(const UnitContext& ctx, Row row, const Conduct& conduct);

/// `group` may be null.
void set_group(const UnitContext& ctx, Row row, Id group);

/// Ends the unit's pastime, with its move and its charger reservation. Another owner's move is left alone.
void end_pastime(const UnitContext& ctx, Row row, Outcome why);

/// Releases the unit's charger, if it has one.
void undock(Registry& registry, Ledger& ledger, UnitAi& unit_ai);

/// Releases the player that the unit has stunned, if any.
void end_stun(Registry& registry, Ledger& ledger, UnitAi& unit_ai);

bool is_stunned(const UnitView& ctx, Id player);

/// For a body that is being removed.
void remove_ai(const UnitContext& ctx, Row row);

/// Starts a move that the unit itself owns. With no room at the destination, ends it and returns false; but a
/// partial move goes on, to the nearest place.
bool start_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Move move);

/// Gives that move another destination.
void redirect_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 to);

/// Whether the unit is still on the move that its pastime started.
bool is_on_ai_move(const Registry& registry, const Moves& moves, const UnitAi& unit_ai);

/// Turns a standing unit to face that way.
void turn_to(const AgentContext& ctx, Row row, Vec2 facing);

/// Uniform in [0, 1), and the same for a unit throughout a tick. `which` tells a tick's rolls apart.
float roll_for(const UnitView& ctx, const UnitAi& unit_ai, std::uint64_t which);

/// Has a standing unit glance about, now and then, until `UnitAi::until`.
void look_around(const UnitContext& ctx, Row row, UnitAi& unit_ai);

}  // namespace maniple
