/* The built-in terrain. A library that was built with MANIPLE_LEVEL=OFF has none of these functions. */
#ifndef MANIPLE_C_LEVEL_H
#define MANIPLE_C_LEVEL_H

#include "maniple/c/defs.h"
#include "maniple/c/terrain.h"

typedef struct maniple_box {
  maniple_vec3 min;
  maniple_vec3 max;
  maniple_blocks blocks;
} maniple_box;
MANIPLE_LIST(box, maniple_box);

/* `report` may be null. */
typedef struct maniple_progress {
  void (*report)(void* context, size_t done, size_t total);
  void* context;
} maniple_progress;

MANIPLE_LIST(number, float);

typedef struct maniple_height_field {
  size_t size;
  uint32_t columns;
  uint32_t rows;
  maniple_number_list heights; /* A NaN is a hole. */
  maniple_vec3 origin;
  float column_spacing;
  float row_spacing;
} maniple_height_field;
MANIPLE_DEFAULTS(height_field);

typedef struct maniple_tile_grid {
  size_t size;
  uint32_t columns;
  uint32_t rows;
  maniple_number_list costs; /* 0 is a wall. */
  maniple_vec3 origin;
  float tile_size;
  float wall_height;
} maniple_tile_grid;
MANIPLE_DEFAULTS(tile_grid);

typedef struct maniple_level_def {
  size_t size;
  maniple_box_list boxes;
  float cell;
  maniple_parallel_for parallel_for;
  maniple_progress progress;
  maniple_space space;
  maniple_allocator allocator;
  const maniple_height_field* height_field; /* Either may be null. */
  const maniple_tile_grid* tile_grid;
} maniple_level_def;
MANIPLE_DEFAULTS(level_def);

typedef struct maniple_baked_def {
  size_t size;
  bool whole;
  maniple_parallel_for parallel_for;
  maniple_progress progress;
  maniple_allocator allocator;
} maniple_baked_def;
MANIPLE_DEFAULTS(baked_def);

typedef struct maniple_import_def {
  size_t size;
  float scale;
  maniple_up up;
  maniple_text_list only;
  maniple_text_list see_through;
  maniple_text_list walk_through;
  bool outside_files;
  maniple_text_list leave_out;
} maniple_import_def;
MANIPLE_DEFAULTS(import_def);

typedef struct maniple_height_map_def {
  size_t size;
  float lowest;
  float highest;
  float spacing;
  float row_spacing;
  maniple_vec3 origin;
  bool flip_columns;
  bool flip_rows;
  uint32_t columns;
  bool big_endian;
} maniple_height_map_def;
MANIPLE_DEFAULTS(height_map_def);

typedef struct maniple_tile_map_def {
  size_t size;
  float tile_size;
  float wall_height;
  maniple_vec3 origin;
  maniple_text_list blocked_layers;
  maniple_text_list leave_out;
  bool empty_is_open;
  bool outside_files;
  maniple_space space;
} maniple_tile_map_def;
MANIPLE_DEFAULTS(tile_map_def);

typedef struct maniple_mesh_summary {
  size_t size;
  size_t triangles;
  maniple_vec3 min;
  maniple_vec3 max;
  double walkable_area;
  double inverted_area;
  size_t walk_through;
} maniple_mesh_summary;

/* In all of these a null `def` or `import` stands for the default. Here `mesh` may be null too. */
MANIPLE_API maniple_status maniple_make_level(const maniple_mesh* mesh, const maniple_level_def* def,
                                              maniple_terrain** level);
MANIPLE_API maniple_status maniple_load_level(const char* path, const maniple_level_def* def,
                                              const maniple_import_def* import, maniple_terrain** level);
MANIPLE_API maniple_status maniple_load_baked(const char* path, const maniple_baked_def* def,
                                              maniple_terrain** level);
MANIPLE_API maniple_status maniple_load_baked_bytes(maniple_byte_list bytes, const maniple_baked_def* def,
                                                    maniple_terrain** level);
MANIPLE_API maniple_status maniple_write_baked(maniple_terrain* level, maniple_build_list builds,
                                               const char* path);
MANIPLE_API maniple_status maniple_is_baked(const char* path, bool* is_baked);

/* The mesh is the library's memory, until `maniple_mesh_destroy`, which takes no other. */
MANIPLE_API maniple_status maniple_load_mesh(const char* path, const maniple_import_def* import,
                                             const maniple_mesh** mesh);
MANIPLE_API maniple_status maniple_load_mesh_in(maniple_space space, const char* path,
                                                const maniple_import_def* import, const maniple_mesh** mesh);
MANIPLE_API maniple_status maniple_mesh_destroy(const maniple_mesh* mesh);
MANIPLE_API maniple_status maniple_summarise(const maniple_mesh* mesh, float slope,
                                             maniple_mesh_summary* summary);
/* Fails as a bad level, with the cause and the fix, if nothing can walk on the mesh. */
MANIPLE_API maniple_status maniple_check_walkable(const maniple_mesh* mesh, float slope);

/* Each is the library's memory, until its `_destroy`, which takes no other. A level keeps its own copy. Only
 * a tile map's `def` may be null. */
MANIPLE_API maniple_status maniple_load_height_field(const char* path, const maniple_height_map_def* def,
                                                     const maniple_height_field** field);
MANIPLE_API maniple_status maniple_height_field_destroy(const maniple_height_field* field);
MANIPLE_API maniple_status maniple_load_tile_grid(const char* path, const maniple_tile_map_def* def,
                                                  const maniple_tile_grid** grid);
MANIPLE_API maniple_status maniple_tile_grid_destroy(const maniple_tile_grid* grid);

/* The rest are in Maniple's own space, know nothing of a world's scenery, and bake a build that is new. Call
 * them from one thread at a time. */
MANIPLE_API maniple_status maniple_level_mesh(maniple_terrain* level, maniple_mesh* mesh);
MANIPLE_API maniple_status maniple_level_baked_builds(maniple_terrain* level, maniple_build_list* builds);
MANIPLE_API maniple_status maniple_level_draw(maniple_terrain* level, const maniple_debug_draw* draw);
MANIPLE_API maniple_status maniple_level_sight(maniple_terrain* level, maniple_vec3 from, maniple_vec3 to,
                                               maniple_answer* answer);
MANIPLE_API maniple_status maniple_level_clearance(maniple_terrain* level, maniple_vec3 from, maniple_vec3 to,
                                                   maniple_answer* answer);
/* Only bakes, so that a world need not wait when it first adds such a body. */
MANIPLE_API maniple_status maniple_level_bake(maniple_terrain* level, maniple_build build);
/* `reach` is from 0 to 1000 m. */
MANIPLE_API maniple_status maniple_level_locate(maniple_terrain* level, maniple_build build,
                                                maniple_vec3 point, float reach, maniple_place* place);
MANIPLE_API maniple_status maniple_level_ground(maniple_terrain* level, maniple_build build,
                                                maniple_vec3 point, maniple_ground* ground);
MANIPLE_API maniple_status maniple_level_edges_near(maniple_terrain* level, maniple_build build,
                                                    maniple_vec3 point, float reach,
                                                    maniple_edge_list* edges);
MANIPLE_API maniple_status maniple_level_trace(maniple_terrain* level, maniple_build build, maniple_vec3 from,
                                               maniple_vec3 to, maniple_trace* trace);
MANIPLE_API maniple_status maniple_level_find_path(maniple_terrain* level, maniple_build build,
                                                   maniple_vec3 from, maniple_vec3 to, maniple_search* search,
                                                   maniple_vec3_list* corners);
MANIPLE_API maniple_status maniple_level_way_out(maniple_terrain* level, maniple_build build,
                                                 maniple_vec3 point, maniple_place* place);

#endif
