// The geometry that a tile store bakes from: a mesh in memory, or a baked file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "level/geometry/faces.hpp"
#include "level/source/height_grid.hpp"

namespace maniple::store {

inline constexpr float kSmallestCell = 0.01F;  // m
inline constexpr float kLargestCell = 2;

/// A tile that some triangle touches.
struct SourceTile {
  TileKey key;
  Heights heights;
  bool has_floor = false;
};

inline constexpr float kMostFloorCost = 1000;  ///< As for an area.
inline bool is_floor_cost(float cost) { return cost >= 1 && cost <= kMostFloorCost; }

/// A rectangle of level floor, within one tile, on which a metre counts as more.
struct CostlyFloor {
  TileKey key;
  Region region;
  float cost = 1;
};

/// Anticlockwise from the front.
using Quad = std::array<Vec3, 4>;

/// All that is known of a level without looking at its triangles.
struct Manifest {
  std::uint64_t identity = 0;
  float cell = 0;                          ///< As in `LevelDef`.
  std::vector<Region> solids;              ///< The boxes that block bodies.
  std::vector<Build> builds;               ///< The builds whose tiles were baked ahead.
  std::vector<SourceTile> source_tiles;    ///< In the order of their keys. There is at least one.
  std::vector<CostlyFloor> costly_floors;  ///< In the order of their keys.

  /// Where a tile with this key is, or would be.
  std::size_t index_of(TileKey key) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(source_tiles, key, {}, &SourceTile::key) -
                                    source_tiles.begin());
  }

  std::optional<std::size_t> find(TileKey key) const {
    const std::size_t index = index_of(key);
    if (index == source_tiles.size() || source_tiles[index].key != key) return std::nullopt;
    return index;
  }
};

/// The geometry that touches a tile.
struct TileGeometry {
  std::vector<Face> faces;  ///< Sorted by number. The height field's faces are not included.
  /// The height field, or a part of it that covers the tile; null if there is none.
  std::shared_ptr<const HeightGrid> field;
};

/// Every function may be called from several threads at once.
class Source {
 public:
  virtual ~Source() = default;

  virtual const Manifest& manifest() const = 0;

  /// The whole height field, which may be empty. A baked file gives its lines, but no heights.
  virtual const HeightGrid& field() const = 0;

  virtual Result<TileGeometry> geometry(std::size_t source_tile) const = 0;

  /// All the faces that touch a tile, sorted by number.
  Result<std::vector<Face>> faces(std::size_t source_tile) const;

  /// Appends the tile's faces that block bodies and touch a footprint.
  virtual Status append_solid_faces(std::size_t source_tile, const Footprint& footprint,
                                    std::vector<Face>& near) const;

  /// Whether what has been read once can always be read again.
  virtual bool is_in_memory() const { return true; }

  /// The baked tile, if it was baked ahead for this build; otherwise null.
  virtual Result<std::shared_ptr<const Tile>> baked(const Build& build, std::size_t source_tile) const = 0;

  virtual const Mesh& mesh() const = 0;
  /// The summary of `mesh()`, computed without building that mesh.
  virtual MeshSummary summary(float slope) const = 0;
  /// `mesh()` with only every `stride`-th line of the height field.
  virtual Mesh thinned_mesh(std::size_t stride) const = 0;

  /// Quads that close a tile grid's walls for drawing. They block nothing, and a baked file does not keep
  /// them.
  virtual std::span<const Quad> wall_covers() const { return {}; }
};

/// The tile's own faces, and then the height field's faces in the tile.
std::vector<Face> all_faces(TileGeometry geometry, TileKey key);

/// Checks the definition and the mesh, and brings both into Maniple's own space. The boxes and the grids are
/// taken out of the definition, so that a level holds them only once.
Result<std::shared_ptr<const Source>> make_mesh_source(Mesh mesh, LevelDef& def);

/// The same for a mesh that is in Maniple's own space already, as a file's is.
Result<std::shared_ptr<const Source>> make_own_mesh_source(Mesh mesh, LevelDef& def);

/// Of the definition, only `parallel_for` and `progress` count.
std::shared_ptr<TileStore> make_store(std::shared_ptr<const Source> source, LevelDef def);

}  // namespace maniple::store
