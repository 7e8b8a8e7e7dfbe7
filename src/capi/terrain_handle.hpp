// The object behind a `maniple_terrain`.
#pragma once

#include <memory>

#include "capi/bridge/handle.hpp"
#include "maniple/c/terrain.h"
#include "maniple/space.hpp"
#include "maniple/terrain.hpp"

namespace maniple::capi {

struct TerrainHandle : Handle {
  static constexpr const char* kNoun = "terrain";

  TerrainHandle() : Handle(kNoun) {}

  /// The terrain for a world in that space, which the world keeps alive. Several threads may ask at once.
  std::shared_ptr<Terrain> for_world(const Space& space) const;

  std::shared_ptr<Terrain> level;  ///< A `Level`, or null if the host answers.
  maniple_terrain_def host = {};
};

}  // namespace maniple::capi
