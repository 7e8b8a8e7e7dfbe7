// Which parts of a navmesh lead to which, so that an unreachable goal costs no search.
#pragma once

#include <optional>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// Open polygons with a walk between them. One that lies within a cluster is named by that cluster and its
/// component there, so shutting the door of a room renames no other.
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

/// What links do for islands. Each list is in order.
struct IslandLinks {
  std::vector<std::pair<Island, Island>> onward;
  std::vector<std::pair<Island, Island>> backward;
  std::vector<Island> to_missing;
  std::vector<Island> from_missing;
};

Island island_of(const Graph& graph, std::uint32_t cluster, std::uint32_t component);
/// Of an open polygon.
Island island_of(const NavMesh& mesh, PolygonRef polygon);
IslandLinks link_islands(const NavMesh& mesh);

class IslandSearch {
 public:
  /// Whether walks and links lead from one island to another. No `goal` stands for a place that is missing.
  Answer leads(const Graph& graph, Island start, std::optional<Island> goal);
  /// All that they lead to, in order.
  std::span<const Island> reachable_from(const Graph& graph, Island start);

 private:
  void spread(std::span<const std::pair<Island, Island>> links, Island seed);

  std::vector<bool> taken_;  ///< By link.
  std::vector<Island> reached_;
};

}  // namespace maniple::nav
