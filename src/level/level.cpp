#include "maniple/level.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/text.hpp"
#include "level/debug/draw_tile_grid.hpp"
#include "level/store_access.hpp"
#include "level/terrain/level_terrain.hpp"

namespace maniple {

struct Level::Parts {
  explicit Parts(const std::shared_ptr<nav::NavMeshCache>& shared) : cache(shared), unedited(shared) {}

  std::shared_ptr<nav::NavMeshCache> cache;
  std::mutex mutex;
  nav::LevelTerrain unedited;
};

Level::Level(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

const Mesh& Level::mesh() const { return parts_->cache->store().mesh(); }

void Level::draw(DebugDraw& draw) const {
  const std::vector<Build> builds = parts_->cache->builds();
  for (const Build& build : builds) {
    std::string layer = "navmesh";
    if (builds.size() > 1) layer += " " + text(build.radius) + " m";
    if (std::ranges::count(builds, build.radius, &Build::radius) > 1) {
      layer +=
          ", " + text(build.height) + " m tall, step " + text(build.step) + ", slope " + text(build.slope);
    }
    if (!draw.begin_layer(layer)) continue;
    if (const auto mesh = parts_->cache->unedited(build)) nav::draw_navmesh(**mesh, draw);
  }
  nav::draw_tile_grid(parts_->cache->store().source(), draw);
}

Result<const Surface*> Level::surface(const Build& build) {
  // Baked before the lock is taken, so that other threads can ask for other builds meanwhile.
  const Result<Build> baked = parts_->cache->baked_build(build);
  if (!baked) return baked.error();
  const auto mesh = parts_->cache->unedited(*baked);
  if (!mesh) return mesh.error();
  const std::scoped_lock lock(parts_->mutex);
  return parts_->unedited.surface(
      {.radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope});
}

Answer Level::sight(Vec3 from, Vec3 to) const { return parts_->unedited.sight(from, to); }

Answer Level::clearance(Vec3 from, Vec3 to) const { return parts_->unedited.clearance(from, to); }

std::uint64_t Level::identity() const { return parts_->unedited.identity(); }

std::shared_ptr<EditableTerrain> Level::editable_copy() {
  return std::make_shared<nav::LevelTerrain>(parts_->cache);
}

Level level_of(std::shared_ptr<TileStore> store, ParallelFor parallel_for) {
  return Level(std::make_unique<Level::Parts>(
      std::make_shared<nav::NavMeshCache>(std::move(store), std::move(parallel_for))));
}

TileStore& tile_store_of(const Level& level) { return level.parts_->cache->store(); }

Result<Level> make_level(Mesh mesh, LevelDef def) {
  ParallelFor parallel_for = def.parallel_for;
  Result<std::shared_ptr<TileStore>> store = make_tile_store(std::move(mesh), std::move(def));
  if (!store) return store.error();
  return level_of(std::move(*store), std::move(parallel_for));
}

}  // namespace maniple
