#include "level/navmesh/cross_sections.hpp"

#include <algorithm>
#include <optional>

#include "terrain/chokepoint.hpp"

namespace maniple::nav {
namespace {

constexpr float kOffTheWall = 1e-3F;  // m
constexpr float kFacing = -0.98F;     // cosine; of two walls that face each other so, only one gives sections
constexpr float kRoundingMargin = 0.02F;  // m
constexpr float kSharpCorner = 0.8F;      // cosine

struct Wall {
  Edge edge;
  Vec2 along;  ///< A unit vector.
};

std::vector<Wall> walls_in(const Bounds& bounds, std::span<const TileConnections* const> nearby) {
  std::vector<Wall> walls;
  for (const TileConnections* connections : nearby) {
    for (const auto& [edge, frontier] : connections->boundaries) {
      if (bounds.meets(bounds_of(std::array{point_of(edge.from), point_of(edge.to)})))
        walls.push_back({edge, direction(offset_xz(edge.from, edge.to))});
    }
  }
  return walls;
}

class SectionFinder {
 public:
  SectionFinder(const Bounds& square, std::span<const Wall> walls, float widest, float storey)
      : square_(square),
        walls_(walls),
        widest_(widest),
        storey_(storey),
        cells_(flat(at_height(square.grown(widest).min, 0)), kTileSide + 2 * widest,
               1 + floor_to_int(std::sqrt(static_cast<float>(walls.size())) / 2)) {
    std::vector<CellBins::Entry> entries;
    for (std::uint32_t number = 0; number < walls.size(); ++number)
      CellBins::enter(cells_, std::array{point_of(walls[number].edge.from), point_of(walls[number].edge.to)},
                      0, number, entries);
    bins_ = CellBins(cells_, entries);
  }

  void sweep(const Wall& wall, float radius) {
    const Edge& edge = wall.edge;
    const float spacing = section_spacing(radius);
    const int count =
        faces_square(edge, right_of(wall.along)) ? ceil_to_int(distance_xz(edge.from, edge.to) / spacing) : 0;
    float last_width = 0;
    int last = 0;
    for (int i = 0; i < count; ++i) {
      const Vec3 from = lerp(edge.from, edge.to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
      const float width = look_across(from, right_of(wall.along), true);
      // An even street needs few sections, but the first and the last mark its ends.
      if (std::abs(width - last_width) < spacing && i + 1 < count &&
          static_cast<float>(i + 1 - last) * spacing <= section_spacing(radius, width))
        continue;
      keep(from, right_of(wall.along), width);
      last_width = width;
      last = i;
    }
    // Between two corners that point at each other no wall is perpendicular to the gap, so look from the
    // corner.
    for (const std::uint32_t number : bins_[cells_.at(flat(edge.to))]) {
      const Wall* next = &walls_[number];
      if (next->edge.from == edge.to && cross(wall.along, next->along) < 0 &&
          dot(wall.along, next->along) < kSharpCorner &&
          faces_square({edge.to, edge.to}, direction(wall.along - next->along)))
        keep(edge.to, direction(wall.along - next->along),
             look_across(edge.to, direction(wall.along - next->along), false));
    }
  }

  std::vector<CrossSection> sections;

 private:
  struct Hit {
    float gap = 0;  ///< m
    std::uint32_t wall = 0;
    float floor = 0;

    friend auto operator<=>(const Hit&, const Hit&) = default;
  };

  /// Whether a section that starts on the edge may reach the tile.
  bool faces_square(const Edge& edge, Vec2 dir) const {
    const Vec2 across = dir * (widest_ + kRoundingMargin);
    const std::array swept = {point_of(edge.from), point_of(edge.to), point_of(edge.from + across),
                              point_of(edge.to + across)};
    return square_.grown(kRoundingMargin).meets(bounds_of(swept));
  }

  void note_hit(Vec3 from, Vec2 dir, std::uint32_t wall, std::optional<Hit>& first) const {
    const Edge& edge = walls_[wall].edge;
    const Vec2 run = offset_xz(edge.from, edge.to);
    const float facing = cross(dir, run);
    const float start = cross(offset_xz(from, edge.from), dir);
    if (facing <= 0 || start < 0 || start > facing) return;
    const Hit hit = {cross(offset_xz(from, edge.from), run) / facing, wall,
                     edge.from.y + (edge.to.y - edge.from.y) * start / facing};
    if (hit.gap > kOffTheWall && hit.gap < widest_ &&
        std::abs(hit.floor - from.y) <= std::min(storey_ + hit.gap / 2, 2 * storey_) &&
        (!first || hit < *first))
      first = hit;
  }

  /// The metres to the wall on the other side, or 0 if that gives no section.
  float look_across(Vec3 from, Vec2 dir, bool is_mirrored) {
    std::optional<Hit> first;
    for (int step = 0; static_cast<float>(step) * cells_.size() < (first ? first->gap : widest_); ++step) {
      const float done = static_cast<float>(step) * cells_.size();
      const std::array ends = {point_of(from + dir * done), point_of(from + dir * (done + cells_.size()))};
      cells_.for_each(bounds_of(ends), [&](std::uint32_t cell, Vec2 /*centre*/) {
        for (const std::uint32_t wall : bins_[cell]) note_hit(from, dir, wall, first);
      });
    }
    if (!first || (is_mirrored && dot(right_of(walls_[first->wall].along), dir) < kFacing &&
                   dot(dir, {0.8F, 0.6F}) < 0))
      return 0;
    far_height_ = first->floor;
    return first->gap;
  }

  void keep(Vec3 from, Vec2 dir, float width) {
    if (width > 0 && square_.meets(bounds_of(std::array{point_of(from), point_of(from + dir * width)})))
      sections.push_back({flat(from), dir * width, (from.y + far_height_) / 2});
  }

  Bounds square_;
  std::span<const Wall> walls_;
  float widest_;
  float storey_;
  float far_height_ = 0;  ///< The floor's height where `look_across` last hit a wall.
  CellGrid cells_;
  CellBins bins_;
};

}  // namespace

std::vector<CrossSection> find_cross_sections(const Bounds& square,
                                              std::span<const TileConnections* const> nearby, float radius,
                                              float storey) {
  const float widest = chokepoint_width(radius);
  const std::vector<Wall> walls = walls_in(square.grown(widest), nearby);
  SectionFinder finder(square, walls, widest, storey);
  for (const Wall& wall : walls) finder.sweep(wall, radius);
  finder.sections.shrink_to_fit();
  return std::move(finder.sections);
}

}  // namespace maniple::nav
