// The calls of a host that moves bodies itself.
#include "base/space.hpp"
#include "units/hosting.hpp"
#include "units/path_requests.hpp"
#include "world/checks.hpp"
#include "world/parts.hpp"

namespace maniple {

Status World::set_mover(Id id, Mover mover) {
  if (const Result<Kind> kind = parts_->expect_actor(id); !kind) return kind.error();
  if (Status valid = check(mover); !valid) return valid;
  State& state = parts_->state;
  parts_->view.forget();
  for (const Id body : state.members_of(id))
    hand_over(state.units, state.scenery, state.units.row(body), mover);
  return Done{};
}

Status World::report(Id body, Vec3 position, Vec3 facing) {
  Units& units = parts_->state.units;
  const std::optional<Row> row = units.find_row(body);
  if (!row) return parts_->expect(body, Kind::unit);
  if (units.bodies.rows[*row].mover == Mover::simulated)
    return Error{ErrorCode::invalid_argument,
                 "Maniple moves this body; call set_mover first, or use teleport"};
  const Space& space = parts_->space();
  Vec3 feet = from_host(space, position);
  feet.y -= pivot_height(space, units.bodies.rows[*row].profile.height);
  facing = direction_from_host(space, facing);
  if (Status valid = check_point("position", feet); !valid) return valid;
  if (facing != Vec3{}) {
    if (Status valid = check_direction("facing", facing); !valid) return valid;
  }
  parts_->view.forget();
  take_report(units, *row, feet, direction(flat(facing)));
  return Done{};
}

bool World::answer(const Request& request, PathResult result) {
  return result <= PathResult::unknown && take_answer(parts_->state.units, request, result);
}

}  // namespace maniple
