#include "level/graph/update_graph.hpp"

#include <algorithm>
#include <map>

#include "level/graph/graph.hpp"
#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

/// Makes a value once for each distinct key. On open ground nearly all keys are equal.
template <class Key, class Value>
class Batch {
 public:
  void want(const Key& key) { values_.try_emplace(key); }
  const Value& operator[](const Key& key) const { return values_.at(key); }

  template <class Make>
  void make(const ParallelFor& parallel_for, const Make& make_one) {
    std::vector<std::pair<const Key, Value>*> entries;
    entries.reserve(values_.size());
    for (auto& entry : values_) entries.push_back(&entry);
    for_each_job(parallel_for, entries.size(),
                 [&](std::size_t index) { entries[index]->second = make_one(entries[index]->first); });
  }

 private:
  std::map<Key, Value> values_;
};

class Upkeep {
 public:
  Upkeep(NavMesh& mesh, Graph& graph, const NavMesh& old, const ParallelFor& parallel_for)
      : mesh_(mesh),
        graph_(graph),
        old_(old),
        before_(old.graph ? *old.graph : none_),
        parallel_for_(parallel_for) {}

  void make_tile_graphs(std::span<const TileKey> changed) {
    const bool is_numbered_alike = mesh_.slots.is_numbered_as(old_.slots);
    graph_.links = place_links(mesh_, is_numbered_alike ? before_.links : none_.links, changed);
    std::vector<std::uint32_t> stale = with_neighbours(mesh_.slots, changed);
    for (const LinkEnd& end : differences(before_.links.ends, graph_.links.ends))
      stale.push_back(mesh_.slots.find(end.tile));
    std::erase_if(stale,
                  [&](std::uint32_t slot) { return slot == kNone || !mesh_.slots.stored(slot).is_loaded(); });
    sort_unique(stale);

    const auto make = [&](std::uint32_t number, const std::shared_ptr<const TileGraph>& like) {
      const Slot& slot = mesh_.slots.plan(number);
      return make_tile_graph(mesh_, slot, graph_.links.ends_in(slot.key), like);
    };
    const auto inland = std::ranges::find_if(stale, [&](std::uint32_t slot) { return is_inland(slot); });
    graph_.open_ground = before_.open_ground;
    if (!graph_.open_ground && inland != stale.end()) graph_.open_ground = make(*inland, nullptr);
    const std::shared_ptr<const TileGraph>& open_ground = graph_.open_ground;
    // A slot still has its old graph if it has its old patch.
    edit_each(mesh_.slots, stale, parallel_for_, [&](StoredSlot& slot) {
      const std::uint32_t number = slot.next[kHere];
      slot.graph = is_inland(number) ? open_ground
                                     : make(number, slot.graph || !slot.is_open ? slot.graph : open_ground);
    });

    const auto note = [&](TileKey key) {
      if (changed_.empty() || changed_.back() != cluster_of(key)) changed_.push_back(cluster_of(key));
    };
    std::ranges::for_each(changed, note);
    for (const std::uint32_t slot : stale) note(mesh_.slots.stored(slot).key);
    sort_unique(changed_);
  }

  void make_clusters() {
    graph_.clusters = before_.clusters;
    if (!mesh_.slots.is_numbered_as(old_.slots)) {
      std::vector<TileKey> keys = mesh_.slots.keys();
      std::ranges::transform(keys, keys.begin(), cluster_of);
      sort_unique(keys);
      graph_.clusters = regridded(before_.clusters, std::move(keys));
    }
    std::erase_if(changed_, [&](TileKey key) {
      const Cluster* was = cluster_at(graph_.clusters.find(key));
      return was != nullptr && was->tiles == tiles_of(key);
    });
    Batch<Cluster::Tiles, std::shared_ptr<const Cluster>> clusters;
    for (const TileKey key : changed_) clusters.want(tiles_of(key));
    clusters.make(parallel_for_,
                  [](const Cluster::Tiles& tiles) { return std::make_shared<Cluster>(tiles); });
    for (const TileKey key : changed_) {
      if (const std::uint32_t number = graph_.clusters.find(key); number != kNone)
        graph_.clusters.edit(number).cluster = clusters[tiles_of(key)];
    }
  }

  void make_borders() {
    rejoined_ = with_neighbours(graph_.clusters, changed_);
    Batch<Border, std::vector<std::uint32_t>> transit;
    for (const std::uint32_t number : rejoined_) {
      for (std::uint8_t way = 0; way < kHere; ++way) {
        if (is_new_border(graph_.clusters[number], way))
          transit.want(border_of(graph_.clusters[number], way));
      }
    }
    transit.make(parallel_for_, [](const Border& border) {
      const auto [low, way, high] = border;
      return low != nullptr && high != nullptr ? transit_places(*low, way, *high)
                                               : std::vector<std::uint32_t>();
    });
    std::map<Neighbourhood, std::shared_ptr<const Borders>> made;
    for (const std::uint32_t number : rejoined_) {
      ClusterSlot& slot = graph_.clusters.edit(number);
      std::array<const Cluster*, 4> next{};
      std::array<std::span<const std::uint32_t>, 4> places;
      for (std::uint8_t way = 0; way < kHere; ++way) {
        next[way] = cluster_at(slot.next[way]);
        places[way] = is_new_border(slot, way) ? transit[border_of(slot, way)] : slot.borders->places[way];
      }
      std::shared_ptr<const Borders>& borders = made[{slot.cluster.get(), next}];
      if (!borders) borders = std::make_shared<Borders>(*slot.cluster, next, places);
      slot.borders = borders;
    }
  }

  void number_islands() {
    const auto is_joined_as_before = [&](std::uint32_t number) {
      const ClusterSlot& was = before_.clusters[number];
      const ClusterSlot& now = graph_.clusters[number];
      const std::uint32_t count = now.cluster->outward_components;
      const auto frontier = now.cluster->meets_missing.begin();
      return was.cluster->outward_components == count && was.borders->joins == now.borders->joins &&
             std::equal(frontier, frontier + count, was.cluster->meets_missing.begin());
    };
    const bool stand = before_.islands && graph_.clusters.is_numbered_as(before_.clusters) &&
                       std::ranges::all_of(rejoined_, is_joined_as_before);
    graph_.islands = stand ? before_.islands : std::make_shared<IslandTable>(graph_);
    graph_.island_links = link_islands(mesh_);
  }

 private:
  /// The lower cluster, the way from it, and the higher one.
  using Border = std::tuple<const Cluster*, std::uint8_t, const Cluster*>;
  using Neighbourhood = std::pair<const Cluster*, std::array<const Cluster*, 4>>;

  /// All such tiles have the same graph.
  bool is_inland(std::uint32_t number) const {
    const Slot& slot = mesh_.slots.stored(number);
    const auto is_open = [&](std::uint32_t other) {
      return other != kNone && mesh_.slots.stored(other).is_open;
    };
    return std::ranges::all_of(slot.next, is_open) && (!slot.seams || slot.seams->boundaries.empty()) &&
           graph_.links.ends_in(slot.key).empty();
  }

  const Cluster* cluster_at(std::uint32_t number) const {
    return number != kNone ? graph_.clusters[number].cluster.get() : nullptr;
  }

  Cluster::Tiles tiles_of(TileKey cluster) const {
    Cluster::Tiles tiles;
    for (std::size_t tile = 0; tile < tiles.size(); ++tile) {
      const std::uint32_t slot = mesh_.slots.find(first_tile_of(cluster) + offset_in_cluster(tile));
      if (slot != kNone) tiles[tile] = mesh_.slots.stored(slot).graph;
    }
    return tiles;
  }

  bool is_new_border(const ClusterSlot& slot, std::uint8_t way) const {
    return std::ranges::binary_search(changed_, slot.key) ||
           std::ranges::binary_search(changed_, slot.key + kWays[way]);
  }

  Border border_of(const ClusterSlot& slot, std::uint8_t way) const {
    if (way % 2 == 1) return {slot.cluster.get(), way, cluster_at(slot.next[way])};
    return {cluster_at(slot.next[way]), way ^ 1U, slot.cluster.get()};
  }

  const Graph none_;
  NavMesh& mesh_;
  Graph& graph_;
  const NavMesh& old_;
  const Graph& before_;
  const ParallelFor& parallel_for_;
  std::vector<TileKey> changed_;         ///< The clusters that have come or gone, or have other tiles.
  std::vector<std::uint32_t> rejoined_;  ///< Their numbers, and those of the clusters next to them.
};

}  // namespace

void update_graph(NavMesh& mesh, const NavMesh& old, std::span<const TileKey> changed,
                  const ParallelFor& parallel_for) {
  const auto graph = std::make_shared<Graph>();
  mesh.graph = graph;
  Upkeep upkeep(mesh, *graph, old, parallel_for);
  upkeep.make_tile_graphs(changed);
  upkeep.make_clusters();
  upkeep.make_borders();
  upkeep.number_islands();
}

}  // namespace maniple::nav
