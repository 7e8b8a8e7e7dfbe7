#include "units/ai/roam_area.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "ownership/resources.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

constexpr std::uint64_t kAttempts = 14;
constexpr std::uint64_t kOpenGroundAttempts = 8;  // that want a place clear of walls, and so of doors
constexpr float kWallClearance = 1.5F;            // radii
constexpr float kSpacing = 1.5F;                  // of two radii
constexpr float kMaxPathLength = 3;               // times the roam radius
constexpr std::uint64_t kLocateWork = 6;
constexpr std::uint64_t kWideLocateWork = 60;
constexpr float kMaxLocateReach = 10;  // m

}  // namespace

RoamArea::RoamArea(const UnitView& ctx, Row row, const UnitAi& unit_ai, NavQuery& nav, Route& scratch)
    : ctx_(ctx),
      row_(row),
      unit_ai_(unit_ai),
      nav_(nav),
      route_(scratch),
      zone_(ctx.registry.find(ctx.registry.zones, unit_ai.zone)) {
  if (zone_ != nullptr) has_radius_ = gap_to(zone_->prism, unit_ai.home) < unit_ai.conduct.roam_radius / 2;
}

bool RoamArea::is_within(Vec3 point) const {
  return (!has_radius_ || distance_xz(unit_ai_.home, point) <= unit_ai_.conduct.roam_radius) &&
         (zone_ == nullptr || contains(*zone_, point));
}

bool RoamArea::can_roam_to(Vec3 point) {
  const Vec3 here = ctx_.bodies.floor_point(row_);
  if (nav_.find_nearby(ctx_.bodies.surface(row_), here, point, route_) != Answer::yes) return false;
  // A unit that has been sent out of its area comes back by any path.
  if (!is_within(here)) return true;
  const Crossing& crossing = route_.crossing;
  const bool is_short = route_.length + crossing.beyond <
                        (has_radius_ ? kMaxPathLength * unit_ai_.conduct.roam_radius : kEndless);
  // A roam takes no link, but may open a door.
  const Entity* way = ctx_.registry.entities.find(crossing.link);
  const bool is_door =
      way != nullptr && way->kind == Kind::obstacle && ctx_.bodies.rows[row_].params.opens_doors;
  return is_short && (!crossing.link || (is_door && is_within(crossing.from) && is_within(crossing.to))) &&
         std::ranges::all_of(route_.corners, [&](const Corner& corner) { return is_within(corner.at); });
}

bool RoamArea::is_path_outside() const {
  const Agent& agent = ctx_.agents[row_];
  const Route* local_path = local_path_of(ctx_.agents, agent);
  if (local_path == nullptr || !is_within(ctx_.bodies.floor_point(row_))) return false;
  for (std::size_t leg = agent.path.local_corner; leg < local_path->corners.size(); ++leg) {
    if (!is_within(local_path->corners[leg].at)) return true;
  }
  return local_path->crossing.link &&
         !(is_within(local_path->crossing.from) && is_within(local_path->crossing.to));
}

Vec3 RoamArea::random_point(std::uint64_t attempt) const {
  const auto roll = [&](std::uint64_t which) {
    return random01(ctx_.ai.seed + 2 * attempt + which, unit_ai_.who.index, ctx_.clock.tick);
  };
  const Vec3 here = ctx_.bodies.floor_point(row_);
  // Alternate between the zone and the circle, so that half of the attempts fall in the smaller one.
  if (zone_ != nullptr && (!has_radius_ || attempt % 2 == 1)) {
    const Prism& prism = zone_->prism;
    const Vec2 offset = prism.facing * ((2 * roll(1) - 1) * prism.half_length) +
                        right_of(prism.facing) * ((2 * roll(2) - 1) * prism.half_width);
    return with_y(flat(prism.base) + offset, contains(*zone_, here) ? here.y : prism.base.y);
  }
  const Vec2 offset = rotation((2 * roll(1) - 1) * kPi) * (unit_ai_.conduct.roam_radius * std::sqrt(roll(2)));
  return with_y(flat(unit_ai_.home) + offset, attempt % 4 == 0 && is_within(here) ? here.y : unit_ai_.home.y);
}

Place RoamArea::random_place(std::uint64_t attempt) {
  const Surface& surface = ctx_.bodies.surface(row_);
  const Vec3 here = ctx_.bodies.floor_point(row_);
  Vec3 point = random_point(attempt);
  // A straight walk follows hills and stairs.
  const Trace walk = nav_.trace(surface, here, point);
  if (walk.fraction == 1) point.y = walk.height;
  // If most points are inside walls, take the floor nearest to the point, which leads along a corridor. Or
  // else stop short of the wall, which suits a small room.
  if (walk.fraction < 1 && attempt >= kOpenGroundAttempts) {
    if (attempt % 2 == 0) {
      nav_.add_work(kWideLocateWork);
      return surface.locate(point, std::min(unit_ai_.conduct.roam_radius, kMaxLocateReach));
    }
    point = with_y(flat(lerp(here, point, 0.8F * walk.fraction)), walk.height);
  }
  nav_.add_work(kLocateWork);
  return surface.locate(point, 2 * ctx_.bodies.rows[row_].params.radius);
}

std::optional<Vec3> RoamArea::pick_roam_point(OccupiedPlaces& occupied) {
  const Surface& surface = ctx_.bodies.surface(row_);
  const float radius = ctx_.bodies.rows[row_].params.radius;
  const Vec3 here = ctx_.bodies.floor_point(row_);
  const float least = std::min(unit_ai_.conduct.roam_minimum, unit_ai_.conduct.roam_radius / 2);
  for (std::uint64_t attempt = 0; attempt < kAttempts; ++attempt) {
    const Place place = random_place(attempt);
    if (place.found != Answer::yes || distance_xz(here, place.at) < least || !is_within(place.at)) continue;
    if (attempt < kOpenGroundAttempts && nav_.has_edge_near(surface, place.at, kWallClearance * radius))
      continue;
    if (!has_charger_near(occupied, place.at, 2 * kSpacing * radius) &&
        occupied.is_vacant(ctx_.bodies, ctx_.agents, row_, place.at, nav_) && can_roam_to(place.at))
      return place.at;
  }
  return std::nullopt;
}

bool RoamArea::has_charger_near(OccupiedPlaces& occupied, Vec3 point, float reach) const {
  bool is_found = false;
  occupied.chargers(ctx_.registry).search_near(point, reach, [&](std::uint32_t charger) {
    is_found = is_found || distance_3d(ctx_.registry.chargers[charger].at, point) < reach;
    return reach;
  });
  return is_found;
}

bool RoamArea::can_dock_at(OccupiedPlaces& occupied, const Marker& charger) {
  if (!is_within(charger.at) || ctx_.ledger.holder(resource_of(charger.id, ResourceKind::reservation)))
    return false;
  const Place place =
      ctx_.bodies.surface(row_).locate(charger.at, charger_reach(ctx_.bodies.rows[row_].params));
  return place.found == Answer::yes && occupied.is_vacant(ctx_.bodies, ctx_.agents, row_, place.at, nav_) &&
         can_roam_to(place.at);
}

const Marker* RoamArea::pick_charger(OccupiedPlaces& occupied) {
  const Vec3 here = ctx_.bodies.floor_point(row_);
  // The search reaches the far side of the area, and a metre more for rounding.
  float reach = 1 + (has_radius_ ? distance_xz(here, unit_ai_.home) + unit_ai_.conduct.roam_radius
                                 : distance_xz(here, zone_->prism.base) + zone_->prism.half_length +
                                       zone_->prism.half_width);
  const Marker* nearest = nullptr;
  occupied.chargers(ctx_.registry).search_near(here, reach, [&](std::uint32_t row) {
    const Marker& charger = ctx_.registry.chargers[row];
    const float gap = distance_3d(here, charger.at);
    const bool is_nearer = nearest == nullptr || gap < reach || (gap == reach && &charger < nearest);
    if (is_nearer && can_dock_at(occupied, charger)) {
      nearest = &charger;
      reach = gap;
    }
    return reach;
  });
  return nearest;
}

}  // namespace maniple
