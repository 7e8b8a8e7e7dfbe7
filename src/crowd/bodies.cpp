#include "crowd/bodies.hpp"

#include "base/growth.hpp"

namespace maniple {

const Gauge& Bodies::gauge() {
  Gauge& all = gauged.value;
  if (all.is_current) return all;
  all = {.is_current = true};
  double radii = 0;
  double speeds = 0;
  for (const Body& body : rows) {
    all.widest = std::max(all.widest, body.profile.radius);
    all.fastest = std::max(all.fastest, body.profile.speed);
    radii += body.profile.radius;
    speeds += body.profile.speed;
  }
  all.mean_radius = static_cast<float>(radii / std::max(size(), 1U));
  all.mean_speed = static_cast<float>(speeds / std::max(size(), 1U));
  return all;
}

Row Bodies::add(Id id, const BodyParams& profile, const Surface& surface, Vec2 facing) {
  gauged = {};
  append(ids, id);
  append(positions);
  append(facings, raised(facing));
  append(velocities);
  append(previous_positions);
  append(previous_facings);
  append(rows, {.surface = {&surface}, .profile = profile});
  return size() - 1;
}

void Bodies::put(Row row, Vec3 place, float above) {
  const Body& was = rows[row];
  rows[row] = {.surface = was.surface,
               .profile = was.profile,
               .floor = place.y,
               .pace = was.profile.speed,
               .mover = was.mover};
  positions[row] = previous_positions[row] = {place.x, place.y + above, place.z};
  previous_facings[row] = facings[row];
  velocities[row] = {};
}

void Bodies::remove(Row row) {
  gauged = {};
  remove_row(ids, row);
  remove_row(positions, row);
  remove_row(facings, row);
  remove_row(velocities, row);
  remove_row(previous_positions, row);
  remove_row(previous_facings, row);
  remove_row(rows, row);
}

}  // namespace maniple
