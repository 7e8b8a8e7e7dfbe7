/* The simulation, and its snapshots. Most calls of a world are in calls.g.h. */
#ifndef MANIPLE_C_WORLD_H
#define MANIPLE_C_WORLD_H

#include "maniple/c/calls.g.h"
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
MANIPLE_API maniple_status maniple_world_profile(maniple_world* world, maniple_id body,
                                                 maniple_profile* profile);
MANIPLE_API maniple_status maniple_world_save(maniple_world* world, maniple_byte_list* bytes);
MANIPLE_API maniple_status maniple_world_load_save(maniple_world* world, maniple_byte_list bytes);
/* Leaves the unit of this identity out of all later saves. A unit that is in the world stays, and loses its
   identity. `was_known` says whether a unit or a record had the identity, and may be null. */
MANIPLE_API maniple_status maniple_world_forget(maniple_world* world, const char* identity, bool* was_known);
/* The identities of the units that are on record but not in the world, sorted. */
MANIPLE_API maniple_status maniple_world_remembered(maniple_world* world, maniple_text_list* identities);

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
