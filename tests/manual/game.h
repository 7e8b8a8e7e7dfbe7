/* What the manual's C takes for granted. Nothing is linked, so nothing is defined. */
#include <stdio.h>
#include <stdlib.h>

#include "maniple/maniple.h"

extern maniple_terrain* level;
extern maniple_world* world;
extern maniple_byte_list file;
extern void* arena;

int report(const char* message);
bool game_running(void);
void game_hear(const maniple_event* event);
void game_draw(const maniple_vec3* positions, size_t count);
void jobs_submit(void* jobs, maniple_task task, void* work, size_t index);
void jobs_wait(void* jobs);
void* arena_allocate(void* context, size_t size, size_t alignment);
void arena_release(void* context, void* block, size_t size);
