#include "plain_recast.hpp"

#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "maniple/mesh.hpp"

namespace maniple::bench {
namespace {

constexpr float kRecastTile = 16;     // m
constexpr float kRecastLayer = 0.1F;  // m

struct RecastTile {
  rcPolyMesh polygons;
  std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> details{rcAllocPolyMeshDetail(),
                                                                         rcFreePolyMeshDetail};
};

rcConfig config_for(const Build& build, const MeshSummary& bounds) {
  rcConfig config{};
  config.cs = kRecastCell;
  config.ch = kRecastLayer;
  config.walkableSlopeAngle = build.slope;
  config.walkableHeight = static_cast<int>(std::ceil(build.height / config.ch));
  config.walkableClimb = static_cast<int>(build.step / config.ch);
  config.walkableRadius = static_cast<int>(std::ceil(build.radius / config.cs));
  config.maxEdgeLen = static_cast<int>(12 / config.cs);
  config.maxSimplificationError = 1.3F;
  config.minRegionArea = 8 * 8;
  config.mergeRegionArea = 20 * 20;
  config.maxVertsPerPoly = 6;
  config.borderSize = config.walkableRadius + 3;
  config.width = config.height =
      static_cast<int>(std::lround(kRecastTile / config.cs)) + 2 * config.borderSize;
  config.detailSampleDist = 6 * config.cs;
  config.detailSampleMaxError = config.ch;
  config.bmin[1] = bounds.min.y;
  config.bmax[1] = bounds.max.y + 1;
  return config;
}

/// The corners of the triangles whose bounds come within `margin` of each tile.
std::map<std::pair<int, int>, std::vector<int>> sort_into_tiles(const Mesh& mesh, float margin) {
  const auto tile_at = [](float metres) { return static_cast<int>(std::floor(metres / kRecastTile)); };
  std::map<std::pair<int, int>, std::vector<int>> tiles;
  for (const auto& triangle : mesh.triangles) {
    const auto [a, b, c] =
        std::array{mesh.vertices[triangle[0]], mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]};
    const auto [west, east] = std::minmax({a.x, b.x, c.x});
    const auto [near, far] = std::minmax({a.z, b.z, c.z});
    for (int x = tile_at(west - margin); x <= tile_at(east + margin); ++x) {
      for (int z = tile_at(near - margin); z <= tile_at(far + margin); ++z) {
        std::vector<int>& corners = tiles[{x, z}];
        corners.insert(corners.end(), triangle.begin(), triangle.end());
      }
    }
  }
  return tiles;
}

bool find_floor(rcContext& context, const rcConfig& config, const Mesh& mesh, const std::vector<int>& corners,
                rcCompactHeightfield& open) {
  const float* const vertices = &mesh.vertices[0].x;
  const auto vertex_count = static_cast<int>(mesh.vertices.size());
  const auto count = static_cast<int>(corners.size() / 3);
  std::vector<unsigned char> areas(corners.size() / 3);
  rcMarkWalkableTriangles(&context, config.walkableSlopeAngle, vertices, vertex_count, corners.data(), count,
                          areas.data());
  rcHeightfield solid;
  if (!rcCreateHeightfield(&context, solid, config.width, config.height, config.bmin, config.bmax, config.cs,
                           config.ch) ||
      !rcRasterizeTriangles(&context, vertices, vertex_count, corners.data(), areas.data(), count, solid,
                            config.walkableClimb)) {
    return false;
  }
  rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, solid);
  rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, solid);
  rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, solid);
  return rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, solid, open) &&
         rcErodeWalkableArea(&context, config.walkableRadius, open);
}

bool trace(rcContext& context, const rcConfig& config, rcCompactHeightfield& open, RecastTile& tile) {
  rcContourSet contours;
  if (!rcBuildDistanceField(&context, open) ||
      !rcBuildRegions(&context, open, config.borderSize, config.minRegionArea, config.mergeRegionArea) ||
      !rcBuildContours(&context, open, config.maxSimplificationError, config.maxEdgeLen, contours)) {
    return false;
  }
  return contours.nconts == 0 ||
         (rcBuildPolyMesh(&context, contours, config.maxVertsPerPoly, tile.polygons) &&
          rcBuildPolyMeshDetail(&context, tile.polygons, open, config.detailSampleDist,
                                config.detailSampleMaxError, *tile.details));
}

}  // namespace

std::size_t bake_with_recast(const Mesh& mesh, const Build& build) {
  rcContext context(false);
  rcConfig config = config_for(build, summarise(mesh));
  const float margin = static_cast<float>(config.borderSize) * config.cs;
  std::deque<RecastTile> tiles;
  std::size_t polygons = 0;
  for (const auto& [key, corners] : sort_into_tiles(mesh, margin)) {
    config.bmin[0] = static_cast<float>(key.first) * kRecastTile - margin;
    config.bmin[2] = static_cast<float>(key.second) * kRecastTile - margin;
    config.bmax[0] = config.bmin[0] + kRecastTile + 2 * margin;
    config.bmax[2] = config.bmin[2] + kRecastTile + 2 * margin;
    rcCompactHeightfield open;
    if (!find_floor(context, config, mesh, corners, open) ||
        !trace(context, config, open, tiles.emplace_back()))
      throw std::runtime_error("Recast could not bake a tile");
    polygons += static_cast<std::size_t>(tiles.back().polygons.npolys);
  }
  return polygons;
}

}  // namespace maniple::bench
