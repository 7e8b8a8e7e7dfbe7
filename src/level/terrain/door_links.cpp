#include "level/terrain/door_links.hpp"

#include <algorithm>
#include <utility>

#include "level/navmesh/query/point_queries.hpp"
#include "level/navmesh/query/raycast.hpp"

namespace maniple::nav {
namespace {

constexpr float kDoorClearance = 0.05F;  // m between a body at the end of a link and the door
constexpr float kDoorProbeStep = 0.05F;  // m along a door, or more along a wide one
constexpr int kMostDoorProbes = 128;
constexpr float kDoorBaseCost = 1;       // m that a body would rather walk than stop at all
constexpr float kDoorCostPerSecond = 3;  // m that it could have walked while a door opens

/// The straight walks through a door along one of its two axes.
class DoorProbe {
 public:
  DoorProbe(const NavMesh& mesh, const Prism& door, bool is_along_facing)
      : mesh_(mesh),
        door_(door),
        through_(is_along_facing ? door.facing : right_of(door.facing)),
        reach_((is_along_facing ? door.half_length : door.half_width) + mesh.build.radius + kDoorClearance),
        half_span_(is_along_facing ? door.half_width : door.half_length) {}

  /// The walk through the door's middle, or else through the middle of the widest opening that it covers.
  std::optional<Edge> best_walk() const {
    if (const std::optional<Edge> walk = walk_at(0)) return walk;
    const int count = std::min(ceil_to_int(2 * half_span_ / kDoorProbeStep), kMostDoorProbes);
    const auto aside = [&](int probe) {
      return half_span_ * (static_cast<float>(2 * probe + 1) / static_cast<float>(count) - 1);
    };
    int longest = 0;
    int middle = 0;
    for (int probe = 0, run = 0; probe < count; ++probe) {
      run = walk_at(aside(probe)) ? run + 1 : 0;
      if (run <= longest) continue;
      longest = run;
      middle = probe - run / 2;
    }
    return longest > 0 ? walk_at(aside(middle)) : std::nullopt;
  }

 private:
  /// A walk that is partly not loaded counts, so that a path through the door is unknown and not impossible.
  std::optional<Edge> walk_at(float aside) const {
    // A door stands on its floor, or is sunk into it.
    for (const float above : {mesh_.build.step, door_.height / 2}) {
      const Vec3 middle = offset_y(door_.base + right_of(through_) * aside, above);
      const Location in_doorway = locate(mesh_, middle, 0);
      if (in_doorway.found == Answer::unknown)
        return Edge{middle + through_ * -reach_, middle + through_ * reach_};
      if (in_doorway.found == Answer::no || in_doorway.on.at.y + mesh_.build.height < door_.base.y) continue;
      const std::optional<Vec3> from = end_of(in_doorway.on.at, through_ * -reach_);
      const std::optional<Vec3> to = end_of(in_doorway.on.at, through_ * reach_);
      if (from && to) return Edge{*from, *to};
    }
    return std::nullopt;
  }

  std::optional<Vec3> end_of(Vec3 middle, Vec2 way) const {
    const Trace walk = trace(mesh_, middle, middle + way);
    if (walk.clear == Answer::unknown) return middle + way;
    return walk.fraction == 1 ? std::optional(with_y(flat(middle) + way, walk.height)) : std::nullopt;
  }

  const NavMesh& mesh_;
  const Prism& door_;
  Vec2 through_;
  float reach_;
  float half_span_;
};

std::optional<Link> link_through(const NavMesh& doorless, const Obstacle& door) {
  const bool is_thin_along_facing = door.prism.half_length <= door.prism.half_width;
  std::optional<Edge> walk = DoorProbe(doorless, door.prism, is_thin_along_facing).best_walk();
  if (!walk) walk = DoorProbe(doorless, door.prism, !is_thin_along_facing).best_walk();
  if (!walk) return std::nullopt;
  const float delay = kDoorBaseCost + kDoorCostPerSecond * door.open_time;
  return Link{.id = door.id,
              .from = walk->from,
              .to = walk->to,
              .speed = 1,
              .cost = 1 + delay / distance_3d(walk->from, walk->to)};
}

}  // namespace

Result<DoorLinks> DoorLinks::after(NavMeshCache& cache, const Build& baked, const Build& build,
                                   CutChanges changes, const Scenery& scenery,
                                   const Additions& additions) const {
  const auto yields = [&](const Obstacle& obstacle) { return obstacle.yields_to(build); };
  std::erase_if(changes.removed.obstacles, yields);
  std::erase_if(changes.added.obstacles, yields);
  const std::span<const Cut> cuts = doorless_ ? doorless_->edits.cuts : std::span<const Cut>();
  auto mesh =
      cache.navmesh(baked, edits_for(build, cuts, changes, scenery.links, additions), doorless_.get());
  if (!mesh) return mesh.error();

  DoorLinks next;
  next.doorless_ = std::move(*mesh);
  next.doorways_.reserve(scenery.obstacles.size());
  for (Obstacle door : scenery.obstacles) {
    door.open = false;
    const std::size_t row = next.doorways_.size();
    if (next.doorless_ == doorless_ && row < doorways_.size() && doorways_[row].door == door) {
      next.doorways_.push_back(doorways_[row]);
    } else {
      next.doorways_.push_back(
          {door, yields(door) && door.stops(build) ? link_through(*next.doorless_, door) : std::nullopt});
    }
  }
  return next;
}

std::vector<Link> DoorLinks::links(const Scenery& scenery) const {
  std::vector<Link> all = scenery.links;
  for (std::size_t row = 0; row < doorways_.size(); ++row) {
    if (const std::optional<Link>& link = doorways_[row].link; link && !scenery.obstacles[row].open)
      all.push_back(*link);
  }
  return all;
}

}  // namespace maniple::nav
