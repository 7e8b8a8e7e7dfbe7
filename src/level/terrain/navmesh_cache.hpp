// Makes the navmeshes of a level and of all its worlds, so that they share what they can.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// It keeps no navmesh alive: a tile goes when the last world lets go of it. Any thread may call it.
class Workshop {
 public:
  Workshop(std::shared_ptr<TileStore> store, ParallelFor parallel_for)
      : store_(std::move(store)), parallel_for_(std::move(parallel_for)) {}

  TileStore& store() const { return *store_; }

  /// The `baked_build`, or what is wrong with the build.
  Result<Build> baked_build(const Build& build) const;

  /// `previous` is the navmesh that this one replaces, if any.
  Result<std::shared_ptr<const NavMesh>> navmesh(const Build& baked, Edits edits, const NavMesh* previous);
  Result<std::shared_ptr<const NavMesh>> unedited(const Build& baked);

  /// Those of all the navmeshes so far, in the order in which they were first asked for.
  std::vector<Build> builds() const;

 private:
  /// Worlds that start together wait for one bake, but not for that of another build.
  struct Start {
    Build build;
    std::mutex turn;
  };

  Result<std::mutex*> turn_to_start(const Build& baked);

  std::shared_ptr<TileStore> store_;
  ParallelFor parallel_for_;

  mutable std::mutex listing_;
  std::vector<Build> builds_;
  std::vector<std::weak_ptr<const NavMesh>> made_;
  std::deque<Start> starts_;
};

}  // namespace maniple::nav
