#include "level/bake/exact/floor_groups.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "level/geometry/disjoint_sets.hpp"

namespace maniple::exact {
namespace {

using store::Face;

Facet facet_of(const Triangle& triangle, Point origin) {
  Facet facet;
  for (std::size_t i = 0; i < 3; ++i) {
    facet.corners[i] = nav::point_of(triangle[i]) - origin;
    facet.heights[i] = triangle[i].y;
  }
  const Region box = store::bounds_of(triangle);
  facet.bounds = {nav::point_of(box.min) - origin, nav::point_of(box.max) - origin};
  facet.low = box.min.y;
  facet.high = box.max.y;
  facet.can_be_floor = store::can_be_floor(triangle);
  const auto [x, y, z] = store::normal_of(triangle);
  if (facet.can_be_floor) facet.gradient = {-x / y, -z / y};
  return facet;
}

/// Pairs each side of a floor triangle with the side that runs back along it. A side's number is 3 * face +
/// first corner.
class SideTable {
 public:
  explicit SideTable(std::span<const Face> faces)
      : faces_(faces), table_(std::bit_ceil(4 * faces.size() + 1), kEmpty), is_paired_(3 * faces.size()) {}

  /// Returns the face that the side is paired with, if that face has been added.
  std::optional<std::uint32_t> add(std::uint32_t side) {
    const Vec3 from = start_of(side);
    const Vec3 to = end_of(side);
    const std::size_t mask = table_.size() - 1;
    std::size_t place = ((hash_of(from) + hash_of(to)) * 0x9E3779B97F4A7C15U >> 32U) & mask;
    for (; table_[place] != kEmpty; place = (place + 1) & mask) {
      const std::uint32_t other = table_[place];
      if (is_paired_[other] || start_of(other) != to || end_of(other) != from) continue;
      is_paired_[other] = is_paired_[side] = true;
      return other / 3;
    }
    table_[place] = side;
    return std::nullopt;
  }

  bool is_paired(std::uint32_t side) const { return is_paired_[side]; }
  Vec3 start_of(std::uint32_t side) const { return faces_[side / 3].corners[side % 3]; }
  Vec3 end_of(std::uint32_t side) const { return faces_[side / 3].corners[(side + 1) % 3]; }

 private:
  static constexpr std::uint32_t kEmpty = ~0U;

  static std::uint64_t hash_of(Vec3 corner) {
    const auto bits = [](float value) { return std::uint64_t{std::bit_cast<std::uint32_t>(value + 0.0F)}; };
    const std::uint64_t mixed =
        (bits(corner.x) << 32U | bits(corner.z)) * 0xD6E8FEB86659FD93U + bits(corner.y);
    return mixed ^ mixed >> 29U;
  }

  std::span<const Face> faces_;
  std::vector<std::uint32_t> table_;
  std::vector<bool> is_paired_;
};

/// Chains sides into loops. As many sides leave a point as enter it, so every chain closes.
Shape loops_of(std::vector<std::array<IntPoint, 2>> sides) {
  const auto start = [](const std::array<IntPoint, 2>& side) { return std::pair(side[0].X, side[0].Y); };
  std::ranges::stable_sort(sides, {}, start);
  std::vector<bool> is_walked(sides.size());
  Shape loops;
  for (std::size_t first = 0; first < sides.size(); ++first) {
    if (is_walked[first]) continue;
    Loop& loop = loops.emplace_back();
    for (std::size_t side = first;;) {
      is_walked[side] = true;
      loop.push_back(sides[side][0]);
      const IntPoint end = sides[side][1];
      if (end == loop.front()) break;
      side = static_cast<std::size_t>(std::ranges::lower_bound(sides, std::pair(end.X, end.Y), {}, start) -
                                      sides.begin());
      while (is_walked[side]) ++side;
    }
  }
  return loops;
}

void add_facet(FloorGroup& group, std::uint32_t number, const Facet& facet) {
  if (group.facets.empty()) group = {.bounds = facet.bounds, .low = facet.low, .high = facet.high};
  group.facets.push_back(number);
  group.bounds =
      nav::bounds_of(std::array{group.bounds.min, group.bounds.max, facet.bounds.min, facet.bounds.max});
  group.low = std::min(group.low, facet.low);
  group.high = std::max(group.high, facet.high);
}

void trace_boundary(FloorGroup& group, const SideTable& table, std::span<const Facet> facets,
                    const store::Footprint& footprint) {
  std::vector<std::array<IntPoint, 2>> sides;
  for (const std::uint32_t number : group.facets) {
    for (std::uint32_t i = 0; i < 3; ++i) {
      const std::uint32_t side = 3 * number + i;
      if (table.is_paired(side)) continue;
      sides.push_back(
          {to_int_point(facets[number].corners[i]), to_int_point(facets[number].corners[(i + 1) % 3])});
      if (footprint.touches(Triangle{table.start_of(side), table.end_of(side), table.end_of(side)}))
        group.near_sides.emplace_back(number, i);
    }
  }
  group.boundary = loops_of(std::move(sides));
}

int cells_for(std::size_t faces) {
  return std::clamp(floor_to_int(std::sqrt(static_cast<float>(faces)) / 2), 1, 64);
}

Vec2 narrowed(Point point) { return flat(nav::at_height(point, 0)); }

}  // namespace

FloorGroups::FloorGroups(TileKey key, const nav::Bounds& window, const store::BakeInput& input,
                         const store::BakeSettings& settings)
    : bounds_(window.grown(settings.margin())),
      cells_(narrowed(bounds_.min),
             static_cast<float>(std::max(bounds_.max.x - bounds_.min.x, bounds_.max.z - bounds_.min.z)),
             cells_for(input.faces.size())) {
  const std::span faces = input.faces;
  facets_.reserve(faces.size());
  nav::DisjointSets sets(faces.size());
  SideTable table(faces);
  std::map<double, std::uint32_t> levels;
  std::vector<std::uint32_t> floors;
  for (std::uint32_t number = 0; number < faces.size(); ++number) {
    const Facet& facet = facets_.emplace_back(facet_of(faces[number].corners, nav::point_of(key.corner())));
    if (!input.is_walkable[number]) continue;
    floors.push_back(number);
    if (facet.low == facet.high) sets.unite(number, levels.try_emplace(facet.low, number).first->second);
    for (std::uint32_t i = 0; i < 3; ++i) {
      if (const std::optional<std::uint32_t> other = table.add(3 * number + i)) sets.unite(number, *other);
    }
  }
  for (const std::uint32_t number : floors) {
    const std::uint32_t root = sets.root_of(number);
    Facet& facet = facets_[number];
    facet.group = root == number ? static_cast<std::uint32_t>(groups_.size()) : facets_[root].group;
    add_facet(root == number ? groups_.emplace_back() : groups_[facet.group], number, facet);
  }
  for (FloorGroup& group : groups_)
    trace_boundary(group, table, facets_, store::Footprint(key, settings.margin()));
  sort_into_bins();
}

void FloorGroups::sort_into_bins() {
  constexpr double kSlack = 0.01;  // m
  std::vector<nav::CellBins::Entry> entries;
  for (std::uint32_t number = 0; number < facets_.size(); ++number) {
    if (facets_[number].group == kNoGroup) continue;
    cells_.for_each(facets_[number].bounds.grown(kSlack),
                    [&](std::uint32_t cell, Vec2 /*centre*/) { entries.emplace_back(cell, number); });
  }
  bins_ = nav::CellBins(cells_, entries);
}

double FloorGroups::height_at(std::span<const std::uint32_t> groups, Point point) const {
  const FloorGroup& first = groups_[groups.front()];
  if (groups.size() == 1 && first.is_level()) return first.low;
  // The nearest triangle wins, and of equally near ones the highest.
  std::pair best(std::numeric_limits<double>::lowest(), first.low);
  for (const std::uint32_t number : floors_at(point)) {
    const Facet& facet = facets_[number];
    if (!std::ranges::binary_search(groups, facet.group)) continue;
    const Point on = nav::nearest_in(facet.corners, point);
    best = std::max(best, std::pair(-dot(on - point, on - point), facet.height_at(on)));
  }
  return best.second;
}

std::span<const std::uint32_t> FloorGroups::floors_at(Point point) const {
  return bins_[cells_.at(narrowed(point))];
}

void FloorGroups::floors_in(const nav::Bounds& bounds, std::vector<std::uint32_t>& floors) const {
  floors.clear();
  cells_.for_each(bounds, [&](std::uint32_t cell, Vec2 /*centre*/) {
    for (const std::uint32_t number : bins_[cell]) {
      if (facets_[number].bounds.meets(bounds)) floors.push_back(number);
    }
  });
  std::ranges::sort(floors);
  floors.erase(std::ranges::unique(floors).begin(), floors.end());
}

}  // namespace maniple::exact
