// Which parts of a navmesh lead to which, so that an unreachable goal costs no search.
#pragma once

#include <optional>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// A connected set of open polygons. An island within one cluster is identified by that cluster and its
/// component there, so shutting the door of a room renumbers no other island.
struct Island {
  std::uint32_t cluster = kNone;
  std::uint32_t number = 0;

  friend auto operator<=>(const Island&, const Island&) = default;
};

/// The islands of the components that lead out of their clusters.
struct IslandTable {
  explicit IslandTable(const Graph& graph);

  std::vector<std::uint32_t> first;    ///< By cluster.
  std::vector<std::uint32_t> numbers;  ///< By component.
  std::vector<bool> meets_missing;     ///< By number.
};

/// How links connect islands. Each list is sorted.
struct IslandLinks {
  std::vector<std::pair<Island, Island>> onward;
  std::vector<std::pair<Island, Island>> backward;
  std::vector<Island> to_missing;
  std::vector<Island> from_missing;
};

Island island_of(const Graph& graph, std::uint32_t cluster, std::uint32_t component);
/// `polygon` must be open.
Island island_of(const NavMesh& mesh, PolygonRef polygon);
IslandLinks link_islands(const NavMesh& mesh);

class IslandSearch {
 public:
  /// Whether walks and links lead from one island to another. An empty `goal` means a place that is missing.
  Answer leads(const Graph& graph, Island start, std::optional<Island> goal);
  /// All the islands that walks and links lead to from `start`, sorted.
  std::span<const Island> reachable_from(const Graph& graph, Island start);

 private:
  void follow_links(std::span<const std::pair<Island, Island>> links, Island seed);

  std::vector<bool> taken_;  ///< By link.
  std::vector<Island> reached_;
};

}  // namespace maniple::nav
