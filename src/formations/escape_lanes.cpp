#include "formations/escape_lanes.hpp"

#include <algorithm>

#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kPressing = 0.12F;      // m between two bodies
constexpr float kGivesWayAfter = 0.5F;  // s
constexpr float kLeavesEvery = 1.5F;    // s

bool is_pressed(const Formation& formation, const Registry& registry, const Bodies& bodies) {
  const std::optional<Row> subject = registry.find_row(formation.subject);
  return subject && std::ranges::any_of(formation.slots, [&](const FormationSlot& post) {
           const std::optional<Row> row = registry.find_row(post.who);
           return row && post.way == Way::front &&
                  span_of(bodies.positions[*row], bodies.positions[*subject]) <
                      bodies.rows[*row].params.radius + formation.subject_radius + kPressing &&
                  dot(flat(bodies.facings[*subject]),
                      between(bodies.positions[*subject], bodies.positions[*row])) > 0;
         });
}

/// Those nearest to the front go first, so the way out only widens.
bool let_one_go(Formation& formation, const UnitContext& ctx) {
  FormationSlot* next = nullptr;
  const auto rank = [&](const FormationSlot& post) {
    return std::pair(post.way == Way::front, dot(direction(post.offset), formation.facing));
  };
  for (FormationSlot& post : formation.slots) {
    if (post.who && (next == nullptr || rank(post) > rank(*next))) next = &post;
  }
  if (next == nullptr) return false;
  release_member(ctx, formation, *next);
  formation.last_wave = ctx.clock.tick;
  return true;
}

}  // namespace

Way first_way(Escape escape) {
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
    if (formation.pressed > clock.ticks(kGivesWayAfter)) formation.wanted_way = Way::front;
  }

  // One lane is shut, and its units have settled, before the other opens.
  const auto is_shut = [&](const FormationSlot& post) {
    return !post.who || post.way == Way::none || post.way == formation.wanted_way ||
           (post.sent_to == post.at && has_settled(ctx, post));
  };
  if (formation.open_way != formation.wanted_way)
    formation.open_way = formation.open_way == Way::none && std::ranges::all_of(formation.slots, is_shut)
                             ? formation.wanted_way
                             : Way::none;

  const bool is_degrading = formation.escape == Escape::degrading && clock.tick > formation.escape_at;
  return !is_degrading || clock.seconds_since(formation.last_wave) < kLeavesEvery ||
         let_one_go(formation, ctx);
}

}  // namespace maniple
