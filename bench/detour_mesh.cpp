#include "detour_mesh.hpp"

#include <DetourNavMeshBuilder.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

namespace maniple::bench {
namespace {

constexpr float kLayer = 0.05F;           // m, the unit of heights
constexpr float kLowest = -100;           // m, their zero
constexpr float kExactUnit = 1.0F / 256;  // m, of the grid that an exact tile's corners lie on
constexpr unsigned kCorners = DT_VERTS_PER_POLYGON;
constexpr unsigned short kNothing = 0xffff;
constexpr unsigned short kToNextTile = 0x8000;

unsigned short steps(float metres, float unit) {
  return static_cast<unsigned short>(std::lround(metres / unit));
}

unsigned short neighbour_of(const TilePolygon& polygon, std::uint32_t side) {
  if (polygon.neighbours[side] == kNoNeighbour) return kNothing;
  if (polygon.neighbours[side] != kNextTile) return static_cast<unsigned short>(polygon.neighbours[side]);
  const Vec2 outward =
      right_of(offset_xz(polygon.vertices[side], polygon.vertices[(side + 1) % polygon.vertex_count]));
  // Recast numbers a tile's sides -X, +Z, +X, -Z.
  if (std::abs(outward.x) > std::abs(outward.z)) return kToNextTile | (outward.x < 0 ? 0 : 2);
  return kToNextTile | (outward.z > 0 ? 1 : 3);
}

void add_tile(TileKey key, const Tile& tile, const Build& build, dtNavMesh& mesh) {
  const Vec2 corner = key.corner();
  const float unit = tile.is_exact() ? kExactUnit : tile.cell;
  std::vector<Vec3> known;
  std::vector<unsigned short> vertices;
  std::vector<unsigned short> polygons;
  for (const TilePolygon& polygon : tile.polygons) {
    const std::size_t first = polygons.size();
    polygons.resize(first + std::size_t{2} * kCorners, kNothing);
    for (std::uint32_t i = 0; i < polygon.vertex_count; ++i) {
      const Vec3 at = polygon.vertices[i];
      polygons[first + i] = static_cast<unsigned short>(std::ranges::find(known, at) - known.begin());
      polygons[first + kCorners + i] = neighbour_of(polygon, i);
      if (polygons[first + i] < known.size()) continue;
      known.push_back(at);
      vertices.insert(vertices.end(), {steps(at.x - corner.x, unit), steps(at.y - kLowest, kLayer),
                                       steps(at.z - corner.z, unit)});
    }
  }
  const std::vector<unsigned short> flags(tile.polygons.size(), 1);
  const std::vector<unsigned char> areas(tile.polygons.size(), 0);
  dtNavMeshCreateParams layout = {.verts = vertices.data(),
                                  .vertCount = static_cast<int>(known.size()),
                                  .polys = polygons.data(),
                                  .polyFlags = flags.data(),
                                  .polyAreas = areas.data(),
                                  .polyCount = static_cast<int>(tile.polygons.size()),
                                  .nvp = kCorners,
                                  .tileX = key.x,
                                  .tileY = key.z,
                                  .bmin = {corner.x, kLowest, corner.z},
                                  .bmax = {corner.x + kTileSide, -kLowest, corner.z + kTileSide},
                                  .walkableHeight = build.height,
                                  .walkableRadius = build.radius,
                                  .walkableClimb = 0.4F * build.height,
                                  .cs = unit,
                                  .ch = kLayer};
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&layout, &data, &size) ||
      dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
    throw std::runtime_error("Detour refused a tile");
}

}  // namespace

void copy_to_detour(const nav::NavMesh& source, dtNavMesh& mesh) {
  dtNavMeshParams layout = {
      {kTileShift, 0, kTileShift}, kTileSide, kTileSide, static_cast<int>(source.tiles.size()), 2};
  for (std::uint32_t tile = 0; tile < source.tiles.size(); ++tile)
    layout.maxPolys = std::max(layout.maxPolys, static_cast<int>(source.tiles[tile].carved->polygons.size()));
  if (dtStatusFailed(mesh.init(&layout))) throw std::runtime_error("the battlefield is too large for Detour");
  for (std::uint32_t number = 0; number < source.tiles.size(); ++number) {
    const nav::NavTile& tile = source.tiles[number];
    if (!tile.carved->polygons.empty()) add_tile(tile.key, *tile.carved->detail->tile(), source.build, mesh);
  }
}

}  // namespace maniple::bench
