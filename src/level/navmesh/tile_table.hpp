// A navmesh's tiles. On a large level, tiles of open ground are built only when they are first asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "level/navmesh/lazy.hpp"
#include "level/navmesh/sparse_grid.hpp"
#include "level/navmesh/surface_grid.hpp"
#include "level/store/tile_store.hpp"

namespace maniple::nav {

struct TileGraph;

/// One tile of a navmesh. If it is wholly missing, `carved`, `grid` and `connections` are null.
struct NavTile {
  TileKey key;
  std::array<std::uint32_t, 5> next{};
  std::shared_ptr<const SurfaceGrid> grid;
  std::shared_ptr<const TileConnections> connections;
  // These come last, so that `plain_height` reads one cache line.
  std::shared_ptr<const CarvedTile> carved;
  /// The baked tile is open, and has no cut or addition.
  bool is_open = false;
};

/// A tile as the table stores it. If the tile and its eight neighbours are open it may be *deferred*:
/// `carved`, `grid` and `connections` are then null here.
struct StoredNavTile : NavTile {
  bool is_deferred() const { return is_open && !carved; }
  bool is_loaded() const { return is_open || carved; }

  /// The height of all the tile's floors, if they have one height and none is missing.
  std::optional<float> level;
  bool is_exact = false;  ///< As in `Tile`.
  bool is_plain = false;  ///< For a deferred tile, the result of `is_plain_neighbourhood`.
  std::shared_ptr<const TileGraph> graph;
};

/// The grid cells along the side of an open tile that has one floor or one height.
inline constexpr int kFewestCells = 4;

/// The tile of any point, however far outside the world.
inline TileKey tile_near(Point point) {
  const auto bounded = [](double value) {
    return static_cast<float>(std::min(2.0 * kWorldExtent, std::max(-2.0 * kWorldExtent, value)));
  };
  return tile_at({bounded(point.x), bounded(point.z)});
}

/// `like`, if not null, is an earlier carving of the same tile, whose detail heights may be reused.
std::shared_ptr<const CarvedTile> make_carved_tile(std::shared_ptr<const Tile> baked, TileKey key,
                                                   const Build& build, std::vector<Cut> cuts = {},
                                                   std::vector<std::uint64_t> additions = {},
                                                   const CarvedTile* like = nullptr);

class TileTable : public SparseGrid<StoredNavTile> {
 public:
  using SparseGrid::SparseGrid;

  /// Lets tiles be deferred, in this grid and its copies.
  void allow_deferring(std::shared_ptr<TileStore> store, const Build& build);
  bool may_defer() const { return filled_ != nullptr; }

  /// Builds the tile first if it is deferred. Several threads may call this at once.
  const NavTile& operator[](std::uint32_t number) const {
    const StoredNavTile& tile = stored(number);
    return tile.is_deferred() ? whole(number) : tile;
  }
  /// The tile seen from above, which is all that path search needs. For a deferred tile this is quick to
  /// build, but has no grid and no true heights.
  const NavTile& top_view(std::uint32_t number) const {
    const StoredNavTile& tile = stored(number);
    return tile.is_deferred() ? filled(number).top_view : tile;
  }

  std::uint32_t at(Vec3 point) const {
    const bool inside = std::abs(point.x) < 2 * kWorldExtent && std::abs(point.z) < 2 * kWorldExtent;
    return inside ? find(tile_at(flat(point))) : kNone;
  }

  /// Calls `action` with the number of each tile that the bounds meet, in order.
  template <class Action>
  void for_each_in(const Bounds& bounds, const Action& action) const {
    for_each(tile_near(bounds.min), tile_near(bounds.max), action);
  }

  /// Calls `action` with the number of a tile and of each of its eight neighbours that exists.
  template <class Action>
  void for_neighbourhood(TileKey key, const Action& action) const {
    for (int i = 0; i < 9; ++i) {
      const std::uint32_t number = find(key + TileKey{i / 3 - 1, i % 3 - 1});
      if (number != kNone) action(number);
    }
  }

  /// The connections of a tile and of its eight neighbours, apart from those that are deferred or missing.
  std::vector<const TileConnections*> connections_near(TileKey key) const;
  /// The cross-sections that touch a tile, which are found when first asked for.
  std::span<const CrossSection> sections(const NavTile& tile, const Build& build) const;

  /// The floor's height, if the tile is deferred and it and its neighbours are level at one height. A query
  /// on such a plain need not build the tile, nor wait for its memory.
  std::optional<float> plain_height(std::uint32_t number) const {
    const StoredNavTile& tile = stored(number);
    return tile.is_deferred() && tile.is_plain ? tile.level : std::nullopt;
  }

  /// Whether a tile and all eight neighbours are open.
  bool is_open_neighbourhood(std::uint32_t number) const;
  /// Whether a tile and its neighbours are loaded, and level at one height.
  bool is_level_neighbourhood(std::uint32_t number) const;
  /// The same, and baked without voxels, so that their polygons too are at that height.
  bool is_plain_neighbourhood(std::uint32_t number) const;

 private:
  struct FilledTile {
    NavTile top_view;
    Lazy<NavTile> whole;
  };

  /// The deferred tiles that have been built. No edit touches them, so all copies of a table share them.
  struct Filled {
    Filled(std::shared_ptr<TileStore> source, const Build& baked, std::uint32_t count)
        : store(std::move(source)), build(baked), tiles(count) {}

    std::shared_ptr<TileStore> store;
    Build build;
    std::vector<Lazy<FilledTile>> tiles;
  };

  const FilledTile& filled(std::uint32_t number) const;
  const NavTile& whole(std::uint32_t number) const;

  std::shared_ptr<Filled> filled_;
};

}  // namespace maniple::nav
