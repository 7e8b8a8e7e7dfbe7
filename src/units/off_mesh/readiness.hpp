// Whether a body has ground to stand on, and what happens to its trip when that changes.
#pragma once

#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

/// What the terrain says about a body's position.
struct GroundCheck {
  Readiness readiness = Readiness::ready;
  Vec3 place;             ///< The floor point if ready; the end of the escape if escaping.
  Id obstacle;            ///< The obstacle that the body is under, if any.
  float flat_radius = 0;  ///< As in `Ground`.
  float clear_radius = 0;
};

/// `feet` may be up to `slack` metres off the surface and still count as on it. Without `is_near_surface`,
/// nothing is assumed about how the feet got there.
GroundCheck check_ground(const Bodies& bodies, const Agents& agents, const SceneryView& scenery, Row row,
                         Vec3 feet, float slack, bool is_near_surface);

/// Puts a body into the state that the check calls for. `safe` is where it last stood, if it was ready.
void apply_ground_check(const UnitContext& ctx, Row row, const GroundCheck& check, Vec3 safe);

/// Checks the ground and applies the result, for a simulated body that is not on a link.
void update_readiness(const UnitContext& ctx, const SceneryView& scenery, Row row);

/// Makes a body not ready, and returns its off-mesh state.
OffMeshState& leave_mesh(const AgentContext& ctx, Row row, Readiness readiness, Vec3 safe);

/// Reports that the body has left its link, if it is on one. It counts as escaping until a ground check.
void leave_link(const UnitContext& ctx, Row row, Vec3 at);

/// Makes the body ready without a ground check, because it is being teleported or removed.
void clear_off_mesh_state(const UnitContext& ctx, Row row, Vec3 at);

/// Gives up the agent's trip as trapped. The event is sent only once until the body is ready again.
void declare_trapped(const AgentContext& ctx, Row row);

/// Where the body's paths start: its floor point, or the exit of its link or escape.
Vec3 path_start(const Bodies& bodies, const Agents& agents, Row row);

}  // namespace maniple
