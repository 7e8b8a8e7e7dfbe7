#include "level/source/tile_coverage.hpp"

#include <algorithm>

#include "level/geometry/faces.hpp"
#include "level/limits.hpp"
#include "maniple/mesh.hpp"

namespace maniple::store {

Error too_many_tiles() {
  return {ErrorCode::bad_level,
          "the level covers over " + with_commas(kMostTiles) +
              " tiles of 16 m, which is the limit; check its scale, as centimetres need 0.01 and "
              "millimetres 0.001, or leave out distant ground and sky"};
}

Status check_tile_coverage(const Mesh& mesh) {
  const Result<std::vector<TileKey>> tiles = tiles_under(mesh);
  if (!tiles) return tiles.error();
  return Done{};
}

Result<std::vector<TileKey>> tiles_under(const Mesh& mesh) {
  if (mesh.triangles.size() > kMostTriangles) {
    return Error{ErrorCode::bad_level, "the level has over " + with_commas(kMostTriangles) +
                                           " triangles, which is the limit; use only its collision geometry"};
  }
  const MeshSummary summary = summarise(mesh);
  const TileKey first = tile_at(flat(summary.min) - Vec2{1, 1});
  const TileKey last = tile_at(flat(summary.max) + Vec2{1, 1});
  const std::size_t column = last.z - first.z + 1;
  std::vector<bool> seen(column * (last.x - first.x + 1));
  std::vector<TileKey> tiles;
  std::uint64_t touches = 0;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    for_tiles_under(face_of(mesh, number).corners, [&](TileKey key) {
      const std::size_t place = column * (key.x - first.x) + (key.z - first.z);
      if (!seen[place] && tiles.size() <= kMostTiles) tiles.push_back(key);
      seen[place] = true;
      ++touches;
    });
    if (tiles.size() > kMostTiles) return too_many_tiles();
    if (touches > kMostTouches) {
      return Error{ErrorCode::bad_level,
                   "the level's triangles touch tiles of 16 m over " + with_commas(kMostTouches) +
                       " times, which is the limit; check its scale, or leave out large faces that overlap"};
    }
  }
  std::ranges::sort(tiles);
  return tiles;
}

}  // namespace maniple::store
