#include "level/navmesh.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "base/parallel.hpp"
#include "level/islands.hpp"
#include "level/limits.hpp"
#include "level/store/spread.hpp"

namespace maniple::nav {
namespace {

constexpr int kCells = 16;
constexpr int kPlainCells = 4;
constexpr std::size_t kWorthSharing = 32;  // tiles; fewer are not worth waking other threads for

/// Fills a new mesh's slots, stage by stage, taking over from the old one all that is still right.
class Assembler {
 public:
  Assembler(NavMesh& mesh, const NavMesh* previous, const ParallelFor& parallel_for)
      : mesh_(mesh), old_(previous != nullptr ? previous->slots : none_), parallel_for_(parallel_for) {}

  Status make_patches() {
    std::vector<Order> orders = plan();
    std::vector<TileKey> wanted;
    for (const Order& order : orders) {
      if (!order.tile) wanted.push_back(mesh_.slots[order.slot].key);
    }
    if (!wanted.empty()) {
      auto tiles = mesh_.store->tiles(mesh_.build, wanted, *mesh_.edits.additions);
      if (!tiles) return tiles.error();
      auto tile = tiles->begin();
      for (Order& order : orders) {
        if (!order.tile) order.tile = std::move(*tile++);
      }
    }
    for_each(orders, [&](Order& order) { fill(order); });
    return Done{};
  }

  void make_seams() {
    std::vector<std::uint32_t> stale;
    for (std::uint32_t number = 0; number < mesh_.slots.size(); ++number) {
      Slot& slot = mesh_.slots.all[number];
      if (!slot.patch) continue;
      const Slot& old = old_slot(slot.key);
      if (old.patch == slot.patch && neighbours(old_, old) == neighbours(mesh_.slots, slot)) {
        slot.seams = old.seams;
      } else {
        stale.push_back(number);
      }
    }
    for_each(stale, [&](std::uint32_t number) {
      Slot& slot = mesh_.slots.all[number];
      slot.seams = std::make_shared<Seams>(*slot.patch, neighbours(mesh_.slots, slot), mesh_.build);
    });
  }

  void make_grids() {
    for (Slot& slot : mesh_.slots.all) {
      if (const Slot& old = old_slot(slot.key); old.patch == slot.patch) slot.grid = old.grid;
    }
    for (const Slot& slot : mesh_.slots.all) drop_grids_round(old_slot(slot.key), slot);
    for (const Slot& old : old_.all) {
      if (mesh_.slots.find(old.key) == kNone) drop_grids_round(old, {.key = old.key});
    }
    std::vector<std::uint32_t> stale;
    for (std::uint32_t number = 0; number < mesh_.slots.size(); ++number) {
      if (mesh_.slots[number].patch && !mesh_.slots[number].grid) stale.push_back(number);
    }
    for_each(stale, [&](std::uint32_t number) {
      Slot& slot = mesh_.slots.all[number];
      std::vector<const Seams*> round;
      for_round(slot.key, [&](const Slot& other) {
        if (other.seams) round.push_back(other.seams.get());
      });
      slot.grid = std::make_shared<SurfaceGrid>(*slot.patch, round, level_round(slot), mesh_.storey);
    });
  }

 private:
  /// A patch that is to be made.
  struct Order {
    std::uint32_t slot = 0;
    std::vector<Cut> cuts;
    std::vector<std::uint64_t> additions;
    std::shared_ptr<const Tile> tile;
  };

  template <class Item, class Action>
  void for_each(std::vector<Item>& items, const Action& action) const {
    const ParallelFor alone;
    for_each_index(items.size() < kWorthSharing ? alone : parallel_for_, items.size(),
                   [&](std::size_t index) { action(items[index]); });
  }

  template <class Action>
  void for_round(TileKey key, const Action& action) const {
    for (int i = 0; i < 9; ++i) {
      const std::uint32_t number = mesh_.slots.find({key.x + i / 3 - 1, key.z + i % 3 - 1});
      if (number != kNone) action(mesh_.slots.all[number]);
    }
  }

  const Slot& old_slot(TileKey key) const {
    const std::uint32_t number = old_.find(key);
    return number != kNone ? old_[number] : absent_;
  }

  static std::array<Neighbour, 4> neighbours(const Slots& slots, const Slot& slot) {
    std::array<Neighbour, 4> all;
    for (std::size_t way = 0; way < all.size(); ++way) {
      if (slot.next[way] == kNone) continue;
      const Patch* patch = slots[slot.next[way]].patch.get();
      all[way] = {patch, patch == nullptr};
    }
    return all;
  }

  /// For every slot, what touches it.
  std::vector<Order> sort_edits() const {
    std::vector<Order> orders(mesh_.slots.size());
    for (const Cut& cut : mesh_.edits.cuts) {
      mesh_.slots.for_each(cut.bounds().grown(1), [&](std::uint32_t slot) {
        if (const auto seen = cut_in_tile(cut, mesh_.slots[slot].key)) orders[slot].cuts.push_back(*seen);
      });
    }
    for (const Addition& addition : *mesh_.edits.additions) {
      const Bounds bounds = {point_of(addition.bounds.min), point_of(addition.bounds.max)};
      mesh_.slots.for_each(bounds.grown(mesh_.rim + 0.1),
                           [&](std::uint32_t slot) { orders[slot].additions.push_back(addition.digest); });
    }
    return orders;
  }

  bool is_missing(TileKey key, std::span<const Cut> cuts) const {
    if (cuts.empty() || cuts.front().kind != Kind::missing) return false;
    const Heights heights = mesh_.store->heights(key, *mesh_.edits.additions);
    return heights.low <= heights.high && wholly_missing(cuts, key, heights.low, heights.high);
  }

  std::vector<Order> plan() {
    std::vector<Order> all = sort_edits();
    std::vector<Order> orders;
    for (std::uint32_t number = 0; number < all.size(); ++number) {
      Order& order = all[number];
      Slot& slot = mesh_.slots.all[number];
      std::ranges::sort(order.cuts, std::less{});  // Cropping may have changed their order.
      if (is_missing(slot.key, order.cuts)) continue;
      const std::shared_ptr<const Patch>& old = old_slot(slot.key).patch;
      if (old && old->additions == order.additions) {
        if (old->cuts == order.cuts) slot.patch = old;
        order.tile = old->relief->tile();
      }
      order.slot = number;
      if (!slot.patch) orders.push_back(std::move(order));
    }
    return orders;
  }

  void fill(Order& order) {
    Slot& slot = mesh_.slots.all[order.slot];
    const bool plain =
        order.cuts.empty() && order.tile->polygons.size() <= 1 && order.tile->floors.size() <= 1;
    const int cells = plain ? kPlainCells : kCells;
    const std::shared_ptr<const Patch>& old = old_slot(slot.key).patch;
    const bool same = old && old->relief->tile() == order.tile && old->cells.count() == cells;
    slot.patch = std::make_shared<Patch>(
        same ? old->relief : std::make_shared<Relief>(order.tile, slot.key, cells, mesh_.storey),
        std::move(order.cuts), std::move(order.additions));
  }

  bool level_round(const Slot& slot) const {
    const std::optional<float> level = slot.patch->relief->level();
    bool all = level.has_value();
    for_round(slot.key, [&](const Slot& other) {
      all = all && other.patch && !other.patch->has_missing && other.patch->relief->level() == level;
    });
    return all;
  }

  /// Drops the grids that the change of one tile has made wrong.
  void drop_grids_round(const Slot& old, const Slot& now) {
    if (old_.size() == 0 || (old.seams && old.seams == now.seams)) return;
    const auto boundaries = [](const Slot& slot) {
      return slot.seams ? std::span(slot.seams->boundaries) : std::span<const Boundary>();
    };
    std::vector<Boundary> changed;
    std::ranges::set_symmetric_difference(boundaries(old), boundaries(now), std::back_inserter(changed),
                                          std::less{});
    for_round(now.key, [&](Slot& other) {
      const Bounds reach = square_of(other.key).grown(SurfaceGrid::kFurthestOpen);
      const auto matters = [&](const Boundary& boundary) {
        return reach.meets(bounds_of(std::array{point_of(boundary.edge.from), point_of(boundary.edge.to)}));
      };
      if (other.grid &&
          (other.grid->level_round != level_round(other) || std::ranges::any_of(changed, matters)))
        other.grid = nullptr;
    });
  }

  const Slots none_;
  const Slot absent_{};
  NavMesh& mesh_;
  const Slots& old_;
  const ParallelFor& parallel_for_;
};

std::vector<TileKey> keys_for(const NavMesh& mesh, const NavMesh* previous) {
  if (previous == nullptr || !previous->edits.same_additions(mesh.edits))
    return mesh.store->keys(*mesh.edits.additions);
  std::vector<TileKey> keys;
  keys.reserve(previous->slots.size());
  for (const Slot& slot : previous->slots.all) keys.push_back(slot.key);
  return keys;
}

void count_up(NavMesh& mesh) {
  for (Slot& slot : mesh.slots.all) {
    if (!slot.patch) continue;
    slot.first_polygon = mesh.polygon_count;
    slot.first_portal = mesh.portal_count;
    mesh.polygon_count += static_cast<std::uint32_t>(slot.patch->polygons.size());
    mesh.portal_count += static_cast<std::uint32_t>(slot.seams->portals.items.size());
  }
  for (const Cut& cut : mesh.edits.cuts) {
    mesh.has_costs = mesh.has_costs || cut.cost != 1;
    if (cut.cost < 1) mesh.cheap_areas.push_back(cut);
  }
}

}  // namespace

Slots::Slots(std::span<const TileKey> keys)
    : table_(std::bit_ceil(4 * keys.size() + 1)), mask_(static_cast<std::uint32_t>(table_.size() - 1)) {
  all.reserve(keys.size());
  for (const TileKey key : keys) {
    std::uint32_t place = hash(key);
    while (table_[place].slot != kNone) place = (place + 1) & mask_;
    table_[place] = {key, size()};
    all.push_back({.key = key});
  }
  for (Slot& slot : all) {
    for (std::size_t way = 0; way < kWays.size(); ++way)
      slot.next[way] = find({slot.key.x + kWays[way].x, slot.key.z + kWays[way].z});
  }
}

Result<std::shared_ptr<const NavMesh>> assemble(const std::shared_ptr<TileStore>& store, const Build& build,
                                                Edits edits, const NavMesh* previous,
                                                const ParallelFor& parallel_for) {
  auto mesh = std::make_shared<NavMesh>(
      NavMesh{store, build, storey_of(build), store->border(build), std::move(edits)});
  const std::vector<TileKey> keys = keys_for(*mesh, previous);
  if (keys.size() > kMostTiles) return store::too_many_tiles();
  mesh->slots = Slots(keys);
  Assembler assembler(*mesh, previous, parallel_for);
  if (const Status made = assembler.make_patches(); !made) return made.error();
  assembler.make_seams();
  assembler.make_grids();
  count_up(*mesh);
  number_islands(*mesh);
  place_links(*mesh);
  return std::shared_ptr<const NavMesh>(std::move(mesh));
}

}  // namespace maniple::nav
