// The rules about squads and the agent table.
#include <algorithm>

#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

bool is_permutation(std::vector<std::uint32_t> numbers) {
  std::ranges::sort(numbers);
  return std::ranges::adjacent_find(numbers) == numbers.end() &&
         (numbers.empty() || numbers.back() < numbers.size());
}

/// A slot beyond either end of its lane moves at the end leg's rate, so both end legs must have a length.
bool lanes_have_ends(const March& march) {
  const std::size_t lanes = lane_count(march.block);
  const auto has_length = [&](std::size_t from) {
    return march.lanes[from + lanes].along != march.lanes[from].along;
  };
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (!has_length(lane) || !has_length(march.lanes.size() - 2 * lanes + lane)) return false;
  }
  return true;
}

bool is_valid_march(const March& march) {
  const std::size_t files = std::size_t{march.block.files} * march.block.ranks_per_group;
  const auto goes_back = [](const MarchPoint& from, const MarchPoint& to) { return to.along <= from.along; };
  return files > 0 && march.block.spacing >= 0.1F && march.points.size() >= 2 &&
         std::ranges::adjacent_find(march.points, goes_back) == march.points.end() &&
         (march.lanes.empty() ||
          (march.lanes.size() == march.points.size() * files && lanes_have_ends(march)));
}

}  // namespace

bool squads_match_soldiers(const State& state) {
  std::vector<Id> listed_by(state.bodies.size());
  for (const Squad& squad : state.squads) {
    for (const Id soldier : squad.soldiers) {
      const std::optional<Row> row = state.registry.find_row(soldier);
      if (!row || listed_by[*row]) return false;
      listed_by[*row] = squad.id;
    }
  }
  return std::ranges::equal(listed_by, state.agents.table.record_of, {}, {},
                            [&](AgentTable::Record record) { return state.agents.table.at(record).squad; });
}

bool agents_are_accounted_for(const State& state) {
  const AgentTable& table = state.agents.table;
  if (!std::ranges::all_of(table.pages, [](const auto& page) { return page.size() == AgentTable::kPage; }))
    return false;
  std::vector<bool> taken(table.pages.size() * AgentTable::kPage);
  const auto take = [&](AgentTable::Record record, bool is_shared) {
    if (record >= taken.size() || taken[record] || table.at(record).is_shared != is_shared) return false;
    taken[record] = true;
    return true;
  };
  const auto take_for_squad = [&](const Squad& squad) {
    if (!take(squad.shared_agent, true)) return false;
    // Check this even if no body shares the record now, since a body that joins takes on its values.
    const Agent& shared = table.at(squad.shared_agent);
    return shared.squad == squad.id && is_in_ranks(shared) && !shared.is_player && !shared.ai &&
           !shared.off_mesh && !shared.hosted;
  };
  const auto take_for_body = [&](AgentTable::Record record) {
    return record < taken.size() && (table.at(record).is_shared ? taken[record] : take(record, false));
  };
  return std::ranges::all_of(state.squads, take_for_squad) &&
         std::ranges::all_of(table.record_of, take_for_body) &&
         std::ranges::all_of(table.vacant, [&](AgentTable::Record record) { return take(record, false); });
}

bool ranks_match_marches(const State& state) {
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Agent& agent = state.agents[row];
    const Squad* squad = state.find_squad(agent.squad);
    const bool needs_squad =
        is_in_ranks(agent) || state.agents.combat[row].state != SoldierState::follow_slot;
    if (squad == nullptr ? needs_squad : agent.phase == Phase::marching && !squad->march.is_active)
      return false;
  }
  return std::ranges::all_of(state.squads, [&](const Squad& squad) {
    std::vector<std::uint32_t> slots;
    slots.reserve(squad.soldiers.size());
    for (const Id soldier : squad.soldiers)
      slots.push_back(state.agents.slots[state.registry.row(soldier)].slot);
    const SlotAssignment& assignment = squad.assignment;
    const std::size_t assigned = assignment.passes > 0 ? slots.size() : 0;
    const bool is_assigned = assignment.agents.size() == assigned && assignment.slots.size() == assigned &&
                             assignment.slot_of.size() == assigned && is_permutation(assignment.slot_of);
    const bool can_march =
        is_valid_march(squad.march) && !slots.empty() && state.registry.entities[squad.id].move;
    return is_assigned && (!squad.has_slots || is_permutation(slots)) &&
           (!squad.march.is_active || can_march) && check(with(Tactics{}, squad.tactics));
  });
}

}  // namespace maniple
