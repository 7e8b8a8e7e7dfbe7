// Changes the state of doors and links, for the game's calls and for the units that use them.
#pragma once

#include "terrain/terrain_adapter.hpp"
#include "world/state.hpp"

namespace maniple {

/// Has the bodies that a piece of scenery concerns react to it in the next step.
void record_change(State& state, const Obstacle& obstacle);
void record_change(State& state, const Link& link);

/// Sets a flag of a door or a link, such as `open`.
template <class Piece>
void set_flag(State& state, TerrainAdapter& terrain, Piece& piece, bool Piece::* flag, bool value) {
  if (piece.*flag == value) return;
  piece.*flag = value;
  terrain.apply_later(state.scenery);
  record_change(state, piece);
}

/// At the start of a step: opens the doors whose time has come, and ends the attempts that cannot go on.
void update_doors(State& state, TerrainAdapter& terrain);

/// Ends the requests about a door or a link that is about to be removed.
void end_requests_about(State& state, Id piece);

/// Takes the game's answer about a door or a crossing. False if the request is not an open one of those.
bool acknowledge_door_or_crossing(State& state, TerrainAdapter& terrain, const Request& request,
                                  bool succeeded);

}  // namespace maniple
