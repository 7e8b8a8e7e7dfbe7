#include "crowd/bodies.hpp"

namespace maniple {

Row Bodies::add(Id id, const Physique& profile, const Surface& surface, Vec2 facing) {
  ids.push_back(id);
  positions.emplace_back();
  facings.push_back(raised(facing));
  velocities.emplace_back();
  previous_positions.emplace_back();
  previous_facings.emplace_back();
  rows.push_back({.surface = {&surface}, .profile = profile});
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
  remove_row(ids, row);
  remove_row(positions, row);
  remove_row(facings, row);
  remove_row(velocities, row);
  remove_row(previous_positions, row);
  remove_row(previous_facings, row);
  remove_row(rows, row);
}

}  // namespace maniple
