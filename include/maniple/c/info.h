/* What a world reports. The host sets `size`, and the library fills in the rest. */
#ifndef MANIPLE_C_INFO_H
#define MANIPLE_C_INFO_H

#include "maniple/c/defs.h"

typedef struct maniple_request {
  maniple_id who;
  maniple_serial serial;
  uint32_t epoch;
} maniple_request;

typedef struct maniple_event {
  size_t size;
  maniple_event_kind kind;
  uint64_t tick;
  maniple_id who;
  maniple_serial serial;
  maniple_purpose purpose;
  maniple_vec3 destination;
  maniple_outcome result;
  maniple_id blocker;
  maniple_refusal reason;
  maniple_id link;
  uint32_t epoch;
  maniple_id target;
  maniple_id owner;
  float speed;
  maniple_pattern pattern;
  maniple_dismissal dismissal;
  maniple_opening opening;
  float width;
  maniple_support_intent intent;
  maniple_arrival arrival;
  maniple_reply reply;
  maniple_conclusion conclusion;
  maniple_hunt hunt;
  maniple_event_kind cue;
  maniple_axis axis;
  bool enabled;
  float timeout;
  maniple_stance stance;
  float damage;
} maniple_event;

static inline maniple_request maniple_event_request(maniple_event event) {
  maniple_request request;
  request.who = event.who;
  request.serial = event.serial;
  request.epoch = event.epoch;
  return request;
}

/* All units and players, in arrays of one order. They are the world's own memory, and are good until the next
 * call that changes it; `maniple_world_report` leaves `ids` as they are. */
typedef struct maniple_bodies {
  size_t size;
  size_t count;
  const maniple_id* ids;
  const maniple_vec3* positions;
  const maniple_vec3* facings;
  const maniple_vec3* velocities;
  const maniple_vec3* previous_positions;
  const maniple_vec3* previous_facings;
} maniple_bodies;

/* `maniple_world_profile` gives its profile. */
typedef struct maniple_body_info {
  size_t size;
  maniple_vec3 position;
  maniple_vec3 facing;
  maniple_vec3 velocity;
  maniple_id squad;
  bool is_player;
  maniple_mover mover;
  maniple_readiness readiness;
  maniple_vec3 ground;
  maniple_vec3 capsule_bottom;
  maniple_vec3 capsule_centre;
  maniple_vec3 safe_position;
  maniple_vec3 safe_facing;
  bool is_stunned;
  maniple_controls controls;
  float health;
  maniple_soldier_state state;
  maniple_id enemy;
} maniple_body_info;

typedef struct maniple_sighting {
  maniple_id target;
  maniple_vec3 at;
  uint64_t tick;
  bool in_sight;
} maniple_sighting;
MANIPLE_LIST(sighting, maniple_sighting);

typedef struct maniple_unit_info {
  size_t size;
  maniple_pastime pastime;
  maniple_vec3 home;
  maniple_id zone;
  maniple_id group;
  maniple_id reserved_by;
  maniple_id charger;
  bool is_summonable;
  maniple_sighting_list sightings;
  maniple_hunt hunt;
  maniple_id engaged_by;
} maniple_unit_info;

typedef struct maniple_spot_info {
  size_t size;
  maniple_vec3 at;
  maniple_vec3 facing;
  maniple_tags tags;
  maniple_id claimed_by;
} maniple_spot_info;

typedef struct maniple_group_info {
  size_t size;
  maniple_id_list members;
  maniple_id_list reserved;
} maniple_group_info;

typedef struct maniple_containment {
  maniple_opening opening;
  maniple_vec3 way_out;
  float width;
} maniple_containment;

typedef struct maniple_gap {
  maniple_vec3 from;
  maniple_vec3 to;
  bool is_passable;
} maniple_gap;
MANIPLE_LIST(gap, maniple_gap);

typedef struct maniple_slot_info {
  maniple_id who;
  maniple_vec3 at;
  maniple_vec3 facing;
  maniple_duty duty;
  bool required;
  bool is_moved;
  float shield;
} maniple_slot_info;
MANIPLE_LIST(slot_info, maniple_slot_info);

typedef struct maniple_formation_info {
  size_t size;
  maniple_pattern pattern;
  maniple_formation_state state;
  maniple_id subject;
  maniple_vec3 centre;
  maniple_vec3 facing;
  maniple_way open_way;
  maniple_containment containment;
  maniple_slot_info_list slots;
  maniple_gap_list gaps;
} maniple_formation_info;

/* `maniple_world_tactics` gives its tactics. */
typedef struct maniple_squad_info {
  size_t size;
  maniple_vec3 anchor;
  maniple_vec3 facing;
  maniple_shape formation;
  int32_t per_row;
  float spacing;
  maniple_id_list soldiers;
  maniple_vec3_list slots;
  maniple_vec3 commander;
  bool is_in_step;
  maniple_stance stance;
  int32_t fallen;
} maniple_squad_info;

typedef struct maniple_explanation {
  size_t size;
  maniple_id owner;
  maniple_serial serial;
  maniple_activity activity;
  maniple_id waits_for;
  const char* text;
} maniple_explanation;

typedef struct maniple_wake {
  size_t size;
  maniple_id marker;
  maniple_vec3 position;
  maniple_vec3 facing;
} maniple_wake;

#endif
