#include "squads/passage.hpp"

#include <algorithm>
#include <utility>

#include "units/traffic/load.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/turns.hpp"

namespace maniple {
namespace {

constexpr float kStoppingTime = 0.3F;  // s

void read_march(const March& march, float radius, Itinerary& itinerary) {
  itinerary.begin(radius, march.keeps_right);
  const float from = march.along - march.block.depth - Itinerary::kLooksBack;
  for (auto next = std::ranges::upper_bound(march.pinches, from, {}, &Pinch::along);
       next != march.pinches.end() && next->along < march.along + traffic::kLoadHorizon; ++next)
    itinerary.add(next->narrow, next->along - march.along);
  itinerary.finish();
}

Load load_of(const Units& units, const Squad& squad) {
  return {units.bodies.rows[units.row(squad.soldiers.front())].profile.radius,
          static_cast<float>(squad.soldiers.size()), squad.march.block.depth, squad.march.keeps_right};
}

}  // namespace

void shift_load(Units& units, const Squad& squad, float sign) {
  if (!squad.march.is_on || squad.march.pinches.empty()) return;
  Load load = load_of(units, squad);
  load.bodies *= sign;
  Itinerary itinerary;
  read_march(squad.march, load.radius, itinerary);
  shift_load(units.flows, itinerary.sections(), load);
}

Id pass_through(Units& units, Squad& squad, Neighbours& neighbours, Itinerary& scratch) {
  March& march = squad.march;
  RightOfWay& right = march.right_of_way;
  if (march.pinches.empty()) return {};
  const auto marches = [&](Id soldier) { return is_in_ranks(units.walkers[units.row(soldier)]); };
  const auto holder = std::ranges::find_if(squad.soldiers, marches);
  if (holder == squad.soldiers.end()) return {};
  const Load load = load_of(units, squad);
  read_march(march, load.radius, scratch);
  const std::span<const CrossSection> sections = scratch.sections();
  if (std::exchange(right.counted, units.flows.period) != units.flows.period)
    count_load(units.flows, sections, load);
  if (!march.keeps_right && !squad.is_queued() && units.clock.tick >= squad.marches_from &&
      meets_oncoming(units.flows, sections, load.radius)) {
    squad.marches_from = units.clock.tick + units.clock.ticks(traffic::kReroutePeriod);
    request_slots(units, squad, Need::march);
  }
  const Turn turn = take_turn({units.flows, units.clock, units.bodies, neighbours}, sections,
                              {.row = units.row(*holder),
                               .number = right.number,
                               .waits_since = right.waits_since,
                               .lead = kStoppingTime * march.speed,
                               .bodies = load.bodies,
                               .length = march.block.depth + load.radius,
                               .half_width = march.block.half,
                               .keeps_right = march.keeps_right});
  right.platoon = turn.platoon;
  right.note_refusal(turn.is_refused, units.clock.tick);
  march.hurries = march.hurries || march.keeps_right || turn.is_contested;
  march.is_waiting = turn.waits_at != nullptr;
  return turn.waits_for;
}

}  // namespace maniple
