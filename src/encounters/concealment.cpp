#include "encounters/concealment.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/mind/minds.hpp"
#include "units/mind/perception.hpp"
#include "units/placing.hpp"

namespace maniple {
namespace {

constexpr float kExact = 0.1F;  // m by which a place may shift, and that others must keep from it

bool may_see(const Theatre& theatre, const CameraDef& camera, Vec3 point) {
  const Vec3 to = {point.x - camera.at.x, point.y - camera.at.y, point.z - camera.at.z};
  const float ahead = dot(flat(to), flat(camera.facing)) + to.y * camera.facing.y;
  const float least_cosine = rotation(radians(camera.field_of_view / 2)).x;
  const bool is_in_cone =
      camera.field_of_view == 360 || ahead >= least_cosine * span_of({}, to) * span_of({}, camera.facing);
  // What is not loaded hides nothing.
  return is_in_cone && theatre.field.landscape.sight(theatre.field.scenery, camera.at, point) != Answer::no;
}

/// Looks at both sides and the middle of the body, at its feet, waist and crown.
bool is_in_view(const Theatre& theatre, const BodyParams& body, Vec3 feet) {
  const Units& units = theatre.units();
  for (const Console& console : theatre.encounters.consoles) {
    const CameraDef camera =
        console.has_camera
            ? console.camera
            : CameraDef{.at = eye_of(units.bodies, units.row(console.player)), .field_of_view = 360};
    const Vec2 across = right_of(direction(between(camera.at, feet), {1, 0})) * body.radius;
    for (const float share : {0.05F, 0.5F, 1.0F}) {
      for (const float side : {0.0F, -1.0F, 1.0F}) {
        if (may_see(theatre, camera, raised(flat(feet) + across * side, feet.y + share * body.height)))
          return true;
      }
    }
  }
  return false;
}

}  // namespace

Place footing_at(const Units& units, Row row, Vec3 point) {
  const Place place = units.bodies.surface(row).locate(point, kExact);
  const bool is_aloft = std::abs(place.at.y - point.y) > units.bodies.rows[row].profile.step + kExact;
  return place.found == Answer::yes && is_aloft ? Place{} : place;
}

bool is_occupied(const Units& units, Row row, Vec3 place) {
  const BodyParams& own = units.bodies.rows[row].profile;
  for (Row other = 0; other < units.bodies.size(); ++other) {
    const Vec3 at = units.bodies.positions[other];
    const BodyParams& body = units.bodies.rows[other].profile;
    const float breadth =
        std::max(body.radius, units.walkers[other].group ? conduct_of(units, other).shield / 2 : 0);
    if (other != row && distance(at, place) < own.radius + breadth + kExact && at.y < place.y + own.height &&
        place.y < at.y + body.height)
      return true;
  }
  return false;
}

bool stage_unseen(const Theatre& theatre, Row row, Vec3 point, Vec2 facing) {
  Units& units = theatre.units();
  const BodyParams& body = units.bodies.rows[row].profile;
  const Place place = footing_at(units, row, point);
  if (place.found != Answer::yes || is_occupied(units, row, place.at) ||
      is_in_view(theatre, body, place.at) || is_in_view(theatre, body, units.bodies.positions[row]))
    return false;
  const Vec3 home = need_mind(units, row).home;
  units.bodies.facings[row] = raised(facing);
  put(units, row, place.at, 0);
  need_mind(units, row).home = home;
  return true;
}

}  // namespace maniple
