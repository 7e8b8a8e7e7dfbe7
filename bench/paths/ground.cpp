#include "ground.hpp"

#include <map>
#include <stdexcept>

#include "level/navmesh/query/point_queries.hpp"

namespace maniple::bench {

TestGround::TestGround(std::string name, Level level) : name_(std::move(name)), level_(std::move(level)) {
  const Result<const Surface*> baked = level_.surface({});
  if (!baked) throw std::runtime_error(baked.error().message);
  surface_ = static_cast<const nav::NavMeshSurface*>(*baked);
  const nav::NavMesh& mesh = surface_->navmesh();
  std::vector<double> areas;
  std::map<nav::Island, double> islands;
  for (std::uint32_t tile = 0; tile < mesh.tiles.size(); ++tile) {
    for (std::uint32_t index = 0; index < mesh.tiles[tile].carved->polygons.size(); ++index) {
      polygons_.push_back({tile, index});
      areas.push_back(nav::area_of(mesh.outline(polygons_.back())));
      islands[nav::island_of(mesh, polygons_.back())] += areas.back();
    }
  }
  by_area_ = {areas.begin(), areas.end()};
  main_island_ =
      std::ranges::max_element(islands, {}, [](const auto& island) { return island.second; })->first;
}

bool TestGround::is_on_main_island(Vec3 place) const {
  const nav::Location spot = nav::location_at(surface_->navmesh(), place);
  return spot.found == Answer::yes && nav::island_of(surface_->navmesh(), spot.on.polygon) == main_island_;
}

Vec3 TestGround::any_place() {
  const nav::PolygonRef polygon = polygons_[by_area_(engine_)];
  nav::Point sum;
  double total = 0;
  for (const nav::Point corner : surface_->navmesh().outline(polygon)) {
    const double weight = std::exponential_distribution<double>()(engine_);
    sum = sum + corner * weight;
    total += weight;
  }
  return nav::nearest_on(surface_->navmesh(), polygon, sum * (1 / total));
}

Vec3 TestGround::random_place() {
  Vec3 place = any_place();
  while (!is_on_main_island(place)) place = any_place();
  return place;
}

std::optional<Trip> TestGround::random_trip(float least, float most) {
  for (int tries = 0; tries < 100'000; ++tries) {
    const Vec3 from = random_place();
    const Vec3 to = random_place();
    if (distance_xz(from, to) >= least && distance_xz(from, to) <= most) return Trip{from, to};
  }
  return std::nullopt;
}

}  // namespace maniple::bench
