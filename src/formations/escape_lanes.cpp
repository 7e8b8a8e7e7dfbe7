#include "formations/escape_lanes.hpp"

#include <algorithm>

#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kPressGap = 0.12F;    // m between two bodies
constexpr float kPressTime = 0.5F;    // s of pressing before the weak link gives way
constexpr float kLeavePeriod = 1.5F;  // s between units leaving a degrading formation

bool is_pressed(const Formation& formation, const Registry& registry, const Bodies& bodies) {
  const std::optional<Row> subject = registry.find_row(formation.subject);
  return subject && std::ranges::any_of(formation.slots, [&](const FormationSlot& slot) {
           const std::optional<Row> row = registry.find_row(slot.who);
           return row && slot.way == Way::front &&
                  distance_3d(bodies.positions[*row], bodies.positions[*subject]) <
                      bodies.rows[*row].params.radius + formation.subject_radius + kPressGap &&
                  dot(flat(bodies.facings[*subject]),
                      offset_xz(bodies.positions[*subject], bodies.positions[*row])) > 0;
         });
}

/// Releases the unit nearest to the front, so that the way out only widens. False if no unit is left.
bool release_next_member(Formation& formation, const UnitContext& ctx) {
  FormationSlot* next = nullptr;
  const auto priority = [&](const FormationSlot& slot) {
    return std::pair(slot.way == Way::front,
                     dot(direction(offset_xz(formation.centre, slot.at)), formation.facing));
  };
  for (FormationSlot& slot : formation.slots) {
    if (slot.who && (next == nullptr || priority(slot) > priority(*next))) next = &slot;
  }
  if (next == nullptr) return false;
  release_member(ctx, formation, *next);
  formation.last_wave = ctx.clock.tick;
  return true;
}

}  // namespace

Way initial_lane(Escape escape) {
  return escape == Escape::gap || escape == Escape::funnel || escape == Escape::delayed ? Way::front
                                                                                        : Way::none;
}

bool update_escape_lanes(Formation& formation, const UnitContext& ctx) {
  const Clock& clock = ctx.clock;
  if (clock.tick == formation.escape_at) {
    if (formation.escape == Escape::delayed) formation.wanted_way = Way::none;
    if (formation.escape == Escape::degrading) formation.wanted_way = Way::front;
    formation.last_wave = clock.tick;
  }
  if (formation.escape == Escape::weak_link) {
    formation.pressed = is_pressed(formation, ctx.registry, ctx.bodies) ? formation.pressed + 1 : 0;
    if (formation.pressed > clock.ticks(kPressTime)) formation.wanted_way = Way::front;
  }

  // One lane is shut, and its units have settled, before the other opens.
  const auto is_shut = [&](const FormationSlot& slot) {
    return !slot.who || slot.way == Way::none || slot.way == formation.wanted_way ||
           (slot.sent_to == slot.at && has_settled(ctx, slot));
  };
  if (formation.open_way != formation.wanted_way)
    formation.open_way = formation.open_way == Way::none && std::ranges::all_of(formation.slots, is_shut)
                             ? formation.wanted_way
                             : Way::none;

  const bool is_degrading = formation.escape == Escape::degrading && clock.tick > formation.escape_at;
  return !is_degrading || clock.seconds_since(formation.last_wave) < kLeavePeriod ||
         release_next_member(formation, ctx);
}

}  // namespace maniple
