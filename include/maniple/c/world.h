/* The simulation, and its snapshots. */
#ifndef MANIPLE_C_WORLD_H
#define MANIPLE_C_WORLD_H

#include "maniple/c/info.h"

typedef struct maniple_snapshot maniple_snapshot;

/* The host's name for a body or a squad, or null if it has none. It is copied at once. */
typedef struct maniple_namer {
  const char* (*name_of)(void* context, maniple_id id);
  void* context;
} maniple_namer;

MANIPLE_API maniple_status maniple_world_create(const maniple_world_def* def, maniple_world** world);
MANIPLE_API maniple_status maniple_world_destroy(maniple_world* world);

MANIPLE_API maniple_status maniple_world_step(maniple_world* world);
/* Gives the last step's events in order, one to a call, and then MANIPLE_NO_EVENT. */
MANIPLE_API maniple_status maniple_world_poll_event(maniple_world* world, maniple_event* event);
MANIPLE_API maniple_status maniple_world_bodies(maniple_world* world, maniple_bodies* bodies);
MANIPLE_API maniple_status maniple_world_tick(maniple_world* world, uint64_t* tick);
MANIPLE_API maniple_status maniple_world_hash(maniple_world* world, uint64_t* hash);

MANIPLE_API maniple_status maniple_world_add_unit(maniple_world* world, const maniple_unit_def* def,
                                                  maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_player(maniple_world* world, const maniple_player_def* def,
                                                    maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_squad(maniple_world* world, const maniple_squad_def* def,
                                                   maniple_id* id);
MANIPLE_API maniple_status maniple_world_remove(maniple_world* world, maniple_id id);
MANIPLE_API maniple_status maniple_world_teleport(maniple_world* world, maniple_id id, maniple_vec3 to);
MANIPLE_API maniple_status maniple_world_enlist(maniple_world* world, maniple_id squad, maniple_id unit);
MANIPLE_API maniple_status maniple_world_discharge(maniple_world* world, maniple_id soldier);
MANIPLE_API maniple_status maniple_world_set_tactics(maniple_world* world, maniple_id squad,
                                                     const maniple_tactics* tactics);
MANIPLE_API maniple_status maniple_world_damage(maniple_world* world, maniple_id unit, float amount,
                                                maniple_id by);

MANIPLE_API maniple_status maniple_world_move(maniple_world* world, maniple_id id,
                                              const maniple_move_def* def, maniple_serial* serial);
MANIPLE_API maniple_status maniple_world_move_together(maniple_world* world, maniple_id_list squads,
                                                       const maniple_move_def* def,
                                                       maniple_serial_list* serials);
MANIPLE_API maniple_status maniple_world_follow(maniple_world* world, maniple_id id,
                                                const maniple_follow_def* def, maniple_serial* serial);
MANIPLE_API maniple_status maniple_world_walk(maniple_world* world, maniple_id player, maniple_vec3 to);
MANIPLE_API maniple_status maniple_world_stop(maniple_world* world, maniple_id id, maniple_id owner);

MANIPLE_API maniple_status maniple_world_add_zone(maniple_world* world, const maniple_zone_def* def,
                                                  maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_charger(maniple_world* world, const maniple_spot_def* def,
                                                     maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_marker(maniple_world* world, const maniple_spot_def* def,
                                                    maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_group(maniple_world* world, maniple_id* id);
MANIPLE_API maniple_status maniple_world_set_zone(maniple_world* world, maniple_id unit, maniple_id zone);
MANIPLE_API maniple_status maniple_world_set_group(maniple_world* world, maniple_id unit, maniple_id group);
MANIPLE_API maniple_status maniple_world_set_home(maniple_world* world, maniple_id unit, maniple_vec3 home);
MANIPLE_API maniple_status maniple_world_set_conduct(maniple_world* world, maniple_id unit,
                                                     const maniple_profile* profile);
/* `units` may be null. */
MANIPLE_API maniple_status maniple_world_reserve(maniple_world* world, maniple_id group,
                                                 const maniple_reserve_def* def, maniple_id_list* units);
MANIPLE_API maniple_status maniple_world_release(maniple_world* world, maniple_id id);
MANIPLE_API maniple_status maniple_world_set_grace(maniple_world* world, float seconds);

MANIPLE_API maniple_status maniple_world_form(maniple_world* world, const maniple_form_def* def,
                                              maniple_id* id);
MANIPLE_API maniple_status maniple_world_advance(maniple_world* world, maniple_id formation, maniple_vec3 to,
                                                 float speed);
MANIPLE_API maniple_status maniple_world_open_way(maniple_world* world, maniple_id formation,
                                                  maniple_way way);

/* This, `acknowledge`, `unlock` and `answer_path` give MANIPLE_STALE_REQUEST for what is over. */
MANIPLE_API maniple_status maniple_world_answer_support(maniple_world* world, maniple_request request,
                                                        maniple_reply reply);
MANIPLE_API maniple_status maniple_world_set_cue(maniple_world* world, maniple_event_kind cue,
                                                 const maniple_cue_def* def);
MANIPLE_API maniple_status maniple_world_acknowledge(maniple_world* world, maniple_request action,
                                                     bool succeeded);
MANIPLE_API maniple_status maniple_world_lock(maniple_world* world, maniple_id player,
                                              const maniple_lock_def* def, maniple_serial* token);
MANIPLE_API maniple_status maniple_world_unlock(maniple_world* world, maniple_serial token);
MANIPLE_API maniple_status maniple_world_set_controls(maniple_world* world, maniple_id player,
                                                      maniple_controls enabled);
MANIPLE_API maniple_status maniple_world_set_camera(maniple_world* world, maniple_id player,
                                                    const maniple_camera_def* def);
MANIPLE_API maniple_status maniple_world_converse(maniple_world* world, maniple_id unit,
                                                  maniple_id custodian);
/* `wake` may be null. */
MANIPLE_API maniple_status maniple_world_wake(maniple_world* world, maniple_id player,
                                              const maniple_wake_def* def, maniple_wake* wake);

MANIPLE_API maniple_status maniple_world_save(maniple_world* world, maniple_byte_list* bytes);
MANIPLE_API maniple_status maniple_world_load_save(maniple_world* world, maniple_byte_list bytes);

MANIPLE_API maniple_status maniple_world_add_obstacle(maniple_world* world, const maniple_obstacle_def* def,
                                                      maniple_id* id);
MANIPLE_API maniple_status maniple_world_set_open(maniple_world* world, maniple_id obstacle, bool open);
MANIPLE_API maniple_status maniple_world_is_open(maniple_world* world, maniple_id obstacle, bool* is_open);
MANIPLE_API maniple_status maniple_world_add_area(maniple_world* world, const maniple_area_def* def,
                                                  maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_link(maniple_world* world, const maniple_link_def* def,
                                                  maniple_id* id);
MANIPLE_API maniple_status maniple_world_add_geometry(maniple_world* world, const maniple_mesh* mesh,
                                                      maniple_id* id);
MANIPLE_API maniple_status maniple_world_unload(maniple_world* world, maniple_region region);
MANIPLE_API maniple_status maniple_world_load(maniple_world* world, maniple_region region);
MANIPLE_API maniple_status maniple_world_terrain_changed(maniple_world* world, maniple_region region);
MANIPLE_API maniple_status maniple_world_sight(maniple_world* world, maniple_vec3 from, maniple_vec3 to,
                                               maniple_answer* answer);

MANIPLE_API maniple_status maniple_world_set_mover(maniple_world* world, maniple_id id, maniple_mover mover);
MANIPLE_API maniple_status maniple_world_report(maniple_world* world, maniple_id body, maniple_vec3 position,
                                                maniple_vec3 facing);
MANIPLE_API maniple_status maniple_world_answer_path(maniple_world* world, maniple_request request,
                                                     maniple_path_result result);

MANIPLE_API maniple_status maniple_world_exists(maniple_world* world, maniple_id id, bool* exists);
MANIPLE_API maniple_status maniple_world_kind(maniple_world* world, maniple_id id, maniple_kind* kind);
MANIPLE_API maniple_status maniple_world_all(maniple_world* world, maniple_kind kind, maniple_id_list* ids);
MANIPLE_API maniple_status maniple_world_body(maniple_world* world, maniple_id id, maniple_body_info* info);
MANIPLE_API maniple_status maniple_world_profile(maniple_world* world, maniple_id body,
                                                 maniple_profile* profile);
MANIPLE_API maniple_status maniple_world_unit(maniple_world* world, maniple_id id, maniple_unit_info* info);
MANIPLE_API maniple_status maniple_world_spot(maniple_world* world, maniple_id id, maniple_spot_info* info);
MANIPLE_API maniple_status maniple_world_group(maniple_world* world, maniple_id id, maniple_group_info* info);
MANIPLE_API maniple_status maniple_world_formation(maniple_world* world, maniple_id id,
                                                   maniple_formation_info* info);
MANIPLE_API maniple_status maniple_world_squad(maniple_world* world, maniple_id id, maniple_squad_info* info);
MANIPLE_API maniple_status maniple_world_tactics(maniple_world* world, maniple_id squad,
                                                 maniple_tactics* tactics);
MANIPLE_API maniple_status maniple_world_grace(maniple_world* world, float* seconds);
MANIPLE_API maniple_status maniple_world_bodies_within(maniple_world* world, maniple_vec3 point, float radius,
                                                       maniple_id_list* ids);
MANIPLE_API maniple_status maniple_world_identity(maniple_world* world, maniple_id id, const char** identity);
MANIPLE_API maniple_status maniple_world_user_data(maniple_world* world, maniple_id id, uint64_t* value);
MANIPLE_API maniple_status maniple_world_set_user_data(maniple_world* world, maniple_id id, uint64_t value);

/* `namer` may be null. Its function, and those of `draw`, may ask the world questions but not change it. */
MANIPLE_API maniple_status maniple_world_explain(maniple_world* world, maniple_id id,
                                                 const maniple_namer* namer,
                                                 maniple_explanation* explanation);
MANIPLE_API maniple_status maniple_world_draw(maniple_world* world, const maniple_debug_draw* draw);

MANIPLE_API maniple_status maniple_world_snapshot(maniple_world* world, maniple_snapshot* into);
MANIPLE_API maniple_status maniple_world_restore(maniple_world* world, maniple_snapshot* snapshot);

/* An empty one. */
MANIPLE_API maniple_status maniple_snapshot_create(maniple_snapshot** snapshot);
MANIPLE_API maniple_status maniple_snapshot_destroy(maniple_snapshot* snapshot);
MANIPLE_API maniple_status maniple_snapshot_copy(maniple_snapshot* into, maniple_snapshot* from);
MANIPLE_API maniple_status maniple_snapshot_empty(maniple_snapshot* snapshot, bool* empty);
MANIPLE_API maniple_status maniple_snapshot_tick(maniple_snapshot* snapshot, uint64_t* tick);
MANIPLE_API maniple_status maniple_snapshot_simulation_version(maniple_snapshot* snapshot, uint32_t* version);
MANIPLE_API maniple_status maniple_snapshot_encode(maniple_snapshot* snapshot, maniple_byte_list* bytes);
MANIPLE_API maniple_status maniple_snapshot_decode(maniple_snapshot* into, maniple_byte_list bytes);

#endif
