// The rules of `first_violation` that other files define. Each may rely on those before it in `kRules`.
#pragma once

#include "world/persistence/snapshot_parts.hpp"

namespace maniple {

template <class T, class Test>
bool all_live(const Pool<T>& pool, const Test& test) {
  bool all = true;
  pool.for_each([&](Id id) { all = all && test(id, pool[id]); });
  return all;
}

/// Checks each number, enumerator and pool by itself.
bool values_are_valid(const SnapshotData& saved);

/// Each agent record is vacant, or shared and owned by one squad, or unshared and owned by one body.
bool agents_are_accounted_for(const State& state);
bool squads_match_soldiers(const State& state);
bool ranks_match_marches(const State& state);

bool holders_are_chained(const State& state);
bool leases_form_trees(const State& state);
bool leases_name_entities(const State& state);
bool stored_leases_match_kinds(const State& state);
bool reservations_match_leases(const State& state);
bool doors_and_links_match_leases(const State& state);
bool moves_have_owners(const State& state);
bool moves_match_tracked_goals(const State& state);

bool players_are_listed(const State& state);
bool ai_matches_bodies(const State& state);
bool conducts_are_in_range(const State& state);
bool patrols_match_units(const State& state);
bool exposures_match_players(const State& state);
bool formations_are_groups(const State& state);
bool formations_are_consistent(const State& state);
bool encounters_match_their_actors(const State& state);

}  // namespace maniple
