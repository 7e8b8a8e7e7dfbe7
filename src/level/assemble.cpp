#include "level/assemble.hpp"

#include <algorithm>
#include <utility>

#include "level/graph/upkeep.hpp"
#include "level/limits.hpp"
#include "level/rebuilding.hpp"
#include "level/store/spread.hpp"

namespace maniple::nav {
namespace {

constexpr int kCells = 16;
constexpr int kPlainCells = 4;

/// Brings a copy of an old mesh's slots up to date, stage by stage. It visits only those that the difference
/// between the two meshes' edits can have changed.
class Assembler {
 public:
  Assembler(NavMesh& mesh, const NavMesh& old, const ParallelFor& parallel_for)
      : mesh_(mesh), old_(old), parallel_for_(parallel_for) {
    if (!mesh.slots.is_numbered_as(old.slots)) changed_ = differences(old.slots.keys(), mesh.slots.keys());
  }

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
    for_each_job(parallel_for_, orders.size(), [&](std::size_t index) { fill(orders[index]); });
    sort_unique(changed_);
    const auto polygons = [](const Slot& slot) { return slot.patch ? slot.patch->polygons.size() : 0; };
    mesh_.polygon_count = old_.polygon_count;
    for (const TileKey key : changed_)
      mesh_.polygon_count += polygons(slot_in(mesh_, key)) - polygons(slot_in(old_, key));
    return Done{};
  }

  void make_seams() {
    rejoined_ = with_neighbours(mesh_.slots, changed_);
    edit_each(mesh_.slots, rejoined_, parallel_for_, [&](Slot& slot) {
      if (slot.patch) slot.seams = std::make_shared<Seams>(*slot.patch, neighbours(slot), mesh_.build);
    });
  }

  void make_grids() {
    std::vector<TileKey> keys = changed_;
    for (const std::uint32_t number : rejoined_) keys.push_back(mesh_.slots[number].key);
    sort_unique(keys);
    std::vector<std::uint32_t> stale;
    for (const TileKey key : keys) find_stale_grids(key, stale);
    sort_unique(stale);
    edit_each(mesh_.slots, stale, parallel_for_, [&](Slot& slot) {
      std::vector<const Seams*> round;
      for_round(slot.key, [&](std::uint32_t other) {
        if (mesh_.slots[other].seams) round.push_back(mesh_.slots[other].seams.get());
      });
      slot.grid = std::make_shared<SurfaceGrid>(*slot.patch, round, level_round(slot), mesh_.build);
    });
  }

  void make_graph() { update_graph(mesh_, old_, changed_, parallel_for_); }

 private:
  /// A patch that is to be made.
  struct Order {
    std::uint32_t slot = 0;
    std::vector<Cut> cuts;
    std::vector<std::uint64_t> additions;
    std::shared_ptr<const Tile> tile;
  };

  template <class Action>
  void for_round(TileKey key, const Action& action) const {
    for (int i = 0; i < 9; ++i) {
      const std::uint32_t number = mesh_.slots.find(key + TileKey{i / 3 - 1, i % 3 - 1});
      if (number != kNone) action(number);
    }
  }

  const Slot& slot_in(const NavMesh& mesh, TileKey key) const {
    const std::uint32_t number = mesh.slots.find(key);
    return number != kNone ? mesh.slots[number] : absent_;
  }

  std::array<Neighbour, 4> neighbours(const Slot& slot) const {
    std::array<Neighbour, 4> all;
    for (std::size_t way = 0; way < all.size(); ++way) {
      if (slot.next[way] == kNone) continue;
      const Patch* patch = mesh_.slots[slot.next[way]].patch.get();
      all[way] = {patch, patch == nullptr};
    }
    return all;
  }

  static Bounds reach_of(const Cut& cut) { return cut.bounds().grown(1); }
  Bounds reach_of(const Addition& addition) const {
    return Bounds{point_of(addition.bounds.min), point_of(addition.bounds.max)}.grown(mesh_.rim + 0.1);
  }

  /// The slots that are new, and those that an edit has come to or gone from, in order.
  std::vector<std::uint32_t> edited_slots() const {
    std::vector<std::uint32_t> slots;
    slots.reserve(changed_.size());
    for (const TileKey key : changed_) slots.push_back(mesh_.slots.find(key));
    std::erase(slots, kNone);
    const auto note = [&](const auto& edit) {
      mesh_.slots.for_each_in(reach_of(edit), [&](std::uint32_t slot) { slots.push_back(slot); });
    };
    std::ranges::for_each(differences(old_.edits.cuts, mesh_.edits.cuts), note);
    if (!old_.edits.same_additions(mesh_.edits)) {
      std::ranges::for_each(*old_.edits.additions, note);
      std::ranges::for_each(*mesh_.edits.additions, note);
    }
    sort_unique(slots);
    return slots;
  }

  /// For every edited slot, all that touches it.
  std::vector<Order> sort_edits() const {
    std::vector<Order> orders;
    std::vector<Point> middles;
    for (const std::uint32_t slot : edited_slots()) {
      orders.push_back({slot});
      middles.push_back(point_of(mesh_.slots[slot].key.corner()) + Point{kTileSide, kTileSide} * 0.5);
    }
    if (orders.empty()) return orders;
    const Bounds edited = bounds_of(middles).grown(kTileSide / 2);
    const auto for_orders = [&](const Bounds& reach, const auto& action) {
      if (!reach.meets(edited)) return;
      mesh_.slots.for_each_in(common(reach, edited), [&](std::uint32_t slot) {
        const auto order = std::ranges::lower_bound(orders, slot, {}, &Order::slot);
        if (order != orders.end() && order->slot == slot) action(*order);
      });
    };
    for (const Cut& cut : mesh_.edits.cuts) {
      for_orders(reach_of(cut), [&](Order& order) {
        if (const auto seen = cut_in_tile(cut, mesh_.slots[order.slot].key)) order.cuts.push_back(*seen);
      });
    }
    for (const Addition& addition : *mesh_.edits.additions)
      for_orders(reach_of(addition), [&](Order& order) { order.additions.push_back(addition.digest); });
    return orders;
  }

  bool is_missing(TileKey key, std::span<const Cut> cuts) const {
    if (cuts.empty() || cuts.front().kind != Kind::missing) return false;
    const Heights heights = mesh_.store->heights(key, *mesh_.edits.additions);
    return heights.low <= heights.high && wholly_missing(cuts, key, heights.low, heights.high);
  }

  /// Empties the slots whose patches are out of date, and returns those that need new ones.
  std::vector<Order> plan() {
    std::vector<Order> orders;
    for (Order& order : sort_edits()) {
      const TileKey key = mesh_.slots[order.slot].key;
      std::ranges::sort(order.cuts, std::less{});  // Cropping may have changed their order.
      const bool is_wanted = !is_missing(key, order.cuts);
      const Patch* old = slot_in(old_, key).patch.get();
      const bool has_same_bake = old != nullptr && old->additions == order.additions;
      if (is_wanted ? has_same_bake && old->cuts == order.cuts : old == nullptr) continue;
      Slot& slot = mesh_.slots.edit(order.slot);
      slot = {key, slot.next};
      changed_.push_back(key);
      if (has_same_bake) order.tile = old->relief->tile();
      if (is_wanted) orders.push_back(std::move(order));
    }
    return orders;
  }

  void fill(Order& order) {
    Slot& slot = mesh_.slots.edit(order.slot);
    const bool plain =
        order.cuts.empty() && order.tile->polygons.size() <= 1 && order.tile->floors.size() <= 1;
    const int cells = plain ? kPlainCells : kCells;
    const std::shared_ptr<const Patch>& old = slot_in(old_, slot.key).patch;
    const bool same = old && old->relief->tile() == order.tile && old->cells.count() == cells;
    slot.patch = std::make_shared<Patch>(
        same ? old->relief : std::make_shared<Relief>(order.tile, slot.key, cells, mesh_.storey),
        std::move(order.cuts), std::move(order.additions));
  }

  bool level_round(const Slot& slot) const {
    const std::optional<float> level = slot.patch->relief->level();
    bool all = level.has_value();
    for_round(slot.key, [&](std::uint32_t number) {
      const Patch* other = mesh_.slots[number].patch.get();
      all = all && other != nullptr && !other->has_missing && other->relief->level() == level;
    });
    return all;
  }

  /// Appends the slots whose grids the change of one tile has made wrong.
  void find_stale_grids(TileKey key, std::vector<std::uint32_t>& stale) const {
    const Slot& now = slot_in(mesh_, key);
    if (now.patch && !now.grid) stale.push_back(now.next[kHere]);
    if (old_.slots.size() == 0) return;
    const auto boundaries = [](const Slot& slot) {
      return slot.seams ? std::span(slot.seams->boundaries) : std::span<const Boundary>();
    };
    const std::vector<Boundary> changed = differences(boundaries(slot_in(old_, key)), boundaries(now));
    for_round(key, [&](std::uint32_t number) {
      const Slot& other = mesh_.slots[number];
      const Bounds reach = square_of(other.key).grown(SurfaceGrid::kFurthestOpen);
      const auto matters = [&](const Boundary& boundary) {
        return reach.meets(bounds_of(std::array{point_of(boundary.edge.from), point_of(boundary.edge.to)}));
      };
      if (other.grid &&
          (other.grid->level_round != level_round(other) || std::ranges::any_of(changed, matters)))
        stale.push_back(number);
    });
  }

  const Slot absent_{};
  NavMesh& mesh_;
  const NavMesh& old_;
  const ParallelFor& parallel_for_;
  std::vector<TileKey> changed_;         ///< The tiles that have come or gone, or have another patch.
  std::vector<std::uint32_t> rejoined_;  ///< Their slots, and those next to them.
};

}  // namespace

Result<std::shared_ptr<const NavMesh>> assemble(const std::shared_ptr<TileStore>& store, const Build& build,
                                                Edits edits, const NavMesh* previous,
                                                const ParallelFor& parallel_for) {
  // Not in nested braces: GCC 12 destroys the inner aggregate twice if a later member runs out of memory.
  NavMesh empty;
  empty.edits.additions = share_additions({}, nullptr);
  const NavMesh& old = previous != nullptr ? *previous : empty;
  auto mesh = std::make_shared<NavMesh>(
      NavMesh{store, build, storey_of(build), store->border(build), std::move(edits), old.slots});
  if (previous == nullptr || !old.edits.same_additions(mesh->edits)) {
    std::vector<TileKey> keys = store->keys(*mesh->edits.additions);
    if (keys.size() > kMostTiles) return store::too_many_tiles();
    mesh->slots = regridded(old.slots, std::move(keys));
  }
  for (const Cut& cut : mesh->edits.cuts) {
    mesh->has_costs = mesh->has_costs || cut.cost != 1;
    if (cut.cost < 1) mesh->cheap_areas.push_back(cut);
  }
  Assembler assembler(*mesh, old, parallel_for);
  if (const Status made = assembler.make_patches(); !made) return made.error();
  assembler.make_seams();
  assembler.make_grids();
  assembler.make_graph();
  return std::shared_ptr<const NavMesh>(std::move(mesh));
}

}  // namespace maniple::nav
