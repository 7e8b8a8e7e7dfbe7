// Lets a path lead through a shut door. The door is carved out of the navmesh like any obstacle, so it stays
// solid, and a link with the door's id joins its two sides.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "level/terrain/navmesh_cache.hpp"

namespace maniple::nav {

/// The ways through the doors that one build of body can open.
class DoorLinks {
 public:
  /// The ways after `changes`, which lead to `scenery`. `build` is as baked, with the tags of the body.
  Result<DoorLinks> after(NavMeshCache& cache, const Build& baked, const Build& build, CutChanges changes,
                          const Scenery& scenery, const Additions& additions) const;

  /// The scenery's own links, and one for each door that is shut.
  std::vector<Link> links(const Scenery& scenery) const;

 private:
  struct Doorway {
    Obstacle door;             ///< As it is when shut.
    std::optional<Link> link;  ///< None if the body would not open it, or would not get through.
  };

  /// The navmesh with all such doors open, which shows where a body fits. Opening one does not change it.
  std::shared_ptr<const NavMesh> doorless_;
  std::vector<Doorway> doorways_;  ///< By the rows of the obstacles.
};

}  // namespace maniple::nav
