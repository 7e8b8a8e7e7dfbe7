/* Scenes being played. In C a scene, an actor and an order are TOML text, as in a scene's file. A library
 * that was built with MANIPLE_TOOLS=OFF has none of these functions. */
#ifndef MANIPLE_C_SCENE_H
#define MANIPLE_C_SCENE_H

#include "maniple/c/defs.h"
#include "maniple/c/speech.h"

typedef struct maniple_stage maniple_stage;

/* Says who moves the bodies of the actor of that name. With `mover_of` null, all are simulated. */
typedef struct maniple_casting {
  maniple_mover (*mover_of)(void* context, const char* name);
  void* context;
} maniple_casting;

typedef struct maniple_stage_def {
  size_t size;
  const char* path;
  maniple_byte_list bytes;  /* If there are any, they are read instead of the file at `path`. */
  maniple_terrain* terrain; /* If null, the scene's own level is loaded. */
  maniple_parallel_for parallel_for;
  maniple_space space;
  maniple_casting mover;
} maniple_stage_def;
MANIPLE_DEFAULTS(stage_def);

typedef int32_t maniple_field_kind;
/* A list of slots is one field for each, under the same key, with its unit as `text` and its place as
 * `point`. */
enum {
  MANIPLE_FIELD_KIND_TEXT,
  MANIPLE_FIELD_KIND_INTEGER,
  MANIPLE_FIELD_KIND_POINT,
  MANIPLE_FIELD_KIND_NUMBER,
  MANIPLE_FIELD_KIND_SLOT
};

typedef struct maniple_scene_field {
  const char* key;
  maniple_field_kind kind;
  const char* text;
  uint64_t integer;
  maniple_vec3 point;
  float number;
} maniple_scene_field;
MANIPLE_LIST(scene_field, maniple_scene_field);

typedef struct maniple_scene_event {
  uint64_t tick;
  const char* event;
  maniple_scene_field_list fields;
} maniple_scene_event;
MANIPLE_LIST(scene_event, maniple_scene_event);

typedef int32_t maniple_verdict_state;
enum { MANIPLE_VERDICT_STATE_HELD, MANIPLE_VERDICT_STATE_FAILED, MANIPLE_VERDICT_STATE_UNDECIDED };

typedef struct maniple_verdict {
  maniple_verdict_state state;
  int32_t line;
  const char* message;
} maniple_verdict;
MANIPLE_LIST(verdict, maniple_verdict);

typedef struct maniple_named_id {
  const char* name;
  maniple_id id;
} maniple_named_id;
MANIPLE_LIST(named_id, maniple_named_id);

/* Reads and checks the scene without its level. The message has a line for each mistake. */
MANIPLE_API maniple_status maniple_stage_def_check(const maniple_stage_def* def);
/* The scene's own level, so that several stages can share one bake. */
MANIPLE_API maniple_status maniple_load_scene_level(const maniple_stage_def* def, maniple_terrain** level);

MANIPLE_API maniple_status maniple_stage_create(const maniple_stage_def* def, maniple_stage** stage);
MANIPLE_API maniple_status maniple_stage_destroy(maniple_stage* stage);
/* It is the stage's: do not step it or destroy it. */
MANIPLE_API maniple_status maniple_stage_world(maniple_stage* stage, maniple_world** world);
MANIPLE_API maniple_status maniple_stage_step(maniple_stage* stage);
MANIPLE_API maniple_status maniple_stage_finished(maniple_stage* stage, bool* finished);
MANIPLE_API maniple_status maniple_stage_events(maniple_stage* stage, maniple_scene_event_list* events);
MANIPLE_API maniple_status maniple_stage_speech(maniple_stage* stage, maniple_utterance_list* lines);
MANIPLE_API maniple_status maniple_stage_verdicts(maniple_stage* stage, maniple_verdict_list* verdicts);
/* `text` holds one [[unit]], [[squad]], [[player]] or [[custodian]]. */
MANIPLE_API maniple_status maniple_stage_add(maniple_stage* stage, const char* text);
/* `text` holds any number of [[order]]. */
MANIPLE_API maniple_status maniple_stage_give(maniple_stage* stage, const char* text);
/* The text of a file at `path` that ends in the present state. */
MANIPLE_API maniple_status maniple_stage_played(maniple_stage* stage, const char* path, const char** text);
MANIPLE_API maniple_status maniple_stage_snapshot(maniple_stage* stage, maniple_byte_list* bytes);
MANIPLE_API maniple_status maniple_stage_resume(maniple_stage* stage, maniple_byte_list bytes);
MANIPLE_API maniple_status maniple_stage_bodies(maniple_stage* stage, maniple_named_id_list* bodies);
MANIPLE_API maniple_status maniple_stage_id_of(maniple_stage* stage, const char* name, maniple_id* id);
MANIPLE_API maniple_status maniple_stage_name_of(maniple_stage* stage, maniple_id id, const char** name);

#endif
