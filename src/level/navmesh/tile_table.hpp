// A navmesh's tiles. On a large level, those of open ground are left out until they are first asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "level/navmesh/lazy.hpp"
#include "level/navmesh/sparse_grid.hpp"
#include "level/navmesh/surface_grid.hpp"
#include "level/store/tile_store.hpp"

namespace maniple::nav {

struct TileGraph;

/// A tile's place in a navmesh. One that is wholly missing has no patch, grid or seams.
struct Slot {
  TileKey key;
  std::array<std::uint32_t, 5> next{};
  /// Its tile is open, and has no cut or addition.
  bool is_open = false;
  std::shared_ptr<const Patch> patch;
  std::shared_ptr<const SurfaceGrid> grid;
  std::shared_ptr<const Seams> seams;
};

/// A slot as a navmesh keeps it. If it and all eight round it are open, it may be *deferred*, and have no
/// patch, grid or seams here.
struct StoredSlot : Slot {
  bool is_deferred() const { return is_open && !patch; }
  bool is_loaded() const { return is_open || patch; }

  std::shared_ptr<const TileGraph> graph;
  std::optional<float> level;  ///< The height of all its floors, if they have one and none is missing.
};

/// The tile of any point, however far outside the world.
inline TileKey tile_near(Point point) {
  const auto bounded = [](double value) {
    return static_cast<float>(std::min(2.0 * kWorldExtent, std::max(-2.0 * kWorldExtent, value)));
  };
  return tile_at({bounded(point.x), bounded(point.z)});
}

/// `like`, if there is one, is an earlier patch of the slot, whose heights may serve again.
std::shared_ptr<const Patch> make_patch(std::shared_ptr<const Tile> tile, TileKey key, const Build& build,
                                        std::vector<Cut> cuts = {}, std::vector<std::uint64_t> additions = {},
                                        const Patch* like = nullptr);

class Slots : public SparseGrid<StoredSlot> {
 public:
  using SparseGrid::SparseGrid;

  /// Lets slots be deferred, in this grid and its copies.
  void allow_deferring(std::shared_ptr<TileStore> store, const Build& build);
  bool may_defer() const { return filled_ != nullptr; }

  /// Fills a deferred slot in. Several threads may ask at once.
  const Slot& operator[](std::uint32_t number) const {
    const StoredSlot& slot = stored(number);
    return slot.is_deferred() ? whole(number) : slot;
  }
  /// The slot from above, which is all that a path needs. A deferred one then has no grid and no true
  /// heights, and is quick to make.
  const Slot& plan(std::uint32_t number) const {
    const StoredSlot& slot = stored(number);
    return slot.is_deferred() ? filled(number).plan : slot;
  }

  std::uint32_t at(Vec3 point) const {
    const bool inside = std::abs(point.x) < 2 * kWorldExtent && std::abs(point.z) < 2 * kWorldExtent;
    return inside ? find(tile_at(flat(point))) : kNone;
  }

  /// Calls `action` with the number of each slot that the bounds meet, in order.
  template <class Action>
  void for_each_in(const Bounds& bounds, const Action& action) const {
    for_each(tile_near(bounds.min), tile_near(bounds.max), action);
  }

  /// The same for a tile and the eight round it.
  template <class Action>
  void for_round(TileKey key, const Action& action) const {
    for (int i = 0; i < 9; ++i) {
      const std::uint32_t number = find(key + TileKey{i / 3 - 1, i % 3 - 1});
      if (number != kNone) action(number);
    }
  }

  /// Whether a slot and all eight round it are open.
  bool is_open_round(std::uint32_t number) const;
  /// Whether a slot and those round it are loaded, and level at one height.
  bool is_level_round(std::uint32_t number) const;

 private:
  struct FilledSlot {
    Slot plan;
    Lazy<Slot> whole;
  };

  /// The deferred slots that have been asked for. No edit bears on them, so all copies of a grid share them.
  struct Filled {
    Filled(std::shared_ptr<TileStore> source, const Build& baked, std::uint32_t count)
        : store(std::move(source)), build(baked), slots(count) {}

    std::shared_ptr<TileStore> store;
    Build build;
    std::vector<Lazy<FilledSlot>> slots;
  };

  const FilledSlot& filled(std::uint32_t number) const;
  const Slot& whole(std::uint32_t number) const;

  std::shared_ptr<Filled> filled_;
};

}  // namespace maniple::nav
