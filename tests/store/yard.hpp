// A small level, and helpers that query its tile store.
#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <memory>
#include <vector>

#include "level/store/tile_store.hpp"

namespace maniple {

inline bool operator==(const TilePolygon& a, const TilePolygon& b) {
  return a.vertices == b.vertices && a.neighbours == b.neighbours && a.vertex_count == b.vertex_count &&
         a.first_detail == b.first_detail && a.detail_count == b.detail_count;
}

inline bool operator==(const Tile& a, const Tile& b) {
  return a.cell == b.cell && a.polygons == b.polygons && a.details == b.details && a.floors == b.floors;
}

}  // namespace maniple

namespace maniple::test {

/// Its corners are in order, anticlockwise from the side that it faces.
inline Mesh quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) { return {{a, b, c, d}, {{0, 1, 2}, {0, 2, 3}}}; }

inline Mesh slab(float x0, float z0, float x1, float z1, float y = 0) {
  return quad({x0, y, z0}, {x0, y, z1}, {x1, y, z1}, {x1, y, z0});
}

inline void append(Mesh& mesh, const Mesh& part) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
  for (const auto& [a, b, c] : part.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

inline Mesh ramp() { return quad({12, 0, 2}, {12, 0, 6}, {20, 2, 6}, {20, 2, 2}); }

/// Two tiles by one, with a wall at x = 5, glass at x = 8 and smoke at x = 24.
inline LevelDef yard() {
  return {.boxes = {{{1, -1, 1}, {31, 0, 15}},
                    {{5, 0, 8}, {6, 3, 14}},
                    {{8, 0, 8}, {8.1F, 3, 14}, Blocks::bodies},
                    {{24, 0, 8}, {26, 3, 14}, Blocks::sight}},
          .cell = 0.2F};
}

inline std::shared_ptr<TileStore> store_of(Mesh mesh, LevelDef def) {
  Result<std::shared_ptr<TileStore>> store = make_tile_store(std::move(mesh), std::move(def));
  EXPECT_TRUE(store) << store.error().message;
  return *store;
}

inline AddedMesh addition(Mesh mesh, std::uint64_t digest) {
  const MeshSummary summary = summarise(mesh);
  return {std::make_shared<const Mesh>(std::move(mesh)), {summary.min, summary.max}, digest};
}

inline std::vector<Tile> all_tiles(TileStore& store, const Build& build = {},
                                   const std::vector<AddedMesh>& additions = {}) {
  const auto shared = store.tiles(store.baked_build(build), store.keys(additions), additions);
  EXPECT_TRUE(shared) << shared.error().message;
  std::vector<Tile> tiles;
  for (const auto& tile : *shared) tiles.push_back(*tile);
  return tiles;
}

inline bool covers(const TilePolygon& polygon, Vec3 point) {
  for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
    const Vec3 from = polygon.vertices[i];
    const Vec3 to = polygon.vertices[(i + 1) % polygon.vertex_count];
    if (cross(offset_xz(from, to), offset_xz(from, point)) > 0) return false;
  }
  return std::abs(polygon.vertices[0].y - point.y) < 0.5F;
}

inline bool has_floor(const std::vector<Tile>& tiles, Vec3 point) {
  return std::ranges::any_of(tiles, [&](const Tile& tile) {
    return std::ranges::any_of(tile.polygons, [&](const TilePolygon& one) { return covers(one, point); });
  });
}

}  // namespace maniple::test
