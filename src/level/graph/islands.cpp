#include "level/graph/islands.hpp"

#include <algorithm>

#include "level/geometry/disjoint_sets.hpp"
#include "level/graph/graph.hpp"
#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

bool is_at_frontier(const Graph& graph, Island island) {
  return island.cluster == kNone ? graph.islands->meets_missing[island.number]
                                 : graph.clusters[island.cluster].cluster->meets_missing[island.number];
}

void add_direction(const NavMesh& mesh, const Location& from, const Location& to, IslandLinks& links) {
  if (from.found == Answer::yes && to.found == Answer::yes) {
    links.onward.emplace_back(island_of(mesh, from.on.polygon), island_of(mesh, to.on.polygon));
    links.backward.emplace_back(links.onward.back().second, links.onward.back().first);
  } else if (from.found == Answer::yes && to.found == Answer::unknown) {
    links.to_missing.push_back(island_of(mesh, from.on.polygon));
  } else if (from.found == Answer::unknown && to.found == Answer::yes) {
    links.from_missing.push_back(island_of(mesh, to.on.polygon));
  }
}

}  // namespace

IslandTable::IslandTable(const Graph& graph) {
  std::uint32_t count = 0;
  for (std::uint32_t number = 0; number < graph.clusters.size(); ++number) {
    first.push_back(count);
    count += graph.clusters[number].cluster->outward_components;
  }
  DisjointSets sets(count);
  for (std::uint32_t number = 0; number < graph.clusters.size(); ++number) {
    const ClusterCell& cell = graph.clusters[number];
    for (const Join& join : cell.borders->joins)
      sets.unite(first[number] + join.component, first[cell.next[join.dir]] + join.other);
  }
  numbers.reserve(count);
  meets_missing.resize(count);
  for (std::uint32_t number = 0; number < graph.clusters.size(); ++number) {
    const Cluster& cluster = *graph.clusters[number].cluster;
    for (std::uint32_t component = 0; component < cluster.outward_components; ++component) {
      numbers.push_back(sets.root_of(first[number] + component));
      if (cluster.meets_missing[component]) meets_missing[numbers.back()] = true;
    }
  }
}

Island island_of(const Graph& graph, std::uint32_t cluster, std::uint32_t component) {
  if (component >= graph.clusters[cluster].cluster->outward_components) return {cluster, component};
  return {kNone, graph.islands->numbers[graph.islands->first[cluster] + component]};
}

Island island_of(const NavMesh& mesh, PolygonRef polygon) {
  const TileKey tile = mesh.tiles.stored(polygon.tile).key;
  const std::uint32_t number = mesh.graph->clusters.find(cluster_of(tile));
  const Cluster& cluster = *mesh.graph->clusters[number].cluster;
  return island_of(*mesh.graph, number,
                   cluster.component_of(number_in_cluster(tile), mesh.polygon(polygon).region));
}

IslandLinks link_islands(const NavMesh& mesh) {
  IslandLinks links;
  for (const auto& [link, ends] : mesh.graph->links.all) {
    add_direction(mesh, ends[0], ends[1], links);
    if (link.two_way) add_direction(mesh, ends[1], ends[0], links);
  }
  sort_unique(links.onward);
  sort_unique(links.backward);
  sort_unique(links.to_missing);
  sort_unique(links.from_missing);
  return links;
}

void IslandSearch::follow_links(std::span<const std::pair<Island, Island>> links, Island seed) {
  reached_.assign(1, seed);
  taken_.assign(links.size(), false);
  for (std::size_t i = 0; i < reached_.size(); ++i) {
    const Island island = reached_[i];
    const auto first = std::ranges::lower_bound(links, island, {}, &std::pair<Island, Island>::first);
    for (auto link = static_cast<std::size_t>(first - links.begin());
         link < links.size() && links[link].first == island && !taken_[link]; ++link) {
      taken_[link] = true;
      reached_.push_back(links[link].second);
    }
  }
}

std::span<const Island> IslandSearch::reachable_from(const Graph& graph, Island start) {
  follow_links(graph.island_links.onward, start);
  sort_unique(reached_);
  return reached_;
}

Answer IslandSearch::leads(const Graph& graph, Island start, std::optional<Island> goal) {
  if (start == goal) return Answer::yes;
  const auto any_meets_missing = [&](std::span<const Island> by_link) {
    return std::ranges::any_of(reached_, [&](Island island) {
      return is_at_frontier(graph, island) || std::ranges::binary_search(by_link, island);
    });
  };
  follow_links(graph.island_links.onward, start);
  if (goal && std::ranges::find(reached_, *goal) != reached_.end()) return Answer::yes;
  if (!any_meets_missing(graph.island_links.to_missing)) return Answer::no;
  if (!goal) return Answer::unknown;
  follow_links(graph.island_links.backward, *goal);
  return any_meets_missing(graph.island_links.from_missing) ? Answer::unknown : Answer::no;
}

}  // namespace maniple::nav
