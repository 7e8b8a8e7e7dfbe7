// The rules of `first_flaw` that have files of their own. Each may rely on those before it in `kRules`.
#pragma once

#include "world/persistence/snapshot_parts.hpp"

namespace maniple {

template <class T, class Test>
bool all_live(const Pool<T>& pool, const Test& test) {
  bool all = true;
  pool.for_each([&](Id id) { all = all && test(id, pool[id]); });
  return all;
}

/// Each number, word and pool, taken alone.
bool values_are_possible(const SavedWorld& saved);

bool holders_are_chained(const State& state);
bool leases_form_trees(const State& state);
bool leases_are_of_entities(const State& state);
bool lease_keepers_keep_their_own(const State& state);
bool reservations_match_leases(const State& state);
bool moves_have_owners(const State& state);

bool players_are_listed(const State& state);
bool minds_match_bodies(const State& state);
bool conducts_are_in_range(const State& state);
bool formations_are_groups(const State& state);
bool formations_are_whole(const State& state);
bool encounters_match_their_actors(const State& state);

}  // namespace maniple
