// Where tiles come from: a mesh that is baked on demand, or a baked file.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <span>
#include <vector>

#include "geometry/region_tree.hpp"
#include "level/geometry/tile.hpp"
#include "maniple/level.hpp"
#include "terrain/scenery.hpp"

namespace maniple {

namespace store {
class Source;
}

/// A range of heights in metres. While it is empty, `low` is above `high`.
struct Heights {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();
};

/// The geometry of an `Addition`. Copies share the mesh.
struct AddedMesh {
  std::shared_ptr<const Mesh> mesh;
  Region bounds;
  std::uint64_t digest = 0;
};

/// Additions for a ray to meet. `tree` has their bounds; without it, each is tried.
struct RayAdditions {
  std::span<const AddedMesh> meshes;
  const RegionTree* tree = nullptr;
};

/// Every function may be called from several threads at once, and its result depends only on its arguments.
class TileStore {
 public:
  virtual ~TileStore() = default;

  /// The rounded build whose tiles serve for `build`, so that near sizes share a bake. Its tags are 0.
  virtual Build baked_build(const Build& build) const = 0;

  /// In order, every tile that may have floor in it.
  virtual std::vector<TileKey> keys(std::span<const AddedMesh> additions) const = 0;

  /// Receives an index in `keys`, and that tile. It is called from several threads at once.
  using TakeTile = std::function<void(std::size_t, std::shared_ptr<const Tile>)>;

  /// Hands over the tiles for a `baked_build`, which are baked or read as needed, in parallel. Open ground is
  /// not kept. Any other tile that no addition touches is the same object for as long as anyone holds it.
  virtual Status for_tiles(const Build& build, std::span<const TileKey> keys,
                           std::span<const AddedMesh> additions, const TakeTile& take) = 0;
  /// The same, in the order of `keys`.
  Result<std::vector<std::shared_ptr<const Tile>>> tiles(const Build& build, std::span<const TileKey> keys,
                                                         std::span<const AddedMesh> additions);
  /// Makes an open tile again. `for_tiles` must have given it before, with no additions, and the source must
  /// be in memory.
  virtual std::shared_ptr<const Tile> open_tile(const Build& build, TileKey key) = 0;

  /// The range of heights of all the geometry that touches a tile, found without baking or reading the tile.
  virtual Heights heights(TileKey key, std::span<const AddedMesh> additions) const = 0;

  /// m beyond its side from which geometry can change a tile of this build.
  virtual float border(const Build& build) const = 0;

  /// Whether a ray passes all the triangles that block sight, of the level and of the additions.
  virtual Answer sight(Vec3 from, Vec3 to, const RayAdditions& additions) const = 0;
  /// The same for those that block bodies.
  virtual Answer clearance(Vec3 from, Vec3 to, const RayAdditions& additions) const = 0;

  /// A hash of the level, which is the same for a mesh and for a file that was baked from it.
  virtual std::uint64_t identity() const = 0;

  /// All the geometry, boxes included. A baked file's geometry is read when this is first called.
  virtual const Mesh& mesh() const = 0;

  /// For writing a baked file, and telling what one holds.
  virtual const store::Source& source() const = 0;
};

/// Checks the definition and the mesh. A level with nothing to walk on is an error.
Result<std::shared_ptr<TileStore>> make_tile_store(Mesh mesh, LevelDef def);

}  // namespace maniple
