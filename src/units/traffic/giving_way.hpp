// A walker's rank, and what being pushed does to its errand. These write only to the one walker, so they may
// run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

Priority priority_of(const TrafficView& ctx, Row row, const Agent& agent);

/// Whether a push takes it some other way than its own.
inline bool is_pushed_off_course(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row) {
  const Body& body = bodies.rows[row];
  return body.gives_way || (body.push.by && clock.tick < agents[row].passing_place.until);
}

/// Whether it is driven round a bend, and must be shown how the way goes on.
inline bool is_near_end_of_retreat(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row) {
  const PassingPlace& place = agents[row].passing_place;
  return clock.tick < place.until && place.turns_from == 0 && bodies.rows[row].push.by &&
         length(place.at - flat(bodies.positions[row])) < 2 * bodies.rows[row].params.radius;
}

/// For a walker that gives way in this beat.
void note_push(const Clock& clock, const Bodies& bodies, Row row, Agent& agent);

/// For a walker that has found a refuge: changes its intent so that it goes there.
void steer_to_passing_place(const Clock& clock, const Bodies& bodies, Row row, const Agent& agent,
                            SteeringOutput& steering);

}  // namespace maniple
