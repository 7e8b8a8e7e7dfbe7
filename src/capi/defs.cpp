// The defaults and the checks of the definitions.
#include "capi/defs.hpp"

#include "capi/bridge/handle.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

template <class Own, class Foreign>
maniple_status init(const char* function, Foreign* def, size_t size) {
  return attempt(function, [&] { start_from(foreign_of<Foreign>(Own{}), def, size); });
}

template <class Own, class Foreign>
maniple_status check_as(const char* function, const Foreign& def, const char* name = "def") {
  return attempt(function, [&] { take(check(in<Own>(def, name))); });
}

maniple_status give_profile(const char* function, maniple_profile* profile, const Profile& own) {
  return attempt(function, [&] { give(profile, "profile", own); });
}

maniple_status give_space(const char* function, maniple_space* space, const Space& own) {
  return attempt(function, [&] { give(space, "space", own); });
}

}  // namespace

maniple_status maniple_mesh_init(maniple_mesh* def, size_t size) { return init<Mesh>(__func__, def, size); }
maniple_status maniple_profile_init(maniple_profile* def, size_t size) {
  return init<Profile>(__func__, def, size);
}
maniple_status maniple_tactics_init(maniple_tactics* def, size_t size) {
  return init<Tactics>(__func__, def, size);
}
maniple_status maniple_unit_def_init(maniple_unit_def* def, size_t size) {
  return init<UnitDef>(__func__, def, size);
}
maniple_status maniple_player_def_init(maniple_player_def* def, size_t size) {
  return init<PlayerDef>(__func__, def, size);
}
maniple_status maniple_squad_def_init(maniple_squad_def* def, size_t size) {
  return init<SquadDef>(__func__, def, size);
}
maniple_status maniple_move_def_init(maniple_move_def* def, size_t size) {
  return init<MoveDef>(__func__, def, size);
}
maniple_status maniple_follow_def_init(maniple_follow_def* def, size_t size) {
  return init<FollowDef>(__func__, def, size);
}
maniple_status maniple_zone_def_init(maniple_zone_def* def, size_t size) {
  return init<ZoneDef>(__func__, def, size);
}
maniple_status maniple_spot_def_init(maniple_spot_def* def, size_t size) {
  return init<SpotDef>(__func__, def, size);
}
maniple_status maniple_reserve_def_init(maniple_reserve_def* def, size_t size) {
  return init<ReserveDef>(__func__, def, size);
}
maniple_status maniple_support_def_init(maniple_support_def* def, size_t size) {
  return init<SupportDef>(__func__, def, size);
}
maniple_status maniple_form_def_init(maniple_form_def* def, size_t size) {
  return init<FormDef>(__func__, def, size);
}
maniple_status maniple_cue_def_init(maniple_cue_def* def, size_t size) {
  return init<CueDef>(__func__, def, size);
}
maniple_status maniple_lock_def_init(maniple_lock_def* def, size_t size) {
  return init<LockDef>(__func__, def, size);
}
maniple_status maniple_camera_def_init(maniple_camera_def* def, size_t size) {
  return init<CameraDef>(__func__, def, size);
}
maniple_status maniple_wake_def_init(maniple_wake_def* def, size_t size) {
  return init<WakeDef>(__func__, def, size);
}
maniple_status maniple_obstacle_def_init(maniple_obstacle_def* def, size_t size) {
  return init<ObstacleDef>(__func__, def, size);
}
maniple_status maniple_area_def_init(maniple_area_def* def, size_t size) {
  return init<AreaDef>(__func__, def, size);
}
maniple_status maniple_link_def_init(maniple_link_def* def, size_t size) {
  return init<LinkDef>(__func__, def, size);
}
maniple_status maniple_debug_draw_init(maniple_debug_draw* def, size_t size) {
  return attempt(__func__, [&] { start_from({}, def, size); });
}

maniple_status maniple_soldier_profile(maniple_profile* profile) {
  return give_profile(__func__, profile, kSoldier);
}
maniple_status maniple_custodian_profile(maniple_profile* profile) {
  return give_profile(__func__, profile, kCustodian);
}
maniple_status maniple_player_profile(maniple_profile* profile) {
  return give_profile(__func__, profile, PlayerDef{}.profile);
}

maniple_status maniple_godot_space(maniple_space* space) { return give_space(__func__, space, kGodotSpace); }
maniple_status maniple_unity_space(maniple_space* space) { return give_space(__func__, space, kUnitySpace); }
maniple_status maniple_unreal_space(maniple_space* space) {
  return give_space(__func__, space, kUnrealSpace);
}

maniple_status maniple_space_check(maniple_space space) { return check_as<Space>(__func__, space, "space"); }
maniple_status maniple_region_check(maniple_region region) {
  return check_as<Region>(__func__, region, "region");
}
maniple_status maniple_mesh_check(const maniple_mesh* mesh) { return check_as<Mesh>(__func__, mesh, "mesh"); }
maniple_status maniple_profile_check(const maniple_profile* profile) {
  return check_as<Profile>(__func__, profile, "profile");
}
maniple_status maniple_tactics_check(const maniple_tactics* tactics) {
  return check_as<Tactics>(__func__, tactics, "tactics");
}
maniple_status maniple_squad_def_check(const maniple_squad_def* def) {
  return check_as<SquadDef>(__func__, def);
}
maniple_status maniple_move_def_check(const maniple_move_def* def) {
  return check_as<MoveDef>(__func__, def);
}
maniple_status maniple_follow_def_check(const maniple_follow_def* def) {
  return check_as<FollowDef>(__func__, def);
}
maniple_status maniple_zone_def_check(const maniple_zone_def* def) {
  return check_as<ZoneDef>(__func__, def);
}
maniple_status maniple_spot_def_check(const maniple_spot_def* def) {
  return check_as<SpotDef>(__func__, def);
}
maniple_status maniple_reserve_def_check(const maniple_reserve_def* def) {
  return check_as<ReserveDef>(__func__, def);
}
maniple_status maniple_support_def_check(const maniple_support_def* def) {
  return check_as<SupportDef>(__func__, def);
}
maniple_status maniple_form_def_check(const maniple_form_def* def) {
  return check_as<FormDef>(__func__, def);
}
maniple_status maniple_lock_def_check(const maniple_lock_def* def) {
  return check_as<LockDef>(__func__, def);
}
maniple_status maniple_camera_def_check(const maniple_camera_def* def) {
  return check_as<CameraDef>(__func__, def);
}
maniple_status maniple_wake_def_check(const maniple_wake_def* def) {
  return check_as<WakeDef>(__func__, def);
}
maniple_status maniple_obstacle_def_check(const maniple_obstacle_def* def) {
  return check_as<ObstacleDef>(__func__, def);
}
maniple_status maniple_area_def_check(const maniple_area_def* def) {
  return check_as<AreaDef>(__func__, def);
}
maniple_status maniple_link_def_check(const maniple_link_def* def) {
  return check_as<LinkDef>(__func__, def);
}
maniple_status maniple_cue_def_check(maniple_event_kind cue, const maniple_cue_def* def) {
  return attempt(__func__, [&] { take(check(in<EventKind>(cue, "cue"), in<CueDef>(def, "def"))); });
}
