// Rays through a level and its additions, with a tree for each tile and each addition that a ray has reached.
// A height field needs no tree.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <span>
#include <vector>

#include "level/sight/triangle_bvh.hpp"
#include "level/source/source.hpp"

namespace maniple::store {

/// May be used from several threads at once.
class Raycaster {
 public:
  /// Rays go through the triangles that block only `ignored`.
  Raycaster(const Source& source, Blocks ignored)
      : source_(source),
        ignored_(ignored),
        source_tiles_(source.manifest().source_tiles),
        pages_(source_tiles_.size() / kPageSize + 1) {}

  Answer passes(Vec3 from, Vec3 to, const RayAdditions& additions) const;

 private:
  struct TileTree {
    std::once_flag built;
    std::unique_ptr<const TriangleBvh> tree;  ///< Null if its triangles could not be read.
    std::shared_ptr<const HeightGrid> field;
  };

  static constexpr std::size_t kPageSize = 64;

  /// The trees of consecutive tiles. A page is allocated when a ray first comes near the geometry of one of
  /// them.
  struct Page {
    std::once_flag made;
    std::unique_ptr<std::array<TileTree, kPageSize>> trees;
  };

  Answer passes_level(const Segment& line) const;
  Answer passes_column(const Segment& line, int x) const;
  const TileTree& tree_of(std::size_t source_tile) const;
  bool blocks(const AddedMesh& addition, const Segment& line, std::span<const AddedMesh> additions) const;
  void drop_stale_trees(std::span<const AddedMesh> additions) const;

  const Source& source_;
  Blocks ignored_;
  std::span<const SourceTile> source_tiles_;
  mutable std::vector<Page> pages_;
  mutable std::shared_mutex additions_mutex_;
  mutable std::map<std::uint64_t, TriangleBvh> added_;  ///< By digest.
};

}  // namespace maniple::store
