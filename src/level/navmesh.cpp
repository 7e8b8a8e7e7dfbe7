#include "level/navmesh.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <bit>
#include <string>

namespace maniple {
namespace {

static_assert(sizeof(dtPolyRef) == sizeof(std::uint32_t), "Detour must be built with 32-bit references");
constexpr int kReferenceBits =
    22;  // Shared by the tile's number and the polygon's; the rest is Detour's salt.
constexpr float kOnTheLine = 0.004F;  // m; two steps of a float at the edge of the world

const dtQueryFilter& everything() {
  static const dtQueryFilter kFilter;
  return kFilter;
}

Vec3 point_at(const float* numbers, std::size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

std::array<float, 3> numbers_of(Vec3 point) { return {point.x, point.y, point.z}; }

}  // namespace

bool Polygon::contains(Vec3 point) const {
  Vec3 from = vertices[vertex_count - 1];
  for (const Vec3 to : corners()) {
    const Vec2 side = between(from, to);
    const float outside = cross(side, between(from, point));
    if (outside > 0 && square(outside) > square(kOnTheLine) * length_squared(side)) return false;
    from = to;
  }
  return true;
}

void NavMesh::Free::operator()(dtNavMesh* mesh) const { dtFreeNavMesh(mesh); }
void NavMesh::Free::operator()(dtNavMeshQuery* query) const { dtFreeNavMeshQuery(query); }

Result<NavMesh> NavMesh::assemble(const Tiling& tiling, std::vector<BakedTile> tiles) {
  dtNavMeshParams layout{{tiling.origin.x, 0, tiling.origin.z}, tiling.side(), tiling.side(), 2, 2};
  for (const BakedTile& tile : tiles) layout.maxPolys = std::max(layout.maxPolys, tile.polygons);
  layout.maxTiles = std::max(2, static_cast<int>(tiles.size()));
  const auto bits = [](int count) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(count - 1)));
  };
  const Error too_large{ErrorCode::bad_level,
                        "the level is too large for one navmesh: " + std::to_string(layout.maxTiles) +
                            " tiles of up to " + std::to_string(layout.maxPolys) +
                            " polygons; leave out what nobody walks on, or use a larger cell"};
  NavMesh made;
  made.mesh_.reset(dtAllocNavMesh());
  made.query_.reset(dtAllocNavMeshQuery());
  if (bits(layout.maxTiles) + bits(layout.maxPolys) > kReferenceBits || !made.mesh_ || !made.query_ ||
      dtStatusFailed(made.mesh_->init(&layout)) || dtStatusFailed(made.query_->init(made.mesh_.get(), 16))) {
    return too_large;
  }

  std::vector<dtPolyRef> references;
  made.slot_starts_.resize(static_cast<std::size_t>(layout.maxTiles));
  for (BakedTile& tile : tiles) {
    made.tile_starts_.push_back(static_cast<PolygonIndex>(references.size()));
    if (!tile.data) continue;
    dtTileRef added = 0;
    if (dtStatusFailed(made.mesh_->addTile(tile.data.get(), tile.size, DT_TILE_FREE_DATA, 0, &added))) {
      return too_large;
    }
    std::ignore = tile.data.release();
    made.slot_starts_[made.mesh_->decodePolyIdTile(added)] = made.tile_starts_.back();
    for (int polygon = 0; polygon < tile.polygons; ++polygon) {
      references.push_back(added | static_cast<dtPolyRef>(polygon));
    }
  }
  made.tile_starts_.push_back(static_cast<PolygonIndex>(references.size()));
  for (const dtPolyRef reference : references) made.describe(reference);
  made.number_islands();
  return made;
}

PolygonIndex NavMesh::index_of(std::uint32_t reference) const {
  return slot_starts_[mesh_->decodePolyIdTile(reference)] + mesh_->decodePolyIdPoly(reference);
}

void NavMesh::describe(std::uint32_t reference) {
  const dtMeshTile* tile = nullptr;
  const dtPoly* source = nullptr;
  mesh_->getTileAndPolyByRefUnsafe(reference, &tile, &source);
  Polygon& polygon =
      polygons_.emplace_back(Polygon{.vertex_count = source->vertCount, .reference = reference});
  for (std::uint32_t i = 0; i < polygon.vertex_count; ++i)
    polygon.vertices[i] = point_at(tile->verts, source->verts[i]);

  polygon.low = std::ranges::min(polygon.corners(), {}, &Vec3::y).y;
  polygon.high = std::ranges::max(polygon.corners(), {}, &Vec3::y).y;
  const dtPolyDetail& detail = tile->detailMeshes[source - tile->polys];
  for (std::size_t i = 0; i < detail.vertCount; ++i) {
    const float height = point_at(tile->detailVerts, detail.vertBase + i).y;
    polygon.low = std::min(polygon.low, height);
    polygon.high = std::max(polygon.high, height);
  }

  polygon.first_portal = static_cast<std::uint32_t>(portals_.size());
  for (unsigned next = source->firstLink; next != DT_NULL_LINK; next = tile->links[next].next) {
    const dtLink& link = tile->links[next];
    const Vec3 a = polygon.vertices[link.edge];
    const Vec3 b = polygon.vertices[(link.edge + 1U) % polygon.vertex_count];
    const bool whole = link.side == 0xff;
    portals_.push_back({index_of(link.ref), whole ? a : lerp(a, b, static_cast<float>(link.bmin) / 255),
                        whole ? b : lerp(a, b, static_cast<float>(link.bmax) / 255)});
    ++polygon.portal_count;
  }
}

void NavMesh::number_islands() {
  std::vector<PolygonIndex> pending;
  for (PolygonIndex seed = 0; seed < polygons_.size(); ++seed) {
    pending.push_back(seed);
    while (!pending.empty()) {
      const PolygonIndex polygon = pending.back();
      pending.pop_back();
      if (polygons_[polygon].island != 0) continue;
      polygons_[polygon].island = seed + 1;
      for (const Portal& portal : portals(polygon)) pending.push_back(portal.to);
    }
  }
}

std::span<const Portal> NavMesh::portals(PolygonIndex polygon) const {
  return std::span(portals_).subspan(polygons_[polygon].first_portal, polygons_[polygon].portal_count);
}

Vec3 NavMesh::nearest_on(PolygonIndex polygon, Vec3 point) const {
  const Polygon& shape = polygons_[polygon];
  if (shape.low == shape.high && shape.contains(point)) return {point.x, shape.low, point.z};
  std::array<float, 3> nearest{};
  query_->closestPointOnPoly(shape.reference, numbers_of(point).data(), nearest.data(), nullptr);
  return point_at(nearest.data(), 0);
}

void NavMesh::append_edges(PolygonIndex polygon, std::vector<Edge>& edges) const {
  // Detour follows at most 16 links on a side, so these are enough.
  constexpr std::size_t kMost = DT_VERTS_PER_POLYGON * std::size_t{16};
  std::array<float, 6 * kMost> ends{};
  int count = 0;
  query_->getPolyWallSegments(polygons_[polygon].reference, &everything(), ends.data(), nullptr, &count,
                              kMost);
  for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
    edges.push_back({point_at(ends.data(), 2 * i + 1), point_at(ends.data(), 2 * i)});
  }
}

Ray NavMesh::cast(PolygonIndex start, Vec3 from, Vec3 to) const {
  std::array<dtPolyRef, 64> crossed;  // NOLINT(*-member-init): Detour fills what is read, and this is hot.
  dtPolyRef current = polygons_[start].reference;
  // Detour's buffer is fixed, so a long ray goes on from the last polygon that fitted.
  for (std::size_t passed = 0; passed <= polygons_.size(); passed += crossed.size() - 1) {
    float fraction = 0;
    int count = 0;
    const dtStatus status =
        query_->raycast(current, numbers_of(from).data(), numbers_of(to).data(), &everything(), &fraction,
                        nullptr, crossed.data(), &count, crossed.size());
    if (count > 0) current = crossed[static_cast<std::size_t>(count - 1)];
    if (!dtStatusDetail(status, DT_BUFFER_TOO_SMALL)) return {std::min(fraction, 1.0F), index_of(current)};
  }
  return {0, start};
}

bool NavMesh::pull_string(std::span<const PolygonIndex> corridor, Vec3 from, Vec3 to, StringBuffers& buffers,
                          std::vector<Vec3>& corners) const {
  auto& [references, points] = buffers;
  references.clear();
  for (const PolygonIndex polygon : corridor) references.push_back(polygons_[polygon].reference);
  const std::size_t room = 2 * corridor.size() + 3;
  points.resize(3 * room);
  int count = 0;
  const dtStatus status = query_->findStraightPath(
      numbers_of(from).data(), numbers_of(to).data(), references.data(), static_cast<int>(references.size()),
      points.data(), nullptr, nullptr, &count, static_cast<int>(room));
  if (status != DT_SUCCESS) return false;
  for (int i = 1; i + 1 < count; ++i) corners.push_back(point_at(points.data(), static_cast<std::size_t>(i)));
  return true;
}

}  // namespace maniple
