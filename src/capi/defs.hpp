// The definitions, and their twins.
#pragma once

#include "capi/bridge/convert.hpp"
#include "capi/words.hpp"
#include "maniple/c/defs.h"

namespace maniple {

MANIPLE_TWINS(Space, maniple_space, units_per_metre, up, handedness, pivot, hover)
MANIPLE_TWINS(Region, maniple_region, min, max)
MANIPLE_TWINS(Volume, maniple_volume, at, facing, length, width, height)
MANIPLE_TWINS(Controls, maniple_controls, movement, look)
MANIPLE_TWINS(Selection, maniple_selection, zone, group)
MANIPLE_TWINS(Mesh, maniple_mesh, vertices, triangles, blocks)
MANIPLE_TWINS(Profile, maniple_profile, radius, height, step, slope, speed, tolerance, settle, avoids,
              ignores, health, damage, attack_interval, attack_range, wind_up, operation, disposition, role,
              patience, warm_up, idle_weight, roam_weight, observe_weight, dock_weight, pause, dock_time,
              roam_speed, roam_radius, roam_minimum, sight_range, field_of_view, direct_sight, call_interval,
              repath_distance, stun_reach, stun_time, shield, support_pattern, support_count, support_radius,
              support_time, support_custodian, support_gate, stalk_range, attack_time, talk_interval)
MANIPLE_TWINS(Tactics, maniple_tactics, team, engage_range, leash, brain, march_pace, charge_range,
              retreat_below, retreat_distance, rally)
MANIPLE_TWINS(UnitDef, maniple_unit_def, at, facing, profile, user_data, mover, identity)
MANIPLE_TWINS(PlayerDef, maniple_player_def, at, facing, profile, user_data, mover)
MANIPLE_TWINS(SquadDef, maniple_squad_def, count, at, facing, formation, per_row, spacing, profile, user_data,
              mover, tactics)
MANIPLE_TWINS(MoveDef, maniple_move_def, to, facing, formation, per_row, snap, patience, owner, speed,
              partial)
MANIPLE_TWINS(FollowDef, maniple_follow_def, target, gap, patience, owner)
MANIPLE_TWINS(ZoneDef, maniple_zone_def, volume, user_data)
MANIPLE_TWINS(SpotDef, maniple_spot_def, at, facing, tags, user_data, staging, conceals, wake, lead, cooling,
              identity)
MANIPLE_TWINS(ReserveDef, maniple_reserve_def, count, nearest_to, among)
MANIPLE_TWINS(SupportDef, maniple_support_def, at, intent, gate, concealed, marker, window, timeout)
MANIPLE_TWINS(SlotDef, maniple_slot_def, forward, right, heading, duty, required)
MANIPLE_TWINS(FormDef, maniple_form_def, pattern, around, at, count, radius, facing, slots, purpose, assembly,
              escape, escape_time, jump, among, timeout, hold, user_data, support, alternatives)
MANIPLE_TWINS(CueDef, maniple_cue_def, timeout, holds, locks)
MANIPLE_TWINS(LockDef, maniple_lock_def, axes, owner, seconds)
MANIPLE_TWINS(CameraDef, maniple_camera_def, at, facing, field_of_view)
MANIPLE_TWINS(WakeDef, maniple_wake_def, tags, grace)
MANIPLE_TWINS(ObstacleDef, maniple_obstacle_def, volume, blocks, open, tags, user_data)
MANIPLE_TWINS(AreaDef, maniple_area_def, volume, cost, tags, user_data)
MANIPLE_TWINS(LinkDef, maniple_link_def, from, to, two_way, speed, cost, tags, user_data)

}  // namespace maniple
