#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "level/import/common/limit_counter.hpp"
#include "level/import/gltf/buffer_views.hpp"
#include "level/import/gltf/draco.hpp"

namespace maniple::importer {

/// Checks a scene's declared sizes against the limits, so that too large a scene costs neither time nor
/// memory.
class SizeCheck {
 public:
  explicit SizeCheck(BufferViews& views) : views_(&views) {}

  /// Counts every copy of a node's mesh. Throws at a limit.
  void add(const tinygltf::Node& node);
  /// The same for one copy of a mesh, and for triangles that no mesh has.
  void add_mesh(int mesh);
  void add_triangles(std::uint64_t count) { triangles_.add(count); }

 private:
  std::uint64_t elements_of(int accessor);
  std::uint64_t copies_of(const tinygltf::Node& node);
  std::uint64_t triangles_of(const tinygltf::Primitive& primitive);
  std::uint64_t triangles_of_mesh(int mesh);

  static constexpr std::uint64_t kMostWithoutData = 1'000'000;

  BufferViews* views_;
  LimitCounter triangles_ = LimitCounter::of_triangles();
  LimitCounter vertices_ = LimitCounter::of_vertices();
  LimitCounter draco_bytes_ = draco_byte_counter();
  LimitCounter without_data_{kMostWithoutData, "elements in accessors that have no data"};
  std::map<int, std::uint64_t> mesh_triangles_;
  std::set<int> positions_;  ///< Accessors; each is read once, however many primitives share it.
};

}  // namespace maniple::importer
