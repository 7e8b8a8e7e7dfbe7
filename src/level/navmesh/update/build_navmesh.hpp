// Makes a navmesh, at a cost that grows with how much it differs from an earlier one.
#pragma once

#include <memory>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// When the walks and cross-sections of the changed tiles are measured.
enum class Measuring : std::uint8_t {
  soon,       ///< At once, unless the change is wide.
  on_demand,  ///< For a navmesh that will serve only a few searches.
};

/// `previous`, if not null, must have the same store and build. It saves work and changes no answer.
Result<std::shared_ptr<const NavMesh>> build_navmesh(const std::shared_ptr<TileStore>& store,
                                                     const Build& build, Edits edits, const NavMesh* previous,
                                                     const ParallelFor& parallel_for,
                                                     Measuring measuring = Measuring::soon);

}  // namespace maniple::nav
