#include "world/doors_and_links.hpp"

#include "units/off_mesh/doors.hpp"
#include "units/off_mesh/game_links.hpp"

namespace maniple {
namespace {

void conclude_opening(State& state, TerrainAdapter& terrain, DoorOpening& opening, Conclusion conclusion) {
  Obstacle& door = state.scenery.obstacles[state.registry.row(opening.door)];
  if (conclusion == Conclusion::completed) set_flag(state, terrain, door, &Obstacle::open, true);
  if (conclusion == Conclusion::failed) set_flag(state, terrain, door, &Obstacle::locked, true);
  end_opening(state, opening, conclusion);
}

}  // namespace

void record_change(State& state, const Obstacle& obstacle) {
  if (obstacle.blocks != Blocks::sight) state.terrain_changes.push_back(bounds_of(obstacle.prism));
}

void record_change(State& state, const Link& link) {
  for (const Vec3 end : {link.from, link.to})
    state.terrain_changes.push_back(grown({end, end}, kLinkReach, kLinkReach, 0));
}

void update_doors(State& state, TerrainAdapter& terrain) {
  for (DoorOpening& opening : state.agents.door_openings) {
    if (opening.request == 0) continue;
    if (const std::optional<Conclusion> conclusion = conclusion_of(state, state.scenery, opening))
      conclude_opening(state, terrain, opening, *conclusion);
  }
  std::erase_if(state.agents.door_openings,
                [&](const DoorOpening& opening) { return is_forgotten(state, opening); });
}

void end_requests_about(State& state, Id piece) {
  if (state.registry.entities[piece].kind == Kind::link) release_crossings_of(state, piece);
  for (DoorOpening& opening : state.agents.door_openings) {
    if (opening.door == piece && opening.request != 0) end_opening(state, opening, Conclusion::removed);
  }
}

bool acknowledge_door_or_crossing(State& state, TerrainAdapter& terrain, const Request& request,
                                  bool succeeded) {
  const Conclusion conclusion = succeeded ? Conclusion::completed : Conclusion::failed;
  if (DoorOpening* opening = find_opening(state, request)) {
    conclude_opening(state, terrain, *opening, conclusion);
    return true;
  }
  OffMeshState* crossing = find_crossing(state, request);
  if (crossing == nullptr) return false;
  if (!succeeded)
    set_flag(state, terrain, state.scenery.links[state.registry.row(crossing->traversal.link)], &Link::locked,
             true);
  end_crossing_request(state, *crossing, conclusion);
  return true;
}

}  // namespace maniple
