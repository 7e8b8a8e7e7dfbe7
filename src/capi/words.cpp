#include "capi/words.hpp"

using namespace maniple;
using namespace maniple::capi;

const char* maniple_operation_name(maniple_operation value) { return spelling<Operation>(value); }
const char* maniple_disposition_name(maniple_disposition value) { return spelling<Disposition>(value); }
const char* maniple_role_name(maniple_role value) { return spelling<Role>(value); }
const char* maniple_stance_name(maniple_stance value) { return spelling<Stance>(value); }
const char* maniple_soldier_state_name(maniple_soldier_state value) { return spelling<SoldierState>(value); }
const char* maniple_pattern_name(maniple_pattern value) { return spelling<Pattern>(value); }
const char* maniple_duty_name(maniple_duty value) { return spelling<Duty>(value); }
const char* maniple_formation_purpose_name(maniple_formation_purpose value) {
  return spelling<FormationPurpose>(value);
}
const char* maniple_assembly_name(maniple_assembly value) { return spelling<Assembly>(value); }
const char* maniple_escape_name(maniple_escape value) { return spelling<Escape>(value); }
const char* maniple_way_name(maniple_way value) { return spelling<Way>(value); }
const char* maniple_opening_name(maniple_opening value) { return spelling<Opening>(value); }
const char* maniple_dismissal_name(maniple_dismissal value) { return spelling<Dismissal>(value); }
const char* maniple_support_at_name(maniple_support_at value) { return spelling<SupportAt>(value); }
const char* maniple_support_intent_name(maniple_support_intent value) {
  return spelling<SupportIntent>(value);
}
const char* maniple_arrival_name(maniple_arrival value) { return spelling<Arrival>(value); }
const char* maniple_reply_name(maniple_reply value) { return spelling<Reply>(value); }
const char* maniple_hunt_name(maniple_hunt value) { return spelling<Hunt>(value); }
const char* maniple_conclusion_name(maniple_conclusion value) { return spelling<Conclusion>(value); }
const char* maniple_axis_name(maniple_axis value) { return spelling<Axis>(value); }
const char* maniple_event_kind_name(maniple_event_kind value) { return spelling<EventKind>(value); }
const char* maniple_purpose_name(maniple_purpose value) { return spelling<Purpose>(value); }
const char* maniple_outcome_name(maniple_outcome value) { return spelling<Outcome>(value); }
const char* maniple_refusal_name(maniple_refusal value) { return spelling<Refusal>(value); }
const char* maniple_readiness_name(maniple_readiness value) { return spelling<Readiness>(value); }
const char* maniple_pastime_name(maniple_pastime value) { return spelling<Pastime>(value); }
const char* maniple_formation_state_name(maniple_formation_state value) {
  return spelling<FormationState>(value);
}
const char* maniple_activity_name(maniple_activity value) { return spelling<Activity>(value); }
