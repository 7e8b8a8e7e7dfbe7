#include "base/text.hpp"
#include "services/presentation.hpp"
#include "world/api/checks.hpp"

namespace maniple {

Status check(const SupportDef& def) {
  if (def.concealed && !def.gate) return wrong("concealed", "true", "false, unless there is a gate");
  if (def.gate && def.at == SupportAt::never)
    return wrong("gate", "true", "false, unless the formation asks for support");
  return all_of({check_word("support", def.at), check_word("intent", def.intent),
                 check_seconds("window", def.window), in_range("timeout", def.timeout, 1, 3600, " s")});
}

Status check(EventKind cue, const CueDef& def) {
  if (!can_be_cue(cue)) {
    return wrong("cue", name(cue).empty() ? "no event" : std::string(name(cue)),
                 "an event of a formation, a mission, a gate, a hunt or a conversation, or stunned or woke");
  }
  if (def.holds && !can_hold(cue))
    return wrong("holds", "true", "false for any cue but staging_ready and formation_established");
  return in_range("timeout", def.timeout, 0, 3600, " s");
}

Status check(const LockDef& def) {
  if (def.axes == Controls{}) return wrong("axes", "empty", "movement, look or both");
  return check_seconds("seconds", def.seconds);
}

Status check(const CameraDef& def) {
  const float size = span_of({}, def.facing);
  const bool is_direction = size > kTiny && std::isfinite(size);
  return all_of(
      {check_point("at", def.at),
       is_direction ? Status(Done{}) : wrong("facing", text(def.facing), "a direction, such as [1, 0, 0]"),
       in_range("field_of_view", def.field_of_view, 0, 360, " degrees")});
}

Status check(const WakeDef& def) { return check_seconds("grace", def.grace); }

}  // namespace maniple
