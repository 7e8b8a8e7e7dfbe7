#include "core/test_level.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

namespace maniple::test {
namespace {

Vec3 turned(Vec3 point, float degrees) {
  const float angle = degrees * std::numbers::pi_v<float> / 180;
  return {point.x * std::cos(angle) - point.z * std::sin(angle), point.y,
          point.x * std::sin(angle) + point.z * std::cos(angle)};
}

float beside(Vec3 point, const Box& box) {
  return apart(point,
               {std::clamp(point.x, box.min.x, box.max.x), 0, std::clamp(point.z, box.min.z, box.max.z)});
}

void add_ramp(Mesh& mesh, const Box& ramp) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(
      mesh.vertices.end(),
      {ramp.min, {ramp.min.x, ramp.min.y, ramp.max.z}, ramp.max, {ramp.max.x, ramp.max.y, ramp.min.z}});
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

}  // namespace

Level TestLevel::level() const {
  // Boxes cannot be turned, so a turned or moved level is built from triangles.
  const bool as_triangles = turn != 0 || origin != Vec3{};
  Mesh mesh = as_triangles ? make_level({}, {.boxes = boxes})->mesh() : Mesh{};
  for (const Box& ramp : ramps) add_ramp(mesh, ramp);
  for (Vec3& vertex : mesh.vertices) vertex = place(vertex);
  return *make_level(std::move(mesh), {.boxes = as_triangles ? std::vector<Box>{} : boxes, .cell = cell});
}

Vec3 TestLevel::place(Vec3 local) const {
  const Vec3 offset = turned(local, turn);
  return {origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
}

Vec3 TestLevel::local(Vec3 point) const {
  return turned({point.x - origin.x, point.y - origin.y, point.z - origin.z}, -turn);
}

float TestLevel::gap_to_floor(Vec3 feet, float radius) const {
  const Vec3 at = local(feet);
  float gap = std::numeric_limits<float>::max();
  for (const Box& box : boxes) {
    if (beside(at, box) <= radius) gap = std::min(gap, std::abs(at.y - box.max.y));
  }
  for (const Box& ramp : ramps) {
    const float height = std::lerp(ramp.min.y, ramp.max.y, (at.x - ramp.min.x) / (ramp.max.x - ramp.min.x));
    if (beside(at, ramp) <= radius) gap = std::min(gap, std::abs(at.y - height));
  }
  return gap;
}

float TestLevel::gap_to_wall(Vec3 feet, float step, float height) const {
  const Vec3 at = local(feet);
  float gap = std::numeric_limits<float>::max();
  for (const Box& box : boxes) {
    // On stairs a body overhangs the next two treads.
    if (box.max.y > at.y + 2 * step && box.min.y < at.y + height - step) gap = std::min(gap, beside(at, box));
  }
  return gap;
}

Box slab(float x0, float x1, float z0, float z1, float top) { return {{x0, top - 0.5F, z0}, {x1, top, z1}}; }

Box wall(float x0, float x1, float z0, float z1) { return {{x0, 0, z0}, {x1, 2.5F, z1}}; }

TestLevel field(float half) { return {.boxes = {slab(-half, half, -half, half)}}; }

TestLevel two_rooms(float door) {
  return {
      .boxes = {slab(-22, 22, -10, 10), wall(-0.4F, 0.4F, -10, -door / 2), wall(-0.4F, 0.4F, door / 2, 10)},
      .cell = 0.1F};
}

TestLevel corridor(float width) {
  const float half = width / 2;
  return {.boxes = {slab(-12, 12, -half - 1, half + 1), wall(-12, 12, -half - 1, -half),
                    wall(-12, 12, half, half + 1)},
          .cell = 0.1F};
}

TestLevel deck() {
  TestLevel layout{.boxes = {slab(-12, 18, -9, 9), slab(-5, 5, -5, 5, 3)}, .cell = 0.1F};
  for (int tread = 0; tread < 11; ++tread) {
    const float x = 5 + 0.6F * static_cast<float>(tread);
    layout.boxes.push_back({{x, 0, -5}, {x + 0.6F, 2.75F - 0.25F * static_cast<float>(tread), -2}});
  }
  return layout;
}

TestLevel switchbacks(int bends) {
  TestLevel layout{.boxes = {slab(0, 2 * static_cast<float>(bends) + 2, 0, 6)}};
  for (int bend = 1; bend <= bends; ++bend) {
    const float x = 2 * static_cast<float>(bend);
    layout.boxes.push_back(bend % 2 == 1 ? wall(x - 0.1F, x + 0.1F, 0, 4) : wall(x - 0.1F, x + 0.1F, 2, 6));
  }
  return layout;
}

float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.z - b.z); }

}  // namespace maniple::test
