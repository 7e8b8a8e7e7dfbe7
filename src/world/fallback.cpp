#include "world/fallback.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "squads/commander.hpp"
#include "squads/trailing.hpp"
#include "units/errands.hpp"
#include "units/following.hpp"
#include "units/moves.hpp"
#include "units/readiness.hpp"
#include "units/unit_orders.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr float kReviewPeriod = 1;          // s; a host's terrain does not say when it has changed
constexpr float kBackOff = 0.2F;            // s more before the next search, for each failure in a row
constexpr float kFailuresLapse = 2;         // s after which a follower's are no longer in a row
constexpr std::uint8_t kMostFailures = 12;  // of a partial move, so that it ends in bounded time
constexpr float kWorthGoing = 0.25F;        // m nearer to the goal
constexpr float kSamePlace = 0.05F;         // m
constexpr int kMostLinks = 16;
constexpr std::size_t kNoParty = std::numeric_limits<std::size_t>::max();

bool is_same_place(Vec3 a, Vec3 b, const BodyParams& profile) {
  return distance(a, b) < kSamePlace && std::abs(a.y - b.y) < profile.height / 2;
}

/// A body that the host moves may be a little off its surface.
Place start_of(const Units& units, Row row) {
  if (units.bodies.rows[row].readiness == Readiness::floor_missing) return {Answer::unknown};
  return units.bodies.surface(row).locate(standing_place(units, row), kAnchorReach);
}

/// Where a body would stand if it could get to the goal.
Place goal_for(const Units& units, Row row, Move move) {
  move.destination = move.fallback.asked;
  if (units.walkers[row].squad && move.purpose != Purpose::follow)
    move.snap = std::max(move.snap, kAnchorReach + units.bodies.rows[row].profile.radius);
  const Landing landing = find_landing(units, row, move);
  return {landing.found, landing.goal};
}

/// The nearest place to the goal for a body that starts at `from`, and whether that is the goal itself.
std::pair<Place, bool> find_nearest(const Units& units, Row row, Vec3 from, const Move& move,
                                    Surveyor& surveyor) {
  const Surface& surface = units.bodies.surface(row);
  const Vec3 asked = move.fallback.asked;
  const Place goal = goal_for(units, row, move);
  if (goal.found == Answer::unknown) return {goal, false};
  if (goal.found == Answer::no) return {surveyor.nearest_reachable(surface, from, asked), false};
  const Place nearest = surveyor.nearest_reachable(surface, from, goal.at);
  if (nearest.found != Answer::yes) return {nearest, false};
  if (is_same_place(nearest.at, goal.at, units.bodies.rows[row].profile)) return {nearest, true};
  if (distance(goal.at, asked) <= kSamePlace) return {nearest, false};
  // The goal was snapped to a place that is out of reach.
  return {surveyor.nearest_reachable(surface, from, raised(flat(asked), goal.at.y)), false};
}

bool is_search_due(const State& state, const Move& move) {
  const Units& units = state.units;
  const Fallback& fallback = move.fallback;
  if (fallback.searched == 0) return true;
  const float since = units.clock.seconds_since(fallback.searched);
  if (fallback.reach == Reach::failed) {
    const int waits = std::max(fallback.failures - 1, fallback.is_unknown ? 1 : 0);
    return since >= std::min(kBackOff * static_cast<float>(waits), kReviewPeriod);
  }
  if (since >= kReviewPeriod) return true;
  if (move.purpose != Purpose::follow) return move.settled > 0 && !is_fallback_confirmed(units.clock, move);
  return since >= kBackOff && has_target_moved(units, units.row(state.members_of(move.who).front()), move);
}

}  // namespace

void fail_to_reach(State& state, Id who) {
  Move* move = move_of(state.units, who);
  const bool follows = move != nullptr && move->purpose == Purpose::follow;
  if (move != nullptr && move->is_partial && !state.members_of(who).empty()) {
    const Vec3 here = state.units.bodies.positions[state.units.row(state.members_of(who).front())];
    if (const float left = span_of(here, move->fallback.asked); left < move->fallback.closest - kWorthGoing) {
      move->fallback.closest = left;
      move->fallback.failures = 0;
    }
  }
  if (!follows && (move == nullptr || !move->is_partial || move->fallback.failures >= kMostFailures)) {
    call_off(state, who, Outcome::unreachable);
    return;
  }
  Fallback& fallback = move->fallback;
  if (follows && state.units.clock.seconds_since(fallback.searched) > kFailuresLapse) fallback.failures = 0;
  if (fallback.failures < kMostFailures) ++fallback.failures;
  fallback.reach = Reach::failed;
  move->planned = false;
  stop_bodies(state, who);
}

bool settle_for_here(State& state, Row row) {
  Units& units = state.units;
  const Walker& walker = units.walkers[row];
  Move* move = move_of(units, owner_of(units, row));
  if (move == nullptr) return false;
  const bool is_short = move->fallback.reach == Reach::nearest;
  if (move->purpose == Purpose::follow &&
      (is_short || is_own_company(units, row, walker.progress.obstacle))) {
    // Off duty, a walker that is stuck tries again once its way is clear.
    own_walker(units, row).on_duty = false;
    return true;
  }
  if (!is_short) return false;
  // Many goals share one nearest place. Whoever finds it taken has come as near as there is room to.
  if (walker.squad || !walker.course.last_leg || !walker.progress.obstacle ||
      move->fallback.failures >= kMostFailures)
    return false;
  ++move->fallback.failures;
  move->destination = units.bodies.footing(row);
  return dispatch(units, row, *move) == Answer::yes;
}

void review_fallback(State& state, Move& move, bool at_once) {
  if (move.fallback.is_queued || (!at_once && !is_search_due(state, move))) return;
  move.fallback.is_queued = true;
  state.units.plans.backlog(Backlog::fallbacks)
      .waiting.push_back(state.units.registry.entities[move.who].move);
}

bool is_fallback_confirmed(const Clock& clock, const Move& move) {
  return move.fallback.searched != 0 && move.fallback.searched + move.settled > clock.tick;
}

/// A squad needs room for all its slots. Where the nearest place has none, it stops before the link that
/// leads there.
void FallbackSearch::find_room(const Units& units, const Squad& squad, const Move& move, Vec3 start,
                               Party& party, Surveyor& surveyor, Route& scratch) {
  const Surface& surface = units.bodies.surface(party.leader);
  const BodyParams& profile = units.bodies.rows[party.leader].profile;
  const auto fits = [&](Vec3 anchor) {
    return lay_out(surface, profile, squad.layout, anchor, squad.soldiers.size(), surveyor, slots_) !=
               Answer::no &&
           (slots_.empty() || surveyor.find_nearby(surface, start, slots_.front(), scratch) != Answer::no);
  };
  const bool follows = move.purpose == Purpose::follow;
  slots_.clear();
  if (party.reaches_goal &&
      fits(follows ? party.place : anchor_for(units, squad, move.fallback.asked, move.snap)))
    return;
  party.reaches_goal = false;
  if (fits(party.place)) return;
  const Vec3 cramped = party.place;
  for (int links = 0; links < kMostLinks; ++links) {
    if (surveyor.find_nearby(surface, start, cramped, scratch) != Answer::yes || !scratch.crossing.link)
      return;
    const Crossing crossing = scratch.crossing;
    if (fits(crossing.from)) party.place = crossing.from;
    start = crossing.to;
  }
}

/// The answer is no if a body has no floor to start from.
Answer FallbackSearch::find_parties(const State& state, const Move& move, Surveyor& surveyor,
                                    Route& scratch) {
  const Units& units = state.units;
  const std::span<const Id> members = state.members_of(move.who);
  parties_.clear();
  party_of_.assign(members.size(), kNoParty);
  const auto radius_if_left = [&](const Id& member) {
    const bool is_left = party_of_[static_cast<std::size_t>(&member - members.data())] == kNoParty;
    return is_left ? units.bodies.rows[units.row(member)].profile.radius : 0;
  };
  while (std::ranges::find(party_of_, kNoParty) != party_of_.end()) {
    const Row leader = units.row(*std::ranges::max_element(members, {}, radius_if_left));
    const BodyParams& profile = units.bodies.rows[leader].profile;
    const Place start = start_of(units, leader);
    if (start.found != Answer::yes) return start.found;
    const auto [nearest, reaches_goal] = find_nearest(units, leader, start.at, move, surveyor);
    if (nearest.found != Answer::yes) return nearest.found;
    Party own = {leader, nearest.at, reaches_goal};
    if (const Squad* squad = state.find_squad(move.who))
      find_room(units, *squad, move, start.at, own, surveyor, scratch);

    const auto same = std::ranges::find_if(parties_, [&](const Party& party) {
      return party.reaches_goal == own.reaches_goal &&
             (own.reaches_goal || is_same_place(party.place, own.place, profile));
    });
    const auto party = static_cast<std::size_t>(same - parties_.begin());
    if (same == parties_.end()) parties_.push_back(own);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Row row = units.row(members[i]);
      if (party_of_[i] == kNoParty &&
          (row == leader || surveyor.find_nearby(units.bodies.surface(row), standing_place(units, row),
                                                 start.at, scratch) == Answer::yes))
        party_of_[i] = party;
    }
  }
  return Answer::yes;
}

void FallbackSearch::search(State& state, Move& move, Surveyor& surveyor, Route& scratch) {
  Units& units = state.units;
  Fallback& fallback = move.fallback;
  fallback.is_queued = false;
  if (fallback.reach == Reach::whole || state.members_of(move.who).empty()) return;
  fallback.searched = units.clock.tick;
  const bool follows = move.purpose == Purpose::follow;
  const bool has_moved = follows && std::exchange(fallback.asked, move.tracking.at) != move.tracking.at;
  const Answer found = find_parties(state, move, surveyor, scratch);
  fallback.is_unknown = found == Answer::unknown;
  if (found == Answer::no) {
    call_off(state, move.who, Outcome::trapped);
    return;
  }
  if (found == Answer::unknown) {
    if (std::exchange(move.planned, false)) stop_bodies(state, move.who);
    fallback.reach = Reach::failed;
    await_world(units, move);
    return;
  }

  float miss = 0;
  for (const Party& party : parties_) miss += party.reaches_goal ? 0 : span_of(party.place, fallback.asked);
  const bool is_whole = parties_.size() == 1 && parties_.front().reaches_goal;
  const bool was_sent = fallback.reach == Reach::nearest;
  if (was_sent && !is_whole && !has_moved && miss > fallback.miss - kWorthGoing) return;
  const Party& best = *std::ranges::min_element(
      parties_, {}, [&](const Party& party) { return span_of(party.place, fallback.asked); });
  const bool was_split = std::exchange(fallback.is_split, parties_.size() > 1);
  fallback.reach = is_whole ? Reach::whole : Reach::nearest;
  fallback.place = best.place;
  fallback.miss = miss;

  if (Squad* squad = state.find_squad(move.who)) {
    // A squad that is following on trails after the new place as it would after its target.
    if (!follows || !was_sent || was_split || fallback.is_split) send_squad(state, *squad, move, surveyor);
  } else if (follows) {
    aim_follower(units, move, best.place, true, surveyor, scratch);
  } else {
    move.destination = is_whole ? fallback.asked : best.place;
    if (dispatch(units, best.leader, move) != Answer::yes) fail_to_reach(state, move.who);
  }
}

void FallbackSearch::send_squad(State& state, Squad& squad, Move& move, Surveyor& surveyor) {
  Units& units = state.units;
  const Fallback& fallback = move.fallback;
  if (move.purpose == Purpose::follow && !fallback.is_split) {
    form_behind(units, squad, move, fallback.place);
    return;
  }
  if (fallback.is_split) halt(units, squad);
  const Vec2 onward = direction(between(centre_of(units, squad), fallback.asked), squad.layout.facing);
  squad.layout.facing = direction(move.facing, onward);
  squad.anchor = move.destination =
      fallback.reach == Reach::whole ? anchor_for(units, squad, fallback.asked, move.snap) : fallback.place;
  move.settled = 0;
  if (!fallback.is_split) {
    request_slots(units, squad);
  } else if (send_apart(units, squad, move, surveyor) == Answer::yes) {
    move.planned = true;
  } else {
    fail_to_reach(state, move.who);
  }
}

/// Each part of a squad that has been cut in two forms up at its own nearest place.
Answer FallbackSearch::send_apart(Units& units, Squad& squad, const Move& move, Surveyor& surveyor) {
  for (std::size_t index = 0; index < parties_.size(); ++index) {
    const Party& party = parties_[index];
    const Surface& surface = units.bodies.surface(party.leader);
    const float back = move.purpose == Purpose::follow
                           ? std::max(move.snap - span_of(party.place, move.fallback.asked), 0.0F)
                           : 0;
    const auto count = static_cast<std::size_t>(std::ranges::count(party_of_, index));
    const Answer found =
        lay_out(surface, units.bodies.rows[party.leader].profile, squad.layout,
                place_behind(surface, party.place, squad.layout.facing, back), count, surveyor, slots_);
    if (found != Answer::yes) return found;
    std::size_t slot = 0;
    for (std::size_t i = 0; i < party_of_.size(); ++i) {
      if (party_of_[i] != index) continue;
      const Row row = units.row(squad.soldiers[i]);
      const Vec3 goal = units.stations[row].goal = slots_[slot++];
      send(units, row,
           {goal, squad.layout.facing, units.bodies.rows[row].profile.tolerance, 0, true, move.speed});
      own_walker(units, row).post = units.bodies.footing(row);
      request_plan(units, row);
    }
  }
  return Answer::yes;
}

}  // namespace maniple
