// A friendly unit and a Custodian pass the time of day. Nothing here reads or writes what either knows.
#pragma once

#include <optional>

#include "encounters/encounters.hpp"

namespace maniple {

/// m between the two bodies, at the most.
inline constexpr float kTalkingRange = 4;

/// Starts one, or says what is in the way. The second is a Custodian.
std::optional<Conclusion> begin_conversation(const EncounterContext& ctx, Row unit, Row custodian);

/// The one way in which they end, but for running their course.
void end_broken_conversations(const EncounterContext& ctx);

/// Plays the beats that are due, and starts those that Custodians have a mind to.
void update_conversations(const EncounterContext& ctx);

}  // namespace maniple
