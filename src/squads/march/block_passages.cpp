#include "squads/march/block_passages.hpp"

#include <algorithm>
#include <utility>

#include "units/traffic/load_routing.hpp"
#include "units/traffic/settings.hpp"
#include "units/traffic/turn_taking.hpp"

namespace maniple {
namespace {

constexpr float kStoppingTime = 0.3F;  // s

void list_march_passages(const March& march, float radius, PassageList& passages) {
  passages.begin(radius, march.keeps_right);
  const float from = march.along - march.block.depth - PassageList::kLookBehind;
  for (auto next = std::ranges::upper_bound(march.chokepoints, from, {}, &MarchChokepoint::along);
       next != march.chokepoints.end() && next->along < march.along + traffic::kLoadHorizon; ++next)
    passages.add(next->chokepoint, next->along - march.along);
  passages.finish();
}

Load load_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  return {bodies.rows[registry.row(squad.soldiers.front())].params.radius,
          static_cast<float>(squad.soldiers.size()), squad.march.block.depth, squad.march.keeps_right};
}

}  // namespace

void shift_load(const Registry& registry, const Bodies& bodies, Traffic& traffic, const Squad& squad,
                float sign) {
  if (!squad.march.is_active || squad.march.chokepoints.empty()) return;
  Load load = load_of(registry, bodies, squad);
  load.bodies *= sign;
  PassageList passages;
  list_march_passages(squad.march, load.radius, passages);
  shift_load(traffic.flows, passages.sections(), load);
}

Id update_passages(const TrafficContext& ctx, Squad& squad, NeighbourQuery& neighbours,
                   PassageList& scratch) {
  March& march = squad.march;
  RightOfWay& right_of_way = march.right_of_way;
  if (march.chokepoints.empty()) return {};
  const auto marches = [&](Id soldier) { return is_in_ranks(ctx.agents[ctx.registry.row(soldier)]); };
  const auto holder = std::ranges::find_if(squad.soldiers, marches);
  if (holder == squad.soldiers.end()) return {};
  const Load load = load_of(ctx.registry, ctx.bodies, squad);
  list_march_passages(march, load.radius, scratch);
  const std::span<const CrossSection> sections = scratch.sections();
  if (std::exchange(right_of_way.counted_period, ctx.traffic.flows.period) != ctx.traffic.flows.period)
    count_load(ctx.traffic.flows, ctx.clock, sections, load);
  if (!march.keeps_right && !squad.is_queued() && ctx.clock.tick >= squad.next_march_tick &&
      meets_oncoming(ctx.traffic.flows, sections, load.radius)) {
    squad.next_march_tick = ctx.clock.tick + ctx.clock.ticks(traffic::kReroutePeriod);
    request_slots(ctx.agents, squad, PlanRequest::march);
  }
  const TurnResult turn = request_turn({ctx.traffic.flows, ctx.clock, ctx.bodies, neighbours}, sections,
                                       {.row = ctx.registry.row(*holder),
                                        .priority_number = right_of_way.priority_number,
                                        .waits_since = right_of_way.waits_since,
                                        .lead = kStoppingTime * march.speed,
                                        .bodies = load.bodies,
                                        .length = march.block.depth + load.radius,
                                        .half_width = march.block.half_width,
                                        .keeps_right = march.keeps_right});
  right_of_way.platoon = turn.platoon;
  right_of_way.note_refusal(turn.is_refused, ctx.clock.tick);
  march.hurries = march.hurries || march.keeps_right || turn.is_contested;
  march.is_waiting = turn.waits_at != nullptr;
  return turn.waits_for;
}

}  // namespace maniple
