#include "units/traffic/flow_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "units/traffic/passage_list.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kSameWay = 0.8F;  // cosine

}  // namespace

void FlowTable::rebuild_index() {
  FlowIndex& table = index.value;
  if (table.indexed == list.size()) return;
  if (table.indexed == 0 || table.slots.size() < 2 * list.size()) {
    table.slots.assign(std::max(table.slots.size(), std::bit_ceil(3 * list.size())), {});
    table.indexed = 0;
  }
  while (table.indexed < list.size()) {
    const FlowCell cell = cell_of(list[table.indexed].at);
    std::size_t i = first_slot(cell);
    while (table.slots[i].flow != 0) i = (i + 1) & (table.slots.size() - 1);
    table.slots[i] = {cell, static_cast<std::uint32_t>(++table.indexed)};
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
  if (std::erase_if(list, is_unused) > 0) index.value.indexed = 0;
  rebuild_index();
}

Flow& FlowTable::find_or_add(Vec3 at, Vec2 heading, bool is_in_junction) {
  std::size_t found = list.size();
  for_each_at(at, [&](const Flow& flow) {
    if (dot(flow.heading, heading) > kSameWay && flow.is_in_junction == is_in_junction)
      found = std::min(found, static_cast<std::size_t>(&flow - list.data()));
  });
  if (found == list.size()) {
    list.push_back({.at = at, .heading = heading, .is_in_junction = is_in_junction});
    rebuild_index();
  }
  return list[found];
}

Flow& FlowTable::find_or_add(const CrossSection& section, float radius) {
  Flow& flow = find_or_add(section.middle, section.heading, section.kind == PassageKind::junction);
  flow.origin = section.origin;
  flow.width = section.width;
  flow.radius = std::max(flow.radius, radius);
  flow.current_radius = std::max(flow.current_radius, radius);
  return flow;
}

}  // namespace maniple
