// A level's geometry in memory, sorted into plots.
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

/// The shell of each triangle, as runs: an exporter writes each object's triangles together.
class ShellRuns {
 public:
  /// The triangles after these belong to none.
  explicit ShellRuns(std::span<const Shell> shells) {
    for (std::uint32_t number = 0; number <= shells.size(); ++number) {
      const Shell shell = number < shells.size() ? shells[number] : Shell{};
      if (runs_.empty() || runs_.back().shell != shell) runs_.push_back({number, shell});
    }
  }

  Shell of(std::uint32_t number) const {
    return std::prev(std::ranges::upper_bound(runs_, number, {}, &ShellRun::first))->shell;
  }

 private:
  struct ShellRun {
    std::uint32_t first = 0;
    Shell shell;
  };

  std::vector<ShellRun> runs_;
};

class MeshSource final : public Source {
 public:
  explicit MeshSource(LevelGeometry geometry)
      : geometry_(std::move(geometry)), shells_(shells_in(geometry_.mesh, geometry_.own_triangles)) {
    geometry_.catalogue.identity = identity_of(geometry_);
    sort_into_plots();
    survey();
  }

  const Catalogue& catalogue() const override { return geometry_.catalogue; }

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

  Result<PlotGeometry> geometry(std::size_t plot) const override {
    PlotGeometry geometry;
    geometry.faces.reserve(numbers_in(plot).size());
    for (const std::uint32_t number : numbers_in(plot))
      geometry.faces.push_back(with_shell(face_of(geometry_.mesh, number)));
    // It owns nothing, as the source outlives whatever reads from it.
    if (!field().heights.empty()) geometry.field = {std::shared_ptr<void>(), &field()};
    return geometry;
  }

  Status append_solid_faces(std::size_t plot, const Footprint& footprint,
                            std::vector<Face>& near) const override {
    for (const std::uint32_t number : numbers_in(plot)) {
      const Face face = face_of(geometry_.mesh, number);
      if (stands_in(face, footprint)) near.push_back(with_shell(face));
    }
    append_faces(geometry_.field, Footprint(catalogue().plots[plot].key), footprint, near);
    return Done{};
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& /*build*/, std::size_t /*plot*/) const override {
    return std::shared_ptr<const Tile>();
  }

 private:
  Face with_shell(Face face) const {
    face.shell = shells_.of(face.number);
    return face;
  }

  std::span<const std::uint32_t> numbers_in(std::size_t plot) const {
    return std::span(numbers_).subspan(starts_[plot], starts_[plot + 1] - starts_[plot]);
  }

  /// A counting sort.
  void sort_into_plots() {
    const auto for_touches = [&](const auto& action) {
      for (std::uint32_t number = 0; number < geometry_.mesh.triangles.size(); ++number) {
        for_tiles_under(face_of(geometry_.mesh, number).corners,
                        [&](TileKey key) { action(geometry_.catalogue.index_of(key), number); });
      }
    };
    starts_.resize(geometry_.catalogue.plots.size() + 2);
    for_touches([&](std::size_t plot, std::uint32_t /*number*/) { ++starts_[plot + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    numbers_.resize(starts_.back());
    for_touches([&](std::size_t plot, std::uint32_t number) { numbers_[starts_[plot + 1]++] = number; });
    starts_.pop_back();
  }

  void survey() {
    for (std::size_t index = 0; index < geometry_.catalogue.plots.size(); ++index) {
      Plot& plot = geometry_.catalogue.plots[index];
      const std::vector<Face> touching = *faces(index);
      for (const Face& face : touching) widen(plot.heights, face.corners);
      plot.has_floor = std::ranges::any_of(touching, [](const Face& face) { return bears_feet(face); });
    }
  }

  LevelGeometry geometry_;
  ShellRuns shells_;
  std::vector<std::uint32_t> numbers_;  ///< Of the mesh's triangles in each plot in turn.
  std::vector<std::uint32_t> starts_;   ///< Where each plot's begin, and where the last one's end.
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
