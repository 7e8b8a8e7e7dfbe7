// Starting, planning and ending one walker's errand. None of these may run in parallel.
#pragma once

#include "units/units.hpp"

namespace maniple {

struct Destination {
  Vec3 goal;  ///< On the body's surface.
  Vec2 facing;
  float tolerance = 0;  ///< m
  float stand_off = 0;  ///< m
  bool on_duty = false;
  float speed = 0;  ///< m/s; with 0, the body's own.
};

/// Gives the walker a new goal, and no way to it yet.
void send(Units& units, Row row, const Destination& destination);

/// Changes the goal of one that is on its way, or stands, and keeps the record of its progress.
void redirect(Units& units, Row row, Vec3 goal);

/// Drops its errand. It stays wherever it comes to rest.
void halt(Units& units, Row row);

/// Gives up. Whoever owns the walker's move finds it `stuck`.
void give_up(Walker& walker, Outcome why);

/// Stops it until the terrain's answer is known. Its move's patience runs from the first such wait.
void wait_for_world(Units& units, Row row);

/// Queues it for a new branch, once. It goes on as it was meanwhile.
void request_plan(Units& units, Row row);

/// Moves it to the end of a backlog, unless it is in that one already.
void join_backlog(Units& units, Row row, Backlog backlog);

/// Gives back its branch and lets go of the trunk.
void drop_routes(Units& units, Walker& walker);

}  // namespace maniple
