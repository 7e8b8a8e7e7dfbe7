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
using AddedClosedMeshes = std::map<std::uint64_t, std::vector<ClosedMesh>>;  // By each addition's digest.

template <class Action>
void for_faces(const Mesh& mesh, const Action& action) {
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) action(face_of(mesh, number));
}

bool blocks_bodies_in(const AddedMesh& addition, const Footprint& footprint) {
  if (!footprint.touches(addition.bounds)) return false;
  for (std::uint32_t number = 0; number < addition.mesh->triangles.size(); ++number) {
    if (blocks_bodies_in(face_of(*addition.mesh, number), footprint)) return true;
  }
  return false;
}

/// A tile that has been asked for.
struct TileRequest {
  TileCacheKey cache_key;
  std::vector<const AddedMesh*> additions;  ///< As in the name.
};

TileRequest request_for(const BakeSettings& settings, TileKey key, std::span<const AddedMesh> additions) {
  const Build& build = settings.build;
  TileRequest request{
      .cache_key = {.build = {build.radius, build.height, build.step, build.slope}, .key = key}};
  const Footprint footprint(key, settings.margin());
  for (const AddedMesh& addition : additions) {
    if (blocks_bodies_in(addition, footprint)) request.additions.push_back(&addition);
  }
  // Additions with one digest are the same mesh, so their order does not matter.
  std::ranges::sort(request.additions, {}, &AddedMesh::digest);
  for (const AddedMesh* addition : request.additions) request.cache_key.digests.push_back(addition->digest);
  return request;
}

void add_closed_meshes(const TileRequest& request, AddedClosedMeshes& closed_meshes) {
  for (const AddedMesh* addition : request.additions) {
    if (!closed_meshes.contains(addition->digest))
      closed_meshes[addition->digest] = closed_meshes_in(*addition->mesh, addition->mesh->triangles.size());
  }
}

Status check_voxel_limit(std::uint64_t tiles, const BakeSettings& settings) {
  const std::uint64_t side = settings.cells + 2 * settings.border;
  if (tiles * side * side <= kMostBakedCells) return Done{};
  return Error{ErrorCode::bad_level,
               "baking the level for a radius of " + text(settings.build.radius) + " m takes " +
                   with_commas(tiles * side * side) + " cells, and the limit is " +
                   with_commas(kMostBakedCells) + "; set a larger cell, or check the level's scale",
               Cause::unspecified, "cell"};
}

/// One call's tiles, as several threads work through them.
struct Job {
  const BakeSettings& settings;
  std::span<const TileKey> keys;
  const TileStore::TakeTile& take;
  AddedClosedMeshes closed_meshes;
  std::map<std::size_t, TileRequest>
      with_additions;            ///< By place, for the few tiles that an addition touches.
  std::vector<bool> needs_bake;  ///< By place.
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
        manifest_(source_->manifest()),
        def_(std::move(def)),
        boxes_(manifest_.solids),
        sight_(*source_, Blocks::bodies),
        clearance_(*source_, Blocks::sight) {}

  Build baked_build(const Build& build) const override { return rounded(build); }
  float border(const Build& build) const override {
    return bake_settings_for(rounded(build), manifest_).margin();
  }
  std::uint64_t identity() const override { return manifest_.identity; }
  const Mesh& mesh() const override { return source_->mesh(); }
  const Source& source() const override { return *source_; }

  std::vector<TileKey> keys(std::span<const AddedMesh> additions) const override {
    std::vector<TileKey> keys;
    for (const SourceTile& source_tile : manifest_.source_tiles) {
      if (source_tile.has_floor) keys.push_back(source_tile.key);
    }
    if (additions.empty()) return keys;
    const auto add = [&](TileKey key) {
      if (keys.empty() || keys.back() != key) keys.push_back(key);
    };
    for (const AddedMesh& addition : additions) for_floor_tiles(*addition.mesh, add);
    std::ranges::sort(keys);
    keys.erase(std::ranges::unique(keys).begin(), keys.end());
    return keys;
  }

  Heights heights(TileKey key, std::span<const AddedMesh> additions) const override {
    const std::optional<std::size_t> source_tile = manifest_.find(key);
    Heights heights = source_tile ? manifest_.source_tiles[*source_tile].heights : Heights{};
    for (const AddedMesh& addition : additions) {
      if (!Footprint(key).touches(addition.bounds)) continue;
      heights = {std::min(heights.low, addition.bounds.min.y), std::max(heights.high, addition.bounds.max.y)};
    }
    return heights;
  }

  Status for_tiles(const Build& build, std::span<const TileKey> keys, std::span<const AddedMesh> additions,
                   const TakeTile& take) override {
    const BakeSettings settings = bake_settings_for(rounded(build), manifest_);
    const bool is_stored = std::ranges::count(manifest_.builds, settings.build) > 0;
    Job job{settings, keys, take};
    for (std::size_t place = 0; place < keys.size(); ++place) {
      TileRequest request = request_for(settings, keys[place], additions);
      job.needs_bake.push_back((!is_stored || !request.additions.empty()) && !cache_.find(request.cache_key));
      job.bakes += job.needs_bake.back() ? 1 : 0;
      add_closed_meshes(request, job.closed_meshes);
      if (!request.additions.empty()) job.with_additions.emplace(place, std::move(request));
    }
    // Voxels come last, so that too many are refused before any time is spent on them.
    for_each_index(def_.parallel_for, keys.size(),
                   [&](std::size_t place) { deliver(job, place, Voxelise::no); });
    if (const Status fits = check_voxel_limit(job.left_for_voxels.size(), settings); !fits)
      return fits.error();
    for_each_index(def_.parallel_for, job.left_for_voxels.size(),
                   [&](std::size_t index) { deliver(job, job.left_for_voxels[index], Voxelise::yes); });
    if (!job.errors.empty()) return job.errors.begin()->second;
    return Done{};
  }

  SharedTile open_tile(const Build& build, TileKey key) override {
    const BakeSettings settings = bake_settings_for(rounded(build), manifest_);
    const Result<SharedTile> tile = fill(request_for(settings, key, {}), settings, {}, Voxelise::no);
    // A tile that needed voxels is in the cache, and any other is read or baked again as it was before.
    assert(tile && *tile && (*tile)->is_open());
    return *tile;
  }

  Answer sight(Vec3 from, Vec3 to, const RayAdditions& additions) const override {
    return sight_.passes(from, to, additions);
  }

  Answer clearance(Vec3 from, Vec3 to, const RayAdditions& additions) const override {
    return clearance_.passes(from, to, additions);
  }

 private:
  void deliver(Job& job, std::size_t place, Voxelise voxelise) {
    const auto added = job.with_additions.find(place);
    const TileRequest request =
        added != job.with_additions.end() ? added->second : request_for(job.settings, job.keys[place], {});
    const Result<SharedTile> tile = fill(request, job.settings, job.closed_meshes, voxelise);
    if (tile && *tile) job.take(place, *tile);
    const std::scoped_lock lock(progress_mutex_);
    if (tile && !*tile) {
      job.left_for_voxels.push_back(place);
      return;
    }
    if (!tile) job.errors.emplace(place, tile.error());
    if (def_.progress && job.needs_bake[place]) def_.progress(++job.done, job.bakes);
  }

  /// Finds, reads or bakes a tile. Null if the tile needs voxels and `voxelise` is no.
  Result<SharedTile> fill(const TileRequest& request, const BakeSettings& settings,
                          const AddedClosedMeshes& closed_meshes, Voxelise voxelise) {
    if (SharedTile known = cache_.find(request.cache_key)) return known;
    const TileKey key = request.cache_key.key;
    const std::optional<std::size_t> source_tile = manifest_.find(key);
    if (source_tile && request.additions.empty()) {
      const Result<SharedTile> ready = source_->baked(settings.build, *source_tile);
      if (!ready) return ready.error();
      if (*ready)
        return (*ready)->is_open() ? *ready : cache_.insert(request.cache_key, *ready, Retention::none);
    }
    const Result<BakeInput> input = gather_input(request, settings, closed_meshes);
    if (!input) return input.error();
    const Retention retention = request.additions.empty() ? Retention::permanent : Retention::recent;
    if (voxelise == Voxelise::yes) {
      Result<Tile> tile = bake_from_voxels(key, *input, settings);
      if (!tile) return tile.error();
      return cache_.insert(request.cache_key, std::make_shared<const Tile>(std::move(*tile)), retention);
    }
    // A game is running, and waits for the tiles of an addition.
    std::optional<Tile> exact = request.additions.empty() ? exact::bake_exactly(key, *input, settings)
                                                          : exact::bake_in_windows(key, *input, settings);
    if (!exact) return SharedTile();
    const SharedTile tile = std::make_shared<const Tile>(std::move(*exact));
    return tile->is_open() && request.additions.empty() ? tile
                                                        : cache_.insert(request.cache_key, tile, retention);
  }

  Result<BakeInput> gather_input(const TileRequest& request, const BakeSettings& settings,
                                 const AddedClosedMeshes& closed_meshes) const {
    const TileKey key = request.cache_key.key;
    const Footprint footprint(key, settings.margin());
    Result<std::vector<Face>> faces = faces_near(key, settings.margin());
    if (!faces) return faces.error();
    for (const AddedMesh* addition : request.additions) {
      const std::vector<ClosedMesh>& its_closed_meshes = closed_meshes.at(addition->digest);
      for_faces(*addition->mesh, [&](Face face) {
        face.closed_mesh = its_closed_meshes[face.number];
        if (blocks_bodies_in(face, footprint)) faces->push_back(face);
      });
    }
    std::vector<bool> is_walkable = find_walkable(*faces, settings);
    return BakeInput{std::move(*faces), std::move(is_walkable), boxes_.around(key, settings.margin())};
  }

  /// The level's own faces that block bodies within a margin of a tile, each once and in the mesh's order.
  Result<std::vector<Face>> faces_near(TileKey key, float margin) const {
    const Footprint footprint(key, margin);
    const int rings = ceil_to_int(margin / kTileSide);
    const int side = 2 * rings + 1;
    std::vector<Face> near;
    for (int i = 0; i < side * side; ++i) {
      const auto source_tile = manifest_.find({key.x - rings + i / side, key.z - rings + i % side});
      if (!source_tile) continue;
      if (const Status read = source_->append_solid_faces(*source_tile, footprint, near); !read)
        return read.error();
    }
    drop_repeats(near);
    return near;
  }

  std::shared_ptr<const Source> source_;
  const Manifest& manifest_;
  LevelDef def_;
  BoxIndex boxes_;
  Raycaster sight_;
  Raycaster clearance_;
  TileCache cache_;
  std::mutex progress_mutex_;
};

}  // namespace

std::shared_ptr<TileStore> make_store(std::shared_ptr<const Source> source, LevelDef def) {
  return std::make_shared<Store>(std::move(source), std::move(def));
}

}  // namespace maniple::store

namespace maniple {

Result<std::vector<std::shared_ptr<const Tile>>> TileStore::tiles(const Build& build,
                                                                  std::span<const TileKey> keys,
                                                                  std::span<const AddedMesh> additions) {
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
