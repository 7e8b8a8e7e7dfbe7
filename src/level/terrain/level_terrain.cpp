#include "level/terrain/level_terrain.hpp"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <utility>

#include "level/navmesh/update/incremental.hpp"
#include "level/source/tile_coverage.hpp"

namespace maniple::nav {
namespace {

constexpr std::size_t kCarvingsForASurface = 3;  // Each team has other bodies to go round.
constexpr float kRaySlack = 0.1F;  // m; more than a ray may miss a triangle by and still touch it

/// Whether a post blocks a link. A link is not carved as the floor is, and a body on it cannot leave its
/// line.
bool stands_on(const Prism& blocker, const Link& link, const Build& build) {
  const auto [low, high] = std::minmax(link.from.y, link.to.y);
  return blocker.base.y < high + build.height && blocker.base.y + blocker.height > low &&
         length(to_segment(blocker.base, link.from, link.to)) < build.radius + blocker.half_width;
}

Edits bare_edits(const Build& build, const Scenery& scenery, const Additions& additions) {
  return edits_for(build, {}, {.added = {.missing = scenery.missing}}, scenery.links, additions);
}

}  // namespace

Result<const Surface*> LevelTerrain::surface_for(const Build& build, bool opens_doors) {
  const Result<Build> baked = cache_->baked_build(build);
  if (!baked) return baked.error();
  Build tagged = *baked;
  tagged.avoids = build.avoids;
  tagged.ignores = build.ignores;
  for (const SurfaceEntry& entry : surfaces_) {
    if (entry.build == tagged && entry.doors.has_value() == opens_doors && !entry.is_bare)
      return entry.surface.get();
  }
  catch_up();
  SurfaceEntry entry = {.build = tagged};
  if (opens_doors) entry.doors.emplace();
  Result<Carving> first = carve(entry, *baked, {.added = scenery_}, scenery_, additions_);
  if (!first) return first.error();
  entry.surface = std::make_unique<NavMeshSurface>(std::move(first->mesh));
  entry.doors = std::move(first->doors);
  surfaces_.push_back(std::move(entry));
  return surfaces_.back().surface.get();
}

const Surface* LevelTerrain::bare(const Surface& surface) {
  catch_up();
  const NavMesh& plain = entry_for(surface).surface->navmesh();
  for (const SurfaceEntry& entry : surfaces_) {
    if (entry.is_bare && entry.build == plain.build) return entry.surface.get();
  }
  auto mesh = cache_->navmesh(plain.build, bare_edits(plain.build, scenery_, additions_), &plain);
  if (!mesh) return nullptr;
  surfaces_.push_back(
      {.build = plain.build, .surface = std::make_unique<NavMeshSurface>(std::move(*mesh)), .is_bare = true});
  return surfaces_.back().surface.get();
}

Result<LevelTerrain::Carving> LevelTerrain::carve(const SurfaceEntry& entry, const Build& baked,
                                                  const CutChanges& changes, const Scenery& scenery,
                                                  const Additions& additions) const {
  Carving next;
  std::vector<Link> with_doors;
  if (entry.doors) {
    Result<DoorLinks> doors = entry.doors->after(*cache_, baked, entry.build, changes, scenery, additions);
    if (!doors) return doors.error();
    with_doors = next.doors.emplace(std::move(*doors)).links(scenery);
  }
  const NavMesh* old = entry.surface ? &entry.surface->last_navmesh() : nullptr;
  const std::span<const Cut> cuts = old != nullptr ? old->edits.cuts : std::span<const Cut>();
  Edits edits = entry.is_bare ? bare_edits(entry.build, scenery, additions)
                              : edits_for(entry.build, cuts, changes,
                                          entry.doors ? with_doors : scenery.links, additions);
  auto mesh = cache_->navmesh(baked, std::move(edits), old);
  if (!mesh) return mesh.error();
  next.mesh = std::move(*mesh);
  return next;
}

RayAdditions LevelTerrain::ray_additions() const {
  if (additions_->empty()) return {};
  const auto reach_of = [](const AddedMesh& one) {
    return grown(one.bounds, kRaySlack, kRaySlack, kRaySlack);
  };
  return {*additions_, &addition_tree_->get([&](RegionTree& tree) { tree.assign(*additions_, reach_of); })};
}

LevelTerrain::SurfaceEntry& LevelTerrain::entry_for(const Surface& surface) {
  return *std::ranges::find_if(surfaces_,
                               [&](const SurfaceEntry& entry) { return entry.surface.get() == &surface; });
}

PathFinder& LevelTerrain::finder(const Surface& surface, Finder which) {
  catch_up();
  return entry_for(surface).surface->finder(which);
}

/// A world may have hundreds of blockers, of which a few have changed since the last carving.
const NavMesh& LevelTerrain::most_similar(const NavMesh& plain, const std::vector<Cut>& cuts) const {
  const NavMesh* best = &plain;
  std::size_t fewest = cuts.size() - plain.edits.cuts.size();
  for (const PostCarving& carving : carvings_) {
    const NavMesh& mesh = carving.carved->last_navmesh();
    if (mesh.build != plain.build) continue;
    if (const std::size_t changes = differences(mesh.edits.cuts, cuts).size(); changes < fewest) {
      best = &mesh;
      fewest = changes;
    }
  }
  return *best;
}

const Surface* LevelTerrain::with_blockers(const Surface& surface, std::span<const Prism> blockers) {
  catch_up();
  const auto known = std::ranges::find_if(carvings_, [&](const PostCarving& carving) {
    return carving.plain == &surface && std::ranges::equal(blockers, carving.blockers);
  });
  if (known != carvings_.end()) {
    std::rotate(known, known + 1, carvings_.end());
    return carvings_.back().carved.get();
  }
  const SurfaceEntry& entry = entry_for(surface);
  CutChanges posts;
  for (const Prism& blocker : blockers)
    posts.added.obstacles.push_back({.prism = blocker, .blocks = Blocks::bodies});
  const NavMesh& plain = entry.surface->navmesh();
  std::vector<Link> links = plain.edits.links;
  std::erase_if(links, [&](const Link& link) {
    return std::ranges::any_of(blockers,
                               [&](const Prism& blocker) { return stands_on(blocker, link, entry.build); });
  });
  Edits edits = edits_for(entry.build, plain.edits.cuts, posts, links, additions_);
  const NavMesh& similar = most_similar(plain, edits.cuts);
  auto mesh = cache_->navmesh(plain.build, std::move(edits), &similar, Measuring::on_demand);
  if (!mesh) return nullptr;
  if (carvings_.size() >= kCarvingsForASurface * surfaces_.size()) carvings_.erase(carvings_.begin());
  carvings_.push_back(
      {&surface, {blockers.begin(), blockers.end()}, std::make_unique<NavMeshSurface>(std::move(*mesh))});
  return carvings_.back().carved.get();
}

bool LevelTerrain::has_additions(const Scenery& scenery) const {
  return std::ranges::equal(scenery.additions, digests_, {}, &Addition::digest);
}

bool LevelTerrain::has_scenery(const Scenery& scenery) const {
  const auto& [missing, obstacles, areas, links, additions] = scenery;
  return missing == scenery_.missing && obstacles == scenery_.obstacles && areas == scenery_.areas &&
         links == scenery_.links && has_additions(scenery);
}

Status LevelTerrain::apply(const Scenery& scenery) {
  // Most rollbacks leave the scenery as it is, and they allocate nothing.
  if (!has_scenery(scenery)) {
    if (Status rebuilt = rebuild(scenery); !rebuilt) return rebuilt;
  }
  pending_ = nullptr;
  for (const SurfaceEntry& entry : surfaces_) entry.surface->mark_current();
  return Done{};
}

void LevelTerrain::apply_later(const Scenery& scenery) {
  pending_ = &scenery;
  for (const SurfaceEntry& entry : surfaces_) entry.surface->mark_stale(*this);
}

void LevelTerrain::catch_up() {
  if (pending_ == nullptr) return;
  // Cuts and links need no tile that has not been read or baked before.
  [[maybe_unused]] const Status applied = apply(*pending_);
  assert(applied);
}

Status LevelTerrain::rebuild(const Scenery& scenery) {
  Additions additions = has_additions(scenery) ? additions_ : share_additions(scenery.additions, additions_);
  std::vector<AddedMesh> added;
  std::ranges::set_difference(*additions, *additions_, std::back_inserter(added), {}, &AddedMesh::digest,
                              &AddedMesh::digest);
  for (const AddedMesh& addition : added) {
    if (const Status fits = store::check_tile_coverage(*addition.mesh); !fits) return fits.error();
  }
  const CutChanges changes = cut_changes(scenery_, scenery);
  std::vector<Carving> carved;
  for (const SurfaceEntry& entry : surfaces_) {
    Result<Carving> next = carve(entry, entry.surface->last_navmesh().build, changes, scenery, additions);
    if (!next) return next.error();
    carved.push_back(std::move(*next));
  }
  // Later cuts are found by comparing with these copies, so they must be replaced together with the
  // navmeshes.
  Scenery copy = {scenery.missing, scenery.obstacles, scenery.areas, scenery.links, {}};
  auto tree = additions == additions_ ? addition_tree_ : std::make_shared<const Lazy<RegionTree>>();
  std::vector<std::uint64_t> digests(scenery.additions.size());
  std::ranges::transform(scenery.additions, digests.begin(), &Addition::digest);
  // An outdated carving is still a good start for the next, unless it would hold on to other tiles.
  if (additions != additions_ || scenery.missing != scenery_.missing) carvings_.clear();
  for (PostCarving& carving : carvings_) carving.plain = nullptr;
  for (std::size_t i = 0; i < carved.size(); ++i) {
    surfaces_[i].surface->replace(std::move(carved[i].mesh));
    surfaces_[i].doors = std::move(carved[i].doors);
  }
  scenery_ = std::move(copy);
  digests_ = std::move(digests);
  additions_ = std::move(additions);
  addition_tree_ = std::move(tree);
  return Done{};
}

}  // namespace maniple::nav
