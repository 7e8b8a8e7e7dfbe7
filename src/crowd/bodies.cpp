#include "crowd/bodies.hpp"

#include "base/vector_growth.hpp"

namespace maniple {

const CrowdStats& Bodies::stats() {
  CrowdStats& result = cached_stats.value;
  if (result.is_current) return result;
  result = {.is_current = true};
  double radii = 0;
  double speeds = 0;
  for (const Body& body : rows) {
    result.max_radius = std::max(result.max_radius, body.params.radius);
    result.max_speed = std::max(result.max_speed, body.params.speed);
    radii += body.params.radius;
    speeds += body.params.speed;
  }
  result.mean_radius = static_cast<float>(radii / std::max(size(), 1U));
  result.mean_speed = static_cast<float>(speeds / std::max(size(), 1U));
  return result;
}

Row Bodies::add(Id id, const BodyParams& params, const Surface& surface, Vec2 facing) {
  cached_stats = {};
  append(ids, id);
  append(positions);
  append(facings, with_y(facing));
  append(velocities);
  append(previous_positions);
  append(previous_facings);
  append(rows, {.surface = {&surface}, .params = params});
  return size() - 1;
}

void Bodies::teleport(Row row, Vec3 place, float above) {
  const Body& was = rows[row];
  rows[row] = {.surface = was.surface,
               .params = was.params,
               .floor = place.y,
               .queue_speed = was.params.speed,
               .mover = was.mover};
  positions[row] = previous_positions[row] = {place.x, place.y + above, place.z};
  previous_facings[row] = facings[row];
  velocities[row] = {};
}

void Bodies::remove(Row row) {
  cached_stats = {};
  remove_row(ids, row);
  remove_row(positions, row);
  remove_row(facings, row);
  remove_row(velocities, row);
  remove_row(previous_positions, row);
  remove_row(previous_facings, row);
  remove_row(rows, row);
}

}  // namespace maniple
