#include "maniple/level.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "level/baked_surface.hpp"
#include "maniple/world.hpp"

namespace maniple {
namespace {

constexpr float kSteepestWalkable = 85;  // degrees; the most that a profile may ask for

/// Bodies of nearly one size share a navmesh: that of the next round size up.
Build rounded(Build build) {
  const auto up = [](float value, float per_metre) {
    return static_cast<float>(ceil_to_int(value * per_metre - 0.01F)) / per_metre;
  };
  build.radius = up(build.radius, 20);
  build.height = up(build.height, 20);
  return build;
}

void append_box(Mesh& mesh, const Box& box) {
  // Bits 0, 1 and 2 of a corner's number choose the high side in X, Y and Z.
  constexpr std::array<std::array<std::uint32_t, 4>, 6> kFaces = {
      {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (unsigned corner = 0; corner < 8; ++corner) {
    mesh.vertices.push_back({(corner & 1U) != 0 ? box.max.x : box.min.x,
                             (corner & 2U) != 0 ? box.max.y : box.min.y,
                             (corner & 4U) != 0 ? box.max.z : box.min.z});
  }
  for (const auto& [a, b, c, d] : kFaces) {
    mesh.triangles.push_back({first + a, first + b, first + c});
    mesh.triangles.push_back({first + a, first + c, first + d});
  }
}

Status check(const LevelDef& def) {
  const bool in_range = def.cell >= 0.01F && def.cell <= 2;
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

Result<std::unique_ptr<BakedSurface>> bake(const Mesh& mesh, const LevelDef& def, const Build& build) {
  const Tiling tiling = cut_into_tiles(mesh, build, def.cell);
  std::vector<BakedTile> tiles(tiling.tiles.size());
  std::vector<std::optional<Error>> errors(tiles.size());
  std::mutex reporting;
  std::size_t done = 0;
  for_each_index(def.parallel_for, tiles.size(), [&](std::size_t index) {
    Result<BakedTile> tile = bake_tile(mesh, def.boxes, build, tiling, tiling.tiles[index]);
    if (tile) {
      tiles[index] = std::move(*tile);
    } else {
      errors[index] = tile.error();
    }
    const std::scoped_lock lock(reporting);
    if (def.progress) def.progress(++done, tiles.size());
  });
  for (const std::optional<Error>& error : errors) {
    if (error) return *error;
  }
  Result<NavMesh> navmesh = NavMesh::assemble(tiling, std::move(tiles));
  if (!navmesh) return navmesh.error();
  SurfaceGrid grid(mesh, tiling, *navmesh, def.parallel_for);
  return std::make_unique<BakedSurface>(build, tiling.cell, std::move(*navmesh), std::move(grid));
}

}  // namespace

struct Level::Parts {
  Mesh mesh;
  LevelDef def;
  std::mutex baking;
  std::vector<std::unique_ptr<BakedSurface>> surfaces;
};

Level::Level(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

const Mesh& Level::mesh() const { return parts_->mesh; }

void Level::draw(DebugDraw& draw) const {
  const std::scoped_lock lock(parts_->baking);
  for (const auto& surface : parts_->surfaces) {
    const Build& build = surface->build();
    const auto same_radius = [&](const auto& other) { return other->build().radius == build.radius; };
    std::string layer = "navmesh";
    if (parts_->surfaces.size() > 1) layer += " " + text(build.radius) + " m";
    if (std::ranges::count_if(parts_->surfaces, same_radius) > 1) {
      layer +=
          ", " + text(build.height) + " m tall, step " + text(build.step) + ", slope " + text(build.slope);
    }
    if (draw.begin_layer(layer)) surface->navmesh().draw(draw);
  }
}

Result<const Surface*> Level::surface(const Build& build) {
  const Profile profile{
      .radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope};
  if (const Status valid = check(profile); !valid) return valid.error();
  const Build shared = rounded(build);
  const std::scoped_lock lock(parts_->baking);
  for (const auto& surface : parts_->surfaces) {
    if (surface->build() == shared) return surface.get();
  }
  Result<std::unique_ptr<BakedSurface>> baked = bake(parts_->mesh, parts_->def, shared);
  if (!baked) return baked.error();
  return parts_->surfaces.emplace_back(std::move(*baked)).get();
}

Result<Level> make_level(Mesh mesh, LevelDef def) {
  if (const Status valid = check(def); !valid) return valid.error();
  for (const Box& box : def.boxes) append_box(mesh, box);
  if (const Status valid = check_walkable(mesh); !valid) return valid.error();
  auto parts = std::make_unique<Level::Parts>();
  parts->mesh = std::move(mesh);
  parts->def = std::move(def);
  return Level(std::move(parts));
}

}  // namespace maniple
