#include "level/store/bake_tile.hpp"

#include <Recast.h>

#include <algorithm>
#include <memory>

#include "base/angle.hpp"
#include "level/store/bands.hpp"
#include "level/store/erode.hpp"

namespace maniple::store {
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
constexpr std::size_t kMostCorners = TilePolygon{}.vertices.size();

/// The voxels of one tile. Their X and Z are measured from the tile's corner, so a level far from the origin
/// bakes as well as one at it.
struct Voxels {
  TileKey key;
  float layer = 0;
  int headroom = 0;
  int climb = 0;
  std::array<float, 3> low{};
  std::array<float, 3> high{};

  std::array<float, 3> local(Vec3 point) const {
    return {point.x - key.corner().x, point.y, point.z - key.corner().z};
  }
};

Voxels lay_out(TileKey key, Heights floors, const Recipe& recipe) {
  const Build& build = recipe.build;
  const float high = floors.high + (build.height + 1);
  Voxels voxels{.key = key,
                .layer = std::max({kLayer, build.height / kMostHeadroom, (high - floors.low) / kMostLayers})};
  voxels.headroom = std::max(3, ceil_to_int(build.height / voxels.layer - 0.01F));
  // A slope is a staircase of voxels, so even a body that climbs no step must climb those.
  const Vec2 slope = rotation(radians(build.slope));
  const float rise = std::min(2 * recipe.cell() * slope.z / slope.x + voxels.layer, 0.25F);
  voxels.climb = floor_to_int(std::max(build.step, rise) / voxels.layer + 0.01F);
  // Floors at round heights lie just under a layer's top, where rounding cannot move them.
  const float base = (static_cast<float>(floor_to_int(floors.low / voxels.layer)) - 1.9F) * voxels.layer;
  voxels.low = {-recipe.margin(), base, -recipe.margin()};
  voxels.high = {kTileSide + recipe.margin(), high, kTileSide + recipe.margin()};
  return voxels;
}

bool rasterise(rcContext& context, std::span<const Triangle> triangles, const Recipe& recipe,
               const Voxels& voxels, rcCompactHeightfield& open) {
  rcHeightfield field;
  const int side = recipe.cells + 2 * recipe.border;
  if (!rcCreateHeightfield(&context, field, side, side, voxels.low.data(), voxels.high.data(), recipe.cell(),
                           voxels.layer)) {
    return false;
  }
  for (const Triangle& triangle : triangles) {
    const unsigned char area = recipe.is_floor(triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA;
    if (!rcRasterizeTriangle(&context, voxels.local(triangle[0]).data(), voxels.local(triangle[1]).data(),
                             voxels.local(triangle[2]).data(), area, field, voxels.climb)) {
      return false;
    }
  }
  rcFilterLowHangingWalkableObstacles(&context, voxels.climb, field);
  rcFilterLedgeSpans(&context, voxels.headroom, voxels.climb, field);
  rcFilterWalkableLowHeightSpans(&context, voxels.headroom, field);
  return rcBuildCompactHeightfield(&context, voxels.headroom, voxels.climb, field, open);
}

void fill_solids(rcContext& context, std::span<const Region> solids, const Build& build, const Voxels& voxels,
                 rcCompactHeightfield& open) {
  for (const Region& box : solids) {
    // Only a box with headroom inside it can hide a floor.
    if (box.max.y - box.min.y < build.height) continue;
    const Vec3 low = {box.min.x, box.min.y - voxels.layer, box.min.z};
    const Vec3 high = {box.max.x, box.max.y - build.height / 2, box.max.z};
    rcMarkBoxArea(&context, voxels.local(low).data(), voxels.local(high).data(), RC_NULL_AREA, open);
  }
}

Vec2 far_corner(TileKey key) { return TileKey{key.x + 1, key.z + 1}.corner(); }

TilePolygon unpack_polygon(const rcPolyMesh& mesh, std::size_t index, TileKey key, int cells,
                           std::uint32_t first) {
  constexpr unsigned kOnBorder = 0x8000;
  const auto along = [&](int cell, float near, float far) {
    return cell == cells ? far : near + static_cast<float>(cell) * mesh.cs;
  };
  const unsigned short* corners = &mesh.polys[2 * kMostCorners * index];
  TilePolygon polygon;
  for (std::size_t i = 0; i < kMostCorners && corners[i] != RC_MESH_NULL_IDX; ++i) {
    const unsigned short* vertex = &mesh.verts[3 * std::size_t{corners[i]}];
    polygon.vertices[i] = {along(vertex[0], key.corner().x, far_corner(key).x),
                           mesh.bmin[1] + static_cast<float>(vertex[1]) * mesh.ch,
                           along(vertex[2], key.corner().z, far_corner(key).z)};
    const unsigned across = corners[kMostCorners + i];
    polygon.neighbours[i] = (across & kOnBorder) != 0 ? kNextTile : first + across;
    if (across == RC_MESH_NULL_IDX) polygon.neighbours[i] = kNoNeighbour;
    ++polygon.vertex_count;
  }
  return polygon;
}

void unpack_details(const rcPolyMeshDetail& heights, std::size_t index, TileKey key, Tile& tile) {
  TilePolygon& polygon = tile.polygons.back();
  const unsigned* part = &heights.meshes[4 * index];  // Its first vertex, its vertices, and so for triangles.
  const auto is_level = [&](Vec3 vertex) { return vertex.y == polygon.vertices[0].y; };
  const auto corners = std::span(polygon.vertices).first(polygon.vertex_count);
  if (part[1] == corners.size() && std::ranges::all_of(corners, is_level)) return;

  // A part's first vertices repeat those of its polygon, less exactly.
  const auto vertex = [&](std::size_t number) {
    if (number < corners.size()) return corners[number];
    const float* at = &heights.verts[3 * (part[0] + number)];
    return Vec3{at[0], at[1], at[2]} + key.corner();
  };
  polygon.first_detail = static_cast<std::uint32_t>(tile.details.size());
  polygon.detail_count = part[3];
  for (std::size_t triangle = part[2]; triangle < part[2] + part[3]; ++triangle) {
    const unsigned char* numbers = &heights.tris[4 * triangle];
    tile.details.push_back({vertex(numbers[0]), vertex(numbers[1]), vertex(numbers[2])});
  }
}

bool trace_polygons(rcContext& context, rcCompactHeightfield& open, TileKey key, const Recipe& recipe,
                    Tile& tile) {
  rcContourSet outlines;
  const int region = ceil_to_int(square(kRegionSide / recipe.cell()));
  if (!rcBuildDistanceField(&context, open) ||
      !rcBuildRegions(&context, open, recipe.border, kSmallestIsland, region) ||
      !rcBuildContours(&context, open, kOutlineError, 0, outlines)) {
    return false;
  }
  if (outlines.nconts == 0) return true;
  rcPolyMesh polygons;
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> heights(rcAllocPolyMeshDetail(),
                                                                                   &rcFreePolyMeshDetail);
  // A neighbour's number has 15 bits.
  if (!heights || !rcBuildPolyMesh(&context, outlines, kMostCorners, polygons) || polygons.npolys > 0x7fff ||
      !rcBuildPolyMeshDetail(&context, polygons, open, std::max(kHeightSampling, 2 * recipe.cell()),
                             kHeightError, *heights)) {
    return false;
  }
  const auto first = static_cast<std::uint32_t>(tile.polygons.size());
  for (std::size_t index = 0; index < static_cast<std::size_t>(polygons.npolys); ++index) {
    tile.polygons.push_back(unpack_polygon(polygons, index, key, recipe.cells, first));
    unpack_details(*heights, index, key, tile);
  }
  return true;
}

TilePolygon whole_square(TileKey key, float y) {
  const Vec2 near = key.corner();
  const Vec2 far = far_corner(key);
  return {.vertices = {{{near.x, y, near.z}, {near.x, y, far.z}, {far.x, y, far.z}, {far.x, y, near.z}}},
          .neighbours = {kNextTile, kNextTile, kNextTile, kNextTile},
          .vertex_count = 4};
}

Error too_intricate(TileKey key) {
  return {ErrorCode::bad_level, "the level is too intricate to bake near " + place_of(key) +
                                    "; simplify it there, or use a larger cell"};
}

}  // namespace

Result<Tile> bake_tile(TileKey key, std::span<const Triangle> triangles, std::span<const Region> solids,
                       const Recipe& recipe) {
  Tile tile{.cell = recipe.cell()};
  Heights floors;
  for (const Triangle& triangle : triangles) {
    if (recipe.is_floor(triangle)) widen(floors, triangle);
    if (bears_feet(triangle) && Footprint(key).touches(triangle)) tile.floors.push_back(triangle);
  }
  if (floors.low > floors.high || tile.floors.empty()) return tile;
  if (is_plain(triangles, Footprint(key, recipe.margin()))) {
    tile.polygons.push_back(whole_square(key, floors.low));
    return tile;
  }

  const bool is_tall = lay_out(key, floors, recipe).layer > lay_out(key, {0, 0}, recipe).layer;
  for (const Heights band : is_tall ? bands_of(key, triangles, recipe) : std::vector{floors}) {
    const Voxels voxels = lay_out(key, band, recipe);
    rcContext context(false);
    rcCompactHeightfield open;
    if (!rasterise(context, triangles, recipe, voxels, open)) return too_intricate(key);
    if (open.spanCount == 0) continue;
    fill_solids(context, solids, recipe.build, voxels, open);
    erode(open, (recipe.build.radius - kErosionSlack) / recipe.cell());
    if (!trace_polygons(context, open, key, recipe, tile)) return too_intricate(key);
  }
  return tile;
}

}  // namespace maniple::store
