#include "geometry/volumes.hpp"

namespace maniple {
namespace {

/// Converts to the prism's frame, where X is along its facing and the origin is its base.
Vec3 to_local(const Prism& prism, Vec3 point) {
  const Vec2 offset = offset_xz(prism.base, point);
  return {dot(offset, prism.facing), point.y - prism.base.y, cross(prism.facing, offset)};
}

Region local_box(const Prism& prism) {
  return {{-prism.half_length, 0, -prism.half_width}, {prism.half_length, prism.height, prism.half_width}};
}

}  // namespace

Prism prism_of(const Volume& volume) {
  return {volume.at, direction(flat(volume.facing)), volume.length / 2, volume.width / 2, volume.height};
}

std::array<Vec3, 4> corners_of(const Prism& prism) {
  const Vec2 along = prism.facing * prism.half_length;
  const Vec2 across = right_of(prism.facing) * prism.half_width;
  return {prism.base + (along + across), prism.base + (along - across), prism.base + (-along - across),
          prism.base + (across - along)};
}

Region bounds_of(std::span<const Vec3> points) {
  Region bounds = {points.front(), points.front()};
  for (const Vec3 point : points) bounds = merged(bounds, {point, point});
  return bounds;
}

Region bounds_of(const Prism& prism) { return grown(bounds_of(corners_of(prism)), 0, 0, prism.height); }

Region grown(const Region& region, float aside, float below, float above) {
  const auto& [min, max] = region;
  return {{min.x - aside, min.y - below, min.z - aside}, {max.x + aside, max.y + above, max.z + aside}};
}

float gap_to(const Region& region, Vec3 point) {
  return distance_xz(point, {std::clamp(point.x, region.min.x, region.max.x), 0,
                             std::clamp(point.z, region.min.z, region.max.z)});
}

float gap_to(const Prism& prism, Vec3 point) { return gap_to(local_box(prism), to_local(prism, point)); }

bool meets(const Region& region, Vec3 from, Vec3 to) {
  float enters = 0;
  float leaves = 1;
  for (const float Vec3::* axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const float low = region.min.*axis - from.*axis;
    const float high = region.max.*axis - from.*axis;
    const float run = to.*axis - from.*axis;
    if (std::abs(run) < kTiny) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enters = std::max(enters, std::min(low / run, high / run));
    leaves = std::min(leaves, std::max(low / run, high / run));
  }
  return enters <= leaves;
}

bool meets(const Prism& prism, Vec3 from, Vec3 to) {
  return meets(local_box(prism), to_local(prism, from), to_local(prism, to));
}

}  // namespace maniple
