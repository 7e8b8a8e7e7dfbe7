// Builds the navmeshes of a level and of all its worlds, and shares those that are equal or similar.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "level/navmesh/update/build_navmesh.hpp"

namespace maniple::nav {

/// Holds only weak pointers, so a tile is freed when the last world lets go of it. Any thread may call it.
class NavMeshCache {
 public:
  NavMeshCache(std::shared_ptr<TileStore> store, ParallelFor parallel_for)
      : store_(std::move(store)), parallel_for_(std::move(parallel_for)) {}

  TileStore& store() const { return *store_; }

  /// The `baked_build`, or what is wrong with the build.
  Result<Build> baked_build(const Build& build) const;

  /// `previous` is the navmesh that this one replaces, if any.
  Result<std::shared_ptr<const NavMesh>> navmesh(const Build& baked, Edits edits, const NavMesh* previous,
                                                 Measuring measuring = Measuring::soon);
  Result<std::shared_ptr<const NavMesh>> unedited(const Build& baked);

  /// The builds of all the navmeshes so far, in the order in which they were first asked for.
  std::vector<Build> builds() const;

 private:
  /// Worlds that ask for one build at once share a bake, and do not wait for the bake of another build.
  struct FirstBuild {
    Build build;
    std::mutex mutex;
  };

  Result<std::mutex*> first_build_mutex(const Build& baked);

  std::shared_ptr<TileStore> store_;
  ParallelFor parallel_for_;

  mutable std::mutex mutex_;
  std::vector<Build> builds_;
  std::vector<std::weak_ptr<const NavMesh>> meshes_;
  std::deque<FirstBuild> first_builds_;
};

}  // namespace maniple::nav
