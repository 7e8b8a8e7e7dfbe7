#include "units/unit_orders.hpp"

#include "units/errands.hpp"
#include "units/moves.hpp"

namespace maniple {
namespace {

constexpr float kLeastTolerance = 0.03F;  // m; a body beside a wall can be sure of no less

}  // namespace

float following_distance(const Units& units, const Move& move, float own_radius) {
  return move.gap + own_radius + units.bodies.rows[units.row(move.target)].profile.radius;
}

Landing find_landing(const Units& units, Row row, const Move& move) {
  const BodyParams& profile = units.bodies.rows[row].profile;
  const float slack = std::max(profile.tolerance - kLeastTolerance, 0.0F);
  const Place place = units.bodies.surface(row).locate(move.destination, std::max(slack, move.snap));
  if (place.found != Answer::yes) return {place.found, move.destination, {}, 0};
  const float shift = distance(place.at, move.destination);
  if (move.snap > 0 && shift <= move.snap) return {Answer::yes, place.at, place.at, profile.tolerance};
  // A surface may give a place a little inside the edge that it found within reach.
  if (move.snap > 0 && shift > slack) return {Answer::no, move.destination, {}, 0};
  return {Answer::yes, raised(flat(move.destination), place.at.y), place.at, profile.tolerance - shift};
}

Answer dispatch(Units& units, Row row, Move& move) {
  const Landing landing = find_landing(units, row, move);
  if (landing.found != Answer::yes) return landing.found;
  move.destination = landing.destination;
  move.settled = 0;
  if (move.target && move.planned) {
    redirect(units, row, landing.goal);
    return Answer::yes;
  }
  send(units, row, {landing.goal, move.facing, landing.tolerance, 0, true, move.speed});
  request_plan(units, row);
  move.planned = true;
  return Answer::yes;
}

Expected begin_move(Units& units, Row row, Move move) {
  halt(units, row);
  move.destination = find_landing(units, row, move).destination;
  const Expected expected = {move.owner, move.who, start_move(units, move), move.destination};
  Move& started = *move_of(units, move.who);
  const Answer found = dispatch(units, row, started);
  if (found == Answer::unknown) await_world(units, started);
  if (found == Answer::no) end_move(units, move.who, Outcome::unreachable);
  return expected;
}

}  // namespace maniple
