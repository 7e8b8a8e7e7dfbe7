// The core's enumerations, and their twins.
#pragma once

#include "capi/bridge/twins.hpp"
#include "maniple/c/words.h"
#include "maniple/world.hpp"

namespace maniple {

MANIPLE_WORDS(Kind, maniple_kind, formation, MANIPLE_KIND_FORMATION)
MANIPLE_WORDS(Up, maniple_up, z, MANIPLE_UP_Z)
MANIPLE_WORDS(Handedness, maniple_handedness, left_clockwise, MANIPLE_HANDEDNESS_LEFT_CLOCKWISE)
MANIPLE_WORDS(Pivot, maniple_pivot, centre, MANIPLE_PIVOT_CENTRE)
MANIPLE_WORDS(Blocks, maniple_blocks, sight, MANIPLE_BLOCKS_SIGHT)
MANIPLE_WORDS(Answer, maniple_answer, unknown, MANIPLE_ANSWER_UNKNOWN)
MANIPLE_WORDS(Mover, maniple_mover, host_navigates, MANIPLE_MOVER_HOST_NAVIGATES)
MANIPLE_WORDS(Shape, maniple_shape, wedge, MANIPLE_SHAPE_WEDGE)
MANIPLE_WORDS(Operation, maniple_operation, friendly_roaming, MANIPLE_OPERATION_FRIENDLY_ROAMING)
MANIPLE_WORDS(Disposition, maniple_disposition, hostile, MANIPLE_DISPOSITION_HOSTILE)
MANIPLE_WORDS(Role, maniple_role, custodian, MANIPLE_ROLE_CUSTODIAN)
MANIPLE_WORDS(Stance, maniple_stance, retreat, MANIPLE_STANCE_RETREAT)
MANIPLE_WORDS(SoldierState, maniple_soldier_state, returning, MANIPLE_SOLDIER_STATE_RETURNING)
MANIPLE_WORDS(Pattern, maniple_pattern, cinematic, MANIPLE_PATTERN_CINEMATIC)
MANIPLE_WORDS(Duty, maniple_duty, containment, MANIPLE_DUTY_CONTAINMENT)
MANIPLE_WORDS(FormationPurpose, maniple_formation_purpose, display, MANIPLE_FORMATION_PURPOSE_DISPLAY)
MANIPLE_WORDS(Assembly, maniple_assembly, ceremonial, MANIPLE_ASSEMBLY_CEREMONIAL)
MANIPLE_WORDS(Escape, maniple_escape, conditional, MANIPLE_ESCAPE_CONDITIONAL)
MANIPLE_WORDS(Way, maniple_way, back, MANIPLE_WAY_BACK)
MANIPLE_WORDS(Opening, maniple_opening, unknown_terrain, MANIPLE_OPENING_UNKNOWN_TERRAIN)
MANIPLE_WORDS(Dismissal, maniple_dismissal, timed_out, MANIPLE_DISMISSAL_TIMED_OUT)
MANIPLE_WORDS(SupportAt, maniple_support_at, contained, MANIPLE_SUPPORT_AT_CONTAINED)
MANIPLE_WORDS(SupportIntent, maniple_support_intent, observe, MANIPLE_SUPPORT_INTENT_OBSERVE)
MANIPLE_WORDS(Arrival, maniple_arrival, concealed, MANIPLE_ARRIVAL_CONCEALED)
MANIPLE_WORDS(Reply, maniple_reply, declined, MANIPLE_REPLY_DECLINED)
MANIPLE_WORDS(Hunt, maniple_hunt, holding, MANIPLE_HUNT_HOLDING)
MANIPLE_WORDS(Conclusion, maniple_conclusion, parted, MANIPLE_CONCLUSION_PARTED)
MANIPLE_WORDS(Axis, maniple_axis, look, MANIPLE_AXIS_LOOK)
MANIPLE_WORDS(EventKind, maniple_event_kind, unit_died, MANIPLE_EVENT_UNIT_DIED)
MANIPLE_WORDS(Purpose, maniple_purpose, retreat, MANIPLE_PURPOSE_RETREAT)
MANIPLE_WORDS(Outcome, maniple_outcome, partial, MANIPLE_OUTCOME_PARTIAL)
MANIPLE_WORDS(Refusal, maniple_refusal, too_few, MANIPLE_REFUSAL_TOO_FEW)
MANIPLE_WORDS(Readiness, maniple_readiness, adrift, MANIPLE_READINESS_ADRIFT)
MANIPLE_WORDS(Pastime, maniple_pastime, pursuing, MANIPLE_PASTIME_PURSUING)
MANIPLE_WORDS(FormationState, maniple_formation_state, advancing, MANIPLE_FORMATION_STATE_ADVANCING)
MANIPLE_WORDS(Activity, maniple_activity, fighting, MANIPLE_ACTIVITY_FIGHTING)
MANIPLE_WORDS(PathResult, maniple_path_result, unknown, MANIPLE_PATH_RESULT_UNKNOWN)

namespace capi {

/// Every `name` is a view of a whole string literal.
template <class Word>
const char* spelling(std::int32_t value) {
  return value >= 0 && value <= words_of(Word{}).last ? name(static_cast<Word>(value)).data() : "";
}

}  // namespace capi
}  // namespace maniple
