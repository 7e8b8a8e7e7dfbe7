#include "level/graph/update_graph.hpp"

#include <algorithm>
#include <map>

#include "level/graph/graph.hpp"
#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

class GraphUpdater {
 public:
  GraphUpdater(NavMesh& mesh, Graph& graph, const NavMesh& old, const ParallelFor& parallel_for)
      : mesh_(mesh),
        graph_(graph),
        old_(old),
        before_(old.graph ? *old.graph : none_),
        parallel_for_(parallel_for) {}

  void make_tile_graphs(std::span<const TileKey> changed) {
    const bool is_numbered_alike = mesh_.tiles.is_numbered_as(old_.tiles);
    graph_.links = place_links(mesh_, is_numbered_alike ? before_.links : none_.links, changed);
    stale_ = with_neighbours(mesh_.tiles, changed);
    for (const LinkEnd& end : differences(before_.links.ends, graph_.links.ends))
      stale_.push_back(mesh_.tiles.find(end.tile));
    std::erase_if(stale_,
                  [&](std::uint32_t tile) { return tile == kNone || !mesh_.tiles.stored(tile).is_loaded(); });
    sort_unique(stale_);

    const auto make = [&](std::uint32_t number, const std::shared_ptr<const TileGraph>& like) {
      const NavTile& tile = mesh_.tiles.top_view(number);
      return make_tile_graph(mesh_, tile, graph_.links.ends_in(tile.key), like);
    };
    const auto interior =
        std::ranges::find_if(stale_, [&](std::uint32_t tile) { return is_open_interior(tile); });
    graph_.open_ground = before_.open_ground;
    if (!graph_.open_ground && interior != stale_.end()) graph_.open_ground = make(*interior, nullptr);
    const std::shared_ptr<const TileGraph>& open_ground = graph_.open_ground;
    // A tile that was not carved again still has its old graph, which may be reused.
    edit_each(mesh_.tiles, stale_, parallel_for_, [&](StoredNavTile& tile) {
      const std::uint32_t number = tile.next[kSelf];
      tile.graph = is_open_interior(number)
                       ? open_ground
                       : make(number, tile.graph || !tile.is_open ? tile.graph : open_ground);
    });
    // Many tiles share this graph, and it must not depend on which of them a search comes to first.
    if (interior != stale_.end()) edge_costs(mesh_, *interior);

    const auto note = [&](TileKey key) {
      if (changed_.empty() || changed_.back() != cluster_of(key)) changed_.push_back(cluster_of(key));
    };
    std::ranges::for_each(changed, note);
    for (const std::uint32_t tile : stale_) note(mesh_.tiles.stored(tile).key);
    sort_unique(changed_);
  }

  void make_clusters() {
    graph_.clusters = before_.clusters;
    if (!mesh_.tiles.is_numbered_as(old_.tiles)) {
      std::vector<TileKey> keys = mesh_.tiles.keys();
      std::ranges::transform(keys, keys.begin(), cluster_of);
      sort_unique(keys);
      graph_.clusters = regridded(before_.clusters, std::move(keys));
    }
    std::erase_if(changed_, [&](TileKey key) {
      const Cluster* was = cluster_at(graph_.clusters.find(key));
      return was != nullptr && was->tiles == tiles_of(key);
    });
    // On open ground nearly all clusters are equal, and are made once.
    using Made = std::map<Cluster::Tiles, std::shared_ptr<const Cluster>>;
    Made clusters;
    std::vector<Made::iterator> distinct;
    for (const TileKey key : changed_) {
      if (const auto [entry, is_new] = clusters.try_emplace(tiles_of(key)); is_new) distinct.push_back(entry);
    }
    for_each_job(parallel_for_, distinct.size(),
                 [&](std::size_t i) { distinct[i]->second = std::make_shared<Cluster>(distinct[i]->first); });
    for (const TileKey key : changed_) {
      if (const std::uint32_t number = graph_.clusters.find(key); number != kNone)
        graph_.clusters.edit(number).cluster = clusters.at(tiles_of(key));
    }
  }

  void make_borders() {
    reconnected_ = with_neighbours(graph_.clusters, changed_);
    std::map<Border, std::shared_ptr<const TransitPlaces>> shared;
    std::map<Neighbourhood, std::shared_ptr<const Borders>> made;
    for (const std::uint32_t number : reconnected_) {
      ClusterCell& cell = graph_.clusters.edit(number);
      std::array<const Cluster*, 4> next{};
      Borders::Places places;
      for (std::uint8_t dir = 0; dir < kSelf; ++dir) {
        next[dir] = cluster_at(cell.next[dir]);
        std::shared_ptr<const TransitPlaces>& known = shared[border_of(cell, dir)];
        if (!known)
          known = is_new_border(cell, dir) ? std::make_shared<TransitPlaces>() : cell.borders->places[dir];
        places[dir] = known;
      }
      std::shared_ptr<const Borders>& borders = made[{cell.cluster.get(), next}];
      if (!borders) borders = std::make_shared<Borders>(*cell.cluster, next, std::move(places));
      cell.borders = borders;
    }
  }

  void measure() const {
    for_each_job(parallel_for_, stale_.size(), [&](std::size_t i) { edge_costs(mesh_, stale_[i]); });
    const auto cell = [&](std::size_t i) -> const ClusterCell& { return graph_.clusters[reconnected_[i]]; };
    for_each_job(parallel_for_, reconnected_.size(), [&](std::size_t i) { costs_of(mesh_, cell(i)); });
    for_each_job(parallel_for_, reconnected_.size(), [&](std::size_t i) { transits_of(mesh_, cell(i)); });
  }

  void number_islands() {
    const auto is_joined_as_before = [&](std::uint32_t number) {
      const ClusterCell& was = before_.clusters[number];
      const ClusterCell& now = graph_.clusters[number];
      const std::uint32_t count = now.cluster->outward_components;
      const auto frontier = now.cluster->meets_missing.begin();
      return was.cluster->outward_components == count && was.borders->joins == now.borders->joins &&
             std::equal(frontier, frontier + count, was.cluster->meets_missing.begin());
    };
    const bool stand = before_.islands && graph_.clusters.is_numbered_as(before_.clusters) &&
                       std::ranges::all_of(reconnected_, is_joined_as_before);
    graph_.islands = stand ? before_.islands : std::make_shared<IslandTable>(graph_);
    graph_.island_links = link_islands(mesh_);
  }

 private:
  /// The lower cluster, the direction from it, and the higher cluster.
  using Border = std::tuple<const Cluster*, std::uint8_t, const Cluster*>;
  using Neighbourhood = std::pair<const Cluster*, std::array<const Cluster*, 4>>;

  /// Whether the tile and its four neighbours are open, with no edge or link in it. All such tiles share a
  /// graph.
  bool is_open_interior(std::uint32_t number) const {
    const NavTile& tile = mesh_.tiles.stored(number);
    const auto is_open = [&](std::uint32_t other) {
      return other != kNone && mesh_.tiles.stored(other).is_open;
    };
    return std::ranges::all_of(tile.next, is_open) &&
           (!tile.connections || tile.connections->boundaries.empty()) &&
           graph_.links.ends_in(tile.key).empty();
  }

  const Cluster* cluster_at(std::uint32_t number) const {
    return number != kNone ? graph_.clusters[number].cluster.get() : nullptr;
  }

  Cluster::Tiles tiles_of(TileKey cluster) const {
    Cluster::Tiles tiles;
    for (std::size_t place = 0; place < tiles.size(); ++place) {
      const std::uint32_t tile = mesh_.tiles.find(first_tile_of(cluster) + offset_in_cluster(place));
      if (tile != kNone) tiles[place] = mesh_.tiles.stored(tile).graph;
    }
    return tiles;
  }

  bool is_new_border(const ClusterCell& cell, std::uint8_t dir) const {
    return std::ranges::binary_search(changed_, cell.key) ||
           std::ranges::binary_search(changed_, cell.key + kDirections[dir]);
  }

  Border border_of(const ClusterCell& cell, std::uint8_t dir) const {
    if (dir % 2 == 1) return {cell.cluster.get(), dir, cluster_at(cell.next[dir])};
    return {cluster_at(cell.next[dir]), dir ^ 1U, cell.cluster.get()};
  }

  const Graph none_;
  NavMesh& mesh_;
  Graph& graph_;
  const NavMesh& old_;
  const Graph& before_;
  const ParallelFor& parallel_for_;
  std::vector<std::uint32_t> stale_;  ///< The tiles whose graphs were made again.
  std::vector<TileKey> changed_;      ///< The clusters that were added or removed, or whose tiles changed.
  std::vector<std::uint32_t> reconnected_;  ///< The indices of the changed clusters and their neighbours.
};

}  // namespace

void update_graph(NavMesh& mesh, const NavMesh& old, std::span<const TileKey> changed, bool measures,
                  const ParallelFor& parallel_for) {
  const auto graph = std::make_shared<Graph>();
  mesh.graph = graph;
  GraphUpdater updater(mesh, *graph, old, parallel_for);
  updater.make_tile_graphs(changed);
  updater.make_clusters();
  updater.make_borders();
  updater.number_islands();
  if (measures) updater.measure();
}

}  // namespace maniple::nav
