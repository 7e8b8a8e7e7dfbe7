#include "level/navmesh/edits.hpp"

#include <algorithm>
#include <array>
#include <iterator>

namespace maniple::nav {
namespace {

/// The normals that round a corner, at 45, 22.5 and 67.5 degrees. They overshoot the radius by 2% at most.
constexpr std::array<Point, 3> kChamfers = {{{0.7071067811865476, 0.7071067811865476},
                                             {0.9238795325112867, 0.3826834323650898},
                                             {0.3826834323650898, 0.9238795325112867}}};
constexpr double kTileMargin = 0.25;  // m; a cut this near may still narrow a gap in the tile

Cut missing_cut(const Bounds& box, float low, float high) {
  return {.kind = FloorKind::missing,
          .centre = lerp(box.min, box.max, 0.5),
          .half_length = (box.max.x - box.min.x) / 2,
          .half_width = (box.max.z - box.min.z) / 2,
          .low = low,
          .high = high};
}

Cut prism_cut(const Prism& prism, FloorKind kind, float radius, float below_base, float below_top) {
  return {.kind = kind,
          .centre = point_of(prism.base),
          .facing = normalised(point_of(prism.facing)),
          .half_length = prism.half_length,
          .half_width = prism.half_width,
          .radius = radius,
          .low = prism.base.y - below_base + kHeightSlack,
          .high = prism.base.y + prism.height - below_top};
}

std::vector<Cut> sorted_cuts(const Build& build, const Scenery& scenery) {
  std::vector<Cut> cuts;
  cuts.reserve(scenery.missing.size() + scenery.obstacles.size() + scenery.areas.size());
  for (const Region& box : scenery.missing) {
    cuts.push_back(missing_cut({point_of(box.min), point_of(box.max)}, box.min.y - kHeightSlack,
                               box.max.y - kHeightSlack));
  }
  for (const Obstacle& obstacle : scenery.obstacles) {
    if (!obstacle.stops(build)) continue;
    cuts.push_back(prism_cut(obstacle.prism, FloorKind::carved, build.radius, build.height,
                             build.step + kHeightSlack / 10));
  }
  for (const Area& area : scenery.areas) {
    // An area is not stepped over, however shallow it is.
    if ((area.tags & build.avoids) != 0) {
      cuts.push_back(prism_cut(area.prism, FloorKind::carved, build.radius, build.height, 0));
    } else if ((area.tags & build.ignores) == 0) {
      cuts.push_back(prism_cut(area.prism, FloorKind::open, 0, build.step + 2 * kHeightSlack, 0));
      cuts.back().cost = area.cost;
    }
  }
  std::ranges::sort(cuts, std::less{});
  return cuts;
}

}  // namespace

std::vector<HalfPlane> Cut::sides() const {
  std::vector<HalfPlane> all;
  all.reserve(16);
  const auto add = [&](double along, double across) {
    const Point outward = facing * along + right_of(facing) * across;
    const double reach = std::abs(along) * half_length + std::abs(across) * half_width + radius;
    all.push_back({outward, dot(outward, centre) + reach});
  };
  for (const double sign : {1.0, -1.0}) add(sign, 0);
  for (const double sign : {1.0, -1.0}) add(0, sign);
  if (radius == 0) return all;
  for (const Point normal : kChamfers) {
    for (const double sign : {1.0, -1.0}) {
      add(sign * normal.x, normal.z);
      add(sign * normal.x, -normal.z);
    }
  }
  return all;
}

Bounds Cut::bounds() const {
  const Point half = {std::abs(facing.x) * half_length + std::abs(facing.z) * half_width,
                      std::abs(facing.z) * half_length + std::abs(facing.x) * half_width};
  return Bounds{centre - half, centre + half}.grown(1.02 * radius);
}

double Cut::distance_to(Point point) const {
  return norm({std::max(std::abs(dot(facing, point - centre)) - half_length, 0.0),
               std::max(std::abs(cross(facing, point - centre)) - half_width, 0.0)});
}

Additions share_additions(const std::vector<Addition>& additions, const Additions& known) {
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  order.reserve(additions.size());
  for (const Addition& addition : additions) order.emplace_back(addition.digest, order.size());
  std::ranges::sort(order);
  auto sorted = std::make_shared<std::vector<AddedMesh>>();
  sorted->reserve(order.size());
  std::span<const AddedMesh> rest;
  if (known) rest = *known;
  for (const auto& [digest, row] : order) {
    while (!rest.empty() && rest.front().digest < digest) rest = rest.subspan(1);
    const bool is_known = !rest.empty() && rest.front().digest == digest;
    sorted->push_back({is_known ? rest.front().mesh : std::make_shared<const Mesh>(additions[row].mesh),
                       additions[row].bounds, digest});
  }
  return sorted;
}

bool Edits::is_missing(Vec3 point) const { return in_missing(cuts, point); }

bool Edits::same_additions(const Edits& other) const {
  return additions == other.additions ||
         std::ranges::equal(*additions, *other.additions, {}, &AddedMesh::digest, &AddedMesh::digest);
}

CutChanges cut_changes(const Scenery& from, const Scenery& to) {
  CutChanges changes;
  // A world adds at the end of a list, and fills a gap from there, so few rows differ.
  const auto compare = [&](auto list) {
    const auto& before = from.*list;
    const auto& after = to.*list;
    for (std::size_t row = 0; row < std::max(before.size(), after.size()); ++row) {
      if (row < before.size() && row < after.size() && before[row] == after[row]) continue;
      if (row < before.size()) (changes.removed.*list).push_back(before[row]);
      if (row < after.size()) (changes.added.*list).push_back(after[row]);
    }
  };
  compare(&Scenery::missing);
  compare(&Scenery::obstacles);
  compare(&Scenery::areas);
  return changes;
}

Edits edits_for(const Build& build, std::span<const Cut> cuts, const CutChanges& changes,
                std::span<const Link> links, Additions additions) {
  Edits edits{.additions = std::move(additions)};
  const std::vector<Cut> added = sorted_cuts(build, changes.added);
  edits.cuts.reserve(cuts.size() + added.size());
  std::ranges::set_difference(cuts, sorted_cuts(build, changes.removed), std::back_inserter(edits.cuts),
                              std::less{});
  const auto first_added = edits.cuts.insert(edits.cuts.end(), added.begin(), added.end());
  std::ranges::inplace_merge(edits.cuts, first_added, std::less{});
  for (const Link& link : links) {
    if (!link.locked && (link.tags & build.avoids) == 0) edits.links.push_back(link);
  }
  std::ranges::sort(edits.links, {},
                    [](const Link& link) { return std::pair(link.id.index, link.id.generation); });
  return edits;
}

Cut cost_cut(const Region& floor, float cost) {
  constexpr float kOnTheFloor = 0.1F;  // m; a floor that was baked from voxels lies a little high
  Cut cut = missing_cut({point_of(floor.min), point_of(floor.max)}, floor.min.y - kOnTheFloor,
                        floor.max.y + kOnTheFloor);
  cut.kind = FloorKind::open;
  cut.cost = cost;
  return cut;
}

bool in_missing(std::span<const Cut> cuts, Vec3 point) {
  for (const Cut& cut : cuts) {
    if (cut.kind != FloorKind::missing) break;
    const Point offset = point_of(point) - cut.centre;
    if (cut.spans(point.y) && std::abs(offset.x) < cut.half_length && std::abs(offset.z) < cut.half_width)
      return true;
  }
  return false;
}

std::optional<Cut> cut_in_tile(const Cut& cut, TileKey key) {
  const Bounds square = square_of(key);
  if (!cut.bounds().meets(square.grown(kTileMargin))) return std::nullopt;
  if (cut.kind == FloorKind::missing)
    return missing_cut(common(cut.bounds(), square.grown(1)), cut.low, cut.high);
  const bool near = cut.distance_to(lerp(square.min, square.max, 0.5)) < 0.75 * kTileSide + 1.02 * cut.radius;
  return near ? std::optional(cut) : std::nullopt;
}

bool wholly_missing(std::span<const Cut> cuts, TileKey key, float low, float high) {
  // The boxes do not overlap, so they cover the tile at a height if their areas add up to the tile's. Going
  // up, cover can be lost only at the top of a box.
  const auto covered_at = [&](float height) {
    double area = 0;
    for (const Cut& cut : cuts) {
      if (cut.kind != FloorKind::missing || !cut.spans(height)) continue;
      const Bounds part = common(cut.bounds(), square_of(key));
      area += std::max(part.max.x - part.min.x, 0.0) * std::max(part.max.z - part.min.z, 0.0);
    }
    return area >= square(kTileSide);
  };
  return covered_at(low) && std::ranges::all_of(cuts, [&](const Cut& cut) {
           return cut.kind != FloorKind::missing || cut.high < low || cut.high > high || covered_at(cut.high);
         });
}

}  // namespace maniple::nav
