// An agent's priority, and how being pushed affects its trip. Each function writes to one agent only, so may
// run in parallel.
#pragma once

#include "units/context.hpp"

namespace maniple {

Priority priority_of(const TrafficView& ctx, Row row, const Agent& agent);

/// Whether a push is taking the body off its own way.
inline bool is_pushed_off_course(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row) {
  const Body& body = bodies.rows[row];
  return body.gives_way || (body.push.by && clock.tick < agents[row].passing_place.until);
}

/// Whether a body that is pushed round a bend has nearly reached its retreat point, and needs the next one.
inline bool is_near_end_of_retreat(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row) {
  const PassingPlace& place = agents[row].passing_place;
  return clock.tick < place.until && place.turns_from == 0 && bodies.rows[row].push.by &&
         length(place.at - flat(bodies.positions[row])) < 2 * bodies.rows[row].params.radius;
}

/// Updates an agent that gives way in this substep.
void note_push(const Clock& clock, const Bodies& bodies, Row row, Agent& agent);

/// Overrides the steering of an agent that has found a passing place, so that it goes there.
void steer_to_passing_place(const Clock& clock, const Bodies& bodies, Row row, const Agent& agent,
                            SteeringOutput& steering);

}  // namespace maniple
