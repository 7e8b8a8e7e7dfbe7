#pragma once

#include <cstdint>
#include <map>
#include <set>

#include "level/import/common/limit_counter.hpp"
#include "level/import/gltf/buffer_views.hpp"
#include "level/import/gltf/draco.hpp"

namespace maniple::importer {

/// Holds a scene to the limits by what it claims, so that one past them costs neither time nor memory.
class Census {
 public:
  explicit Census(BufferViews& views) : views_(&views) {}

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
  Tally triangles_ = Tally::of_triangles();
  Tally vertices_ = Tally::of_vertices();
  Tally draco_bytes_ = tally_of_draco();
  Tally without_data_{kMostWithoutData, "elements in accessors that have no data"};
  std::map<int, std::uint64_t> mesh_triangles_;
  std::set<int> positions_;  ///< Accessors; each is read once, however many primitives share it.
};

}  // namespace maniple::importer
