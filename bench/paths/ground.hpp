// A level that is baked for the default body, and random trips on it.
#pragma once

#include <optional>
#include <random>
#include <string>

#include "level/terrain/navmesh_surface.hpp"

namespace maniple::bench {

struct Trip {
  Vec3 from;
  Vec3 to;
};

class TestGround {
 public:
  TestGround(std::string name, Level level);

  const std::string& name() const { return name_; }
  Level& level() { return level_; }
  const nav::NavMeshSurface& surface() const { return *surface_; }

  /// A random point of the surface's main island.
  Vec3 random_place();
  /// Its ends are between two distances apart, in a straight line. Nothing, if the level is too small for
  /// that.
  std::optional<Trip> random_trip(float least, float most);

 private:
  Vec3 any_place();
  bool is_on_main_island(Vec3 place) const;

  std::string name_;
  Level level_;
  const nav::NavMeshSurface* surface_;
  std::vector<nav::PolygonRef> polygons_;
  std::discrete_distribution<std::size_t> by_area_;
  nav::Island main_island_;
  std::mt19937 engine_{1};
};

}  // namespace maniple::bench
