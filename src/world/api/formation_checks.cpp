#include "geometry/formation_patterns.hpp"
#include "world/api/checks.hpp"

namespace maniple {
namespace {

constexpr float kMostSlots = 256;
constexpr float kFurthestSlot = 200;  // m

Status check(const SlotDef& slot) {
  return all_of({in_range("forward", slot.forward, -kFurthestSlot, kFurthestSlot, " m"),
                 in_range("right", slot.right, -kFurthestSlot, kFurthestSlot, " m"),
                 in_range("heading", slot.heading, -180, 180, " degrees"), check_word("duty", slot.duty)});
}

Status check_alternatives(const FormDef& def) {
  if (def.pattern != Pattern::cinematic)
    return def.alternatives.empty()
               ? Status(Done{})
               : wrong("alternatives", "given", "left out, unless the pattern is cinematic");
  if (!def.slots.empty()) return wrong("slots", "given", "left out of a cinematic formation");
  for (const Pattern pattern : def.alternatives) {
    if (pattern == Pattern::cinematic) return wrong("alternatives", "cinematic", "patterns that have slots");
    if (Status valid = named("alternatives", all_of({check_size("", pattern, def.count, def.radius),
                                                     check_gate("gate", def.support.gate, pattern)}));
        !valid)
      return valid;
  }
  return Done{};
}

}  // namespace

Status check_gate(std::string_view field, bool gate, Pattern pattern) {
  if (!gate || can_close(pattern) || pattern == Pattern::cinematic) return Done{};
  return wrong(field, "true", "false for " + std::string(name(pattern)) + ", which does not close");
}

Status check_size(std::string_view prefix, Pattern pattern, int count, float radius) {
  // A rollback checks the default profile, and must not allocate for words that it has no use for.
  if (count == 0 && radius == 0 && !name(pattern).empty()) return Done{};
  const std::string start(prefix);
  if (Status valid = check_word(start + "pattern", pattern); !valid) return valid;
  const std::string unit = " for " + std::string(name(pattern)) + ", or 0 for its own";
  return all_of({count == 0 ? Done{}
                            : in_range(start + "count", static_cast<float>(count),
                                       static_cast<float>(least_count(pattern)), kMostSlots, unit),
                 in_range(start + "radius", radius, 0, 100, " m")});
}

Status check(const FormDef& def) {
  if (def.slots.size() > static_cast<std::size_t>(kMostSlots))
    return in_range("slots", static_cast<float>(def.slots.size()), 0, kMostSlots, " in number");
  for (std::size_t slot = 0; slot < def.slots.size(); ++slot) {
    if (Status valid = named("slots[" + std::to_string(slot) + "]", check(def.slots[slot])); !valid)
      return valid;
  }
  return all_of({check_size("", def.pattern, def.count, def.radius),
                 check_point("at", def.at.value_or(Vec3{})), check_direction("facing", def.facing),
                 check_word("purpose", def.purpose), check_word("assembly", def.assembly),
                 check_word("escape", def.escape), check_seconds("escape_time", def.escape_time),
                 in_range("jump", def.jump, 0, 30, " m"), check_seconds("timeout", def.timeout),
                 check_seconds("hold", def.hold), check(def.support),
                 check_gate("gate", def.support.gate, def.pattern), check_alternatives(def)});
}

}  // namespace maniple
