#include "level/sight/raycaster.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::store {
namespace {

/// Triangles whose trees are kept although the asker has no such addition: another world may, or a rollback.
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

Answer Sight::passes(Vec3 from, Vec3 to, std::span<const Addition> additions) const {
  if (!is_finite(from) || !is_finite(to)) return Answer::unknown;
  const std::optional<Segment> line = line_of_sight(from, to);
  if (!line) return Answer::yes;
  const Answer answer = passes_level(*line);
  const auto in_the_way = [&](const Addition& addition) { return blocks(addition, *line, additions); };
  return answer == Answer::no || std::ranges::any_of(additions, in_the_way) ? Answer::no : answer;
}

// A ray that is stopped somewhere is stopped, whatever could not be read elsewhere.
Answer Sight::passes_level(const Segment& line) const {
  const auto [west, east] = std::minmax(line.from[0], line.to[0]);
  const int last = std::min(tile_along(east), plots_.back().key.x);
  Answer answer = Answer::yes;
  for (int x = std::max(tile_along(west), plots_.front().key.x); x <= last && answer != Answer::no; ++x) {
    if (const Answer here = passes_column(line, x); here != Answer::yes) answer = here;
  }
  return answer;
}

// A plot has the triangles a little way round it too, so rounding cannot take a ray past one.
Answer Sight::passes_column(const Segment& line, int x) const {
  constexpr double kFar = 2 * kWorldExtent;
  const double west = TileKey{x, 0}.corner().x;
  const std::optional<Segment> part = clipped(line, {west, -kFar, -kFar}, {west + kTileSide, kFar, kFar});
  if (!part) return Answer::yes;
  const auto [low, high] = std::minmax(part->from[1], part->to[1]);
  const auto [near, far] = std::minmax(part->from[2], part->to[2]);
  const TileKey last = {x, tile_along(far)};
  Answer answer = Answer::yes;
  for (auto plot = std::ranges::lower_bound(plots_, TileKey{x, tile_along(near)}, {}, &Plot::key);
       plot != plots_.end() && plot->key <= last; ++plot) {
    if (low > plot->heights.high + kTouch || high < plot->heights.low - kTouch) continue;
    const auto& [built, tree, field] = tree_of(static_cast<std::size_t>(plot - plots_.begin()));
    if (tree == nullptr) {
      answer = Answer::unknown;
    } else if (tree->blocks(line) || (field && stops_over(*field, plot->key, line))) {
      return Answer::no;
    }
  }
  return answer;
}

const Sight::PlotTree& Sight::tree_of(std::size_t plot) const {
  Page& page = pages_[plot / kPageSize];
  std::call_once(page.made, [&] { page.trees = std::make_unique<std::array<PlotTree, kPageSize>>(); });
  PlotTree& entry = (*page.trees)[plot % kPageSize];
  std::call_once(entry.built, [&] {
    const Result<PlotGeometry> geometry = source_.geometry(plot);
    if (!geometry) return;
    std::vector<Triangle> triangles;
    for (const Face& face : geometry->faces) {
      if (face.blocks != ignored_) triangles.push_back(face.corners);
    }
    const Vec2 corner = plots_[plot].key.corner();
    const Heights heights = plots_[plot].heights;
    const Region bounds = {raised(corner, heights.low),
                           raised(corner + Vec2{kTileSide, kTileSide}, heights.high)};
    entry.tree = std::make_unique<const RayTree>(std::move(triangles), bounds);
    entry.field = geometry->field;
  });
  return entry;
}

bool Sight::blocks(const Addition& addition, const Segment& line, std::span<const Addition> additions) const {
  const auto& [min, max] = addition.bounds;
  if (!clipped(line, {min.x - kTouch, min.y - kTouch, min.z - kTouch},
               {max.x + kTouch, max.y + kTouch, max.z + kTouch})) {
    return false;
  }
  {
    const std::shared_lock lock(adding_);
    if (const auto entry = added_.find(addition.digest); entry != added_.end())
      return entry->second.blocks(line);
  }
  const std::scoped_lock lock(adding_);
  if (!added_.contains(addition.digest)) {
    drop_stale_trees(additions);
    added_.try_emplace(addition.digest, opaque_part(addition.mesh, ignored_), addition.bounds);
  }
  return added_.at(addition.digest).blocks(line);
}

void Sight::drop_stale_trees(std::span<const Addition> additions) const {
  constexpr std::size_t kEmptyTree = kMostStale / 32;  // So that there are few, however small.
  std::vector<std::uint64_t> live;
  for (const Addition& addition : additions) live.push_back(addition.digest);
  std::ranges::sort(live);
  const auto is_stale = [&](const auto& entry) { return !std::ranges::binary_search(live, entry.first); };
  std::size_t stale = 0;
  for (const auto& entry : added_) stale += is_stale(entry) ? entry.second.size() + kEmptyTree : 0;
  if (stale > kMostStale) std::erase_if(added_, is_stale);
}

}  // namespace maniple::store
