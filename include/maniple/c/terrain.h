/* A terrain that the host answers for, from a navmesh of its own. */
#ifndef MANIPLE_C_TERRAIN_H
#define MANIPLE_C_TERRAIN_H

#include "maniple/c/base.h"
#include "maniple/c/words.h"

typedef struct maniple_build {
  float radius;
  float height;
  float step;
  float slope;
  maniple_tags avoids;
  maniple_tags ignores;
} maniple_build;
MANIPLE_LIST(build, maniple_build);

typedef struct maniple_place {
  maniple_answer found;
  maniple_vec3 at;
} maniple_place;

typedef struct maniple_ground {
  maniple_answer found;
  float height;
  float flat;
  float open;
} maniple_ground;

typedef struct maniple_edge {
  maniple_vec3 from;
  maniple_vec3 to;
} maniple_edge;
MANIPLE_LIST(edge, maniple_edge);

typedef struct maniple_trace {
  maniple_answer clear;
  float fraction;
  float height;
  bool cheapest;
} maniple_trace;

typedef struct maniple_crossing {
  maniple_id link;
  maniple_vec3 from;
  maniple_vec3 to;
  float speed;
  float beyond;
} maniple_crossing;

typedef struct maniple_search {
  maniple_answer found;
  uint32_t work;
  maniple_crossing crossing;
} maniple_search;

/* The functions of `Terrain` and `Surface`. Each result starts as in C++, with its answer no. An answer that
 * holds a number that is not finite, or a point outside the world, is taken for unknown.
 *
 * `edges_near` and `find_path` return how many edges or corners there are. If that is over `capacity`, they
 * need write none, and are called again with room for all. */
typedef struct maniple_terrain_def {
  size_t size;
  void* context;
  /* Sets what the next six are given for this build, and returns null; or else returns why there is no such
   * surface. If this is null, they are given `context` for every build. */
  const char* (*surface)(void* context, const maniple_build* build, void** surface);
  void (*locate)(void* surface, maniple_vec3 point, float reach, maniple_place* place);
  void (*ground)(void* surface, maniple_vec3 point, maniple_ground* ground);
  size_t (*edges_near)(void* surface, maniple_vec3 point, float reach, maniple_edge* edges, size_t capacity);
  void (*trace)(void* surface, maniple_vec3 from, maniple_vec3 to, maniple_trace* trace);
  size_t (*find_path)(void* surface, maniple_vec3 from, maniple_vec3 to, maniple_search* search,
                      maniple_vec3* corners, size_t capacity);
  /* These three may be null. */
  void (*way_out)(void* surface, maniple_vec3 point, maniple_place* place);
  maniple_answer (*sight)(void* context, maniple_vec3 from, maniple_vec3 to);
  maniple_answer (*clearance)(void* context, maniple_vec3 from, maniple_vec3 to);
  uint64_t identity;
  maniple_allocator allocator;
  /* As `surface`, for a body that opens doors. If this is null, `surface` answers for those too. */
  const char* (*opener_surface)(void* context, const maniple_build* build, void** surface);
} maniple_terrain_def;
MANIPLE_DEFAULTS(terrain_def);

MANIPLE_API maniple_status maniple_terrain_create(const maniple_terrain_def* def, maniple_terrain** terrain);
/* These two are for a level too. */
MANIPLE_API maniple_status maniple_terrain_destroy(maniple_terrain* terrain);
MANIPLE_API maniple_status maniple_terrain_identity(maniple_terrain* terrain, uint64_t* identity);

#endif
