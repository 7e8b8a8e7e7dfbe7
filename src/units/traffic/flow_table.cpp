#include "units/traffic/flow_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "units/traffic/passage_list.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {

void FlowTable::rebuild_index() {
  auto& [slots, keys] = index.value;
  if (keys.size() == list.size()) return;
  if (keys.empty() || slots.size() < 3 * list.size()) {
    slots.assign(std::max(slots.size(), std::bit_ceil(4 * list.size())), {});
    keys.clear();
  }
  while (keys.size() < list.size()) {
    const Flow& flow = list[keys.size()];
    FlowIndex::Slot& slot = slots[slot_of(cell_of(flow.at))];
    slot.cell = cell_of(flow.at);
    std::uint32_t* last = &slot.first;
    while (*last != kNoFlow) last = &keys[*last].next;
    *last = static_cast<std::uint32_t>(keys.size());
    keys.push_back({.heading = flow.heading, .height = flow.at.y, .is_in_junction = flow.is_in_junction});
  }
}

void FlowTable::age(const Clock& clock) {
  if (list.empty() || clock.tick % clock.ticks(traffic::kLoadPeriod) != 0) return;
  ++period;
  for (Flow& flow : list) {
    for (Headcount* count : {&flow.load, &flow.demand, &flow.full_width}) *count = {count->current};
    flow.radius = std::exchange(flow.current_radius, 0.0F);
  }
  const auto is_unused = [&](const Flow& flow) {
    return flow.load.previous == 0 && !flow.is_held(clock) && !flow.waiter.is_live(clock);
  };
  if (std::erase_if(list, is_unused) > 0) index.value.keys.clear();
  rebuild_index();
}

Flow& FlowTable::find_or_add(Vec3 at, Vec2 heading, bool is_in_junction) {
  if (const std::uint32_t found = find(at, heading, is_in_junction); found != kNoFlow) return list[found];
  list.push_back({.at = at, .heading = heading, .is_in_junction = is_in_junction});
  rebuild_index();
  return list.back();
}

Flow& FlowTable::find_or_add(const CrossSection& section, float radius) {
  Flow& flow = find_or_add(section.middle, section.heading, section.kind == PassageKind::junction);
  flow.note_plan(section.origin, section.width, radius);
  return flow;
}

}  // namespace maniple
