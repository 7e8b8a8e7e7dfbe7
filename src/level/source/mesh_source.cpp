// A level's geometry in memory, sorted into tiles.
#include <algorithm>
#include <mutex>
#include <numeric>
#include <utility>

#include "base/space.hpp"
#include "level/source/downsample.hpp"
#include "level/source/level_geometry.hpp"
#include "level/source/source.hpp"
#include "level/source/summary.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

/// The closed mesh of each triangle, as runs: an exporter writes each object's triangles together.
class ClosedMeshRuns {
 public:
  /// Triangles beyond the end of the list belong to no closed mesh.
  explicit ClosedMeshRuns(std::span<const ClosedMesh> closed_meshes) {
    for (std::uint32_t number = 0; number <= closed_meshes.size(); ++number) {
      const ClosedMesh closed_mesh = number < closed_meshes.size() ? closed_meshes[number] : ClosedMesh{};
      if (runs_.empty() || runs_.back().closed_mesh != closed_mesh) runs_.push_back({number, closed_mesh});
    }
  }

  ClosedMesh of(std::uint32_t number) const {
    return std::prev(std::ranges::upper_bound(runs_, number, {}, &ClosedMeshRun::first))->closed_mesh;
  }

 private:
  struct ClosedMeshRun {
    std::uint32_t first = 0;
    ClosedMesh closed_mesh;
  };

  std::vector<ClosedMeshRun> runs_;
};

class MeshSource final : public Source {
 public:
  explicit MeshSource(LevelGeometry geometry)
      : geometry_(std::move(geometry)),
        closed_meshes_(closed_meshes_in(geometry_.mesh, geometry_.own_triangles)) {
    geometry_.manifest.identity = identity_of(geometry_);
    sort_into_tiles();
    survey();
  }

  const Manifest& manifest() const override { return geometry_.manifest; }

  const Mesh& mesh() const override {
    if (geometry_.field.heights.empty()) return geometry_.mesh;
    std::call_once(has_whole_mesh_, [this] {
      whole_mesh_ = geometry_.mesh;
      append_triangles(geometry_.field, whole_mesh_);
    });
    return whole_mesh_;
  }

  MeshSummary summary(float slope) const override {
    return summarise_with_field(geometry_.mesh, field(), slope);
  }

  Mesh thinned_mesh(std::size_t stride) const override {
    return with_thinned_field(geometry_.mesh, field(), stride);
  }

  std::span<const Quad> wall_covers() const override { return geometry_.wall_covers; }

  const HeightGrid& field() const override { return geometry_.field; }

  Result<TileGeometry> geometry(std::size_t source_tile) const override {
    TileGeometry geometry;
    geometry.faces.reserve(numbers_in(source_tile).size());
    for (const std::uint32_t number : numbers_in(source_tile))
      geometry.faces.push_back(with_closed_mesh(face_of(geometry_.mesh, number)));
    // A non-owning pointer, as the source outlives whatever reads from it.
    if (!field().heights.empty()) geometry.field = {std::shared_ptr<void>(), &field()};
    return geometry;
  }

  Status append_solid_faces(std::size_t source_tile, const Footprint& footprint,
                            std::vector<Face>& near) const override {
    for (const std::uint32_t number : numbers_in(source_tile)) {
      const Face face = face_of(geometry_.mesh, number);
      if (blocks_bodies_in(face, footprint)) near.push_back(with_closed_mesh(face));
    }
    append_faces(geometry_.field, Footprint(manifest().source_tiles[source_tile].key), footprint, near);
    return Done{};
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& /*build*/,
                                            std::size_t /*source_tile*/) const override {
    return std::shared_ptr<const Tile>();
  }

 private:
  Face with_closed_mesh(Face face) const {
    face.closed_mesh = closed_meshes_.of(face.number);
    return face;
  }

  std::span<const std::uint32_t> numbers_in(std::size_t source_tile) const {
    return std::span(numbers_).subspan(starts_[source_tile], starts_[source_tile + 1] - starts_[source_tile]);
  }

  /// A counting sort.
  void sort_into_tiles() {
    const auto for_touches = [&](const auto& action) {
      for (std::uint32_t number = 0; number < geometry_.mesh.triangles.size(); ++number) {
        for_tiles_under(face_of(geometry_.mesh, number).corners,
                        [&](TileKey key) { action(geometry_.manifest.index_of(key), number); });
      }
    };
    starts_.resize(geometry_.manifest.source_tiles.size() + 2);
    for_touches([&](std::size_t source_tile, std::uint32_t /*number*/) { ++starts_[source_tile + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    numbers_.resize(starts_.back());
    for_touches([&](std::size_t source_tile, std::uint32_t number) {
      numbers_[starts_[source_tile + 1]++] = number;
    });
    starts_.pop_back();
  }

  void survey() {
    for (std::size_t index = 0; index < geometry_.manifest.source_tiles.size(); ++index) {
      SourceTile& source_tile = geometry_.manifest.source_tiles[index];
      const std::vector<Face> touching = *faces(index);
      for (const Face& face : touching) widen(source_tile.heights, face.corners);
      source_tile.has_floor =
          std::ranges::any_of(touching, [](const Face& face) { return can_be_floor(face); });
    }
  }

  LevelGeometry geometry_;
  ClosedMeshRuns closed_meshes_;
  std::vector<std::uint32_t> numbers_;  ///< The numbers of the mesh's triangles, tile by tile.
  std::vector<std::uint32_t> starts_;   ///< Where each tile's numbers begin, and where the last tile's end.
  mutable std::once_flag has_whole_mesh_;
  mutable Mesh whole_mesh_;  ///< With the field's triangles too.
};

}  // namespace

Result<std::shared_ptr<const Source>> make_mesh_source(Mesh mesh, LevelDef& def) {
  if (const Status valid = check(def.space); !valid) return valid.error();
  return make_own_mesh_source(from_host(def.space, std::move(mesh)), def);
}

Result<std::shared_ptr<const Source>> make_own_mesh_source(Mesh mesh, LevelDef& def) {
  Result<LevelGeometry> geometry = gather_geometry(std::move(mesh), def);
  if (!geometry) return geometry.error();
  return std::shared_ptr<const Source>(std::make_shared<MeshSource>(std::move(*geometry)));
}

}  // namespace maniple::store
