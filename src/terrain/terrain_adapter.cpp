#include "terrain/terrain_adapter.hpp"

#include <algorithm>

#include "base/space.hpp"

namespace maniple {
namespace {

constexpr float kBoundsSlack = 0.05F;  // m; more than rounding can move a prism or a ray in the world

bool is_missing(const Scenery& scenery, Vec3 from, Vec3 to) {
  return std::ranges::any_of(scenery.missing, [&](const Region& region) { return meets(region, from, to); });
}

bool needs_level(const Scenery& scenery) {
  const auto& [missing, obstacles, areas, links, additions] = scenery;
  return missing.size() + areas.size() + additions.size() > 0 ||
         !std::ranges::all_of(obstacles, &Obstacle::operable) || !std::ranges::all_of(links, &Link::by_game);
}

}  // namespace

TerrainAdapter::TerrainAdapter(Terrain* terrain, const Space& space)
    : terrain_(terrain), editable_(terrain != nullptr ? terrain->editable_copy() : nullptr), space_(space) {}

Result<const Surface*> TerrainAdapter::surface(const BodyParams& params) {
  const Build build{params.radius, params.height, params.step, params.slope, params.avoids, params.ignores};
  Terrain& terrain = editable_ ? *editable_ : *terrain_;
  Result<const Surface*> host = params.opens_doors ? terrain.opener_surface(build) : terrain.surface(build);
  if (editable_) return host;
  if (host && *host == nullptr)
    return Error{ErrorCode::bad_level, "the terrain gave a null surface; it must give a surface or an error"};
  if (!host || is_native_space(space_)) return host;
  for (const std::unique_ptr<HostSurface>& surface : converted_) {
    if (surface->wraps(**host)) return surface.get();
  }
  return converted_.emplace_back(std::make_unique<HostSurface>(**host, space_)).get();
}

Status TerrainAdapter::check_editable() const {
  if (editable_) return Done{};
  return Error{ErrorCode::invalid_argument,
               "scenery and streaming need a Level; change your own terrain, and call terrain_changed"};
}

Status TerrainAdapter::apply(const Scenery& scenery) {
  if (!editable_ && needs_level(scenery)) return check_editable();
  Status applied = editable_ ? editable_->apply(scenery) : Status(Done{});
  if (applied) index_obstacles(scenery);
  return applied;
}

void TerrainAdapter::apply_later(const Scenery& scenery) {
  if (editable_) editable_->apply_later(scenery);
  is_behind_ = true;
}

void TerrainAdapter::catch_up(const Scenery& scenery) {
  if (!is_behind_) return;
  if (editable_) editable_->catch_up();
  index_obstacles(scenery);
}

void TerrainAdapter::index_obstacles(const Scenery& scenery) {
  if (!std::ranges::equal(scenery.obstacles, indexed_, {}, &Obstacle::prism)) {
    indexed_.resize(scenery.obstacles.size());
    std::ranges::transform(scenery.obstacles, indexed_.begin(), &Obstacle::prism);
    obstacle_tree_.assign(indexed_, [](const Prism& prism) {
      return grown(bounds_of(prism), kBoundsSlack, kBoundsSlack, kBoundsSlack);
    });
  }
  is_behind_ = false;
}

template <class Counts>
bool TerrainAdapter::meets_obstacle(const Scenery& scenery, Vec3 from, Vec3 to, const Counts& counts) const {
  const auto is_met = [&](const Obstacle& obstacle) {
    return counts(obstacle) && meets(obstacle.prism, from, to);
  };
  if (is_behind_) return std::ranges::any_of(scenery.obstacles, is_met);
  return obstacle_tree_.any_of([&](const Region& bounds) { return meets(bounds, from, to); },
                               [&](std::uint32_t row) { return is_met(scenery.obstacles[row]); });
}

Answer TerrainAdapter::sight(const Scenery& scenery, Vec3 from, Vec3 to) const {
  if (!editable_) return terrain_->sight(to_host(space_, from), to_host(space_, to));
  const auto hides = [](const Obstacle& obstacle) {
    return !obstacle.open && obstacle.blocks != Blocks::bodies;
  };
  if (meets_obstacle(scenery, from, to, hides)) return Answer::no;
  return is_missing(scenery, from, to) ? Answer::unknown : editable_->sight(from, to);
}

Answer TerrainAdapter::clearance(const Scenery& scenery, Vec3 from, Vec3 to, Tags ignores) const {
  if (!editable_) return terrain_->clearance(to_host(space_, from), to_host(space_, to));
  const auto stops = [&](const Obstacle& obstacle) { return obstacle.stops({.ignores = ignores}); };
  if (meets_obstacle(scenery, from, to, stops)) return Answer::no;
  return is_missing(scenery, from, to) ? Answer::unknown : editable_->clearance(from, to);
}

}  // namespace maniple
