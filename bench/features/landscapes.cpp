#include "landscapes.hpp"

#include "common.hpp"
#include "paths/city.hpp"

namespace maniple::bench {
namespace {

/// The corners go anticlockwise, seen from the side that can be stood on.
void add_quad(Mesh& mesh, const std::array<Vec3, 4>& corners) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

std::array<Vec3, 4> corners_of(const Volume& plot) {
  const auto corner = [&](float forward, float right) {
    return offset(plot.at, plot.facing, forward * plot.length / 2, right * plot.width / 2);
  };
  return {corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)};
}

void add_house(Mesh& mesh, const Volume& house) {
  const std::array<Vec3, 4> foot = corners_of(house);
  std::array<Vec3, 4> roof = foot;
  for (Vec3& corner : roof) corner.y += house.height;
  add_quad(mesh, roof);
  for (std::size_t i = 0; i < 4; ++i)
    add_quad(mesh, {foot[i], foot[(i + 1) % 4], roof[(i + 1) % 4], roof[i]});
}

/// Divides the ground into plots of about that size.
std::vector<Volume> plots_of(const Volume& ground, float size) {
  const float length = ground.length / std::ceil(ground.length / size);
  const float width = ground.width / std::ceil(ground.width / size);
  const Vec3 first =
      offset(ground.at, ground.facing, (length - ground.length) / 2, (width - ground.width) / 2);
  std::vector<Volume> plots;
  for (int row = 0; row < std::lround(ground.length / length); ++row) {
    for (int column = 0; column < std::lround(ground.width / width); ++column) {
      const Vec3 middle =
          offset(first, ground.facing, static_cast<float>(row) * length, static_cast<float>(column) * width);
      plots.push_back({middle, ground.facing, length, width});
    }
  }
  return plots;
}

void add_hills(Mesh& mesh, const Volume& ground, Dice& dice) {
  const float along = dice.between(8, 13);
  const float across = dice.between(8, 13);
  for (const Volume& plot : plots_of(ground, dice.between(3, 5))) {
    std::array<Vec3, 4> corners = corners_of(plot);
    for (Vec3& corner : corners) corner.y += 2.7F * std::sin(corner.x / along) * std::cos(corner.z / across);
    add_quad(mesh, corners);
  }
}

void add_town(Mesh& mesh, const Volume& ground, Dice& dice) {
  for (const Volume& plot : plots_of(ground, dice.between(18, 21))) {
    if (dice.between(0, 1) < 0.15F) continue;  // A square.
    const float turn = dice.between(-0.2F, 0.2F);
    add_house(mesh, {plot.at, offset({}, plot.facing, std::cos(turn), std::sin(turn)),
                     plot.length * dice.between(0.35F, 0.7F), plot.width * dice.between(0.35F, 0.7F),
                     dice.between(3, 9)});
  }
}

void add_city(Mesh& mesh, const Volume& ground, std::uint32_t seed) {
  const City city = make_city(ground.length, seed);
  for (const Box& wall : std::span(city.boxes).subspan(1)) {
    const Vec3 middle = offset(ground.at, ground.facing, (wall.min.x + wall.max.x - city.side) / 2,
                               (wall.min.z + wall.max.z - city.side) / 2);
    add_house(mesh, {middle, ground.facing, wall.max.x - wall.min.x, wall.max.z - wall.min.z, wall.max.y});
  }
}

}  // namespace

Mesh make_landscape(Landscape landscape, float area, std::uint32_t seed) {
  Dice dice(seed);
  const float length = std::sqrt(area) * (landscape == Landscape::city ? 1 : dice.between(1, 1.3F));
  const Volume ground = {{dice.between(-300, 300), dice.between(-20, 20), dice.between(-300, 300)},
                         dice.direction(),
                         length,
                         area / length};
  Mesh mesh;
  if (landscape == Landscape::hills) {
    add_hills(mesh, ground, dice);
  } else {
    add_quad(mesh, corners_of(ground));
  }
  if (landscape == Landscape::town) add_town(mesh, ground, dice);
  if (landscape == Landscape::city) add_city(mesh, ground, seed);
  return mesh;
}

}  // namespace maniple::bench
