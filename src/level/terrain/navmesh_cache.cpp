#include "level/terrain/navmesh_cache.hpp"

#include <algorithm>

#include "level/limits.hpp"
#include "level/navmesh/update/build_navmesh.hpp"
#include "maniple/world.hpp"

namespace maniple::nav {

Result<Build> Workshop::baked_build(const Build& build) const {
  const Profile profile{
      .radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope};
  if (const Status valid = check(profile); !valid) return valid.error();
  return store_->baked_build(build);
}

Result<std::mutex*> Workshop::turn_to_start(const Build& baked) {
  const std::scoped_lock lock(listing_);
  const auto known = std::ranges::find(starts_, baked, &Start::build);
  if (known != starts_.end()) return &known->turn;
  if (starts_.size() >= kMostBuilds) {
    return Error{
        ErrorCode::invalid_argument,
        "the level has navmeshes for " + with_commas(kMostBuilds) +
            " builds of body, which is the limit; let bodies share a radius, height, step and slope"};
  }
  Start& start = starts_.emplace_back();
  start.build = baked;
  return &start.turn;
}

Result<std::shared_ptr<const NavMesh>> Workshop::navmesh(const Build& baked, Edits edits,
                                                         const NavMesh* previous) {
  std::unique_lock<std::mutex> starting;
  if (previous == nullptr) {
    const Result<std::mutex*> turn = turn_to_start(baked);
    if (!turn) return turn.error();
    starting = std::unique_lock(**turn);
  }
  std::shared_ptr<const NavMesh> kin;
  {
    const std::scoped_lock lock(listing_);
    std::erase_if(made_, [](const auto& mesh) { return mesh.expired(); });
    for (const std::weak_ptr<const NavMesh>& known : made_) {
      std::shared_ptr<const NavMesh> mesh = known.lock();
      if (!mesh || mesh->build != baked) continue;
      if (mesh->edits == edits) return mesh;
      if (!kin) kin = std::move(mesh);
    }
  }
  auto mesh =
      assemble(store_, baked, std::move(edits), previous != nullptr ? previous : kin.get(), parallel_for_);
  if (!mesh) return mesh;
  const std::scoped_lock lock(listing_);
  made_.push_back(*mesh);
  if (std::ranges::find(builds_, baked) == builds_.end()) builds_.push_back(baked);
  return mesh;
}

Result<std::shared_ptr<const NavMesh>> Workshop::unedited(const Build& baked) {
  return navmesh(baked, {.additions = share_additions({}, nullptr)}, nullptr);
}

std::vector<Build> Workshop::builds() const {
  const std::scoped_lock lock(listing_);
  return builds_;
}

}  // namespace maniple::nav
