// Small talk between a friendly unit and a Custodian. It never reads or writes what either of them knows.
#pragma once

#include <optional>

#include "encounters/encounters.hpp"

namespace maniple {

/// m between the two bodies, at the most.
inline constexpr float kTalkingRange = 4;

/// Starts a conversation, or returns what prevents it.
std::optional<Conclusion> begin_conversation(const EncounterContext& ctx, Row unit, Row custodian);

/// Ends the conversations that cannot go on. A conversation ends early only here.
void end_broken_conversations(const EncounterContext& ctx);

/// Plays the beats that are due, and lets idle Custodians start conversations.
void update_conversations(const EncounterContext& ctx);

}  // namespace maniple
