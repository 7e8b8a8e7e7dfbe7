// The part of a profile that says what a unit does by itself.
#pragma once

#include "terrain/body_params.hpp"

namespace maniple {

/// The fields are those of `Profile`, except that an unset weight is negative.
struct Conduct {
  Operation operation = {};
  Disposition disposition = {};
  Role role = {};
  float patience = 0;
  float warm_up = 0;
  float idle_weight = 0;
  float roam_weight = 0;
  float observe_weight = 0;
  float dock_weight = 0;
  float pause = 0;
  float dock_time = 0;
  float roam_speed = 0;
  float roam_radius = 0;
  float roam_minimum = 0;
  float sight_range = 0;
  float field_of_view = 0;
  bool direct_sight = false;
  float call_interval = 0;
  float repath_distance = 0;
  float stun_reach = 0;
  float stun_time = 0;
  float shield = 0;
  Pattern support_pattern = {};
  int support_count = 0;
  float support_radius = 0;
  float support_time = 0;
  SupportAt support_custodian = {};
  bool support_gate = false;
  float stalk_range = 0;
  float attack_time = 0;
  float talk_interval = 0;

  bool is_hostile() const {
    return disposition == Disposition::hostile && operation != Operation::friendly_roaming;
  }
  bool may_move_itself() const {
    return operation != Operation::commanded && operation != Operation::stationary;
  }

  friend bool operator==(const Conduct&, const Conduct&) = default;
};
MANIPLE_FIELDS(Conduct, operation, disposition, role, patience, warm_up, idle_weight, roam_weight,
               observe_weight, dock_weight, pause, dock_time, roam_speed, roam_radius, roam_minimum,
               sight_range, field_of_view, direct_sight, call_interval, repath_distance, stun_reach,
               stun_time, shield, support_pattern, support_count, support_radius, support_time,
               support_custodian, support_gate, stalk_range, attack_time, talk_interval)

Conduct conduct_of(const Profile& profile);
Profile profile_of(const BodyParams& params, const Conduct& conduct);

/// The weights in effect, given the operation.
struct PastimeWeights {
  float idle = 0;
  float roam = 0;
  float observe = 0;
  float charge = 0;

  bool has_activity() const { return roam + observe + charge > 0; }
};

PastimeWeights weights_of(const Conduct& conduct);

}  // namespace maniple
