// What hostile units do about a player. Every function that brings a unit nearer to one takes `Evidence`.
#pragma once

#include <span>

#include "units/ai/perception.hpp"

namespace maniple {

/// s after a player is released before the unit that held them pursues again.
inline constexpr float kHeadStart = 3;

/// Makes a Spotter's or a General's call, unless somebody has recently called about that player.
void call_for_support(const UnitContext& ctx, const UnitAi& unit_ai, const Evidence& evidence);

/// A Pacifier stuns the player if it has reached them, and otherwise starts or replans a pursuit. Returns
/// whether it is pursuing: false after a stun, and while it may not start a pursuit.
bool pursue(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence,
            const Perception& perception, std::span<const Shield> shields);

/// Starts or replans a pursuit. A `speed` of 0 means the body's own.
void chase(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence, float speed);

/// Pursues a player who may not be taken yet, and waits a little way off. The move goes on meanwhile.
void close_in(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence);

bool is_pursuing(const UnitAi& unit_ai, Id player);

/// False for a while after a pursuit has failed, unless the player was out of reach and has moved since.
bool may_chase(const UnitView& ctx, const UnitAi& unit_ai, const Evidence& evidence);

/// m between their centres at which the unit can touch the target.
float reach_for(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai, Id target);

/// Whether the player is within the unit's reach plus `slack` metres, with no glass or gap between them.
bool has_reached(const UnitView& ctx, Row row, const UnitAi& unit_ai, const Evidence& evidence,
                 const Perception& perception, float slack = 0);

/// Whether the shield is between the unit and the player.
bool is_blocked_by_shield(const Bodies& bodies, Row row, const Evidence& evidence, const Shield& shield);

/// Ends the pastime of a unit that has captured `target`. Only a pursuit of that player ends as `caught`.
void stop_for_capture(const UnitContext& ctx, Row row, const UnitAi& unit_ai, Id target);

/// Sends a pursuer that has lost sight of its subject to where it last saw them.
void go_to_last_seen(const UnitContext& ctx, Row row, UnitAi& unit_ai);

/// False once a pursuit is over, because it failed or nobody is at the place last seen.
bool keep_pursuing(const UnitContext& ctx, Row row, UnitAi& unit_ai);

}  // namespace maniple
