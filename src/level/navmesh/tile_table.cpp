#include "level/navmesh/tile_table.hpp"

#include <algorithm>
#include <utility>

namespace maniple::nav {
namespace {

/// The number of grid cells along a tile's side. Open ground needs only enough to tell its floors apart.
int cells_for(const Tile& baked, bool is_cut) {
  constexpr std::size_t kFewFloors = 128;
  if (is_cut || !baked.is_open()) return 16;
  if (baked.floors.size() == 1 || level_height_of(baked)) return kFewestCells;
  return baked.floors.size() <= kFewFloors ? 8 : 16;
}

}  // namespace

std::shared_ptr<const CarvedTile> make_carved_tile(std::shared_ptr<const Tile> baked, TileKey key,
                                                   const Build& build, std::vector<Cut> cuts,
                                                   std::vector<std::uint64_t> additions,
                                                   const CarvedTile* like) {
  const int cells = baked->polygons.empty() ? kFewestCells : cells_for(*baked, !cuts.empty());
  const bool is_alike = like != nullptr && like->detail->tile() == baked && like->cells.count() == cells;
  return std::make_shared<CarvedTile>(
      is_alike ? like->detail : std::make_shared<DetailHeights>(std::move(baked), key, cells, build),
      std::move(cuts), std::move(additions));
}

void TileTable::allow_deferring(std::shared_ptr<TileStore> store, const Build& build) {
  if (!filled_) filled_ = std::make_shared<Filled>(std::move(store), build, size());
}

std::vector<const TileConnections*> TileTable::connections_near(TileKey key) const {
  std::vector<const TileConnections*> nearby;
  for_neighbourhood(key, [&](std::uint32_t other) {
    if (stored(other).connections) nearby.push_back(stored(other).connections.get());
  });
  return nearby;
}

std::span<const CrossSection> TileTable::sections(const NavTile& tile, const Build& build) const {
  if (!tile.grid || !SurfaceGrid::keeps_sections(build)) return {};
  return tile.grid->sections.get([&](std::vector<CrossSection>& found) {
    const Point corner = point_of(tile.key.corner());
    found = find_cross_sections({corner, corner + Point{kTileSide, kTileSide}}, connections_near(tile.key),
                                build.radius, storey_of(build));
  });
}

bool TileTable::is_open_neighbourhood(std::uint32_t number) const {
  int open = 0;
  for_neighbourhood(stored(number).key, [&](std::uint32_t other) { open += stored(other).is_open ? 1 : 0; });
  return open == 9;
}

bool TileTable::is_level_neighbourhood(std::uint32_t number) const {
  const std::optional<float> level = stored(number).level;
  bool all = level.has_value();
  for_neighbourhood(stored(number).key,
                    [&](std::uint32_t other) { all = all && stored(other).level == level; });
  return all;
}

bool TileTable::is_plain_neighbourhood(std::uint32_t number) const {
  bool all = is_level_neighbourhood(number);
  if (all)
    for_neighbourhood(stored(number).key, [&](std::uint32_t other) { all = all && stored(other).is_exact; });
  return all;
}

const TileTable::FilledTile& TileTable::filled(std::uint32_t number) const {
  return filled_->tiles[number].get([&](FilledTile& made) {
    NavTile& tile = made.top_view = static_cast<const NavTile&>(stored(number));
    auto square = std::make_shared<const Tile>(Tile{.polygons = {whole_square(tile.key, 0)}});
    tile.carved = std::make_shared<CarvedTile>(
        std::make_shared<DetailHeights>(std::move(square), tile.key, 1, filled_->build), std::vector<Cut>(),
        std::vector<std::uint64_t>());
    std::array<Neighbour, 4> open;
    open.fill({.is_open = true});
    tile.connections = std::make_shared<TileConnections>(*tile.carved, open, filled_->build);
  });
}

const NavTile& TileTable::whole(std::uint32_t number) const {
  const FilledTile& made = filled(number);
  return made.whole.get([&](NavTile& tile) {
    const Build& build = filled_->build;
    tile = made.top_view;
    tile.carved = make_carved_tile(filled_->store->open_tile(build, tile.key), tile.key, build);
    tile.grid = std::make_shared<SurfaceGrid>(*tile.carved, std::span<const TileConnections* const>(),
                                              is_level_neighbourhood(number), build);
  });
}

}  // namespace maniple::nav
