#include "level/store/tile_store.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <mutex>
#include <optional>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/bake/box_index.hpp"
#include "level/bake/exact/exact_bake.hpp"
#include "level/bake/voxel/voxel_bake.hpp"
#include "level/bake/walkable.hpp"
#include "level/limits.hpp"
#include "level/sight/raycaster.hpp"
#include "level/store/tile_cache.hpp"

namespace maniple::store {
namespace {

using SharedTile = std::shared_ptr<const Tile>;
using AddedShells = std::map<std::uint64_t, std::vector<Shell>>;  // By each addition's digest.

template <class Action>
void for_faces(const Mesh& mesh, const Action& action) {
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) action(face_of(mesh, number));
}

bool stands_in(const Addition& addition, const Footprint& footprint) {
  if (!footprint.touches(addition.bounds)) return false;
  for (std::uint32_t number = 0; number < addition.mesh.triangles.size(); ++number) {
    if (stands_in(face_of(addition.mesh, number), footprint)) return true;
  }
  return false;
}

/// A tile that has been asked for.
struct Order {
  TileName name;
  std::vector<const Addition*> additions;  ///< As in the name.
};

Order order_for(const Recipe& recipe, TileKey key, std::span<const Addition> additions) {
  const Build& build = recipe.build;
  Order order{.name = {.build = {build.radius, build.height, build.step, build.slope}, .key = key}};
  for (const Addition& addition : additions) {
    if (stands_in(addition, Footprint(key, recipe.margin()))) order.additions.push_back(&addition);
  }
  // Additions with one digest are the same mesh, so their order does not matter.
  std::ranges::sort(order.additions, {}, &Addition::digest);
  for (const Addition* addition : order.additions) order.name.digests.push_back(addition->digest);
  return order;
}

void add_shells(const Order& order, AddedShells& shells) {
  for (const Addition* addition : order.additions) {
    if (!shells.contains(addition->digest))
      shells[addition->digest] = shells_in(addition->mesh, addition->mesh.triangles.size());
  }
}

Status check_labour(std::uint64_t tiles, const Recipe& recipe) {
  const std::uint64_t side = recipe.cells + 2 * recipe.border;
  if (tiles * side * side <= kMostBakedCells) return Done{};
  return Error{ErrorCode::bad_level, "baking the level for a radius of " + text(recipe.build.radius) +
                                         " m takes " + with_commas(tiles * side * side) +
                                         " cells, and the limit is " + with_commas(kMostBakedCells) +
                                         "; set a larger cell, or check the level's scale"};
}

/// One call's tiles, as several threads work through them.
struct Job {
  const Recipe& recipe;
  std::span<const TileKey> keys;
  const TileStore::TakeTile& take;
  AddedShells shells;
  std::map<std::size_t, Order> with_additions;  ///< By place, for the few tiles that an addition touches.
  std::vector<bool> needs_bake;                 ///< By place.
  std::size_t bakes = 0;

  std::size_t done = 0;
  std::vector<std::size_t> left_for_voxels;
  std::map<std::size_t, Error> errors;  ///< By place.
};

enum class Voxelise : std::uint8_t { no, yes };

class Store final : public TileStore {
 public:
  Store(std::shared_ptr<const Source> source, LevelDef def)
      : source_(std::move(source)),
        catalogue_(source_->catalogue()),
        def_(std::move(def)),
        boxes_(catalogue_.solids),
        sight_(*source_, Blocks::bodies),
        clearance_(*source_, Blocks::sight) {}

  Build baked_build(const Build& build) const override { return rounded(build); }
  float border(const Build& build) const override { return recipe_for(rounded(build), catalogue_).margin(); }
  std::uint64_t identity() const override { return catalogue_.identity; }
  const Mesh& mesh() const override { return source_->mesh(); }
  const Source& source() const override { return *source_; }

  std::vector<TileKey> keys(std::span<const Addition> additions) const override {
    std::vector<TileKey> keys;
    for (const Plot& plot : catalogue_.plots) {
      if (plot.has_floor) keys.push_back(plot.key);
    }
    if (additions.empty()) return keys;
    const auto add = [&](TileKey key) {
      if (keys.empty() || keys.back() != key) keys.push_back(key);
    };
    for (const Addition& addition : additions) {
      for_faces(addition.mesh, [&](const Face& face) {
        if (bears_feet(face)) for_tiles_under(face.corners, add);
      });
    }
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
  }

  Heights heights(TileKey key, std::span<const Addition> additions) const override {
    const std::optional<std::size_t> plot = catalogue_.find(key);
    Heights heights = plot ? catalogue_.plots[*plot].heights : Heights{};
    for (const Addition& addition : additions) {
      if (!Footprint(key).touches(addition.bounds)) continue;
      heights = {std::min(heights.low, addition.bounds.min.y), std::max(heights.high, addition.bounds.max.y)};
    }
    return heights;
  }

  Status for_tiles(const Build& build, std::span<const TileKey> keys, std::span<const Addition> additions,
                   const TakeTile& take) override {
    const Recipe recipe = recipe_for(rounded(build), catalogue_);
    const bool is_stored = std::ranges::count(catalogue_.builds, recipe.build) > 0;
    Job job{recipe, keys, take};
    for (std::size_t place = 0; place < keys.size(); ++place) {
      Order order = order_for(recipe, keys[place], additions);
      job.needs_bake.push_back((!is_stored || !order.additions.empty()) && !cache_.find(order.name));
      job.bakes += job.needs_bake.back() ? 1 : 0;
      add_shells(order, job.shells);
      if (!order.additions.empty()) job.with_additions.emplace(place, std::move(order));
    }
    // Voxels come last, so that too many are refused before any time is spent on them.
    for_each_index(def_.parallel_for, keys.size(),
                   [&](std::size_t place) { deliver(job, place, Voxelise::no); });
    if (const Status fair = check_labour(job.left_for_voxels.size(), recipe); !fair) return fair.error();
    for_each_index(def_.parallel_for, job.left_for_voxels.size(),
                   [&](std::size_t index) { deliver(job, job.left_for_voxels[index], Voxelise::yes); });
    if (!job.errors.empty()) return job.errors.begin()->second;
    return Done{};
  }

  SharedTile open_tile(const Build& build, TileKey key) override {
    const Recipe recipe = recipe_for(rounded(build), catalogue_);
    const Result<SharedTile> tile = fill(order_for(recipe, key, {}), recipe, {}, Voxelise::no);
    // A tile that needed voxels is in the cache, and any other is read or baked again as it was before.
    assert(tile && *tile && (*tile)->is_open());
    return *tile;
  }

  Answer sight(Vec3 from, Vec3 to, std::span<const Addition> additions) const override {
    return sight_.passes(from, to, additions);
  }

  Answer clearance(Vec3 from, Vec3 to, std::span<const Addition> additions) const override {
    return clearance_.passes(from, to, additions);
  }

 private:
  void deliver(Job& job, std::size_t place, Voxelise voxelise) {
    const auto added = job.with_additions.find(place);
    const Order order =
        added != job.with_additions.end() ? added->second : order_for(job.recipe, job.keys[place], {});
    const Result<SharedTile> tile = fill(order, job.recipe, job.shells, voxelise);
    if (tile && *tile) job.take(place, *tile);
    const std::scoped_lock lock(reporting_);
    if (tile && !*tile) {
      job.left_for_voxels.push_back(place);
      return;
    }
    if (!tile) job.errors.emplace(place, tile.error());
    if (def_.progress && job.needs_bake[place]) def_.progress(++job.done, job.bakes);
  }

  /// Null if it needs voxels, and may not have them.
  Result<SharedTile> fill(const Order& order, const Recipe& recipe, const AddedShells& shells,
                          Voxelise voxelise) {
    if (SharedTile known = cache_.find(order.name)) return known;
    const TileKey key = order.name.key;
    const std::optional<std::size_t> plot = catalogue_.find(key);
    if (plot && order.additions.empty()) {
      const Result<SharedTile> ready = source_->baked(recipe.build, *plot);
      if (!ready) return ready.error();
      if (*ready) return (*ready)->is_open() ? *ready : cache_.insert(order.name, *ready, Keep::no_longer);
    }
    const Result<Surroundings> round = surroundings_of(order, recipe, shells);
    if (!round) return round.error();
    const Keep keep = order.additions.empty() ? Keep::for_ever : Keep::a_while;
    if (voxelise == Voxelise::yes) {
      Result<Tile> tile = bake_from_voxels(key, *round, recipe);
      if (!tile) return tile.error();
      return cache_.insert(order.name, std::make_shared<const Tile>(std::move(*tile)), keep);
    }
    std::optional<Tile> exact = exact::bake_exactly(key, *round, recipe);
    if (!exact) return SharedTile();
    const SharedTile tile = std::make_shared<const Tile>(std::move(*exact));
    return tile->is_open() && order.additions.empty() ? tile : cache_.insert(order.name, tile, keep);
  }

  Result<Surroundings> surroundings_of(const Order& order, const Recipe& recipe,
                                       const AddedShells& shells) const {
    const TileKey key = order.name.key;
    const Footprint footprint(key, recipe.margin());
    Result<std::vector<Face>> faces = faces_round(key, recipe.margin());
    if (!faces) return faces.error();
    for (const Addition* addition : order.additions) {
      const std::vector<Shell>& its_shells = shells.at(addition->digest);
      for_faces(addition->mesh, [&](Face face) {
        face.shell = its_shells[face.number];
        if (stands_in(face, footprint)) faces->push_back(face);
      });
    }
    std::vector<bool> is_walkable = find_walkable(*faces, recipe);
    return Surroundings{std::move(*faces), std::move(is_walkable), boxes_.round(key, recipe.margin())};
  }

  /// The level's own that block bodies within a margin of a tile, each once and in the mesh's order.
  Result<std::vector<Face>> faces_round(TileKey key, float margin) const {
    const Footprint footprint(key, margin);
    const int rings = ceil_to_int(margin / kTileSide);
    const int side = 2 * rings + 1;
    std::vector<Face> near;
    for (int i = 0; i < side * side; ++i) {
      const auto plot = catalogue_.find({key.x - rings + i / side, key.z - rings + i % side});
      if (!plot) continue;
      if (const Status read = source_->append_solid_faces(*plot, footprint, near); !read) return read.error();
    }
    drop_repeats(near);
    return near;
  }

  std::shared_ptr<const Source> source_;
  const Catalogue& catalogue_;
  LevelDef def_;
  BoxIndex boxes_;
  Sight sight_;
  Sight clearance_;
  TileCache cache_;
  std::mutex reporting_;
};

}  // namespace

std::shared_ptr<TileStore> make_store(std::shared_ptr<const Source> source, LevelDef def) {
  return std::make_shared<Store>(std::move(source), std::move(def));
}

}  // namespace maniple::store

namespace maniple {

Result<std::vector<std::shared_ptr<const Tile>>> TileStore::tiles(const Build& build,
                                                                  std::span<const TileKey> keys,
                                                                  std::span<const Addition> additions) {
  std::vector<std::shared_ptr<const Tile>> all(keys.size());
  const Status made =
      for_tiles(build, keys, additions,
                [&](std::size_t place, std::shared_ptr<const Tile> tile) { all[place] = std::move(tile); });
  if (!made) return made.error();
  return all;
}

Result<std::shared_ptr<TileStore>> make_tile_store(Mesh mesh, LevelDef def) {
  Result<std::shared_ptr<const store::Source>> source = store::make_mesh_source(std::move(mesh), def);
  if (!source) return source.error();
  return store::make_store(std::move(*source), std::move(def));
}

}  // namespace maniple
