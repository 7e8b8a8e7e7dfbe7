#include "formations/gate_room.hpp"

#include <algorithm>

namespace maniple {
namespace {

constexpr float kGateMargin = 0.15F;       // m, before and behind the Custodian together
constexpr float kWidestSealingGap = 1.5F;  // subject radii between bodies; under 1.87 seals

float inner_radius(std::span<const PatternSlot> slots) {
  return length(
      std::ranges::min(slots, {}, [](const PatternSlot& slot) { return length_squared(slot.at); }).at);
}

}  // namespace

BodyParams widest_custodian(const UnitView& ctx) {
  BodyParams widest = {.radius = 0};
  ctx.ai.custodians.value.for_each(ctx.ai.units, [&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    const BodyParams& body = ctx.bodies.rows[ctx.registry.row(unit_ai.who)].params;
    if (unit_ai.conduct.role == Role::custodian && body.radius > widest.radius) widest = body;
  });
  return widest.radius > 0 ? widest
                           : BodyParams{.radius = kCustodian.radius, .tolerance = kCustodian.tolerance};
}

std::vector<PatternSlot> slots_with_gate(Pattern pattern, int count, int most, const PatternSizes& sizes,
                                         const BodyParams& custodian) {
  const float needed = sizes.subject + 2 * custodian.radius + custodian.tolerance + sizes.unit + kGateMargin;
  // More units only lengthen a Cross-4's arms.
  const bool may_grow = count == 0 && pattern != Pattern::cross4;
  if (count == 0) count = default_count(pattern);
  std::vector<PatternSlot> slots = pattern_slots(pattern, count, 0, sizes);
  const int step = pattern == Pattern::cordon ? 2 : 1;  // Its two circles need as many each.
  while (may_grow && count + step <= most && inner_radius(slots) < needed)
    slots = pattern_slots(pattern, count += step, 0, sizes);
  const float pitch = widest_pitch(pattern, slots);
  const float room = (breadth_in(pattern, sizes) + kWidestSealingGap * sizes.subject) / pitch;
  const float stretch = std::max(std::min(needed / inner_radius(slots), room), 1.0F);
  for (PatternSlot& slot : slots) slot.at = slot.at * stretch;
  return slots;
}

}  // namespace maniple
