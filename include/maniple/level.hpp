// The built-in terrain: a mesh, and a navmesh for each build of body that walks on it. Part of
// maniple::level.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "maniple/debug_draw.hpp"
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
  float cell =
      0;  ///< Bake resolution in m, 0.01 to 2. With 0 it is chosen from each radius and the level's size.
  ParallelFor parallel_for = {};
  /// Told of each tile of a bake as it is finished: from any thread, but one call at a time.
  std::function<void(std::size_t done, std::size_t total)> progress = {};
  Space space = {};  ///< Of the boxes, and of the mesh given to `make_level`. What a level gives back is in
                     ///< Maniple's own.
};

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

  Result<const Surface*> surface(const Build& build) override;

 private:
  struct Parts;
  explicit Level(std::unique_ptr<Parts> parts);
  friend Result<Level> make_level(Mesh mesh, LevelDef def);

  std::unique_ptr<Parts> parts_;
};

/// Makes a level of triangles, boxes or both. One with nothing to walk on is an error.
Result<Level> make_level(Mesh mesh, LevelDef def = {});

/// `load_mesh`, then `make_level`.
Result<Level> load_level(const std::string& path, LevelDef def = {}, const ImportDef& import = {});

}  // namespace maniple
