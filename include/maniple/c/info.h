/* What a world reports. The host sets `size`, and the library fills in the rest. A body's profile and a
 * squad's tactics are not in their infos: `maniple_world_profile` and `maniple_world_tactics` give them. */
#ifndef MANIPLE_C_INFO_H
#define MANIPLE_C_INFO_H

#include "maniple/c/defs.h"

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

#endif
