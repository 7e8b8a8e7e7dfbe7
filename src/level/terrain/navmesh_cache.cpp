#include "level/terrain/navmesh_cache.hpp"

#include <algorithm>

#include "level/limits.hpp"
#include "maniple/world.hpp"

namespace maniple::nav {

Result<Build> NavMeshCache::baked_build(const Build& build) const {
  const Profile profile{
      .radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope};
  if (const Status valid = check(profile); !valid) return valid.error();
  return store_->baked_build(build);
}

Result<std::mutex*> NavMeshCache::first_build_mutex(const Build& baked) {
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(first_builds_, baked, &FirstBuild::build);
  if (known != first_builds_.end()) return &known->mutex;
  if (first_builds_.size() >= kMostBuilds) {
    return Error{
        ErrorCode::invalid_argument,
        "the level has navmeshes for " + with_commas(kMostBuilds) +
            " builds of body, which is the limit; let bodies share a radius, height, step and slope"};
  }
  FirstBuild& first_build = first_builds_.emplace_back();
  first_build.build = baked;
  return &first_build.mutex;
}

Result<std::shared_ptr<const NavMesh>> NavMeshCache::navmesh(const Build& baked, Edits edits,
                                                             const NavMesh* previous, Measuring measuring) {
  std::unique_lock<std::mutex> first_build_lock;
  if (previous == nullptr) {
    const Result<std::mutex*> mutex = first_build_mutex(baked);
    if (!mutex) return mutex.error();
    first_build_lock = std::unique_lock(**mutex);
  }
  std::shared_ptr<const NavMesh> similar;
  {
    const std::scoped_lock lock(mutex_);
    std::erase_if(meshes_, [](const auto& mesh) { return mesh.expired(); });
    for (const std::weak_ptr<const NavMesh>& known : meshes_) {
      std::shared_ptr<const NavMesh> mesh = known.lock();
      if (!mesh || mesh->build != baked) continue;
      if (mesh->edits == edits) return mesh;
      if (!similar) similar = std::move(mesh);
    }
  }
  auto mesh = build_navmesh(store_, baked, std::move(edits), previous != nullptr ? previous : similar.get(),
                            parallel_for_, measuring);
  if (!mesh) return mesh;
  const std::scoped_lock lock(mutex_);
  meshes_.push_back(*mesh);
  if (std::ranges::find(builds_, baked) == builds_.end()) builds_.push_back(baked);
  return mesh;
}

Result<std::shared_ptr<const NavMesh>> NavMeshCache::unedited(const Build& baked) {
  return navmesh(baked, {.additions = share_additions({}, nullptr)}, nullptr);
}

std::vector<Build> NavMeshCache::builds() const {
  const std::scoped_lock lock(mutex_);
  return builds_;
}

}  // namespace maniple::nav
