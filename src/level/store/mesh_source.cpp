// A mesh and its boxes, checked and sorted into tiles.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/space.hpp"
#include "base/text.hpp"
#include "level/store/boxes.hpp"
#include "level/store/source.hpp"
#include "level/store/spread.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

constexpr float kSteepestWalkable = 85;  // degrees; the most that a profile may ask for

Status check_def(const LevelDef& def) {
  if (const Status valid = check(def.space); !valid) return valid.error();
  const bool in_range = def.cell >= kSmallestCell && def.cell <= kLargestCell;
  if (def.cell != 0 && !in_range) {
    return Error{ErrorCode::invalid_argument,
                 "cell is " + text(def.cell) + "; it must be from 0.01 to 2 metres"};
  }
  for (const Box& box : def.boxes) {
    if (box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z) continue;
    return Error{ErrorCode::invalid_argument, "boxes has one from " + text(box.min) + " to " + text(box.max) +
                                                  "; no part of min may be greater than that of max"};
  }
  return Done{};
}

Status check_walkable(const Mesh& mesh) {
  if (const Status valid = check(mesh); !valid) return valid.error();
  // Walls that lean a little do not make an inverted level walkable.
  const MeshSummary gentle = summarise(mesh);
  if (gentle.walkable_area > 0) return Done{};
  if (gentle.inverted_area == 0 && summarise(mesh, kSteepestWalkable).walkable_area > 0) return Done{};
  return Error{ErrorCode::bad_level, why_unwalkable(gentle)};
}

/// Of all that answers depend on. How triangles share their vertices is no part of that.
std::uint64_t identity_of(const Mesh& mesh, const Catalogue& catalogue) {
  static_assert(std::endian::native == std::endian::little);
  XXH64_state_t state{};
  XXH64_reset(&state, 0);
  const auto add = [&](const auto& value) { XXH64_update(&state, &value, sizeof value); };
  add(catalogue.cell);
  add(std::uint64_t{catalogue.solids.size()});
  for (const Region& solid : catalogue.solids) add(solid);
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const Face face = face_of(mesh, number);
    add(face.corners);
    add(face.blocks);
  }
  return XXH64_digest(&state);
}

/// Adding zero turns -0 into 0, so that the same level from another space has the same bits.
Vec3 without_minus_zero(Vec3 point) { return {point.x + 0.0F, point.y + 0.0F, point.z + 0.0F}; }

class MeshSource final : public Source {
 public:
  /// The triangles of the boxes come after the mesh's own.
  MeshSource(Mesh mesh, std::size_t own_triangles, std::vector<Region> solids, float cell)
      : mesh_(std::move(mesh)),
        shells_(shells_in(mesh_, own_triangles)),
        catalogue_{.cell = cell, .solids = std::move(solids)} {
    catalogue_.identity = identity_of(mesh_, catalogue_);
    sort_into_plots();
    for (std::size_t plot = 0; plot < catalogue_.plots.size(); ++plot) survey(plot);
  }

  const Catalogue& catalogue() const override { return catalogue_; }
  const Mesh& mesh() const override { return mesh_; }

  Result<std::vector<Face>> faces(std::size_t plot) const override {
    std::vector<Face> faces;
    faces.reserve(numbers_in(plot).size());
    for (const std::uint32_t number : numbers_in(plot)) {
      faces.push_back(face_of(mesh_, number));
      if (number < shells_.size()) faces.back().shell = shells_[number];
    }
    return faces;
  }

  Result<std::shared_ptr<const Tile>> baked(const Build& /*build*/, std::size_t /*plot*/) const override {
    return std::shared_ptr<const Tile>();
  }

 private:
  std::span<const std::uint32_t> numbers_in(std::size_t plot) const {
    return std::span(numbers_).subspan(starts_[plot], starts_[plot + 1] - starts_[plot]);
  }

  void sort_into_plots() {
    std::vector<std::pair<TileKey, std::uint32_t>> touches;
    for (std::uint32_t number = 0; number < mesh_.triangles.size(); ++number) {
      for_tiles_under(face_of(mesh_, number).corners,
                      [&](TileKey key) { touches.emplace_back(key, number); });
    }
    std::ranges::sort(touches);
    for (const auto& [key, number] : touches) {
      if (catalogue_.plots.empty() || catalogue_.plots.back().key != key) {
        catalogue_.plots.push_back({.key = key});
        starts_.push_back(numbers_.size());
      }
      numbers_.push_back(number);
    }
    starts_.push_back(numbers_.size());
  }

  void survey(std::size_t index) {
    Plot& plot = catalogue_.plots[index];
    std::vector<Triangle> solid;
    for (const std::uint32_t number : numbers_in(index)) {
      const Face face = face_of(mesh_, number);
      widen(plot.heights, face.corners);
      plot.has_floor = plot.has_floor || bears_feet(face);
      if (face.blocks != Blocks::sight) solid.push_back(face.corners);
    }
    if (plot.has_floor && !is_plain(solid, Footprint(plot.key))) ++catalogue_.busy_tiles;
  }

  Mesh mesh_;
  std::vector<Shell> shells_;
  Catalogue catalogue_;
  std::vector<std::uint32_t> numbers_;  ///< Of each plot's triangles in turn.
  std::vector<std::size_t> starts_;     ///< Where each plot's begin, and where the last one's end.
};

}  // namespace

Result<std::shared_ptr<const Source>> make_mesh_source(Mesh mesh, const LevelDef& def) {
  if (const Status valid = check_def(def); !valid) return valid.error();
  mesh = from_host(def.space, std::move(mesh));
  // The boxes' vertices would hide an index that is out of range.
  if (const Status valid = check(mesh); !valid) return valid.error();
  const std::size_t own_triangles = mesh.triangles.size();
  std::vector<Region> solids;
  for (const Box& box : def.boxes) {
    const Region own = from_host(def.space, Region{box.min, box.max});
    append_box(mesh, own, box.blocks);
    if (box.blocks != Blocks::sight)
      solids.push_back({without_minus_zero(own.min), without_minus_zero(own.max)});
  }
  for (Vec3& vertex : mesh.vertices) vertex = without_minus_zero(vertex);
  if (const Status valid = check_walkable(mesh); !valid) return valid.error();
  if (const Status valid = check_spread(mesh); !valid) return valid.error();
  return std::shared_ptr<const Source>(
      std::make_shared<MeshSource>(std::move(mesh), own_triangles, std::move(solids), def.cell));
}

}  // namespace maniple::store
