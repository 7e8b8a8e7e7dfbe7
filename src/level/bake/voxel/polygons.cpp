#include "level/bake/voxel/polygons.hpp"

#include <Recast.h>

#include <algorithm>
#include <memory>

#include "level/bake/voxel/coarse_outlines.hpp"

namespace maniple::store {
namespace {

constexpr float kHeightSampling = 0.8F;  // m
constexpr float kHeightError = 0.1F;     // m
constexpr std::size_t kMostCorners = TilePolygon{}.vertices.size();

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
    polygon.vertices[i] = {along(vertex[0], key.corner().x, key.far_corner().x),
                           mesh.bmin[1] + static_cast<float>(vertex[1]) * mesh.ch,
                           along(vertex[2], key.corner().z, key.far_corner().z)};
    const unsigned across = corners[kMostCorners + i];
    polygon.neighbours[i] = (across & kOnBorder) != 0 ? kNextTile : first + across;
    if (across == RC_MESH_NULL_IDX) polygon.neighbours[i] = kNoNeighbour;
    ++polygon.vertex_count;
  }
  return polygon;
}

void unpack_details(const rcPolyMeshDetail& heights, std::size_t index, TileKey key, Tile& tile) {
  TilePolygon& polygon = tile.polygons.back();
  const unsigned* part = &heights.meshes[4 * index];  // First vertex, vertex count, first triangle, count.
  const auto is_level = [&](Vec3 vertex) { return vertex.y == polygon.vertices[0].y; };
  const auto corners = std::span(polygon.vertices).first(polygon.vertex_count);
  if (part[1] == corners.size() && std::ranges::all_of(corners, is_level)) return;

  // A detail mesh's first vertices repeat its polygon's corners, less exactly.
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

/// Recast drops some corners where two regions meet a border. The next band keeps them, and so must this one.
void keep_inner_corners(rcContourSet& outlines, int cells) {
  for (const rcContour& outline : std::span(outlines.conts, static_cast<std::size_t>(outlines.nconts))) {
    for (std::ptrdiff_t i = 0; i < outline.nverts; ++i) {
      int* corner = &outline.verts[4 * i];
      if (std::min(corner[0], corner[2]) > 0 && std::max(corner[0], corner[2]) < cells)
        corner[3] &= ~RC_BORDER_VERTEX;
    }
  }
}

}  // namespace

bool trace_polygons(rcContext& context, rcCompactHeightfield& open, TileKey key, const BakeSettings& settings,
                    bool straightens, Tile& tile) {
  rcContourSet outlines;
  const bool is_coarse = settings.cell() > 1.05F * settings.outline_error;
  if (!rcBuildContours(&context, open, straightens && !is_coarse ? 1 : 0, 0, outlines)) return false;
  if (outlines.nconts == 0) return true;
  if (straightens && is_coarse) straighten_walls(outlines, settings.outline_error / settings.cell());
  keep_inner_corners(outlines, settings.cells);
  rcPolyMesh polygons;
  const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> heights(rcAllocPolyMeshDetail(),
                                                                                   &rcFreePolyMeshDetail);
  // Recast's warnings about detail triangles are ignored. The nearest triangle serves for a rough height, and
  // feet go on the level's own triangles.
  rcContext silent(false);
  // A neighbour's number has 15 bits.
  if (!heights || !rcBuildPolyMesh(&context, outlines, kMostCorners, polygons) || polygons.npolys > 0x7fff ||
      !rcBuildPolyMeshDetail(&silent, polygons, open, std::max(kHeightSampling, 2 * settings.cell()),
                             kHeightError, *heights)) {
    return false;
  }
  const auto first = static_cast<std::uint32_t>(tile.polygons.size());
  for (std::size_t index = 0; index < static_cast<std::size_t>(polygons.npolys); ++index) {
    tile.polygons.push_back(unpack_polygon(polygons, index, key, settings.cells, first));
    unpack_details(*heights, index, key, tile);
  }
  return true;
}

}  // namespace maniple::store
