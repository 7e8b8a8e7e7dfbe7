// The built-in terrain: a mesh, and a navmesh for each build of body that walks on it. `load_level` is
// part of maniple::level, and the rest of maniple::baked too, which has no importers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maniple/debug_draw.hpp"
#include "maniple/grids.hpp"
#include "maniple/mesh.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

/// A solid block.
struct Box {
  Vec3 min;
  Vec3 max;
  Blocks blocks = Blocks::both;
};

struct LevelDef {
  std::vector<Box> boxes = {};
  float cell = 0;  ///< Of voxels, where a bake needs any: 0.01 to 2 m, or 0 to follow each radius.
  ParallelFor parallel_for = {};
  /// Told of each tile of a bake as it is finished: from any thread, but one call at a time.
  std::function<void(std::size_t done, std::size_t total)> progress = {};
  Space space = {};  ///< Of the boxes, and of the mesh given to `make_level`. What a level gives back is in
                     ///< Maniple's own.
  HeightField height_field = {};  ///< Ground, on which the mesh and the boxes may stand.
  TileGrid tile_grid = {};        ///< Likewise.
};

struct BakedDef {
  /// Reads and checks all of the file at once. Otherwise it stays open, and a tile is read, and found to be
  /// damaged, only when it is needed.
  bool whole = true;
  ParallelFor parallel_for = {};
  /// As in `LevelDef`, for what is still baked: added geometry, and builds that the file lacks.
  std::function<void(std::size_t done, std::size_t total)> progress = {};
};

class TileStore;

/// Bakes a navmesh when a world first asks for one. Several worlds may share a level, on any threads. It must
/// outlive them, and must not be moved while they exist.
class Level final : public Terrain {
 public:
  Level(Level&&) noexcept;
  Level& operator=(Level&&) noexcept;
  ~Level() override;

  /// All the geometry, boxes included.
  const Mesh& mesh() const;

  /// Draws a layer for each navmesh baked so far: "navmesh", and with several, "navmesh 0.35 m" and so on.
  void draw(DebugDraw& draw) const;

  /// Bakes a build that is new, and keeps it. Call it from any thread, so that a world need not wait when it
  /// first adds such a body; worlds go on meanwhile.
  Result<const Surface*> surface(const Build& build) override;
  Answer sight(Vec3 from, Vec3 to) const override;
  Answer clearance(Vec3 from, Vec3 to) const override;
  std::uint64_t identity() const override;

 private:
  struct Parts;
  explicit Level(std::unique_ptr<Parts> parts);
  friend Level level_of(std::shared_ptr<TileStore> store, ParallelFor parallel_for);
  friend TileStore& tile_store_of(const Level& level);

  std::shared_ptr<EditableTerrain> editable_copy() override;

  std::unique_ptr<Parts> parts_;
};

/// Makes a level of triangles, boxes or both. One with nothing to walk on is an error.
Result<Level> make_level(Mesh mesh, LevelDef def = {});

/// What `summarise` gives for `Level::mesh`, without making triangles of a height field. `slope` is in
/// degrees.
MeshSummary summarise_level(const Level& level, float slope = 45);

/// For drawing a large level: `Level::mesh` with the height field thinned to at most `most_rectangles`.
/// Nothing if the field is that small already.
std::optional<Mesh> simplified_mesh(const Level& level, std::size_t most_rectangles);

/// Bakes the level for these builds, and writes it with its geometry to an .mlevel file. A file that is there
/// already is replaced in one step, or else left as it was. Paths are UTF-8.
Status write_baked(Level& level, std::span<const Build> builds, const std::string& path);

/// The level gives the same answers as the one that was written, bit for bit, and has its `identity`.
Result<Level> load_baked(const std::string& path, const BakedDef& def = {});
/// The same for a file's bytes, as from a game's own archive.
Result<Level> load_baked(std::vector<std::byte> bytes, const BakedDef& def = {});

/// Whether there is such a file, and its first bytes or its extension are those of a baked level.
bool is_baked(const std::string& path);

/// The builds that a level's baked file holds, at their rounded sizes. A level from a mesh has none.
std::vector<Build> baked_builds(const Level& level);

/// `load_baked` for a baked file, which takes no boxes, cell or `import`. For any other, `load_mesh_in`
/// the level's space and then `make_level`.
Result<Level> load_level(const std::string& path, LevelDef def = {}, const ImportDef& import = {});

}  // namespace maniple
