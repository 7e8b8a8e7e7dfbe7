// The calls of a host that moves bodies itself.
#include "base/space.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/hosting/host_poses.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"

namespace maniple {

Status World::set_mover(Id id, Mover mover) {
  if (const Result<Kind> kind = parts_->expect_actor(id); !kind) return kind.error();
  if (Status valid = check_enum("mover", mover); !valid) return valid;
  State& state = parts_->state;
  parts_->note_moved(id);
  for (const Id body : state.members_of(id))
    change_mover(state, {state.scenery, parts_->terrain}, state.registry.row(body), mover);
  return Done{};
}

Status World::report(Id body, Vec3 position, Vec3 facing) {
  State& state = parts_->state;
  const std::optional<Row> row = state.registry.find_row(body);
  if (!row) return parts_->expect(body, Kind::unit);
  const bool is_simulated = state.bodies.rows[*row].mover == Mover::simulated;
  if (is_simulated && !is_carried(state.agents, *row))
    return Error{ErrorCode::invalid_argument,
                 "Maniple moves this body; call set_mover first, or use teleport"};
  const Space& space = parts_->space();
  Vec3 feet = from_host(space, position);
  feet.y -= pivot_height(space, state.bodies.rows[*row].params.height);
  facing = direction_from_host(space, facing);
  if (Status valid = check_point("position", feet); !valid) return valid;
  if (facing != Vec3{}) {
    if (Status valid = check_direction("facing", facing); !valid) return valid;
  }
  parts_->note_moved(body);
  if (is_simulated) {
    record_carried_pose(state.bodies, *row, feet, direction(flat(facing)));
  } else {
    record_host_pose(state, *row, feet, direction(flat(facing)));
  }
  return Done{};
}

bool World::answer(const Request& request, PathResult result) {
  return result <= PathResult::unknown && accept_path_answer(parts_->state, request, result);
}

}  // namespace maniple
