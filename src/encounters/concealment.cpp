#include "encounters/concealment.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/agents/teleport.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/perception.hpp"

namespace maniple {
namespace {

constexpr float kPlaceMargin = 0.1F;  // m by which a place may shift, and that others must keep from it

bool may_see(const EncounterContext& ctx, const CameraDef& camera, Vec3 point) {
  const Vec3 to = {point.x - camera.at.x, point.y - camera.at.y, point.z - camera.at.z};
  const float ahead = dot(flat(to), flat(camera.facing)) + to.y * camera.facing.y;
  const float min_cosine = rotation(radians(camera.field_of_view / 2)).x;
  const bool is_in_cone = camera.field_of_view == 360 ||
                          ahead >= min_cosine * distance_3d({}, to) * distance_3d({}, camera.facing);
  // Terrain that is not loaded hides nothing.
  return is_in_cone && ctx.terrain.sight(ctx.scenery, camera.at, point) != Answer::no;
}

/// Tests nine points of the body: both sides and the middle, at its feet, waist and head.
bool is_in_view(const EncounterContext& ctx, const BodyParams& body, Vec3 feet) {
  for (const PlayerControls& controls : ctx.encounters.controls) {
    const CameraDef camera =
        controls.has_camera
            ? controls.camera
            : CameraDef{.at = eye_of(ctx.bodies, ctx.registry.row(controls.player)), .field_of_view = 360};
    const Vec2 across = right_of(direction(offset_xz(camera.at, feet), {1, 0})) * body.radius;
    for (const float share : {0.05F, 0.5F, 1.0F}) {
      for (const float side : {0.0F, -1.0F, 1.0F}) {
        if (may_see(ctx, camera, with_y(flat(feet) + across * side, feet.y + share * body.height)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

Place standing_place_at(const Bodies& bodies, Row row, Vec3 point) {
  const Place place = bodies.surface(row).locate(point, kPlaceMargin);
  const bool is_off_floor = std::abs(place.at.y - point.y) > bodies.rows[row].params.step + kPlaceMargin;
  return place.found == Answer::yes && is_off_floor ? Place{} : place;
}

bool is_occupied(const Bodies& bodies, const Agents& agents, const Ai& ai, Row row, Vec3 place) {
  const BodyParams& own = bodies.rows[row].params;
  for (Row other = 0; other < bodies.size(); ++other) {
    const Vec3 at = bodies.positions[other];
    const BodyParams& body = bodies.rows[other].params;
    const float breadth =
        std::max(body.radius, agents[other].group ? conduct_of(agents, ai, other).shield / 2 : 0);
    if (other != row && distance_xz(at, place) < own.radius + breadth + kPlaceMargin &&
        at.y < place.y + own.height && place.y < at.y + body.height)
      return true;
  }
  return false;
}

bool stage_unseen(const EncounterContext& ctx, Row row, Vec3 point, Vec2 facing) {
  const BodyParams& body = ctx.bodies.rows[row].params;
  const Place place = standing_place_at(ctx.bodies, row, point);
  if (place.found != Answer::yes || is_occupied(ctx.bodies, ctx.agents, ctx.ai, row, place.at) ||
      is_in_view(ctx, body, place.at) || is_in_view(ctx, body, ctx.bodies.positions[row]))
    return false;
  const Vec3 home = ensure_ai(ctx, row).home;
  ctx.bodies.facings[row] = with_y(facing);
  teleport(ctx, row, place.at, 0);
  ensure_ai(ctx, row).home = home;
  return true;
}

}  // namespace maniple
