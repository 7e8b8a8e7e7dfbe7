// What follows from a unit's `Conduct`, the part of its profile that says what it does by itself.
#pragma once

#include "base/params.g.hpp"
#include "maniple/events.hpp"

namespace maniple {

constexpr bool is_hostile(const Conduct& conduct) {
  return conduct.disposition == Disposition::hostile && conduct.operation != Operation::friendly_roaming;
}

constexpr bool may_move_itself(const Conduct& conduct) {
  return conduct.operation != Operation::commanded && conduct.operation != Operation::stationary;
}

/// Whether a move only passes a unit's time, so that a summons or a conversation may end it.
constexpr bool is_leisure(Purpose purpose) {
  return purpose == Purpose::roam || purpose == Purpose::dock || purpose == Purpose::patrol ||
         purpose == Purpose::investigate;
}

/// The weights in effect, given the operation.
struct PastimeWeights {
  float idle = 0;
  float roam = 0;
  float observe = 0;
  float dock = 0;

  bool has_activity() const { return roam + observe + dock > 0; }
};

constexpr PastimeWeights weights_of(const Conduct& conduct) {
  constexpr PastimeWeights kDetailed = {.idle = 1};
  constexpr PastimeWeights kRoaming = {.idle = 2, .roam = 5, .observe = 2, .dock = 1};
  if (!may_move_itself(conduct)) return kDetailed;
  const PastimeWeights usual = conduct.operation == Operation::detailed ? kDetailed : kRoaming;
  const auto given_or = [](float weight, float otherwise) { return weight >= 0 ? weight : otherwise; };
  return {given_or(conduct.idle_weight, usual.idle), given_or(conduct.roam_weight, usual.roam),
          given_or(conduct.observe_weight, usual.observe), given_or(conduct.dock_weight, usual.dock)};
}

}  // namespace maniple
