#include "level/cross_sections.hpp"

#include <algorithm>

#include "terrain/narrow.hpp"

namespace maniple::nav {
namespace {

constexpr float kOffTheWall = 1e-3F;  // m
constexpr float kFacing = -0.98F;     // cosine; of two walls that face each other so, only one gives sections
constexpr float kSharpCorner = 0.8F;  // cosine

struct Wall {
  Edge edge;
  Vec2 along;  ///< A unit vector.
  Vec2 min;
  Vec2 max;
};

std::vector<Wall> walls_in(const Bounds& bounds, std::span<const Seams* const> round) {
  std::vector<Wall> walls;
  for (const Seams* seams : round) {
    for (const auto& [edge, frontier] : seams->boundaries) {
      const Vec2 min = {std::min(edge.from.x, edge.to.x), std::min(edge.from.z, edge.to.z)};
      const Vec2 max = {std::max(edge.from.x, edge.to.x), std::max(edge.from.z, edge.to.z)};
      if (bounds.meets({point_of(min), point_of(max)}))
        walls.push_back({edge, direction(between(edge.from, edge.to)), min, max});
    }
  }
  return walls;
}

class SectionFinder {
 public:
  SectionFinder(const Bounds& square, std::span<const Wall> walls, float widest, float storey)
      : square_(square), walls_(walls), widest_(widest), storey_(storey) {}

  void sweep(const Wall& wall, float radius) {
    gather_near(wall);
    const Edge& edge = wall.edge;
    const float spacing = section_spacing(radius);
    const int count = ceil_to_int(distance(edge.from, edge.to) / spacing);
    float last_width = 0;
    int last = 0;
    for (int i = 0; i < count; ++i) {
      const Vec3 from = lerp(edge.from, edge.to, (static_cast<float>(i) + 0.5F) / static_cast<float>(count));
      const float width = look_across(from, right_of(wall.along), true);
      // A street needs few, but the first and the last tell where it ends.
      if (std::abs(width - last_width) < spacing && i + 1 < count &&
          static_cast<float>(i + 1 - last) * spacing <= section_spacing(radius, width))
        continue;
      keep(from, right_of(wall.along), width);
      last_width = width;
      last = i;
    }
    // Between two corners that point at each other, no wall is square to the gap.
    for (const Wall* next : near_) {
      if (next->edge.from == edge.to && cross(wall.along, next->along) < 0 &&
          dot(wall.along, next->along) < kSharpCorner)
        keep(edge.to, direction(wall.along - next->along),
             look_across(edge.to, direction(wall.along - next->along), false));
    }
  }

  std::vector<CrossSection> sections;

 private:
  void gather_near(const Wall& wall) {
    near_.clear();
    const auto [low, high] = std::minmax(wall.edge.from.y, wall.edge.to.y);
    const float rise = storey_ + widest_ / 2;
    for (const Wall& other : walls_) {
      const bool is_near = other.min.x < wall.max.x + widest_ && other.max.x > wall.min.x - widest_ &&
                           other.min.z < wall.max.z + widest_ && other.max.z > wall.min.z - widest_;
      if (is_near && &other != &wall && std::min(other.edge.from.y, other.edge.to.y) < high + rise &&
          std::max(other.edge.from.y, other.edge.to.y) > low - rise)
        near_.push_back(&other);
    }
  }

  /// The metres to the wall on the other side, or 0 if that gives no section.
  float look_across(Vec3 from, Vec2 way, bool is_mirrored) {
    const Wall* hit = nullptr;
    float width = widest_;
    for (const Wall* other : near_) {
      const Vec2 run = between(other->edge.from, other->edge.to);
      const float facing = cross(way, run);
      const float start = cross(between(from, other->edge.from), way);
      if (facing <= 0 || start < 0 || start > facing) continue;
      const float gap = cross(between(from, other->edge.from), run) / facing;
      const float floor = other->edge.from.y + (other->edge.to.y - other->edge.from.y) * start / facing;
      if (gap <= kOffTheWall || gap >= width ||
          std::abs(floor - from.y) > std::min(storey_ + gap / 2, 2 * storey_))
        continue;
      hit = other;
      width = gap;
      far_height_ = floor;
    }
    if (hit == nullptr ||
        (is_mirrored && dot(right_of(hit->along), way) < kFacing && dot(way, {0.8F, 0.6F}) < 0))
      return 0;
    return width;
  }

  void keep(Vec3 from, Vec2 way, float width) {
    if (width > 0 && square_.meets(bounds_of(std::array{point_of(from), point_of(from + way * width)})))
      sections.push_back({flat(from), way * width, (from.y + far_height_) / 2});
  }

  Bounds square_;
  std::span<const Wall> walls_;
  float widest_;
  float storey_;
  float far_height_ = 0;  ///< Of the last look across.
  std::vector<const Wall*> near_;
};

}  // namespace

std::vector<CrossSection> find_cross_sections(const Bounds& square, std::span<const Seams* const> round,
                                              float radius, float storey) {
  const float widest = widest_narrow(radius);
  const std::vector<Wall> walls = walls_in(square.grown(widest), round);
  SectionFinder finder(square, walls, widest, storey);
  for (const Wall& wall : walls) finder.sweep(wall, radius);
  finder.sections.shrink_to_fit();
  return std::move(finder.sections);
}

}  // namespace maniple::nav
