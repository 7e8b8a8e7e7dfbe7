#include "level/navmesh/tile_table.hpp"

#include <algorithm>
#include <utility>

namespace maniple::nav {
namespace {

/// Along the side of a tile. Open ground needs only enough to tell its floors apart.
int cells_for(const Tile& tile, bool is_cut) {
  constexpr std::size_t kFewFloors = 128;
  if (is_cut || !tile.is_open()) return 16;
  if (tile.floors.size() == 1 || level_height_of(tile)) return 4;
  return tile.floors.size() <= kFewFloors ? 8 : 16;
}

}  // namespace

std::shared_ptr<const Patch> make_patch(std::shared_ptr<const Tile> tile, TileKey key, const Build& build,
                                        std::vector<Cut> cuts, std::vector<std::uint64_t> additions,
                                        const Patch* like) {
  const int cells = tile->polygons.empty() ? 4 : cells_for(*tile, !cuts.empty());
  const bool is_alike = like != nullptr && like->relief->tile() == tile && like->cells.count() == cells;
  return std::make_shared<Patch>(
      is_alike ? like->relief : std::make_shared<Relief>(std::move(tile), key, cells, build), std::move(cuts),
      std::move(additions));
}

void Slots::allow_deferring(std::shared_ptr<TileStore> store, const Build& build) {
  if (!filled_) filled_ = std::make_shared<Filled>(std::move(store), build, size());
}

bool Slots::is_open_round(std::uint32_t number) const {
  int open = 0;
  for_round(stored(number).key, [&](std::uint32_t other) { open += stored(other).is_open ? 1 : 0; });
  return open == 9;
}

bool Slots::is_level_round(std::uint32_t number) const {
  const std::optional<float> level = stored(number).level;
  bool all = level.has_value();
  for_round(stored(number).key, [&](std::uint32_t other) { all = all && stored(other).level == level; });
  return all;
}

const Slots::FilledSlot& Slots::filled(std::uint32_t number) const {
  return filled_->slots[number].get([&](FilledSlot& made) {
    Slot& slot = made.plan = static_cast<const Slot&>(stored(number));
    auto square = std::make_shared<const Tile>(Tile{.polygons = {whole_square(slot.key, 0)}});
    slot.patch =
        std::make_shared<Patch>(std::make_shared<Relief>(std::move(square), slot.key, 1, filled_->build),
                                std::vector<Cut>(), std::vector<std::uint64_t>());
    std::array<Neighbour, 4> open;
    open.fill({.is_open = true});
    slot.seams = std::make_shared<Seams>(*slot.patch, open, filled_->build);
  });
}

const Slot& Slots::whole(std::uint32_t number) const {
  const FilledSlot& made = filled(number);
  return made.whole.get([&](Slot& slot) {
    const Build& build = filled_->build;
    slot = made.plan;
    slot.patch = make_patch(filled_->store->open_tile(build, slot.key), slot.key, build);
    slot.grid = std::make_shared<SurfaceGrid>(*slot.patch, std::span<const Seams* const>(),
                                              is_level_round(number), build);
  });
}

}  // namespace maniple::nav
