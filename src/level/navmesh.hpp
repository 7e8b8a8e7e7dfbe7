// One build's polygons, for one scenery. It never changes: a change of scenery makes another, which shares
// all that the change did not touch.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/store/tile_store.hpp"
#include "level/surface_grid.hpp"
#include "maniple/debug_draw.hpp"

namespace maniple::nav {

/// A tile's place in a navmesh. One that is wholly missing has no patch, seams or grid.
struct Slot {
  TileKey key;
  std::shared_ptr<const Patch> patch;
  std::shared_ptr<const SurfaceGrid> grid;
  std::shared_ptr<const Seams> seams;
  std::array<std::uint32_t, 5> next{};  ///< The slot that lies each of `kWays`, or `kNone`.
  /// Where its own start among those of the whole mesh.
  std::uint32_t first_polygon = 0;
  std::uint32_t first_portal = 0;
  std::uint32_t first_islet = 0;
};

/// Slots in the order of their keys, with a hash table, since two tiles may be a world apart.
class Slots {
 public:
  Slots() = default;
  explicit Slots(std::span<const TileKey> keys);

  std::uint32_t find(TileKey key) const {
    std::uint32_t place = hash(key);
    while (table_[place].slot != kNone && table_[place].key != key) place = (place + 1) & mask_;
    return table_[place].slot;
  }
  std::uint32_t at(Vec3 point) const {
    const bool inside = std::abs(point.x) < 2 * kWorldExtent && std::abs(point.z) < 2 * kWorldExtent;
    return inside ? find(tile_at(flat(point))) : kNone;
  }

  /// Calls `action` with the number of each slot that the bounds meet, in order.
  template <class Action>
  void for_each(const Bounds& bounds, const Action& action) const {
    const TileKey low = key_near(bounds.min);
    const TileKey high = key_near(bounds.max);
    if (low == high) {
      if (const std::uint32_t slot = find(low); slot != kNone) action(slot);
      return;
    }
    auto slot = std::ranges::lower_bound(all, low, {}, &Slot::key);
    while (slot != all.end() && slot->key.x <= high.x) {
      if (slot->key.z >= low.z && slot->key.z <= high.z) {
        action(static_cast<std::uint32_t>(slot++ - all.begin()));
      } else {
        const TileKey first = {slot->key.x + (slot->key.z > high.z ? 1 : 0), low.z};
        slot = std::ranges::lower_bound(slot, all.end(), first, {}, &Slot::key);
      }
    }
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(all.size()); }
  const Slot& operator[](std::uint32_t slot) const { return all[slot]; }

  std::vector<Slot> all;

 private:
  struct Entry {
    TileKey key;
    std::uint32_t slot = kNone;
  };

  static TileKey key_near(Point point) {
    const auto bounded = [](double value) {
      return static_cast<float>(std::min(2.0 * kWorldExtent, std::max(-2.0 * kWorldExtent, value)));
    };
    return tile_at({bounded(point.x), bounded(point.z)});
  }
  std::uint32_t hash(TileKey key) const {
    const std::uint32_t mixed =
        static_cast<std::uint32_t>(key.x) * 0x9E3779B1U + static_cast<std::uint32_t>(key.z) * 0x85EBCA77U;
    return (mixed >> 7U) & mask_;
  }

  std::vector<Entry> table_ = std::vector<Entry>(1);
  std::uint32_t mask_ = 0;
};

struct PolygonRef {
  std::uint32_t slot = 0;
  std::uint32_t index = 0;

  friend auto operator<=>(const PolygonRef&, const PolygonRef&) = default;
};

struct OnMesh {
  PolygonRef polygon;
  Vec3 at;
};

/// One direction of a link whose ends both have a place.
struct Hop {
  OnMesh from;
  OnMesh to;
  Id link;
  float speed = 0;
  float cost = 1;
};

/// Open polygons with a walk between them.
struct Island {
  bool leads_to_missing = false;
  bool reached_from_missing = false;
};

struct NavMesh {
  const Patch& patch(PolygonRef ref) const { return *slots[ref.slot].patch; }
  const Polygon& polygon(PolygonRef ref) const { return patch(ref).polygons[ref.index]; }
  Outline outline(PolygonRef ref) const { return patch(ref).outlines[ref.index]; }
  std::span<const Portal> portals(PolygonRef ref) const { return slots[ref.slot].seams->portals[ref.index]; }
  PolygonRef through(PolygonRef ref, const Portal& portal) const {
    return {slots[ref.slot].next[portal.way], portal.polygon};
  }
  /// Of an open polygon.
  std::uint32_t island_of(PolygonRef ref) const {
    return islet_islands[slots[ref.slot].first_islet + polygon(ref).islet];
  }

  std::shared_ptr<TileStore> store;
  Build build;       ///< As baked.
  float storey = 0;  ///< m, as in `storey_of`
  float rim = 0;     ///< m; the navmesh comes at least this near to the end of a floor
  Edits edits;
  Slots slots;
  std::uint32_t polygon_count = 0;
  std::uint32_t portal_count = 0;

  std::vector<std::uint32_t> islet_islands;
  std::vector<Island> islands;
  std::vector<Hop> hops;  ///< In the order of the polygons that they start on, then of their ids.
  /// The islands that each hop joins, in order: from and to, and to and from.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> onward;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> backward;

  bool has_costs = false;
  std::vector<Cut> cheap_areas;  ///< Those that cost less than 1, cheapest first.
};

/// `previous`, if there is one, is of the same store and build. It saves work, and changes no answer.
Result<std::shared_ptr<const NavMesh>> assemble(const std::shared_ptr<TileStore>& store, const Build& build,
                                                Edits edits, const NavMesh* previous,
                                                const ParallelFor& parallel_for);

/// Of a navmesh without edits.
void draw_navmesh(const NavMesh& mesh, DebugDraw& draw);

}  // namespace maniple::nav
