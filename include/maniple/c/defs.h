/* What a host asks a world for. A null `profile`, `tactics` or `support` stands for the default one, and a
 * null text for an empty one. A `_check` function gives the first thing that is wrong with a definition. */
#ifndef MANIPLE_C_DEFS_H
#define MANIPLE_C_DEFS_H

#include "maniple/c/base.h"
#include "maniple/c/words.h"

typedef struct maniple_space {
  float units_per_metre;
  maniple_up up;
  maniple_handedness handedness;
  maniple_pivot pivot;
  float hover;
} maniple_space;
/* These give `kGodotSpace`, `kUnitySpace` and `kUnrealSpace`. */
MANIPLE_API maniple_status maniple_godot_space(maniple_space* space);
MANIPLE_API maniple_status maniple_unity_space(maniple_space* space);
MANIPLE_API maniple_status maniple_unreal_space(maniple_space* space);

typedef struct maniple_region {
  maniple_vec3 min;
  maniple_vec3 max;
} maniple_region;

typedef struct maniple_volume {
  maniple_vec3 at;
  maniple_vec3 facing;
  float length;
  float width;
  float height;
} maniple_volume;

typedef struct maniple_controls {
  bool movement;
  bool look;
} maniple_controls;

typedef struct maniple_selection {
  maniple_id zone;
  maniple_id group;
} maniple_selection;

/* Indices of vertices. */
typedef struct maniple_triangle {
  uint32_t a;
  uint32_t b;
  uint32_t c;
} maniple_triangle;
MANIPLE_LIST(triangle, maniple_triangle);
MANIPLE_LIST(blocks, maniple_blocks);

typedef struct maniple_mesh {
  size_t size;
  maniple_vec3_list vertices;
  maniple_triangle_list triangles;
  maniple_blocks_list blocks;
} maniple_mesh;
MANIPLE_DEFAULTS(mesh);

typedef struct maniple_world_def {
  size_t size;
  maniple_terrain* terrain; /* The world keeps it alive, so it may be destroyed first. */
  int32_t tick_rate;
  uint64_t seed;
  uint32_t path_budget;
  maniple_parallel_for parallel_for;
  maniple_space space;
  bool loaded;
} maniple_world_def;
MANIPLE_DEFAULTS(world_def);

typedef struct maniple_profile {
  size_t size;
  float radius;
  float height;
  float step;
  float slope;
  float speed;
  float tolerance;
  float settle;
  maniple_tags avoids;
  maniple_tags ignores;
  float health;
  float damage;
  float attack_interval;
  float attack_range;
  float wind_up;
  maniple_operation operation;
  maniple_disposition disposition;
  maniple_role role;
  float patience;
  float warm_up;
  float idle_weight;    /* or MANIPLE_UNSET */
  float roam_weight;    /* or MANIPLE_UNSET */
  float observe_weight; /* or MANIPLE_UNSET */
  float dock_weight;    /* or MANIPLE_UNSET */
  float pause;
  float dock_time;
  float roam_speed;
  float roam_radius;
  float roam_minimum;
  float sight_range;
  float field_of_view;
  bool direct_sight;
  float call_interval;
  float repath_distance;
  float stun_reach;
  float stun_time;
  float shield;
  maniple_pattern support_pattern;
  int32_t support_count;
  float support_radius;
  float support_time;
  maniple_support_at support_custodian;
  bool support_gate;
  float stalk_range;
  float attack_time;
  float talk_interval;
} maniple_profile;
MANIPLE_DEFAULTS(profile);
/* These fill a profile whose `size` is set: with `kSoldier`, with `kCustodian`, or as a player's is by
 * default. */
MANIPLE_API maniple_status maniple_soldier_profile(maniple_profile* profile);
MANIPLE_API maniple_status maniple_custodian_profile(maniple_profile* profile);
MANIPLE_API maniple_status maniple_player_profile(maniple_profile* profile);

typedef struct maniple_tactics {
  size_t size;
  int32_t team;
  float engage_range;
  float leash;
  bool brain;
  float march_pace;
  float charge_range;
  float retreat_below;
  float retreat_distance;
  maniple_optional_vec3 rally;
} maniple_tactics;
MANIPLE_DEFAULTS(tactics);

typedef struct maniple_unit_def {
  size_t size;
  maniple_vec3 at;
  maniple_vec3 facing;
  const maniple_profile* profile;
  uint64_t user_data;
  maniple_mover mover;
  const char* identity;
} maniple_unit_def;
MANIPLE_DEFAULTS(unit_def);

typedef struct maniple_player_def {
  size_t size;
  maniple_vec3 at;
  maniple_vec3 facing;
  const maniple_profile* profile;
  uint64_t user_data;
  maniple_mover mover;
} maniple_player_def;
MANIPLE_DEFAULTS(player_def);

typedef struct maniple_squad_def {
  size_t size;
  int32_t count;
  maniple_vec3 at;
  maniple_vec3 facing;
  maniple_shape formation;
  int32_t per_row;
  float spacing;
  const maniple_profile* profile;
  uint64_t user_data;
  maniple_mover mover;
  const maniple_tactics* tactics;
} maniple_squad_def;
MANIPLE_DEFAULTS(squad_def);

typedef struct maniple_move_def {
  size_t size;
  maniple_vec3 to;
  maniple_optional_vec3 facing;
  maniple_shape formation; /* or MANIPLE_UNSET */
  int32_t per_row;         /* or MANIPLE_UNSET */
  float snap;
  float patience; /* or MANIPLE_UNSET */
  maniple_id owner;
  float speed; /* or MANIPLE_UNSET */
  bool partial;
} maniple_move_def;
MANIPLE_DEFAULTS(move_def);

typedef struct maniple_follow_def {
  size_t size;
  maniple_id target;
  float gap;
  float patience; /* or MANIPLE_UNSET */
  maniple_id owner;
} maniple_follow_def;
MANIPLE_DEFAULTS(follow_def);

typedef struct maniple_zone_def {
  size_t size;
  maniple_volume volume;
  uint64_t user_data;
} maniple_zone_def;
MANIPLE_DEFAULTS(zone_def);

typedef struct maniple_spot_def {
  size_t size;
  maniple_vec3 at;
  maniple_vec3 facing;
  maniple_tags tags;
  uint64_t user_data;
  bool staging;
  bool conceals;
  bool wake;
  float lead;
  float cooling;
  const char* identity;
} maniple_spot_def;
MANIPLE_DEFAULTS(spot_def);

typedef struct maniple_reserve_def {
  size_t size;
  int32_t count;
  maniple_vec3 nearest_to;
  maniple_selection among;
} maniple_reserve_def;
MANIPLE_DEFAULTS(reserve_def);

typedef struct maniple_support_def {
  size_t size;
  maniple_support_at at;
  maniple_support_intent intent;
  bool gate;
  bool concealed;
  maniple_id marker;
  float window;
  float timeout;
} maniple_support_def;
MANIPLE_DEFAULTS(support_def);

typedef struct maniple_slot_def {
  float forward;
  float right;
  float heading;
  maniple_duty duty;
  bool required;
} maniple_slot_def;
MANIPLE_LIST(slot_def, maniple_slot_def);
MANIPLE_LIST(pattern, maniple_pattern);

static inline maniple_slot_def maniple_default_slot_def(void) {
  const maniple_slot_def slot = {0, 0, 180, MANIPLE_DUTY_CONTAINMENT, true};
  return slot;
}

typedef struct maniple_form_def {
  size_t size;
  maniple_pattern pattern;
  maniple_id around;
  maniple_optional_vec3 at;
  int32_t count;
  float radius;
  maniple_vec3 facing;
  maniple_slot_def_list slots;
  maniple_formation_purpose purpose;
  maniple_assembly assembly;
  maniple_escape escape;
  float escape_time;
  float jump;
  maniple_selection among;
  float timeout;
  float hold;
  uint64_t user_data;
  const maniple_support_def* support;
  maniple_pattern_list alternatives;
} maniple_form_def;
MANIPLE_DEFAULTS(form_def);

typedef struct maniple_cue_def {
  size_t size;
  float timeout;
  bool holds;
  maniple_controls locks;
} maniple_cue_def;
MANIPLE_DEFAULTS(cue_def);

typedef struct maniple_lock_def {
  size_t size;
  maniple_controls axes;
  maniple_id owner;
  float seconds;
} maniple_lock_def;
MANIPLE_DEFAULTS(lock_def);

typedef struct maniple_camera_def {
  size_t size;
  maniple_vec3 at;
  maniple_vec3 facing;
  float field_of_view;
} maniple_camera_def;
MANIPLE_DEFAULTS(camera_def);

typedef struct maniple_wake_def {
  size_t size;
  maniple_tags tags;
  float grace;
} maniple_wake_def;
MANIPLE_DEFAULTS(wake_def);

typedef struct maniple_obstacle_def {
  size_t size;
  maniple_volume volume;
  maniple_blocks blocks;
  bool open;
  maniple_tags tags;
  uint64_t user_data;
} maniple_obstacle_def;
MANIPLE_DEFAULTS(obstacle_def);

typedef struct maniple_area_def {
  size_t size;
  maniple_volume volume;
  float cost;
  maniple_tags tags;
  uint64_t user_data;
} maniple_area_def;
MANIPLE_DEFAULTS(area_def);

typedef struct maniple_link_def {
  size_t size;
  maniple_vec3 from;
  maniple_vec3 to;
  bool two_way;
  float speed;
  float cost;
  maniple_tags tags;
  uint64_t user_data;
} maniple_link_def;
MANIPLE_DEFAULTS(link_def);

MANIPLE_API maniple_status maniple_space_check(maniple_space space);
MANIPLE_API maniple_status maniple_region_check(maniple_region region);
MANIPLE_API maniple_status maniple_mesh_check(const maniple_mesh* mesh);
MANIPLE_API maniple_status maniple_profile_check(const maniple_profile* profile);
MANIPLE_API maniple_status maniple_tactics_check(const maniple_tactics* tactics);
MANIPLE_API maniple_status maniple_squad_def_check(const maniple_squad_def* def);
MANIPLE_API maniple_status maniple_move_def_check(const maniple_move_def* def);
MANIPLE_API maniple_status maniple_follow_def_check(const maniple_follow_def* def);
MANIPLE_API maniple_status maniple_zone_def_check(const maniple_zone_def* def);
MANIPLE_API maniple_status maniple_spot_def_check(const maniple_spot_def* def);
MANIPLE_API maniple_status maniple_reserve_def_check(const maniple_reserve_def* def);
MANIPLE_API maniple_status maniple_support_def_check(const maniple_support_def* def);
MANIPLE_API maniple_status maniple_form_def_check(const maniple_form_def* def);
MANIPLE_API maniple_status maniple_cue_def_check(maniple_event_kind cue, const maniple_cue_def* def);
MANIPLE_API maniple_status maniple_lock_def_check(const maniple_lock_def* def);
MANIPLE_API maniple_status maniple_camera_def_check(const maniple_camera_def* def);
MANIPLE_API maniple_status maniple_wake_def_check(const maniple_wake_def* def);
MANIPLE_API maniple_status maniple_obstacle_def_check(const maniple_obstacle_def* def);
MANIPLE_API maniple_status maniple_area_def_check(const maniple_area_def* def);
MANIPLE_API maniple_status maniple_link_def_check(const maniple_link_def* def);

#endif
