#include "level/graph/links.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

std::uint64_t key_of_placed(const PlacedLink& placed) { return key_of(placed.link.id); }

}  // namespace

const PlacedLink& PlacedLinks::find(std::uint64_t key) const {
  return *std::ranges::lower_bound(all, key, {}, key_of_placed);
}

std::span<const LinkEnd> PlacedLinks::ends_in(TileKey tile) const {
  return std::ranges::equal_range(ends, tile, {}, &LinkEnd::tile);
}

PlacedLinks place_links(const NavMesh& mesh, const PlacedLinks& old, std::span<const TileKey> changed) {
  const float reach = kLinkReach + mesh.build.radius;
  const auto is_unchanged = [&](Vec3 end) {
    bool is = true;
    mesh.tiles.for_each_in(Bounds{point_of(end), point_of(end)}.grown(reach + mesh.bake_margin),
                           [&](std::uint32_t tile) {
                             is = is && !std::ranges::binary_search(changed, mesh.tiles.stored(tile).key);
                           });
    return is;
  };
  PlacedLinks links;
  for (const Link& link : mesh.edits.links) {
    const auto was = std::ranges::lower_bound(old.all, key_of(link.id), {}, key_of_placed);
    // An unplaced end can become missing, or stop being so, with no tile changing; so only usable links are
    // reused.
    if (was != old.all.end() && was->link == link && was->is_usable() && is_unchanged(link.from) &&
        is_unchanged(link.to)) {
      links.all.push_back(*was);
    } else {
      links.all.push_back({link, {locate(mesh, link.from, reach), locate(mesh, link.to, reach)}});
    }
    if (!links.all.back().is_usable()) continue;
    for (const bool is_second : {false, true}) {
      const auto [polygon, at] = links.all.back().ends[is_second ? 1 : 0].on;
      links.ends.push_back({mesh.tiles.stored(polygon.tile).key, key_of(link.id), is_second, polygon.index,
                            nearest_in(mesh.outline(polygon), point_of(at))});
    }
  }
  std::ranges::sort(links.ends);
  return links;
}

}  // namespace maniple::nav
