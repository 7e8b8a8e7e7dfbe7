#include "level/bake.hpp"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <limits>

#include "base/angle.hpp"
#include "base/text.hpp"
#include "level/erode.hpp"

namespace maniple {
namespace {

constexpr float kLayer = 0.05F;          // m, the height of a voxel
constexpr float kMostLayers = 8000;      // Recast keeps a span's height in 13 bits ...
constexpr float kMostHeadroom = 250;     // ... and its headroom in 8.
constexpr float kOutlineError = 1.0F;    // cells; any less and every slanting wall is jagged
constexpr float kErosionSlack = 0.035F;  // m; voxels only ever thicken a wall, and this gives a little back
constexpr float kHeightSampling = 0.8F;  // m
constexpr float kHeightError = 0.1F;     // m
constexpr int kSmallestIsland = 4;       // cells
constexpr float kRegionSide = 4;         // m; smaller regions are merged into their neighbours
constexpr int kPlainCells = 4;

/// The voxels of one tile. Their X and Z are measured from the tile's corner, so a level far from the origin
/// bakes as well as one at it.
struct Voxels {
  float cell = 0;
  float layer = 0;
  int border = 0;
  int side = 0;
  int headroom = 0;
  int climb = 0;
  Vec2 corner;
  std::array<float, 3> low{};
  std::array<float, 3> high{};

  std::array<float, 3> local(Vec3 point) const { return {point.x - corner.x, point.y, point.z - corner.z}; }
};

Voxels lay_out(const Mesh& mesh, const Build& build, const Tiling& tiling, const TileSource& source) {
  float low = std::numeric_limits<float>::max();
  float high = -low;
  for (const std::uint32_t index : source.triangles) {
    const Triangle triangle = triangle_of(mesh, index);
    if (!tiling.is_floor(triangle)) continue;
    low = std::min({low, triangle[0].y, triangle[1].y, triangle[2].y});
    high = std::max({high, triangle[0].y, triangle[1].y, triangle[2].y});
  }
  high += build.height + 1;

  Voxels voxels{.cell = source.plain ? tiling.side() / kPlainCells : tiling.cell,
                .layer = std::max({kLayer, build.height / kMostHeadroom, (high - low) / kMostLayers}),
                .border = source.plain ? 3 : tiling.border,
                .corner = tiling.corner(source.x, source.z)};
  voxels.side = (source.plain ? kPlainCells : tiling.cells) + 2 * voxels.border;
  voxels.headroom = std::max(3, ceil_to_int(build.height / voxels.layer - 0.01F));
  // A slope is a staircase of voxels, so even a body that climbs no step must climb those.
  const Vec2 slope = rotation(radians(build.slope));
  const float rise = std::min(2 * tiling.cell * slope.z / slope.x + voxels.layer, 0.25F);
  voxels.climb = floor_to_int(std::max(build.step, rise) / voxels.layer + 0.01F);
  // Floors at round heights lie just under a layer's top, where rounding cannot move them.
  const float base = (static_cast<float>(floor_to_int(low / voxels.layer)) - 1.9F) * voxels.layer;
  const float margin = static_cast<float>(voxels.border) * voxels.cell;
  voxels.low = {-margin, base, -margin};
  voxels.high = {tiling.side() + margin, high, tiling.side() + margin};
  return voxels;
}

bool rasterise(rcContext& context, const Mesh& mesh, const Tiling& tiling, const TileSource& source,
               const Voxels& voxels, rcHeightfield& field) {
  if (!rcCreateHeightfield(&context, field, voxels.side, voxels.side, voxels.low.data(), voxels.high.data(),
                           voxels.cell, voxels.layer)) {
    return false;
  }
  for (const std::uint32_t index : source.triangles) {
    const Triangle triangle = triangle_of(mesh, index);
    const unsigned char area = tiling.is_floor(triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA;
    if (!rcRasterizeTriangle(&context, voxels.local(triangle[0]).data(), voxels.local(triangle[1]).data(),
                             voxels.local(triangle[2]).data(), area, field, voxels.climb)) {
      return false;
    }
  }
  rcFilterLowHangingWalkableObstacles(&context, voxels.climb, field);
  rcFilterLedgeSpans(&context, voxels.headroom, voxels.climb, field);
  rcFilterWalkableLowHeightSpans(&context, voxels.headroom, field);
  return true;
}

/// A plain tile's floor reaches past its own border, but perhaps not past that of its few huge cells.
bool fill_plain(rcContext& context, const Voxels& voxels, rcHeightfield& field) {
  bool done = rcCreateHeightfield(&context, field, voxels.side, voxels.side, voxels.low.data(),
                                  voxels.high.data(), voxels.cell, voxels.layer);
  for (int cell = 0; done && cell < voxels.side * voxels.side; ++cell) {
    done = rcAddSpan(&context, field, cell % voxels.side, cell / voxels.side, 0, 2, RC_WALKABLE_AREA, 0);
  }
  return done;
}

void fill_solids(rcContext& context, std::span<const Box> solids, const Build& build, const Voxels& voxels,
                 rcCompactHeightfield& open) {
  for (const Box& box : solids) {
    // Only a box with headroom inside it can hide a floor.
    if (box.max.y - box.min.y < build.height) continue;
    const Vec3 low = {box.min.x, box.min.y - voxels.layer, box.min.z};
    const Vec3 high = {box.max.x, box.max.y - build.height / 2, box.max.z};
    rcMarkBoxArea(&context, voxels.local(low).data(), voxels.local(high).data(), RC_NULL_AREA, open);
  }
}

Error too_intricate(const Voxels& voxels) {
  return {ErrorCode::bad_level, "the level is too intricate to bake near x = " + text(voxels.corner.x) +
                                    ", z = " + text(voxels.corner.z) +
                                    "; simplify it there, or use a larger cell"};
}

Result<BakedTile> pack(rcPolyMesh& polygons, rcPolyMeshDetail& heights, const Build& build,
                       const TileSource& source, const Voxels& voxels) {
  std::fill_n(polygons.flags, polygons.npolys, 1);
  for (int vertex = 0; vertex < heights.nverts; ++vertex) {
    heights.verts[3 * static_cast<std::size_t>(vertex)] += voxels.corner.x;
    heights.verts[3 * static_cast<std::size_t>(vertex) + 2] += voxels.corner.z;
  }
  dtNavMeshCreateParams tile{};
  tile.verts = polygons.verts;
  tile.vertCount = polygons.nverts;
  tile.polys = polygons.polys;
  tile.polyFlags = polygons.flags;
  tile.polyAreas = polygons.areas;
  tile.polyCount = polygons.npolys;
  tile.nvp = polygons.nvp;
  tile.detailMeshes = heights.meshes;
  tile.detailVerts = heights.verts;
  tile.detailVertsCount = heights.nverts;
  tile.detailTris = heights.tris;
  tile.detailTriCount = heights.ntris;
  tile.tileX = source.x;
  tile.tileY = source.z;
  const std::array<float, 3> shift = {voxels.corner.x, 0, voxels.corner.z};
  rcVadd(tile.bmin, polygons.bmin, shift.data());
  rcVadd(tile.bmax, polygons.bmax, shift.data());
  tile.walkableHeight = build.height;
  tile.walkableRadius = build.radius;
  // Detour joins tiles whose edges agree in height to twice this. Edges are straight where hills are not,
  // while two storeys are always a body's height apart.
  tile.walkableClimb = std::max(static_cast<float>(voxels.climb) * voxels.layer, 0.4F * build.height);
  tile.cs = voxels.cell;
  tile.ch = voxels.layer;

  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&tile, &data, &size)) return too_intricate(voxels);
  return BakedTile{{data, FreeTileData{}}, size, polygons.npolys};
}

}  // namespace

void FreeTileData::operator()(unsigned char* data) const { dtFree(data); }

Result<BakedTile> bake_tile(const Mesh& mesh, std::span<const Box> solids, const Build& build,
                            const Tiling& tiling, const TileSource& source) {
  const Voxels voxels = lay_out(mesh, build, tiling, source);
  rcContext context(false);
  rcHeightfield solid;
  rcCompactHeightfield open;
  if (!(source.plain ? fill_plain(context, voxels, solid)
                     : rasterise(context, mesh, tiling, source, voxels, solid)) ||
      !rcBuildCompactHeightfield(&context, voxels.headroom, voxels.climb, solid, open)) {
    return too_intricate(voxels);
  }
  if (open.spanCount == 0) return BakedTile{};
  if (!source.plain) {
    fill_solids(context, solids, build, voxels, open);
    erode(open, (build.radius - kErosionSlack) / voxels.cell);
  }

  rcContourSet outlines;
  rcPolyMesh polygons;
  const int region = ceil_to_int(square(kRegionSide / voxels.cell));
  if (!rcBuildDistanceField(&context, open) ||
      !rcBuildRegions(&context, open, voxels.border, kSmallestIsland, region) ||
      !rcBuildContours(&context, open, kOutlineError, 0, outlines)) {
    return too_intricate(voxels);
  }
  if (outlines.nconts == 0) return BakedTile{};
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> heights(rcAllocPolyMeshDetail(),
                                                                                   &rcFreePolyMeshDetail);
  if (!heights || !rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons) ||
      !rcBuildPolyMeshDetail(&context, polygons, open, std::max(kHeightSampling, 2 * voxels.cell),
                             kHeightError, *heights)) {
    return too_intricate(voxels);
  }
  if (polygons.npolys == 0) return BakedTile{};
  return pack(polygons, *heights, build, source, voxels);
}

}  // namespace maniple
