#include "level/source/level_geometry.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <utility>

#include "base/space.hpp"
#include "base/text.hpp"
#include "level/geometry/boxes.hpp"
#include "level/limits.hpp"
#include "level/source/tile_coverage.hpp"
#include "level/source/tile_map.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

constexpr float kSteepestWalkable = 85;  // degrees; the most that a profile may ask for

Status check_def(const LevelDef& def) {
  const bool in_range = def.cell >= kSmallestCell && def.cell <= kLargestCell;
  if (def.cell != 0 && !in_range) {
    return Error{ErrorCode::invalid_argument,
                 "cell is " + text(def.cell) + "; it must be from 0.01 to 2 metres", Cause::bad_value,
                 "cell"};
  }
  for (const Box& box : def.boxes) {
    if (box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z) continue;
    return Error{ErrorCode::invalid_argument,
                 "boxes has one from " + text(box.min) + " to " + text(box.max) +
                     "; no part of min may be greater than that of max",
                 Cause::bad_value, "boxes"};
  }
  return Done{};
}

/// Adding zero turns -0 into 0, so that the same level from another space has the same bits.
Vec3 without_minus_zero(Vec3 point) { return {point.x + 0.0F, point.y + 0.0F, point.z + 0.0F}; }

void add_boxes(const std::vector<Box>& boxes, const Space& space, LevelGeometry& geometry) {
  for (const Box& box : boxes) {
    const Region own = from_host(space, Region{box.min, box.max});
    append_box(geometry.mesh, own, box.blocks);
    if (box.blocks != Blocks::sight)
      geometry.manifest.solids.push_back({without_minus_zero(own.min), without_minus_zero(own.max)});
  }
}

/// The tiles that a field's faces touch, in order, but no more than one over the limit.
std::vector<TileKey> tiles_under_field(const HeightGrid& field) {
  if (field.heights.empty()) return {};
  const TileKey first = tile_at({field.xs.front() - 1, field.zs.front() - 1});
  const TileKey last = tile_at({field.xs.back() + 1, field.zs.back() + 1});
  std::vector<TileKey> keys;
  for (TileKey key = first; key.x <= last.x; ++key.x) {
    for (key.z = first.z; key.z <= last.z && keys.size() <= kMostTiles; ++key.z) {
      if (has_face(field, Footprint(key), [](const Triangle&) { return true; })) keys.push_back(key);
    }
  }
  return keys;
}

Status add_source_tiles(LevelGeometry& geometry) {
  const Result<std::vector<TileKey>> under_mesh = tiles_under(geometry.mesh);
  if (!under_mesh) return under_mesh.error();
  std::vector<TileKey> keys;
  std::ranges::set_union(*under_mesh, tiles_under_field(geometry.field), std::back_inserter(keys));
  if (keys.size() > kMostTiles) return too_many_tiles();
  geometry.manifest.source_tiles.reserve(keys.size());
  for (const TileKey key : keys) geometry.manifest.source_tiles.push_back({.key = key});
  return Done{};
}

bool has_walkable_field(const LevelGeometry& geometry) {
  const auto is_walkable = [](const Triangle& triangle) {
    return summarise({{triangle.begin(), triangle.end()}, {{0, 1, 2}}}, kSteepestWalkable).walkable_area > 0;
  };
  return std::ranges::any_of(geometry.manifest.source_tiles, [&](const SourceTile& source_tile) {
    return has_face(geometry.field, Footprint(source_tile.key), is_walkable);
  });
}

Status check_walkable(const LevelGeometry& geometry, const TileMap& map) {
  if (has_walkable_field(geometry)) return Done{};
  const Mesh& mesh = geometry.mesh;
  // Walls that lean a little do not make an inverted level walkable.
  const MeshSummary gentle = summarise(mesh);
  if (gentle.walkable_area > 0) return Done{};
  if (gentle.inverted_area == 0 && summarise(mesh, kSteepestWalkable).walkable_area > 0) return Done{};
  if (!geometry.field.heights.empty()) {
    return Error{ErrorCode::bad_level,
                 "nothing is walkable, as all of height_field is holes or too steep; check that its heights "
                 "and its spacings are in metres"};
  }
  if (!map.costs.empty()) {
    return Error{
        ErrorCode::bad_level,
        "nothing is walkable, as every tile of tile_grid is blocked; give the open ones a cost of 1"};
  }
  const bool is_all_steep = gentle.walk_through < gentle.triangles && gentle.inverted_area <= 0;
  return Error{ErrorCode::bad_level, why_unwalkable(gentle), Cause::unspecified, is_all_steep ? "up" : ""};
}

}  // namespace

Result<LevelGeometry> gather_geometry(Mesh mesh, LevelDef& def) {
  if (const Status valid = check_def(def); !valid) return valid.error();
  // Checked before the boxes are added, whose vertices would hide an index that is out of range.
  if (const Status valid = check(mesh); !valid) return valid.error();
  LevelGeometry geometry{.mesh = std::move(mesh), .manifest = {.cell = def.cell}};
  geometry.own_triangles = geometry.mesh.triangles.size();
  add_boxes(std::exchange(def.boxes, {}), def.space, geometry);
  for (Vec3& vertex : geometry.mesh.vertices) vertex = without_minus_zero(vertex);
  if (const Status valid = check(geometry.mesh); !valid) return valid.error();

  const Result<TileMap> map = make_tile_map(std::exchange(def.tile_grid, {}), def.space);
  if (!map) return map.error();
  if (const Status fits = append_triangles(*map, geometry.mesh); !fits) return fits.error();
  Result<HeightGrid> field = make_height_grid(std::exchange(def.height_field, {}), def.space,
                                              static_cast<std::uint32_t>(geometry.mesh.triangles.size()));
  if (!field) return field.error();
  geometry.field = std::move(*field);

  if (const Status fits = add_source_tiles(geometry); !fits) return fits.error();
  if (const Status valid = check_walkable(geometry, *map); !valid) return valid.error();
  geometry.manifest.costly_floors = costly_floors_of(*map);
  geometry.wall_covers = wall_covers_of(*map);
  return geometry;
}

std::uint64_t identity_of(const LevelGeometry& geometry) {
  static_assert(std::endian::native == std::endian::little);
  const auto& [mesh, own_triangles, field, manifest, wall_covers] = geometry;
  XXH64_state_t state{};
  XXH64_reset(&state, 0);
  const auto add = [&](const auto& value) { XXH64_update(&state, &value, sizeof value); };
  const auto add_list = [&](const auto& list) {
    add(std::uint64_t{list.size()});
    for (const auto& item : list) add(item);
  };
  add(manifest.cell);
  add_list(manifest.solids);
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const Face face = face_of(mesh, number);
    add(face.corners);
    add(face.blocks);
  }
  // A level with no height field and no costs keeps the identity of release 1.0, which its snapshots hold.
  if (!field.heights.empty()) {
    add_list(field.xs);
    add_list(field.zs);
    add_list(field.heights);
    add(field.has_other_diagonal);
  }
  static_assert(sizeof(CostlyFloor) == sizeof(TileKey) + sizeof(Region) + sizeof(float), "it has no padding");
  if (!manifest.costly_floors.empty()) add_list(manifest.costly_floors);
  return XXH64_digest(&state);
}

}  // namespace maniple::store
