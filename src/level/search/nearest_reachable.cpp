#include "level/search/nearest_reachable.hpp"

#include <algorithm>

#include "level/graph/graph.hpp"

namespace maniple::nav {
namespace {

constexpr double kFirstReach = 2;  // m

class NearestSearch {
 public:
  NearestSearch(const NavMesh& mesh, std::span<const Island> islands, const MeshPoint& known, Vec3 point)
      : mesh_(mesh), islands_(islands), point_(point), best_(known), least_(distance_3d(known.at, point)) {}

  /// Looks at the tiles that are between two distances from the point.
  void search_ring(double inner, double outer) {
    const Bounds bounds = Bounds{point_of(point_), point_of(point_)}.grown(outer);
    const auto for_clusters = [&](const auto& action) {
      mesh_.graph->clusters.for_each(cluster_of(tile_near(bounds.min)), cluster_of(tile_near(bounds.max)),
                                     action);
    };
    // The nearest cluster comes first, and then rules out nearly all the rest.
    std::pair<double, std::uint32_t> nearest = {outer, kNone};
    for_clusters([&](std::uint32_t number) {
      ++work_;
      const double gap = gap_to_cluster(number);
      if (gap >= inner && gap < nearest.first && has_island(number)) nearest = {gap, number};
    });
    if (nearest.second != kNone) search_cluster(nearest.second, inner, outer);
    for_clusters([&](std::uint32_t number) {
      if (number != nearest.second && gap_to_cluster(number) < least_ && has_island(number))
        search_cluster(number, inner, outer);
    });
  }

  float least() const { return least_; }
  const MeshPoint& best() const { return best_; }
  std::uint32_t work() const { return work_; }

 private:
  double gap_to_square(const Bounds& square) const {
    const Point at = point_of(point_);
    return norm(at - Point{std::clamp(at.x, square.min.x, square.max.x),
                           std::clamp(at.z, square.min.z, square.max.z)});
  }

  double gap_to_cluster(std::uint32_t number) const {
    const TileKey key = mesh_.graph->clusters[number].key;
    return gap_to_square(
        {point_of(first_tile_of(key).corner()), point_of(first_tile_of(key + TileKey{1, 1}).corner())});
  }

  void search_cluster(std::uint32_t number, double inner, double outer) {
    const ClusterCell& cell = mesh_.graph->clusters[number];
    for (std::uint8_t place = 0; place < kClusterTiles; ++place) {
      const TileKey key = first_tile_of(cell.key) + offset_in_cluster(place);
      const double gap = gap_to_square(square_of(key));
      if (cell.cluster->tiles[place] && gap >= inner && gap < std::min<double>(outer, least_))
        search_tile(number, place, mesh_.tiles.find(key));
    }
  }

  bool is_reachable(std::uint32_t cluster, std::uint32_t component) const {
    return std::ranges::binary_search(islands_, island_of(*mesh_.graph, cluster, component));
  }

  bool has_island(std::uint32_t cluster) const {
    const std::size_t components = mesh_.graph->clusters[cluster].cluster->meets_missing.size();
    for (std::uint32_t component = 0; component < components; ++component) {
      if (is_reachable(cluster, component)) return true;
    }
    return false;
  }

  void search_tile(std::uint32_t number, std::uint8_t place, std::uint32_t tile) {
    const Cluster& cluster = *mesh_.graph->clusters[number].cluster;
    const CarvedTile& carved = *mesh_.tiles[tile].carved;
    work_ += 1 + static_cast<std::uint32_t>(carved.polygons.size()) / 2;
    for (std::uint32_t index = 0; index < carved.polygons.size(); ++index) {
      const std::uint32_t region = carved.polygons[index].region;
      if (region == kNone || !is_reachable(number, cluster.component_of(place, region))) continue;
      const Vec3 at = nearest_on(mesh_, {tile, index}, point_of(point_));
      if (distance_3d(at, point_) >= least_) continue;
      least_ = distance_3d(at, point_);
      best_ = {{tile, index}, at};
    }
  }

  const NavMesh& mesh_;
  std::span<const Island> islands_;
  Vec3 point_;
  MeshPoint best_;
  float least_;
  std::uint32_t work_ = 0;
};

}  // namespace

Vec3 nearest_on_islands(const NavMesh& mesh, std::span<const Island> islands, const MeshPoint& known,
                        Vec3 point, std::uint32_t& work) {
  NearestSearch search(mesh, islands, known, point);
  for (double searched = 0; searched < search.least();) {
    const double reach = std::max(2 * searched, kFirstReach);
    search.search_ring(searched, reach);
    searched = reach;
  }
  work += search.work();
  return search.best().at == known.at ? known.at : snap_to_floor(mesh, search.best(), point).at;
}

}  // namespace maniple::nav
