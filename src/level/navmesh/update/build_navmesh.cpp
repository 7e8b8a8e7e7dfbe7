#include "level/navmesh/update/build_navmesh.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "level/graph/update_graph.hpp"
#include "level/limits.hpp"
#include "level/navmesh/update/incremental.hpp"
#include "level/source/source.hpp"
#include "level/source/tile_coverage.hpp"

namespace maniple::nav {
namespace {

/// A square of 512 m. A level with no more tiles than this defers none, so that no step pauses to build a
/// tile.
constexpr std::size_t kMostWholeTiles = 1024;
/// A change that carves more tiles leaves their walks and cross-sections unmeasured until a search comes by.
/// Measuring is most of a change's cost, and much of so wide a change may never be searched.
constexpr std::size_t kMostMeasuredTiles = 64;

/// The additions that only one of two navmeshes has.
struct AdditionChanges {
  std::vector<AddedMesh> added;
  std::vector<AddedMesh> removed;
};

AdditionChanges addition_changes(const Edits& old, const Edits& now) {
  AdditionChanges changes;
  if (old.additions == now.additions) return changes;
  std::ranges::set_difference(*now.additions, *old.additions, std::back_inserter(changes.added), {},
                              &AddedMesh::digest, &AddedMesh::digest);
  std::ranges::set_difference(*old.additions, *now.additions, std::back_inserter(changes.removed), {},
                              &AddedMesh::digest, &AddedMesh::digest);
  return changes;
}

/// Whether the changes surely leave a navmesh with the tiles that it has.
bool keeps_tiles(const NavMesh& old, const AdditionChanges& changes) {
  const store::Manifest& manifest = old.store->source().manifest();
  bool keeps = true;
  for (const AddedMesh& addition : changes.added) {
    store::for_floor_tiles(*addition.mesh,
                           [&](TileKey key) { keeps = keeps && old.tiles.find(key) != kNone; });
  }
  for (const AddedMesh& addition : changes.removed) {
    store::for_floor_tiles(*addition.mesh, [&](TileKey key) {
      const std::optional<std::size_t> own = manifest.find(key);
      keeps = keeps && own && manifest.source_tiles[*own].has_floor;
    });
  }
  return keeps;
}

/// Updates a copy of an old navmesh's tiles, stage by stage. It visits only the tiles that the difference
/// between the two navmeshes' edits can have changed.
class NavMeshBuilder {
 public:
  NavMeshBuilder(NavMesh& mesh, const NavMesh& old, const ParallelFor& parallel_for)
      : mesh_(mesh), old_(old), parallel_for_(parallel_for) {
    if (!mesh.tiles.is_numbered_as(old.tiles)) changed_ = differences(old.tiles.keys(), mesh.tiles.keys());
  }

  Status carve_tiles(const AdditionChanges& additions) {
    const std::vector<std::uint32_t> edited = edited_tiles(additions);
    sort_edits(edited);
    std::vector<std::uint32_t> recut;
    std::vector<TileKey> wanted;
    for (const std::uint32_t number : edited) {
      const Need need = classify(number);
      if (need == Need::new_cuts) recut.push_back(number);
      if (need == Need::new_tile) wanted.push_back(stored(number).key);
    }
    if (!wanted.empty()) {
      const Status made =
          mesh_.store->for_tiles(mesh_.build, wanted, *mesh_.edits.additions,
                                 [&](std::size_t place, std::shared_ptr<const Tile> baked) {
                                   fill(mesh_.tiles.edit(mesh_.tiles.find(wanted[place])), std::move(baked));
                                 });
      if (!made) return made.error();
    }
    edit_each(mesh_.tiles, recut, parallel_for_,
              [&](StoredNavTile& tile) { fill(tile, tile_in(old_, tile.key).carved->detail->tile()); });
    sort_unique(changed_);
    if (mesh_.tiles.may_defer()) carve_open_border();
    const auto polygons = [](const StoredNavTile& tile) -> std::size_t {
      return tile.carved ? tile.carved->polygons.size() : static_cast<std::size_t>(tile.is_open);
    };
    mesh_.polygon_count = old_.polygon_count;
    for (const TileKey key : changed_)
      mesh_.polygon_count += polygons(tile_in(mesh_, key)) - polygons(tile_in(old_, key));
    return Done{};
  }

  /// Loading is expected to take time, so new tiles are always measured at once.
  void choose_when_to_measure(Measuring measuring) {
    std::size_t carved = 0;
    bool loads = false;
    for (const TileKey key : changed_) {
      carved += tile_in(mesh_, key).carved ? 1 : 0;
      loads = loads || !tile_in(old_, key).is_loaded();
    }
    measures_ = loads || (measuring == Measuring::soon && old_.is_measured && carved <= kMostMeasuredTiles);
    mesh_.is_measured = measures_ && (old_.is_measured || old_.polygon_count == 0);
  }

  void connect_tiles() {
    reconnected_ = with_neighbours(mesh_.tiles, changed_);
    std::erase_if(reconnected_, [&](std::uint32_t number) { return !stored(number).carved; });
    edit_each(mesh_.tiles, reconnected_, parallel_for_, [&](NavTile& tile) {
      tile.connections = std::make_shared<TileConnections>(*tile.carved, neighbours(tile), mesh_.build);
    });
  }

  void make_grids() {
    std::vector<std::uint32_t> stale;
    for (const std::uint32_t number : reconnected_) {
      if (!stored(number).grid) stale.push_back(number);
    }
    if (old_.tiles.size() > 0) {
      std::vector<TileKey> keys = changed_;
      for (const std::uint32_t number : reconnected_) keys.push_back(stored(number).key);
      sort_unique(keys);
      for (const TileKey key : keys) find_stale_grids(key, stale);
    }
    sort_unique(stale);
    edit_each(mesh_.tiles, stale, parallel_for_, [&](NavTile& tile) {
      tile.grid =
          std::make_shared<SurfaceGrid>(*tile.carved, mesh_.tiles.connections_near(tile.key),
                                        mesh_.tiles.is_level_neighbourhood(tile.next[kSelf]), mesh_.build);
      if (measures_) mesh_.tiles.sections(tile, mesh_.build);
    });
  }

  void make_graph() { update_graph(mesh_, old_, changed_, measures_, parallel_for_); }

 private:
  /// All the edits that touch a tile.
  struct TileEdits {
    std::vector<Cut> cuts;
    std::vector<std::uint64_t> additions;
  };

  enum class Need : std::uint8_t { nothing, new_cuts, new_tile };

  const StoredNavTile& stored(std::uint32_t number) const { return mesh_.tiles.stored(number); }

  const StoredNavTile& tile_in(const NavMesh& mesh, TileKey key) const {
    const std::uint32_t number = mesh.tiles.find(key);
    return number != kNone ? mesh.tiles.stored(number) : absent_;
  }

  std::array<Neighbour, 4> neighbours(const NavTile& tile) const {
    std::array<Neighbour, 4> all;
    for (std::size_t dir = 0; dir < all.size(); ++dir) {
      if (tile.next[dir] == kNone) continue;
      const StoredNavTile& next = stored(tile.next[dir]);
      all[dir] = tile.is_open && next.is_open ? Neighbour{.is_open = true}
                                              : Neighbour{next.carved.get(), !next.carved};
    }
    return all;
  }

  static Bounds reach_of(const Cut& cut) { return cut.bounds().grown(1); }
  Bounds reach_of(const AddedMesh& addition) const {
    return Bounds{point_of(addition.bounds.min), point_of(addition.bounds.max)}.grown(mesh_.bake_margin +
                                                                                      0.1);
  }

  /// The tiles that are new, or have gained or lost an edit, sorted.
  std::vector<std::uint32_t> edited_tiles(const AdditionChanges& additions) const {
    std::vector<std::uint32_t> tiles;
    tiles.reserve(changed_.size());
    for (const TileKey key : changed_) tiles.push_back(mesh_.tiles.find(key));
    std::erase(tiles, kNone);
    const auto note = [&](const auto& edit) {
      mesh_.tiles.for_each_in(reach_of(edit), [&](std::uint32_t tile) { tiles.push_back(tile); });
    };
    std::ranges::for_each(differences(old_.edits.cuts, mesh_.edits.cuts), note);
    std::ranges::for_each(additions.added, note);
    std::ranges::for_each(additions.removed, note);
    sort_unique(tiles);
    return tiles;
  }

  void sort_edits(std::span<const std::uint32_t> edited) {
    if (edited.empty()) return;
    Bounds all = square_of(stored(edited.front()).key);
    for (const std::uint32_t number : edited) {
      const TileKey key = stored(number).key;
      all = bounds_of(std::array{all.min, all.max, square_of(key).min, square_of(key).max});
      for (const store::CostlyFloor& floor : std::ranges::equal_range(
               mesh_.store->source().manifest().costly_floors, key, {}, &store::CostlyFloor::key))
        edits_[number].cuts.push_back(cost_cut(floor.region, floor.cost));
    }
    const auto for_edited = [&](const Bounds& reach, const auto& action) {
      if (!reach.meets(all)) return;
      mesh_.tiles.for_each_in(common(reach, all), [&](std::uint32_t number) {
        if (std::ranges::binary_search(edited, number)) action(number);
      });
    };
    for (const Cut& cut : mesh_.edits.cuts) {
      for_edited(reach_of(cut), [&](std::uint32_t number) {
        if (const auto seen = cut_in_tile(cut, stored(number).key)) edits_[number].cuts.push_back(*seen);
      });
    }
    for (const AddedMesh& addition : *mesh_.edits.additions)
      for_edited(reach_of(addition),
                 [&](std::uint32_t number) { edits_[number].additions.push_back(addition.digest); });
    for (auto& [number, edits] : edits_) std::ranges::sort(edits.cuts, std::less{});
  }

  const TileEdits& edits_in(std::uint32_t number) const {
    const auto found = edits_.find(number);
    return found != edits_.end() ? found->second : unedited_;
  }

  bool is_missing(TileKey key, std::span<const Cut> cuts) const {
    if (cuts.empty() || cuts.front().kind != FloorKind::missing) return false;
    const Heights heights = mesh_.store->heights(key, *mesh_.edits.additions);
    return heights.low <= heights.high && wholly_missing(cuts, key, heights.low, heights.high);
  }

  /// What a tile needs to be up to date. An outdated tile is emptied and noted as changed.
  Need classify(std::uint32_t number) {
    const TileKey key = stored(number).key;
    const auto& [cuts, additions] = edits_in(number);
    const bool is_wanted = !is_missing(key, cuts);
    const StoredNavTile& old = tile_in(old_, key);
    const bool has_same_bake = old.carved && old.carved->additions == additions;
    const bool is_same =
        old.is_open ? cuts.empty() && additions.empty() : has_same_bake && old.carved->cuts == cuts;
    if (is_wanted ? is_same : !old.is_loaded()) return Need::nothing;
    StoredNavTile& tile = mesh_.tiles.edit(number);
    tile = {{key, tile.next}};
    changed_.push_back(key);
    if (!is_wanted) return Need::nothing;
    return has_same_bake ? Need::new_cuts : Need::new_tile;
  }

  void fill(StoredNavTile& tile, std::shared_ptr<const Tile> baked) const {
    const auto& [cuts, additions] = edits_in(tile.next[kSelf]);
    tile.is_open = baked->is_open() && cuts.empty() && additions.empty();
    tile.level = level_height_of(*baked);
    tile.is_exact = baked->is_exact();
    if (tile.is_open && mesh_.tiles.may_defer()) return;
    tile.carved = make_carved_tile(std::move(baked), tile.key, mesh_.build, cuts, additions,
                                   tile_in(old_, tile.key).carved.get());
    if (tile.carved->has_missing) tile.level.reset();
  }

  /// Carves the open tiles that have a neighbour which is not open, since they cannot be deferred. Marks the
  /// plains among the rest.
  void carve_open_border() {
    std::vector<std::uint32_t> border;
    const auto check = [&](std::uint32_t number) {
      if (!stored(number).is_deferred()) return;
      if (!mesh_.tiles.is_open_neighbourhood(number)) {
        border.push_back(number);
      } else if (!stored(number).is_plain && mesh_.tiles.is_plain_neighbourhood(number)) {
        mesh_.tiles.edit(number).is_plain = true;
      }
    };
    for (const TileKey key : changed_) {
      if (const StoredNavTile& tile = tile_in(mesh_, key); tile.is_open) {
        check(tile.next[kSelf]);
      } else {
        mesh_.tiles.for_neighbourhood(key, check);
      }
    }
    sort_unique(border);
    edit_each(mesh_.tiles, border, parallel_for_, [&](NavTile& tile) {
      tile.carved = make_carved_tile(mesh_.store->open_tile(mesh_.build, tile.key), tile.key, mesh_.build);
    });
    for (const std::uint32_t number : border) changed_.push_back(stored(number).key);
    sort_unique(changed_);
  }

  /// Appends the tiles whose grids the change of one tile has made wrong.
  void find_stale_grids(TileKey key, std::vector<std::uint32_t>& stale) const {
    const NavTile& now = tile_in(mesh_, key);
    const auto boundaries = [](const NavTile& tile) {
      return tile.connections ? std::span(tile.connections->boundaries) : std::span<const Boundary>();
    };
    const std::vector<Boundary> changed = differences(boundaries(tile_in(old_, key)), boundaries(now));
    mesh_.tiles.for_neighbourhood(key, [&](std::uint32_t number) {
      const NavTile& other = stored(number);
      const Bounds reach = square_of(other.key).grown(SurfaceGrid::kFurthestOpen);
      const auto matters = [&](const Boundary& boundary) {
        return reach.meets(bounds_of(std::array{point_of(boundary.edge.from), point_of(boundary.edge.to)}));
      };
      if (other.grid && (other.grid->level_neighbourhood != mesh_.tiles.is_level_neighbourhood(number) ||
                         std::ranges::any_of(changed, matters)))
        stale.push_back(number);
    });
  }

  const StoredNavTile absent_{};
  const TileEdits unedited_{};
  NavMesh& mesh_;
  const NavMesh& old_;
  const ParallelFor& parallel_for_;
  bool measures_ = true;
  std::map<std::uint32_t, TileEdits> edits_;  ///< By tile, for those that are edited.
  std::vector<TileKey> changed_;              ///< The tiles that were added, removed or carved again.
  std::vector<std::uint32_t> reconnected_;  ///< The carved tiles among the changed ones and their neighbours.
};

}  // namespace

Result<std::shared_ptr<const NavMesh>> build_navmesh(const std::shared_ptr<TileStore>& store,
                                                     const Build& build, Edits edits, const NavMesh* previous,
                                                     const ParallelFor& parallel_for, Measuring measuring) {
  // Not in nested braces: GCC 12 destroys the inner aggregate twice if a later member runs out of memory.
  NavMesh empty;
  empty.edits.additions = share_additions({}, nullptr);
  const NavMesh& old = previous != nullptr ? *previous : empty;
  auto mesh = std::make_shared<NavMesh>(
      NavMesh{store, build, storey_of(build), store->border(build), std::move(edits), old.tiles});
  const AdditionChanges additions = addition_changes(old.edits, mesh->edits);
  if (previous == nullptr || !keeps_tiles(old, additions)) {
    std::vector<TileKey> keys = store->keys(*mesh->edits.additions);
    if (keys.size() > kMostTiles) return store::too_many_tiles();
    mesh->tiles = regridded(old.tiles, std::move(keys));
  }
  const store::Source& source = store->source();
  if (source.is_in_memory() && source.manifest().source_tiles.size() > kMostWholeTiles)
    mesh->tiles.allow_deferring(store, build);
  mesh->has_costs = !source.manifest().costly_floors.empty();
  for (const Cut& cut : mesh->edits.cuts) {
    mesh->has_costs = mesh->has_costs || cut.cost != 1;
    if (cut.cost < 1) mesh->cheap_areas.push_back(cut);
  }
  NavMeshBuilder builder(*mesh, old, parallel_for);
  if (const Status made = builder.carve_tiles(additions); !made) return made.error();
  builder.choose_when_to_measure(measuring);
  builder.connect_tiles();
  builder.make_grids();
  builder.make_graph();
  return std::shared_ptr<const NavMesh>(std::move(mesh));
}

}  // namespace maniple::nav
