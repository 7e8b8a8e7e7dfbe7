#include "level/sight/raycaster.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::store {
namespace {

/// How many triangles of removed additions keep their trees, since another world or a rollback may need them.
constexpr std::size_t kMostStale = 500'000;

bool is_finite(Vec3 point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

int tile_along(double coordinate) {
  const double place = (coordinate - kTileShift) / kTileSide;
  const int whole = static_cast<int>(place);
  return whole - static_cast<int>(place < whole);
}

std::vector<Triangle> opaque_part(const Mesh& mesh, Blocks ignored) {
  std::vector<Triangle> triangles;
  for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
    const Face face = face_of(mesh, number);
    if (face.blocks != ignored) triangles.push_back(face.corners);
  }
  return triangles;
}

}  // namespace

Answer Raycaster::passes(Vec3 from, Vec3 to, const RayAdditions& additions) const {
  if (!is_finite(from) || !is_finite(to)) return Answer::unknown;
  const std::optional<Segment> line = line_of_sight(from, to);
  if (!line) return Answer::yes;
  const Answer answer = passes_level(*line);
  if (answer == Answer::no) return answer;
  const auto in_the_way = [&](const AddedMesh& addition) {
    return blocks(addition, *line, additions.meshes);
  };
  const bool is_blocked =
      additions.tree == nullptr
          ? std::ranges::any_of(additions.meshes, in_the_way)
          : additions.tree->any_of([&](const Region& bounds) { return meets(bounds, from, to); },
                                   [&](std::uint32_t index) { return in_the_way(additions.meshes[index]); });
  return is_blocked ? Answer::no : answer;
}

// A ray that hits something is blocked, even if another tile could not be read.
Answer Raycaster::passes_level(const Segment& line) const {
  const auto [west, east] = std::minmax(line.from[0], line.to[0]);
  const int last = std::min(tile_along(east), source_tiles_.back().key.x);
  Answer answer = Answer::yes;
  for (int x = std::max(tile_along(west), source_tiles_.front().key.x); x <= last && answer != Answer::no;
       ++x) {
    if (const Answer here = passes_column(line, x); here != Answer::yes) answer = here;
  }
  return answer;
}

// A tile also lists the triangles just outside it, so rounding cannot take a ray past a triangle.
Answer Raycaster::passes_column(const Segment& line, int x) const {
  constexpr double kFar = 2 * kWorldExtent;
  const double west = TileKey{x, 0}.corner().x;
  const std::optional<Segment> part = clipped(line, {west, -kFar, -kFar}, {west + kTileSide, kFar, kFar});
  if (!part) return Answer::yes;
  const auto [low, high] = std::minmax(part->from[1], part->to[1]);
  const auto [near, far] = std::minmax(part->from[2], part->to[2]);
  const TileKey last = {x, tile_along(far)};
  Answer answer = Answer::yes;
  for (auto source_tile =
           std::ranges::lower_bound(source_tiles_, TileKey{x, tile_along(near)}, {}, &SourceTile::key);
       source_tile != source_tiles_.end() && source_tile->key <= last; ++source_tile) {
    if (low > source_tile->heights.high + kTouchMargin || high < source_tile->heights.low - kTouchMargin)
      continue;
    const auto& [built, tree, field] = tree_of(static_cast<std::size_t>(source_tile - source_tiles_.begin()));
    if (tree == nullptr) {
      answer = Answer::unknown;
    } else if (tree->blocks(line) || (field && stops_over(*field, source_tile->key, line))) {
      return Answer::no;
    }
  }
  return answer;
}

const Raycaster::TileTree& Raycaster::tree_of(std::size_t source_tile) const {
  Page& page = pages_[source_tile / kPageSize];
  std::call_once(page.made, [&] { page.trees = std::make_unique<std::array<TileTree, kPageSize>>(); });
  TileTree& entry = (*page.trees)[source_tile % kPageSize];
  std::call_once(entry.built, [&] {
    const Result<TileGeometry> geometry = source_.geometry(source_tile);
    if (!geometry) return;
    std::vector<Triangle> triangles;
    for (const Face& face : geometry->faces) {
      if (face.blocks != ignored_) triangles.push_back(face.corners);
    }
    const Vec2 corner = source_tiles_[source_tile].key.corner();
    const Heights heights = source_tiles_[source_tile].heights;
    const Region bounds = {with_y(corner, heights.low),
                           with_y(corner + Vec2{kTileSide, kTileSide}, heights.high)};
    entry.tree = std::make_unique<const TriangleBvh>(std::move(triangles), bounds);
    entry.field = geometry->field;
  });
  return entry;
}

bool Raycaster::blocks(const AddedMesh& addition, const Segment& line,
                       std::span<const AddedMesh> additions) const {
  const auto& [min, max] = addition.bounds;
  if (!clipped(line, {min.x - kTouchMargin, min.y - kTouchMargin, min.z - kTouchMargin},
               {max.x + kTouchMargin, max.y + kTouchMargin, max.z + kTouchMargin})) {
    return false;
  }
  {
    const std::shared_lock lock(additions_mutex_);
    if (const auto entry = added_.find(addition.digest); entry != added_.end())
      return entry->second.blocks(line);
  }
  const std::scoped_lock lock(additions_mutex_);
  if (!added_.contains(addition.digest)) {
    drop_stale_trees(additions);
    added_.try_emplace(addition.digest, opaque_part(*addition.mesh, ignored_), addition.bounds);
  }
  return added_.at(addition.digest).blocks(line);
}

void Raycaster::drop_stale_trees(std::span<const AddedMesh> additions) const {
  // The least that a tree counts, so that few are kept.
  constexpr std::size_t kEmptyTree = kMostStale / 32;
  std::vector<std::uint64_t> live;
  for (const AddedMesh& addition : additions) live.push_back(addition.digest);
  std::ranges::sort(live);
  const auto is_stale = [&](const auto& entry) { return !std::ranges::binary_search(live, entry.first); };
  std::size_t stale = 0;
  for (const auto& entry : added_) stale += is_stale(entry) ? entry.second.size() + kEmptyTree : 0;
  if (stale > kMostStale) std::erase_if(added_, is_stale);
}

}  // namespace maniple::store
