#include "world/migrations.hpp"

#include <algorithm>

namespace maniple::version_1 {

void migrate_walker(const Walker& former, maniple::Walker& walker) {
  if (walker.phase == Phase::held || walker.phase == Phase::yielding || walker.phase == Phase::detouring)
    walker.manoeuvre = {.velocity = former.aside, .onward = former.waypoint, .until = former.until};
}

void migrate_pinch(const Pinch& former, maniple::Pinch& pinch) { pinch.along = former.to; }

void migrate_march(const March& /*former*/, maniple::March& march) {
  for (maniple::Pinch& pinch : march.pinches) pinch.along -= march.block.depth + march.block.spacing;
  // It was also the time at which the block had begun to queue.
  if (march.along < march.end) march.since = 0;
}

void number_moves(State& state) {
  Units& units = state.units;
  std::vector<Id> moves;
  units.moves.for_each([&](Id move) { moves.push_back(move); });
  std::ranges::stable_sort(moves, {}, [&](Id move) { return units.moves[move].ticket.serial; });
  for (const Id id : moves) {
    Move& move = units.moves[id];
    move.number = ++units.last_number;
    for (const Id member : state.members_of(move.who))
      units.walkers.at(units.walkers.record_of[units.row(member)]).right_of_way.number = move.number;
    if (Squad* squad = state.find_squad(move.who)) squad->march.right_of_way.number = move.number;
  }
}

}  // namespace maniple::version_1
