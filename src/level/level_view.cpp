#include "level/level_view.hpp"

#include <algorithm>
#include <utility>

#include "level/store/spread.hpp"

namespace maniple::nav {

Result<const Surface*> LevelView::surface(const Build& build) {
  const Result<Build> baked = workshop_->baked_build(build);
  if (!baked) return baked.error();
  Build tagged = *baked;
  tagged.avoids = build.avoids;
  tagged.ignores = build.ignores;
  for (const Given& given : given_) {
    if (given.build == tagged) return given.surface.get();
  }
  auto mesh = workshop_->navmesh(*baked, edits_for(tagged, scenery_, additions_), nullptr);
  if (!mesh) return mesh.error();
  given_.push_back({tagged, std::make_unique<BakedSurface>(std::move(*mesh))});
  return given_.back().surface.get();
}

PathFinder& LevelView::finder(const Surface& surface, Finder which) {
  const auto is_it = [&](const Given& given) { return given.surface.get() == &surface; };
  return std::ranges::find_if(given_, is_it)->surface->finder(which);
}

bool LevelView::answers_for(const Scenery& scenery) const {
  const auto& [missing, obstacles, areas, links, additions] = scenery;
  return missing == scenery_.missing && obstacles == scenery_.obstacles && areas == scenery_.areas &&
         links == scenery_.links && std::ranges::is_permutation(additions, *additions_, same_mesh);
}

Status LevelView::apply(const Scenery& scenery) {
  // Most rollbacks leave the scenery as it is, and they allocate nothing.
  if (answers_for(scenery)) return Done{};
  Additions additions = share_additions(scenery.additions, additions_);
  for (const Addition& addition : *additions) {
    if (additions == additions_ ||
        std::ranges::binary_search(*additions_, addition.digest, {}, &Addition::digest))
      continue;
    if (const Status fits = store::check_spread(addition.mesh); !fits) return fits.error();
  }
  std::vector<std::shared_ptr<const NavMesh>> meshes;
  for (const Given& given : given_) {
    const NavMesh& old = given.surface->navmesh();
    auto mesh = workshop_->navmesh(old.build, edits_for(given.build, scenery, additions), &old);
    if (!mesh) return mesh.error();
    meshes.push_back(std::move(*mesh));
  }
  for (std::size_t i = 0; i < meshes.size(); ++i) given_[i].surface->replace(std::move(meshes[i]));
  scenery_ = {scenery.missing, scenery.obstacles, scenery.areas, scenery.links, {}};
  additions_ = std::move(additions);
  return Done{};
}

}  // namespace maniple::nav
