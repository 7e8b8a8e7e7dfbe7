#include "units/traffic/making_way.hpp"

#include <algorithm>

#include "units/traffic/monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kPlaceInQueue = 0.1F;  // m
constexpr float kLastInches = 0.75F;   // radii
constexpr float kStride = 0.3F;        // m
constexpr float kIntoRefuge = 0.25F;   // s

/// A soldier on his slot makes way for any move, but for one who is only walking back not until he has
/// settled. Or the two could push each other off their places for ever, since his rank does not fall.
bool has_just_come(const Units& units, Row row, const Walker& walker) {
  return walker.on_duty && units.clock.seconds_since(walker.progress.own_when) < traffic::kStalled &&
         distance(units.bodies.positions[row], walker.goal) <
             kLastInches * units.bodies.rows[row].profile.radius;
}

Rank rank_by_errand(const Units& units, Row row, const Walker& walker) {
  const RightOfWay& right = walker.right_of_way;
  if (walker.is_player) return rank_at(level::kPlayer);
  if (walker.phase == Phase::backing_out)
    return rank_at(walker.manoeuvre.is_urgent ? level::kHolding : right.return_level, kFirstPlace);
  if (walker.phase == Phase::standing) {
    const bool settles = walker.on_duty && !walker.squad && walker.stand_off == 0 && !walker.taken.by;
    if (settles) return rank_at(level::kHolding);
    return has_just_come(units, row, walker) ? rank_at(level::kWaiting) : kIdleRank;
  }
  if (!under_way(walker) || walker.phase == Phase::yielding) return kIdleRank;
  if (is_returning(walker)) {
    const auto place = static_cast<std::int32_t>(units.bodies.ids[row].index % kFirstPlace);
    return walker.phase == Phase::held || right.return_level == 0 ? kIdleRank
                                                                  : rank_at(right.return_level, place);
  }
  if (walker.phase == Phase::held) return rank_at(level::kWaiting);
  if (right.platoon == 0) return rank_at(right.level(units.last_number));
  // In a platoon, the nearer to the passage goes first.
  const float back = distance(units.bodies.positions[row], right.queue_head) / kPlaceInQueue;
  return rank_at(right.level(units.last_number),
                 kFirstPlace - floor_to_int(std::min(back, kFirstPlace - 1.0F)));
}

}  // namespace

Rank rank_of(const Units& units, Row row, const Walker& walker) {
  const Rank rank = rank_by_errand(units, row, walker);
  // For its last few inches it needs nobody to make way.
  const bool is_all_but_there = walker.phase == Phase::travelling && walker.course.last_leg &&
                                stalled_for(units, row) < traffic::kStalled / 2 &&
                                length_squared(between(units.bodies.positions[row], walker.goal)) <
                                    square(kLastInches * units.bodies.rows[row].profile.radius);
  return is_all_but_there ? unlendable(rank) : rank;
}

void note_push(const Units& units, Row row, Walker& walker) {
  if (walker.phase == Phase::backing_out) return;
  RightOfWay& right = walker.right_of_way;
  right.return_level = static_cast<std::uint8_t>(
      std::max<std::int32_t>(right.return_level, return_level_after(units.bodies.rows[row].push.rank)));
  if (is_returning(walker) && under_way(walker)) {
    walker.phase = Phase::standing;
    right.leave_passage();
  }
  const bool walks_on = walker.refuge.is_urgent && units.clock.tick < walker.refuge.until;
  if (is_placed(walker) && !walks_on)
    walker.manoeuvre.until = units.clock.tick + units.clock.ticks(traffic::kStaysAside);

  // Any ground that it covers in making way is progress, to itself and to those who wait for it.
  Progress& progress = walker.progress;
  progress.best = is_placed(walker) ? 0 : kUnmeasured;
  progress.remedied = units.clock.tick;
  if (progress.has_moved(flat(units.bodies.positions[row]), kStride, units.bodies.rows[row].profile.radius))
    progress.advance(units.clock.tick);
}

// At the opening it must stop and turn, so for that moment the pusher has to wait.
void take_refuge(const Units& units, Row row, const Walker& walker, Intent& intent) {
  const Refuge& refuge = walker.refuge;
  const Body& body = units.bodies.rows[row];
  const Vec2 offset = refuge.at - flat(units.bodies.positions[row]);
  const bool turns_in = length_squared(offset) < square(refuge.turns_from);
  if (!turns_in && !body.push.by && !refuge.is_urgent) return;
  const bool gets_on = units.clock.seconds_since(walker.progress.own_when) < traffic::kStalled;
  intent = {.wish = at_most(offset * (1 / kIntoRefuge), refuge.speed),
            .rank = refuge.is_urgent || (turns_in && gets_on)
                        ? rank_at(level::kSteppingAside, walker.right_of_way.return_level)
                        : intent.rank};
}

}  // namespace maniple
