// A world's access to its terrain, whether a `Level` or a host's own, all in Maniple's space.
#pragma once

#include <memory>
#include <vector>

#include "base/params.g.hpp"
#include "geometry/region_tree.hpp"
#include "maniple/defs.hpp"
#include "terrain/host_surface.hpp"
#include "terrain/scenery.hpp"

namespace maniple {

class TerrainAdapter {
 public:
  /// With a null terrain, only `space`, `level` and `identity` may be called.
  TerrainAdapter(Terrain* terrain, const Space& space);

  const Space& space() const { return space_; }
  /// Null for a host's own terrain.
  EditableTerrain* level() const { return editable_.get(); }
  std::uint64_t identity() const { return terrain_ != nullptr ? terrain_->identity() : 0; }

  Result<const Surface*> surface(const BodyParams& params);
  /// On failure, nothing has changed.
  Status apply(const Scenery& scenery);
  /// Fails unless the terrain takes scenery.
  Status check_editable() const;
  /// As in `EditableTerrain`. A host's own terrain is not told.
  void apply_later(const Scenery& scenery);
  /// Does the work that `apply_later` has left. `scenery` is what that was given.
  void catch_up(const Scenery& scenery);
  /// Line of sight. `scenery` must be the scenery that was last applied.
  Answer sight(const Scenery& scenery, Vec3 from, Vec3 to) const;
  /// The same test against what blocks a body, leaving out obstacles with the tags in `ignores`.
  Answer clearance(const Scenery& scenery, Vec3 from, Vec3 to, Tags ignores) const;

  /// Calls `action` with each obstacle within `reach` metres in the ground plane, and maybe others, in no
  /// order.
  template <class Action>
  void for_each_obstacle_near(const Scenery& scenery, Vec3 point, float reach, const Action& action) const {
    if (is_behind_) {
      for (const Obstacle& obstacle : scenery.obstacles) action(obstacle);
      return;
    }
    obstacle_tree_.any_of([&](const Region& bounds) { return gap_to(bounds, point) <= reach; },
                          [&](std::uint32_t row) {
                            action(scenery.obstacles[row]);
                            return false;
                          });
  }

 private:
  void index_obstacles(const Scenery& scenery);
  template <class Counts>
  bool meets_obstacle(const Scenery& scenery, Vec3 from, Vec3 to, const Counts& counts) const;

  Terrain* terrain_;
  std::shared_ptr<EditableTerrain> editable_;
  Space space_;
  std::vector<std::unique_ptr<HostSurface>> converted_;
  RegionTree obstacle_tree_;
  std::vector<Prism> indexed_;  ///< The obstacles that the tree was made for.
  bool is_behind_ = false;      ///< The scenery may have other obstacles than those.
};

/// A world's scenery, and the terrain that it was last applied to.
struct SceneryView {
  const Scenery& pieces;
  const TerrainAdapter& terrain;
};

}  // namespace maniple
