#include "units/agents/teleport.hpp"

#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/hosting/host_poses.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {

void teleport(const UnitContext& ctx, Row row, Vec3 place, float above) {
  // If the body was shifted or is on a slot, another floor may lie between `place` and that height.
  const auto falls_freely = [&] {
    const Place landing = ctx.bodies.surface(row).locate(
        {place.x, place.y + above, place.z}, ctx.bodies.rows[row].params.radius * 2 + kPlacementReach);
    return landing.found == Answer::yes && std::abs(landing.at.y - place.y) < kOnTheFloor;
  };
  clear_off_mesh_state(ctx, row, place);
  ctx.bodies.teleport(row, place, above > kOnTheFloor && falls_freely() ? above : 0);
  reset_host_poses(ctx, row);
  end_pastime(ctx, row, Outcome::cancelled);
  if (UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row)) {
    unit_ai->home = place;
    unit_ai->investigation = {};
  }
  stop(ctx, row);
}

}  // namespace maniple
