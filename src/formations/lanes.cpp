#include "formations/lanes.hpp"

#include <algorithm>

#include "formations/members.hpp"

namespace maniple {
namespace {

constexpr float kPressing = 0.12F;      // m between two bodies
constexpr float kGivesWayAfter = 0.5F;  // s
constexpr float kLeavesEvery = 1.5F;    // s

bool is_pressed(const Formation& formation, const Units& units) {
  const std::optional<Row> subject = units.find_row(formation.subject);
  return subject && std::ranges::any_of(formation.posts, [&](const Post& post) {
           const std::optional<Row> row = units.find_row(post.who);
           return row && post.way == Way::front &&
                  span_of(units.bodies.positions[*row], units.bodies.positions[*subject]) <
                      units.bodies.rows[*row].profile.radius + formation.subject_radius + kPressing &&
                  dot(flat(units.bodies.facings[*subject]),
                      between(units.bodies.positions[*subject], units.bodies.positions[*row])) > 0;
         });
}

/// Those nearest to the front go first, so the way out only widens.
bool let_one_go(Formation& formation, Units& units) {
  Post* next = nullptr;
  const auto rank = [&](const Post& post) {
    return std::pair(post.way == Way::front, dot(direction(post.offset), formation.facing));
  };
  for (Post& post : formation.posts) {
    if (post.who && (next == nullptr || rank(post) > rank(*next))) next = &post;
  }
  if (next == nullptr) return false;
  discharge(units, formation, *next);
  formation.last_wave = units.clock.tick;
  return true;
}

}  // namespace

Way first_way(Escape escape) {
  return escape == Escape::gap || escape == Escape::funnel || escape == Escape::delayed ? Way::front
                                                                                        : Way::none;
}

bool work_lanes(Formation& formation, Units& units) {
  const Clock& clock = units.clock;
  if (clock.tick == formation.escape_at) {
    if (formation.escape == Escape::delayed) formation.wanted_way = Way::none;
    if (formation.escape == Escape::degrading) formation.wanted_way = Way::front;
    formation.last_wave = clock.tick;
  }
  if (formation.escape == Escape::weak_link) {
    formation.pressed = is_pressed(formation, units) ? formation.pressed + 1 : 0;
    if (formation.pressed > clock.ticks(kGivesWayAfter)) formation.wanted_way = Way::front;
  }

  // One lane is shut, and its units have settled, before the other opens.
  const auto is_shut = [&](const Post& post) {
    return !post.who || post.way == Way::none || post.way == formation.wanted_way ||
           (post.sent_to == post.at && has_settled(units, post));
  };
  if (formation.open_way != formation.wanted_way)
    formation.open_way = formation.open_way == Way::none && std::ranges::all_of(formation.posts, is_shut)
                             ? formation.wanted_way
                             : Way::none;

  const bool is_degrading = formation.escape == Escape::degrading && clock.tick > formation.escape_at;
  return !is_degrading || clock.seconds_since(formation.last_wave) < kLeavesEvery ||
         let_one_go(formation, units);
}

}  // namespace maniple
