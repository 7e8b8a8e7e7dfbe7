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

/// A square of 512 m. A level of no more tiles is made whole, so that no step pauses to fill one in.
constexpr std::size_t kMostWholeTiles = 1024;

/// Brings a copy of an old mesh's slots up to date, stage by stage. It visits only those that the difference
/// between the two meshes' edits can have changed.
class Assembler {
 public:
  Assembler(NavMesh& mesh, const NavMesh& old, const ParallelFor& parallel_for)
      : mesh_(mesh), old_(old), parallel_for_(parallel_for) {
    if (!mesh.slots.is_numbered_as(old.slots)) changed_ = differences(old.slots.keys(), mesh.slots.keys());
  }

  Status make_patches() {
    const std::vector<std::uint32_t> edited = edited_slots();
    sort_edits(edited);
    std::vector<std::uint32_t> recut;
    std::vector<TileKey> wanted;
    for (const std::uint32_t number : edited) {
      const Need need = plan(number);
      if (need == Need::new_cuts) recut.push_back(number);
      if (need == Need::new_tile) wanted.push_back(stored(number).key);
    }
    if (!wanted.empty()) {
      const Status made =
          mesh_.store->for_tiles(mesh_.build, wanted, *mesh_.edits.additions,
                                 [&](std::size_t place, std::shared_ptr<const Tile> tile) {
                                   fill(mesh_.slots.edit(mesh_.slots.find(wanted[place])), std::move(tile));
                                 });
      if (!made) return made.error();
    }
    edit_each(mesh_.slots, recut, parallel_for_,
              [&](StoredSlot& slot) { fill(slot, slot_in(old_, slot.key).patch->relief->tile()); });
    sort_unique(changed_);
    if (mesh_.slots.may_defer()) fill_fringe();
    const auto polygons = [](const StoredSlot& slot) -> std::size_t {
      return slot.patch ? slot.patch->polygons.size() : static_cast<std::size_t>(slot.is_open);
    };
    mesh_.polygon_count = old_.polygon_count;
    for (const TileKey key : changed_)
      mesh_.polygon_count += polygons(slot_in(mesh_, key)) - polygons(slot_in(old_, key));
    return Done{};
  }

  void make_seams() {
    rejoined_ = with_neighbours(mesh_.slots, changed_);
    std::erase_if(rejoined_, [&](std::uint32_t number) { return !stored(number).patch; });
    edit_each(mesh_.slots, rejoined_, parallel_for_, [&](Slot& slot) {
      slot.seams = std::make_shared<Seams>(*slot.patch, neighbours(slot), mesh_.build);
    });
  }

  void make_grids() {
    std::vector<std::uint32_t> stale;
    for (const std::uint32_t number : rejoined_) {
      if (!stored(number).grid) stale.push_back(number);
    }
    if (old_.slots.size() > 0) {
      std::vector<TileKey> keys = changed_;
      for (const std::uint32_t number : rejoined_) keys.push_back(stored(number).key);
      sort_unique(keys);
      for (const TileKey key : keys) find_stale_grids(key, stale);
    }
    sort_unique(stale);
    edit_each(mesh_.slots, stale, parallel_for_, [&](Slot& slot) {
      std::vector<const Seams*> round;
      mesh_.slots.for_round(slot.key, [&](std::uint32_t other) {
        if (stored(other).seams) round.push_back(stored(other).seams.get());
      });
      slot.grid = std::make_shared<SurfaceGrid>(*slot.patch, round,
                                                mesh_.slots.is_level_round(slot.next[kHere]), mesh_.build);
    });
  }

  void make_graph() { update_graph(mesh_, old_, changed_, parallel_for_); }

 private:
  /// All the edits that touch a tile.
  struct TileEdits {
    std::vector<Cut> cuts;
    std::vector<std::uint64_t> additions;
  };

  enum class Need : std::uint8_t { nothing, new_cuts, new_tile };

  const StoredSlot& stored(std::uint32_t number) const { return mesh_.slots.stored(number); }

  const StoredSlot& slot_in(const NavMesh& mesh, TileKey key) const {
    const std::uint32_t number = mesh.slots.find(key);
    return number != kNone ? mesh.slots.stored(number) : absent_;
  }

  std::array<Neighbour, 4> neighbours(const Slot& slot) const {
    std::array<Neighbour, 4> all;
    for (std::size_t way = 0; way < all.size(); ++way) {
      if (slot.next[way] == kNone) continue;
      const StoredSlot& next = stored(slot.next[way]);
      all[way] = slot.is_open && next.is_open ? Neighbour{.is_open = true}
                                              : Neighbour{next.patch.get(), !next.patch};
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

  void sort_edits(std::span<const std::uint32_t> edited) {
    if (edited.empty()) return;
    Bounds all = square_of(stored(edited.front()).key);
    for (const std::uint32_t number : edited) {
      const TileKey key = stored(number).key;
      all = bounds_of(std::array{all.min, all.max, square_of(key).min, square_of(key).max});
      for (const store::CostlyFloor& floor : std::ranges::equal_range(
               mesh_.store->source().catalogue().costly_floors, key, {}, &store::CostlyFloor::key))
        edits_[number].cuts.push_back(cost_cut(floor.region, floor.cost));
    }
    const auto for_edited = [&](const Bounds& reach, const auto& action) {
      if (!reach.meets(all)) return;
      mesh_.slots.for_each_in(common(reach, all), [&](std::uint32_t number) {
        if (std::ranges::binary_search(edited, number)) action(number);
      });
    };
    for (const Cut& cut : mesh_.edits.cuts) {
      for_edited(reach_of(cut), [&](std::uint32_t number) {
        if (const auto seen = cut_in_tile(cut, stored(number).key)) edits_[number].cuts.push_back(*seen);
      });
    }
    for (const Addition& addition : *mesh_.edits.additions)
      for_edited(reach_of(addition),
                 [&](std::uint32_t number) { edits_[number].additions.push_back(addition.digest); });
    for (auto& [number, edits] : edits_) std::ranges::sort(edits.cuts, std::less{});
  }

  const TileEdits& edits_in(std::uint32_t number) const {
    const auto found = edits_.find(number);
    return found != edits_.end() ? found->second : unedited_;
  }

  bool is_missing(TileKey key, std::span<const Cut> cuts) const {
    if (cuts.empty() || cuts.front().kind != Kind::missing) return false;
    const Heights heights = mesh_.store->heights(key, *mesh_.edits.additions);
    return heights.low <= heights.high && wholly_missing(cuts, key, heights.low, heights.high);
  }

  /// Empties a slot if its patch is out of date.
  Need plan(std::uint32_t number) {
    const TileKey key = stored(number).key;
    const auto& [cuts, additions] = edits_in(number);
    const bool is_wanted = !is_missing(key, cuts);
    const StoredSlot& old = slot_in(old_, key);
    const bool has_same_bake = old.patch && old.patch->additions == additions;
    const bool is_same =
        old.is_open ? cuts.empty() && additions.empty() : has_same_bake && old.patch->cuts == cuts;
    if (is_wanted ? is_same : !old.is_loaded()) return Need::nothing;
    StoredSlot& slot = mesh_.slots.edit(number);
    slot = {{key, slot.next}};
    changed_.push_back(key);
    if (!is_wanted) return Need::nothing;
    return has_same_bake ? Need::new_cuts : Need::new_tile;
  }

  void fill(StoredSlot& slot, std::shared_ptr<const Tile> tile) const {
    const auto& [cuts, additions] = edits_in(slot.next[kHere]);
    slot.is_open = tile->is_open() && cuts.empty() && additions.empty();
    slot.level = level_height_of(*tile);
    if (slot.is_open && mesh_.slots.may_defer()) return;
    slot.patch = make_patch(std::move(tile), slot.key, mesh_.build, cuts, additions,
                            slot_in(old_, slot.key).patch.get());
    if (slot.patch->has_missing) slot.level.reset();
  }

  /// Gives patches to the open slots that lie beside some other kind, and so cannot be deferred.
  void fill_fringe() {
    std::vector<std::uint32_t> fringe;
    const auto check = [&](std::uint32_t number) {
      if (stored(number).is_deferred() && !mesh_.slots.is_open_round(number)) fringe.push_back(number);
    };
    for (const TileKey key : changed_) {
      if (const StoredSlot& slot = slot_in(mesh_, key); slot.is_open) {
        check(slot.next[kHere]);
      } else {
        mesh_.slots.for_round(key, check);
      }
    }
    sort_unique(fringe);
    edit_each(mesh_.slots, fringe, parallel_for_, [&](Slot& slot) {
      slot.patch = make_patch(mesh_.store->open_tile(mesh_.build, slot.key), slot.key, mesh_.build);
    });
    for (const std::uint32_t number : fringe) changed_.push_back(stored(number).key);
    sort_unique(changed_);
  }

  /// Appends the slots whose grids the change of one tile has made wrong.
  void find_stale_grids(TileKey key, std::vector<std::uint32_t>& stale) const {
    const Slot& now = slot_in(mesh_, key);
    const auto boundaries = [](const Slot& slot) {
      return slot.seams ? std::span(slot.seams->boundaries) : std::span<const Boundary>();
    };
    const std::vector<Boundary> changed = differences(boundaries(slot_in(old_, key)), boundaries(now));
    mesh_.slots.for_round(key, [&](std::uint32_t number) {
      const Slot& other = stored(number);
      const Bounds reach = square_of(other.key).grown(SurfaceGrid::kFurthestOpen);
      const auto matters = [&](const Boundary& boundary) {
        return reach.meets(bounds_of(std::array{point_of(boundary.edge.from), point_of(boundary.edge.to)}));
      };
      if (other.grid && (other.grid->level_round != mesh_.slots.is_level_round(number) ||
                         std::ranges::any_of(changed, matters)))
        stale.push_back(number);
    });
  }

  const StoredSlot absent_{};
  const TileEdits unedited_{};
  NavMesh& mesh_;
  const NavMesh& old_;
  const ParallelFor& parallel_for_;
  std::map<std::uint32_t, TileEdits> edits_;  ///< By slot, for those that are edited.
  std::vector<TileKey> changed_;              ///< The tiles that have come or gone, or have another patch.
  std::vector<std::uint32_t> rejoined_;       ///< Their slots and those next to them, if they have patches.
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
  const store::Source& source = store->source();
  if (source.is_in_memory() && source.catalogue().plots.size() > kMostWholeTiles)
    mesh->slots.allow_deferring(store, build);
  mesh->has_costs = !source.catalogue().costly_floors.empty();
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
