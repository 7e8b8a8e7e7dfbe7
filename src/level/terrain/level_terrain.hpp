// One world's view of a level: the level with that world's scenery applied.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "level/terrain/door_links.hpp"
#include "level/terrain/navmesh_cache.hpp"
#include "level/terrain/navmesh_surface.hpp"

namespace maniple::nav {

class LevelTerrain final : public EditableTerrain {
 public:
  explicit LevelTerrain(std::shared_ptr<NavMeshCache> cache) : cache_(std::move(cache)) {}

  Result<const Surface*> surface(const Build& build) override { return surface_for(build, false); }
  Result<const Surface*> opener_surface(const Build& build) override { return surface_for(build, true); }
  Answer sight(Vec3 from, Vec3 to) const override { return cache_->store().sight(from, to, ray_additions()); }
  Answer clearance(Vec3 from, Vec3 to) const override {
    return cache_->store().clearance(from, to, ray_additions());
  }
  std::uint64_t identity() const override { return cache_->store().identity(); }
  Status apply(const Scenery& scenery) override;
  void apply_later(const Scenery& scenery) override;
  void catch_up() override;
  PathFinder& finder(const Surface& surface, Finder which) override;
  const Surface* with_blockers(const Surface& surface, std::span<const Prism> blockers) override;
  const Surface* bare(const Surface& surface) override;

 private:
  struct PostCarving {
    const Surface* plain = nullptr;  ///< Null once the scenery has changed.
    std::vector<Prism> blockers;
    std::unique_ptr<NavMeshSurface> carved;
  };
  struct SurfaceEntry {
    Build build;  ///< As baked, with the tags asked for.
    std::unique_ptr<NavMeshSurface> surface;
    bool is_bare = false;
    std::optional<DoorLinks> doors;  ///< Only for bodies that open doors.
  };
  struct Carving {
    std::shared_ptr<const NavMesh> mesh;
    std::optional<DoorLinks> doors;
  };

  Result<const Surface*> surface_for(const Build& build, bool opens_doors);
  /// What an entry has after the changes, which lead to `scenery`. A new entry has no surface yet.
  Result<Carving> carve(const SurfaceEntry& entry, const Build& baked, const CutChanges& changes,
                        const Scenery& scenery, const Additions& additions) const;
  SurfaceEntry& entry_for(const Surface& surface);
  const NavMesh& most_similar(const NavMesh& plain, const std::vector<Cut>& cuts) const;
  RayAdditions ray_additions() const;
  bool has_additions(const Scenery& scenery) const;
  bool has_scenery(const Scenery& scenery) const;
  Status rebuild(const Scenery& scenery);

  std::shared_ptr<NavMeshCache> cache_;
  const Scenery* pending_ = nullptr;    ///< What `apply_later` was given, until that is applied.
  Scenery scenery_;                     ///< As last applied, without its additions.
  std::vector<std::uint64_t> digests_;  ///< Of those additions, in the scenery's order.
  Additions additions_ = share_additions({}, nullptr);
  std::shared_ptr<const Lazy<RegionTree>> addition_tree_;  ///< Null until there have been additions.
  std::vector<SurfaceEntry> surfaces_;
  std::vector<PostCarving> carvings_;  ///< The most recently used is at the back.
};

}  // namespace maniple::nav
