#include "level/workshop.hpp"

#include <algorithm>

#include "level/assemble.hpp"
#include "maniple/world.hpp"

namespace maniple::nav {

Result<Build> Workshop::baked_build(const Build& build) const {
  const Profile profile{
      .radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope};
  if (const Status valid = check(profile); !valid) return valid.error();
  return store_->baked_build(build);
}

Result<std::shared_ptr<const NavMesh>> Workshop::navmesh(const Build& baked, Edits edits,
                                                         const NavMesh* previous) {
  std::unique_lock starting(starting_, std::defer_lock);
  if (previous == nullptr) starting.lock();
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
