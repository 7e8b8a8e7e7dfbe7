#include "exact_terrain.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace maniple::bits {
namespace {

constexpr float kRampFoot = 10;
constexpr float kRampTop = 20;
constexpr float kRampGrade = 0.2F;
constexpr float kSkin = 0.001F;  // m by which rounding may leave a body inside a wall
constexpr float kFar = 1000;

Vec3 on_floor(float x, float z) {
  return {x, (std::clamp(x, kRampFoot, kRampTop) - kRampFoot) * kRampGrade, z};
}

Wall grown(const Wall& wall, float by) {
  return {wall.west - by, wall.east + by, wall.north - by, wall.south + by};
}

/// The corners, in the order that has the outside on the right.
std::array<Vec3, 4> corners_of(const Wall& wall) {
  return {on_floor(wall.west, wall.south), on_floor(wall.east, wall.south), on_floor(wall.east, wall.north),
          on_floor(wall.west, wall.north)};
}

/// A lower bound on the distance to the wall; negative inside it.
float gap_to(const Wall& wall, Vec3 point) {
  return std::max({wall.west - point.x, point.x - wall.east, wall.north - point.z, point.z - wall.south});
}

/// The share of a segment that lies before the wall.
float share_before(const Wall& wall, Vec3 from, Vec3 to) {
  float enters = 0;
  float leaves = 1;
  const auto clip = [&](float start, float change, float low, float high) {
    if (std::abs(change) < 1e-9F) return start > low && start < high;
    enters = std::max(enters, ((change > 0 ? low : high) - start) / change);
    leaves = std::min(leaves, ((change > 0 ? high : low) - start) / change);
    return enters < leaves;
  };
  const bool hits = clip(from.x, to.x - from.x, wall.west, wall.east) &&
                    clip(from.z, to.z - from.z, wall.north, wall.south);
  return hits ? enters : 1;
}

class ExactSurface final : public Surface {
 public:
  ExactSurface(const ExactTerrain& terrain, float radius) : terrain_(terrain), radius_(radius) {}

  Place locate(Vec3 point, float reach) const override {
    const Vec3 own = terrain_.from_host(point);
    if (room_at(own) >= 0) return {Answer::yes, terrain_.at(own.x, own.z)};
    std::vector<float> xs = {own.x};
    std::vector<float> zs = {own.z};
    for (const Wall& wall : terrain_.walls) {
      const Wall clear = grown(wall, radius_ + kSkin);
      xs.insert(xs.end(), {clear.west, clear.east});
      zs.insert(zs.end(), {clear.north, clear.south});
    }
    Place nearest;
    for (const float x : xs) {
      for (const float z : zs) {
        const float way = apart(own, {x, own.y, z});
        if (way > reach || room_at({x, 0, z}) < 0) continue;
        reach = way;
        nearest = {Answer::yes, terrain_.at(x, z)};
      }
    }
    return nearest;
  }

  Ground ground(Vec3 point) const override {
    const Vec3 own = terrain_.from_host(point);
    const float to_ramp = std::max(kRampFoot - own.x, own.x - kRampTop);
    return {Answer::yes, on_floor(own.x, own.z).y, std::max(to_ramp, 0.0F), std::max(room_at(own), 0.0F)};
  }

  void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
    edges.clear();
    for (const Wall& wall : terrain_.walls) {
      if (gap_to(wall, terrain_.from_host(point)) > radius_ + reach) continue;
      const std::array<Vec3, 4> corners = corners_of(grown(wall, radius_));
      for (std::size_t i = 0; i < 4; ++i)
        edges.push_back({terrain_.to_host(corners[i]), terrain_.to_host(corners[(i + 1) % 4])});
    }
  }

  Trace trace(Vec3 from, Vec3 to) const override {
    const Vec3 start = terrain_.from_host(from);
    const Vec3 end = terrain_.from_host(to);
    const float share = share_walked(start, end);
    return {share < 1 ? Answer::no : Answer::yes, share, on_floor(start.x + (end.x - start.x) * share, 0).y};
  }

  Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
    const Vec3 start = terrain_.from_host(from);
    const Vec3 end = terrain_.from_host(to);
    const auto work = static_cast<std::uint32_t>(20 * terrain_.walls.size() + 1);
    if (walks(start, end, corners)) return {Answer::yes, work};
    const std::optional<Ladder>& ladder = terrain_.ladder;
    if (!ladder || !walks(ladder->to, end, corners) || !walks(start, ladder->from, corners))
      return {Answer::no, work};
    return {
        Answer::yes,
        work,
        {{0, 1}, terrain_.to_host(ladder->from), terrain_.to_host(ladder->to), 2, apart(ladder->to, end)}};
  }

 private:
  float room_at(Vec3 point) const {
    float room = kFar;
    for (const Wall& wall : terrain_.walls) room = std::min(room, gap_to(wall, point) - radius_);
    return room;
  }

  float share_walked(Vec3 from, Vec3 to) const {
    float share = 1;
    for (const Wall& wall : terrain_.walls)
      share = std::min(share, share_before(grown(wall, radius_ - kSkin), from, to));
    return share;
  }

  /// Dijkstra's search over the corners of the walls, back from the end.
  bool walks(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const {
    struct Node {
      Vec3 at;
      float way = kFar;
      std::size_t next = 0;
      bool is_done = false;
    };
    std::vector<Node> nodes = {{to, 0}, {from}};
    for (const Wall& wall : terrain_.walls) {
      for (const Vec3 corner : corners_of(grown(wall, radius_ + 10 * kSkin))) {
        if (room_at(corner) >= 0) nodes.push_back({corner});
      }
    }
    corners.clear();
    while (!nodes[1].is_done) {
      const auto open_way = [](const Node& node) { return node.is_done ? kFar : node.way; };
      const auto nearest = std::ranges::min_element(nodes, {}, open_way);
      if (open_way(*nearest) >= kFar) return false;
      nearest->is_done = true;
      for (Node& node : nodes) {
        const float way = nearest->way + apart(node.at, nearest->at);
        if (way >= node.way || share_walked(node.at, nearest->at) < 1) continue;
        node.way = way;
        node.next = static_cast<std::size_t>(nearest - nodes.begin());
      }
    }
    for (std::size_t i = nodes[1].next; i != 0; i = nodes[i].next)
      corners.push_back(terrain_.to_host(nodes[i].at));
    return true;
  }

  const ExactTerrain& terrain_;
  float radius_;
};

Answer passes(const ExactTerrain& terrain, Vec3 from, Vec3 to, bool through_glass) {
  const bool is_stopped = std::ranges::any_of(terrain.walls, [&](const Wall& wall) {
    return !(through_glass && wall.is_glass) &&
           share_before(wall, terrain.from_host(from), terrain.from_host(to)) < 1;
  });
  return is_stopped ? Answer::no : Answer::yes;
}

}  // namespace

Vec3 ExactTerrain::at(float x, float z) const { return to_host(on_floor(x, z)); }

Vec3 ExactTerrain::to_host(Vec3 own) const {
  const float scale = space.units_per_metre;
  return space.up == Up::y ? own : Vec3{own.x * scale, own.z * scale, own.y * scale};
}

Vec3 ExactTerrain::from_host(Vec3 host) const {
  const float scale = space.units_per_metre;
  return space.up == Up::y ? host : Vec3{host.x / scale, host.z / scale, host.y / scale};
}

Result<const Surface*> ExactTerrain::surface(const Build& build) {
  std::unique_ptr<Surface>& surface = by_radius_[build.radius];
  if (!surface) surface = std::make_unique<ExactSurface>(*this, build.radius);
  return surface.get();
}

Answer ExactTerrain::sight(Vec3 from, Vec3 to) const { return passes(*this, from, to, true); }

Answer ExactTerrain::clearance(Vec3 from, Vec3 to) const { return passes(*this, from, to, false); }

float apart(Vec3 a, Vec3 b) {
  const Vec3 way = {b.x - a.x, b.y - a.y, b.z - a.z};
  return std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
}

}  // namespace maniple::bits
