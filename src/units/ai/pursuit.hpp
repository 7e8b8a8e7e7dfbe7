// What hostile units do about a player. Whatever brings them nearer to one takes `Evidence`.
#pragma once

#include <span>

#include "units/ai/perception.hpp"

namespace maniple {

/// s that a player has, once it is let go, before the one that held it comes again.
inline constexpr float kHeadStart = 3;

/// A Spotter or a General calls, unless somebody has lately called about that player.
void call_for_support(const UnitContext& ctx, const UnitAi& unit_ai, const Evidence& evidence);

/// A Pacifier stuns the player if it has reached them, and else starts a pursuit or plans it again. False if
/// it does none of that, as it is resting.
bool pursue(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence,
            const Perception& perception, std::span<const Shield> shields);

/// Starts a pursuit, or plans it again. With a `speed` of 0 it goes at its own.
void chase(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence, float speed);

/// m between their centres at which it can touch that player.
float reach_for(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai, Id target);

/// Whether the player is within its reach and `slack` metres more, with no glass or gap between them.
bool has_reached(const Registry& registry, const Bodies& bodies, Row row, const UnitAi& unit_ai,
                 const Evidence& evidence, const Perception& perception, float slack = 0);

/// Whether the shield is between it and the player.
bool is_blocked_by_shield(const Bodies& bodies, Row row, const Evidence& evidence, const Shield& shield);

/// Ends whatever it is doing, now that it has that player. Only a pursuit of them ends as `caught`.
void stop_for_capture(const UnitContext& ctx, Row row, const UnitAi& unit_ai, Id target);

/// For a pursuer who has looked and not seen its subject: it makes for the place where it last did.
void go_to_last_seen(const UnitContext& ctx, Row row, UnitAi& unit_ai);

/// False once a pursuit is over, by failure or because there is nobody at the place last seen.
bool keep_pursuing(const UnitContext& ctx, Row row, UnitAi& unit_ai);

}  // namespace maniple
