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

/// May be asked from several threads at once.
class Sight {
 public:
  /// Rays go through the triangles that block only `ignored`.
  Sight(const Source& source, Blocks ignored)
      : source_(source),
        ignored_(ignored),
        plots_(source.catalogue().plots),
        pages_(plots_.size() / kPageSize + 1) {}

  Answer passes(Vec3 from, Vec3 to, std::span<const Addition> additions) const;

 private:
  struct PlotTree {
    std::once_flag built;
    std::unique_ptr<const RayTree> tree;  ///< Null if its triangles could not be read.
    std::shared_ptr<const HeightGrid> field;
  };

  static constexpr std::size_t kPageSize = 64;

  /// Of plots in a row. It is made when a ray first comes near the ground of one.
  struct Page {
    std::once_flag made;
    std::unique_ptr<std::array<PlotTree, kPageSize>> trees;
  };

  Answer passes_level(const Segment& line) const;
  Answer passes_column(const Segment& line, int x) const;
  const PlotTree& tree_of(std::size_t plot) const;
  bool blocks(const Addition& addition, const Segment& line, std::span<const Addition> additions) const;
  void drop_stale_trees(std::span<const Addition> additions) const;

  const Source& source_;
  Blocks ignored_;
  std::span<const Plot> plots_;
  mutable std::vector<Page> pages_;
  mutable std::shared_mutex adding_;
  mutable std::map<std::uint64_t, RayTree> added_;  ///< By digest.
};

}  // namespace maniple::store
