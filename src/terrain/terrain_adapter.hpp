// One world's dealings with its terrain, all in Maniple's own space.
#pragma once

#include <memory>
#include <vector>

#include "maniple/defs.hpp"
#include "terrain/body_params.hpp"
#include "terrain/host_surface.hpp"
#include "terrain/scenery.hpp"

namespace maniple {

class TerrainAdapter {
 public:
  /// With a null terrain, only `space`, `is_editable` and `identity` may be called.
  TerrainAdapter(Terrain* terrain, const Space& space);

  const Space& space() const { return space_; }
  /// Whether scenery can be put in it. A host's own terrain changes by itself.
  bool is_editable() const { return editable_ != nullptr; }
  /// Null for a host's own terrain.
  EditableTerrain* level() const { return editable_.get(); }
  std::uint64_t identity() const { return terrain_ != nullptr ? terrain_->identity() : 0; }

  Result<const Surface*> surface(const BodyParams& profile);
  /// If it fails, nothing has changed.
  Status apply(const Scenery& scenery);
  /// `scenery` is that which was last applied.
  Answer sight(const Scenery& scenery, Vec3 from, Vec3 to) const;
  /// The same for what stops a body that `ignores` those obstacles.
  Answer clearance(const Scenery& scenery, Vec3 from, Vec3 to, Tags ignores) const;

 private:
  Terrain* terrain_;
  std::shared_ptr<EditableTerrain> editable_;
  Space space_;
  std::vector<std::unique_ptr<HostSurface>> converted_;
};

}  // namespace maniple
