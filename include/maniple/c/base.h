/* What all of the C API uses: statuses, small values, lists, and the host's memory, jobs and drawing. */
#ifndef MANIPLE_C_BASE_H
#define MANIPLE_C_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MANIPLE_EXPORTING)
#define MANIPLE_VISIBLE __declspec(dllexport)
#elif defined(MANIPLE_EXPORTING)
#define MANIPLE_VISIBLE __attribute__((visibility("default")))
#else
#define MANIPLE_VISIBLE
#endif

#ifdef __cplusplus
#define MANIPLE_API extern "C" MANIPLE_VISIBLE
#else
#define MANIPLE_API extern MANIPLE_VISIBLE
#endif

/* Declares `maniple_NAME_list`. Its `data` may be null if its `count` is 0. */
#define MANIPLE_LIST(name, type)         \
  typedef struct maniple_##name##_list { \
    type const* data;                    \
    size_t count;                        \
  } maniple_##name##_list

/* Declares `maniple_default_NAME()`, and `maniple_NAME_init` for other languages to call with its size. */
#define MANIPLE_DEFAULTS(name)                                                        \
  static inline maniple_##name maniple_default_##name(void);                          \
  MANIPLE_API maniple_status maniple_##name##_init(maniple_##name* def, size_t size); \
  static inline maniple_##name maniple_default_##name(void) {                         \
    maniple_##name def;                                                               \
    def.size = sizeof def;                                                            \
    maniple_##name##_init(&def, sizeof def);                                          \
    return def;                                                                       \
  }                                                                                   \
  struct maniple_##name

typedef int32_t maniple_status;
enum {
  MANIPLE_OK,
  MANIPLE_INVALID_ARGUMENT,
  MANIPLE_STALE_ID,
  MANIPLE_OFF_LEVEL,
  MANIPLE_REFUSED,
  MANIPLE_BAD_FILE,
  MANIPLE_BAD_LEVEL,
  MANIPLE_STALE_REQUEST, /* The request or the token is over. Late answers are ordinary. */
  MANIPLE_NO_EVENT,      /* No failure: all of this step's events have been polled. */
  MANIPLE_BUSY,          /* A callback has called into the handle that is calling it. */
  /* After these two, a handle that was being changed gives the same status until it is destroyed. */
  MANIPLE_OUT_OF_MEMORY,
  MANIPLE_INTERNAL_ERROR
};

/* Of this thread's last failure: the place, the cause and the way out. It is never null. */
MANIPLE_API const char* maniple_last_error(void);
/* The library's release, such as "1.2.0". */
MANIPLE_API const char* maniple_version(void);
MANIPLE_API uint32_t maniple_simulation_version(void);

/* For a number or an enumerator that may be left out. */
enum { MANIPLE_UNSET = -1 };

typedef uint64_t maniple_serial;
typedef uint32_t maniple_tags;

typedef struct maniple_vec3 {
  float x;
  float y;
  float z;
} maniple_vec3;

typedef struct maniple_optional_vec3 {
  bool is_set;
  maniple_vec3 value;
} maniple_optional_vec3;

/* All zeros names nothing. */
typedef struct maniple_id {
  uint32_t index;
  uint32_t generation;
} maniple_id;

static inline bool maniple_same_id(maniple_id a, maniple_id b) {
  return a.index == b.index && a.generation == b.generation;
}

/* Indices of vertices. */
typedef struct maniple_triangle {
  uint32_t a;
  uint32_t b;
  uint32_t c;
} maniple_triangle;

MANIPLE_LIST(vec3, maniple_vec3);
MANIPLE_LIST(id, maniple_id);
MANIPLE_LIST(serial, maniple_serial);
MANIPLE_LIST(byte, uint8_t);
MANIPLE_LIST(text, const char*);

/* The host's heap, for a terrain and for the worlds and snapshots that are made on it. It must work until all
 * of those are destroyed, and on any thread that calls them or runs their jobs. With both functions null, the
 * process's heap is used. */
typedef struct maniple_allocator {
  /* `alignment` is a power of two that divides `size`. Null means that there is no memory left. */
  void* (*allocate)(void* context, size_t size, size_t alignment);
  void (*release)(void* context, void* block, size_t size);
  void* context;
} maniple_allocator;

typedef void (*maniple_task)(void* work, size_t index);

/* The host's job system. With `run` null, the work is done on the calling thread. */
typedef struct maniple_parallel_for {
  /* Calls `task(work, i)` once for each i below `count`, on any threads, and returns when all are done. */
  void (*run)(void* context, size_t count, maniple_task task, void* work);
  void* context;
} maniple_parallel_for;

typedef struct maniple_colour {
  uint8_t red;
  uint8_t green;
  uint8_t blue;
  uint8_t alpha;
} maniple_colour;

/* Any of its functions may be null. Without `begin_layer`, all layers are drawn. */
typedef struct maniple_debug_draw {
  size_t size;
  bool (*begin_layer)(void* context, const char* name);
  void (*line)(void* context, maniple_vec3 from, maniple_vec3 to, maniple_colour colour);
  void (*triangle)(void* context, maniple_vec3 a, maniple_vec3 b, maniple_vec3 c, maniple_colour colour);
  void (*circle)(void* context, maniple_vec3 centre, float radius, maniple_colour colour);
  void* context;
} maniple_debug_draw;
MANIPLE_DEFAULTS(debug_draw);

/* A level, or the host's own terrain. */
typedef struct maniple_terrain maniple_terrain;
typedef struct maniple_world maniple_world;

#endif
