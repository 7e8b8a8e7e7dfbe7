#include "units/ai/conduct.hpp"

namespace maniple {
namespace {

constexpr float kUnsetWeight = -1;
constexpr PastimeWeights kDetailed = {.idle = 1};
constexpr PastimeWeights kRoaming = {.idle = 2, .roam = 5, .observe = 2, .charge = 1};

template <class From, class To>
void copy_plain_fields(const From& from, To& to) {
  to.operation = from.operation;
  to.disposition = from.disposition;
  to.role = from.role;
  to.patience = from.patience;
  to.warm_up = from.warm_up;
  to.pause = from.pause;
  to.dock_time = from.dock_time;
  to.roam_speed = from.roam_speed;
  to.roam_radius = from.roam_radius;
  to.roam_minimum = from.roam_minimum;
  to.sight_range = from.sight_range;
  to.field_of_view = from.field_of_view;
  to.direct_sight = from.direct_sight;
  to.call_interval = from.call_interval;
  to.repath_distance = from.repath_distance;
  to.stun_reach = from.stun_reach;
  to.stun_time = from.stun_time;
  to.shield = from.shield;
  to.support_pattern = from.support_pattern;
  to.support_count = from.support_count;
  to.support_radius = from.support_radius;
  to.support_time = from.support_time;
  to.support_custodian = from.support_custodian;
  to.support_gate = from.support_gate;
  to.stalk_range = from.stalk_range;
  to.attack_time = from.attack_time;
  to.talk_interval = from.talk_interval;
}

std::optional<float> given(float weight) { return weight >= 0 ? std::optional(weight) : std::nullopt; }

}  // namespace

Conduct conduct_of(const Profile& profile) {
  Conduct conduct = {.idle_weight = profile.idle_weight.value_or(kUnsetWeight),
                     .roam_weight = profile.roam_weight.value_or(kUnsetWeight),
                     .observe_weight = profile.observe_weight.value_or(kUnsetWeight),
                     .dock_weight = profile.dock_weight.value_or(kUnsetWeight)};
  copy_plain_fields(profile, conduct);
  return conduct;
}

Profile profile_of(const BodyParams& params, const Conduct& conduct) {
  Profile profile = profile_of(params);
  copy_plain_fields(conduct, profile);
  profile.idle_weight = given(conduct.idle_weight);
  profile.roam_weight = given(conduct.roam_weight);
  profile.observe_weight = given(conduct.observe_weight);
  profile.dock_weight = given(conduct.dock_weight);
  return profile;
}

PastimeWeights weights_of(const Conduct& conduct) {
  if (!conduct.may_move_itself()) return kDetailed;
  const PastimeWeights& usual = conduct.operation == Operation::detailed ? kDetailed : kRoaming;
  return {given(conduct.idle_weight).value_or(usual.idle), given(conduct.roam_weight).value_or(usual.roam),
          given(conduct.observe_weight).value_or(usual.observe),
          given(conduct.dock_weight).value_or(usual.charge)};
}

}  // namespace maniple
