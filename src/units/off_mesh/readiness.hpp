// Whether a body has ground to act on, and what becomes of its errand when that changes.
#pragma once

#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

/// What the terrain says of the place where a body is.
struct GroundCheck {
  Readiness readiness = Readiness::ready;
  Vec3 place;             ///< Its footing if it is ready, and the end of its escape if it is escaping.
  Id obstacle;            ///< The one that it is under, if any.
  float flat_radius = 0;  ///< As in `Ground`.
  float clear_radius = 0;
};

/// `feet` may lie up to `slack` metres off the surface and still count as on it. Unless `is_near_footing`,
/// nothing is assumed of how they got there.
GroundCheck check_ground(const Bodies& bodies, const Agents& agents, const Scenery& scenery, Row row,
                         Vec3 feet, float slack, bool is_near_surface);

/// Puts a body into the state that its stock calls for. `safe` is where it last stood, in case it was ready.
void apply_ground_check(const UnitContext& ctx, Row row, const GroundCheck& check, Vec3 safe);

/// Both, for a body that Maniple moves and that is not on a link.
void update_readiness(const UnitContext& ctx, const Scenery& scenery, Row row);

/// Makes a body unready, and gives its record.
OffMeshState& leave_mesh(const AgentContext& ctx, Row row, Readiness readiness, Vec3 safe);

/// Reports the end of its link, if it is on one. It then counts as escaping until stock is taken.
void leave_link(const AgentContext& ctx, Row row, Vec3 at);

/// Makes it ready with no more ado, since it is being put somewhere else or removed.
void clear_off_mesh_state(const AgentContext& ctx, Row row, Vec3 at);

/// Reports, once in a lapse, that it has no way out, and gives up its errand.
void declare_trapped(const AgentContext& ctx, Row row);

/// Where plans for it start: its footing, or the end of its rail.
Vec3 path_start(const Bodies& bodies, const Agents& agents, Row row);

}  // namespace maniple
