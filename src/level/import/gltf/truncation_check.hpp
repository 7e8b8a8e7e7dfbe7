#pragma once

#include <span>
#include <vector>

#include "level/import/gltf/model.hpp"
#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// Detects an interrupted copy, which leaves a buffer that ends in zeros. The zeros read as degenerate
/// triangles, so part of the level would silently be missing.
class TruncationCheck {
 public:
  explicit TruncationCheck(const tinygltf::Model& model);

  /// Throws if several of a primitive's triangles were read from nothing but the zeros that end a buffer. The
  /// accessors must have been read, and `indices` is -1 where there are none.
  void require_intact(int positions, int indices, std::span<const Triangle> triangles) const;

 private:
  std::size_t elements_before_tail(int accessor) const;
  BadFile fault_in(int accessor) const;

  const tinygltf::Model* model_;
  std::vector<std::size_t> starts_;  ///< The first byte of each buffer's tail.
};

}  // namespace maniple::importer
