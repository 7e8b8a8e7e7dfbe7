#include "units/moves/unit_moves.hpp"

#include "units/agents/goals.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kMinTolerance = 0.03F;  // m; a body beside a wall cannot be sure of getting nearer

void send_to(const TrafficContext& ctx, Row row, Move& move, const ResolvedGoal& resolved) {
  move.set_destination(resolved.destination);
  if (move.target && move.planned) {
    change_goal(ctx, row, resolved.goal);
    return;
  }
  set_goal(ctx, row, {resolved.goal, move.facing, resolved.tolerance, 0, true, move.speed});
  request_path(ctx.bodies, ctx.agents, row);
  move.planned = true;
}

}  // namespace

float following_distance(const Registry& registry, const Bodies& bodies, const Move& move, float own_radius) {
  return move.gap + own_radius + bodies.rows[registry.row(move.target)].params.radius;
}

ResolvedGoal resolve_goal(const Bodies& bodies, Row row, const Move& move) {
  const BodyParams& params = bodies.rows[row].params;
  const float slack = std::max(params.tolerance - kMinTolerance, 0.0F);
  const Place place = bodies.surface(row).locate(move.destination, std::max(slack, move.snap));
  if (place.found != Answer::yes) return {place.found, move.destination, {}, 0};
  const float shift = distance_xz(place.at, move.destination);
  if (move.snap > 0 && shift <= move.snap) return {Answer::yes, place.at, place.at, params.tolerance};
  // A surface may return a point a little inside the edge that it found within reach.
  if (move.snap > 0 && shift > slack) return {Answer::no, move.destination, {}, 0};
  return {Answer::yes, with_y(flat(move.destination), place.at.y), place.at, params.tolerance - shift};
}

Answer dispatch(const TrafficContext& ctx, Row row, Move& move) {
  const ResolvedGoal resolved = resolve_goal(ctx.bodies, row, move);
  if (resolved.found == Answer::yes) send_to(ctx, row, move, resolved);
  return resolved.found;
}

StartedMove start_unit_move(const UnitContext& ctx, Row row, Move move) {
  const ResolvedGoal resolved = resolve_goal(ctx.bodies, row, move);
  if (resolved.found != Answer::yes) stop(ctx, row);
  move.destination = resolved.destination;
  const MoveHandle handle = {move.owner, move.who, start_move(ctx, move), move.destination};
  Move& started = *move_of(ctx.registry, ctx.moves, move.who);
  if (resolved.found == Answer::yes) send_to(ctx, row, started, resolved);
  if (resolved.found == Answer::unknown) start_patience_timer(ctx.clock, ctx.ledger, started);
  return {handle, resolved.found};
}

MoveHandle start_owned_move(const UnitContext& ctx, Row row, const Move& move) {
  const auto [handle, found] = start_unit_move(ctx, row, move);
  if (found == Answer::no) end_move(ctx.registry, ctx.moves, ctx.ledger, move.who, Outcome::unreachable);
  return handle;
}

}  // namespace maniple
