// Where a scenery's links start and end on a navmesh.
#pragma once

#include <array>
#include <vector>

#include "level/graph/tile_graph.hpp"
#include "level/navmesh/query/point_queries.hpp"

namespace maniple::nav {

/// Orders links as `Edits` does.
inline std::uint64_t key_of(Id link) { return std::uint64_t{link.index} << 32U | link.generation; }

struct PlacedLink {
  Link link;
  std::array<Location, 2> ends;

  bool is_usable() const { return ends[0].found == Answer::yes && ends[1].found == Answer::yes; }
};

struct PlacedLinks {
  /// The link must exist.
  const PlacedLink& find(std::uint64_t key) const;
  std::span<const LinkEnd> ends_in(TileKey tile) const;

  std::vector<PlacedLink> all;  ///< In the order of their keys.
  std::vector<LinkEnd> ends;    ///< The ends of the usable links, sorted.
};

/// Finds each link's ends on the navmesh. Ends that are near none of the `changed` tiles are copied from
/// `old`, whose tiles must be numbered alike.
PlacedLinks place_links(const NavMesh& mesh, const PlacedLinks& old, std::span<const TileKey> changed);

}  // namespace maniple::nav
