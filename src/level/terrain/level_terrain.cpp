#include "level/terrain/level_terrain.hpp"

#include <algorithm>
#include <utility>

#include "level/source/tile_coverage.hpp"

namespace maniple::nav {
namespace {

constexpr std::size_t kCarvingsForASurface = 3;  // Each team has other bodies to go round.

/// A link is not carved as the floor is, and a rider cannot leave its line.
bool stands_on(const Prism& post, const Link& link, const Build& build) {
  const auto [low, high] = std::minmax(link.from.y, link.to.y);
  return post.base.y < high + build.height && post.base.y + post.height > low &&
         length(to_segment(post.base, link.from, link.to)) < build.radius + post.half_width;
}

}  // namespace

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

LevelView::Given& LevelView::given_for(const Surface& surface) {
  return *std::ranges::find_if(given_, [&](const Given& given) { return given.surface.get() == &surface; });
}

PathFinder& LevelView::finder(const Surface& surface, Finder which) {
  return given_for(surface).surface->finder(which);
}

const Surface* LevelView::with_posts(const Surface& surface, std::span<const Prism> posts) {
  const auto known = std::ranges::find_if(carvings_, [&](const Carving& carving) {
    return carving.plain == &surface && std::ranges::equal(posts, carving.posts);
  });
  if (known != carvings_.end()) {
    std::rotate(known, known + 1, carvings_.end());
    return carvings_.back().carved.get();
  }
  const Given& given = given_for(surface);
  Scenery scenery = scenery_;
  for (const Prism& post : posts) scenery.obstacles.push_back({.prism = post, .blocks = Blocks::bodies});
  std::erase_if(scenery.links, [&](const Link& link) {
    return std::ranges::any_of(posts, [&](const Prism& post) { return stands_on(post, link, given.build); });
  });
  const NavMesh& plain = given.surface->navmesh();
  auto mesh = workshop_->navmesh(plain.build, edits_for(given.build, scenery, additions_), &plain);
  if (!mesh) return nullptr;
  if (carvings_.size() >= kCarvingsForASurface * given_.size()) carvings_.erase(carvings_.begin());
  carvings_.push_back(
      {&surface, {posts.begin(), posts.end()}, std::make_unique<BakedSurface>(std::move(*mesh))});
  return carvings_.back().carved.get();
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
  carvings_.clear();
  return Done{};
}

}  // namespace maniple::nav
