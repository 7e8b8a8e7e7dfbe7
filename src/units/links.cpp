#include "units/links.hpp"

#include <algorithm>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"

namespace maniple {
namespace {

// In radii of the walker, from the entrance.
constexpr float kBoardsFrom = 2.5F;
constexpr float kKeptClear = 6;

constexpr float kLongestLinkTurn = 10;  // s, after which newcomers let the other side have theirs
constexpr float kTurnLapses = 0.3F;     // s
constexpr float kStandsBy = 0.15F;      // s
constexpr float kSameEnd = 1;           // m

float separation(Vec3 a, Vec3 b) { return distance(a, b) + std::abs(a.y - b.y); }

/// Two links between the same two places, such as a ladder and the drop beside it, share their turns.
LinkTurn* turn_of(Units& units, Id link, Vec3 from, Vec3 to) {
  const auto is_near = [](Vec3 a, Vec3 b) { return separation(a, b) < kSameEnd; };
  const auto found = std::ranges::find_if(units.link_turns, [&](const LinkTurn& turn) {
    return turn.link == link || (is_near(turn.entrance, from) && is_near(turn.exit, to)) ||
           (is_near(turn.entrance, to) && is_near(turn.exit, from));
  });
  return found == units.link_turns.end() ? nullptr : &*found;
}

/// Whether it is the walker's direction that may board. It takes the turn if that is due.
bool has_turn(const Clock& clock, LinkTurn& turn, const Crossing& crossing) {
  const bool is_ours = separation(turn.entrance, crossing.from) <= separation(turn.entrance, crossing.to);
  const bool is_over = turn.contested != 0 && clock.seconds_since(turn.contested) > kLongestLinkTurn;
  if (is_ours) {
    if (!is_over) turn.renewed = clock.tick;
    return !is_over;
  }
  if (turn.contested == 0) turn.contested = clock.tick;
  if (!is_over || clock.tick <= turn.ridden + 1) return false;
  turn = {crossing.link, crossing.from, crossing.to, clock.tick, turn.ridden, turn.progress};
  return true;
}

/// Whether a rider of any link has yet to come through the entrance, against the way that this one leads.
bool has_oncoming(const Units& units, Row row, const Crossing& crossing) {
  const Physique& own = units.bodies.rows[row].profile;
  bool found = false;
  units.lapses.for_each([&](Id id) {
    const Lapse& lapse = units.lapses[id];
    const Row other = units.row(lapse.who);
    const Vec3 at = units.bodies.positions[other];
    const auto [low, high] = std::minmax(at.y, lapse.rail.exit.y);
    found = found || (units.bodies.rows[other].readiness == Readiness::on_link && !lapse.rail.paused &&
                      low < crossing.from.y + own.height && high > crossing.from.y - own.height &&
                      dot(between(at, lapse.rail.exit), between(crossing.from, crossing.to)) < 0 &&
                      length(to_segment(crossing.from, at, lapse.rail.exit)) <
                          own.radius + units.bodies.rows[other].profile.radius);
  });
  return found;
}

bool has_clear_run(const Bodies& bodies, Neighbours& neighbours, Row row, Vec3 entrance) {
  const Physique& own = bodies.rows[row].profile;
  const Vec3 here = bodies.footing(row);
  bool is_clear = true;
  neighbours.for_each_near(bodies, entrance, [&](Row other) {
    const Vec3 at = bodies.footing(other);
    const Body& body = bodies.rows[other];
    if (other == row || at.y >= entrance.y + own.height || entrance.y >= at.y + body.profile.height) return;
    // One that is further off than this walker will be told to make room, unless it has boarded.
    const bool is_first = is_on_rail(body) || distance(at, entrance) < distance(here, entrance);
    if (is_first &&
        distance(at, entrance) < own.radius + body.profile.radius + (is_on_rail(body) ? own.radius : 0))
      is_clear = false;
  });
  return is_clear;
}

/// Nobody can wait half-way down a drop, as on a ladder, so it is taken by one at a time.
bool is_drop_in_use(const Units& units, const Scenery& scenery, const Crossing& crossing) {
  const auto link = std::ranges::find(scenery.links, crossing.link, &Link::id);
  if (link == scenery.links.end() || link->two_way ||
      crossing.from.y - crossing.to.y < distance(crossing.from, crossing.to) / 2)
    return false;
  bool found = false;
  units.lapses.for_each([&](Id id) { found = found || units.lapses[id].rail.link == crossing.link; });
  return found;
}

void board(Units& units, Row row, const Crossing& crossing) {
  Lapse& lapse = begin_lapse(units, row, Readiness::on_link, units.bodies.footing(row));
  lapse.rail = {.link = crossing.link,
                .entrance = crossing.from,
                .knee = knee_of(crossing.from, crossing.to),
                .exit = crossing.to,
                .speed = crossing.speed,
                .progress = units.clock.tick};
  own_walker(units, row).turn = 0;
  note_rider(units, lapse.rail);
  units.registry.pending.push_back(
      {.kind = EventKind::link_entered, .who = lapse.who, .destination = crossing.to, .link = crossing.link});
}

}  // namespace

void ask_for_link(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row) {
  Walker& walker = own_walker(units, row);
  const Route* branch = branch_of(units, walker);
  // A course that waits to be planned again may lead to a link that has gone.
  if (walker.phase != Phase::travelling || !walker.course.at_link || walker.course.queued ||
      branch == nullptr)
    return;
  const Crossing crossing = branch->crossing;
  LinkTurn* turn = turn_of(units, crossing.link, crossing.from, crossing.to);
  if (turn == nullptr)
    turn = &units.link_turns.emplace_back(LinkTurn{crossing.link, crossing.from, crossing.to});
  const bool may_board = has_turn(units.clock, *turn, crossing) && !has_oncoming(units, row, crossing);
  walker.progress.hear(turn->progress);

  const Physique& profile = units.bodies.rows[row].profile;
  const Vec3 here = units.bodies.footing(row);
  const float off = distance(here, crossing.from);
  if (!may_board) {
    // Off the line of those who come out, as well as back from it.
    const Vec2 out = direction(between(crossing.to, crossing.from), direction(between(crossing.from, here)));
    const Vec2 offset = between(crossing.from, here);
    const Vec2 side = right_of(out) * (cross(out, offset) >= 0 ? 1.0F : -1.0F);
    bid(units, row, off < kKeptClear * profile.radius ? direction(direction(offset) + side) : Vec2{},
        kStandsBy);
    walker.progress.when = std::max(walker.progress.when, turn->contested);
    return;
  }
  if (off < kBoardsFrom * profile.radius && has_clear_run(units.bodies, neighbours, row, crossing.from) &&
      !is_drop_in_use(units, scenery, crossing) &&
      units.bodies.surface(row).trace(here, crossing.from).clear == Answer::yes) {
    board(units, row, crossing);
  }
}

void note_rider(Units& units, const Rail& rail) {
  LinkTurn* turn = turn_of(units, rail.link, rail.entrance, rail.exit);
  if (turn == nullptr) return;
  turn->renewed = turn->ridden = units.clock.tick;
  // A rider who waits for the world is not held to account, but is no hope to those who wait for it.
  if (!rail.paused) turn->progress = std::max(turn->progress, rail.progress);
}

void age_link_turns(Units& units) {
  std::erase_if(units.link_turns, [&](const LinkTurn& turn) {
    return units.clock.tick - turn.renewed > units.clock.ticks(kTurnLapses);
  });
}

}  // namespace maniple
