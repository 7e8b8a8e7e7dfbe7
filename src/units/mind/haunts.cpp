#include "units/mind/haunts.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "units/course.hpp"
#include "units/moves.hpp"

namespace maniple {
namespace {

constexpr std::uint64_t kAttempts = 14;
constexpr std::uint64_t kChoosyAttempts = 8;  // in which it looks for a place clear of walls, and so of doors
constexpr float kElbowRoom = 1.5F;            // radii
constexpr float kSpacing = 1.5F;              // of two radii
constexpr float kLongestWay = 3;              // times the roam's radius
constexpr std::uint64_t kLocateWork = 6;
constexpr std::uint64_t kWideLocateWork = 60;
constexpr float kWidestReach = 10;  // m

}  // namespace

Haunts::Haunts(const Units& units, Row row, const Mind& mind, Surveyor& surveyor, Route& scratch)
    : units_(units),
      row_(row),
      mind_(mind),
      surveyor_(surveyor),
      route_(scratch),
      zone_(units.registry.find(units.registry.zones, mind.zone)) {
  if (zone_ != nullptr) has_radius_ = gap_to(zone_->prism, mind.home) < mind.conduct.roam_radius / 2;
}

bool Haunts::is_within(Vec3 point) const {
  return (!has_radius_ || distance(mind_.home, point) <= mind_.conduct.roam_radius) &&
         (zone_ == nullptr || contains(*zone_, point));
}

bool Haunts::can_stroll_to(Vec3 point) {
  const Vec3 here = units_.bodies.footing(row_);
  if (surveyor_.find_nearby(units_.bodies.surface(row_), here, point, route_) != Answer::yes) return false;
  // One that has been sent out of its haunts comes back by any way that there is.
  if (!is_within(here)) return true;
  const bool is_short = route_.length < (has_radius_ ? kLongestWay * mind_.conduct.roam_radius : kEndless);
  return is_short && !route_.crossing.link &&
         std::ranges::all_of(route_.corners, [&](const Corner& corner) { return is_within(corner.at); });
}

bool Haunts::is_led_out() const {
  const Walker& walker = units_.walkers[row_];
  const Route* branch = branch_of(units_, walker);
  if (branch == nullptr || !is_within(units_.bodies.footing(row_))) return false;
  for (std::size_t leg = walker.course.branch_leg; leg < branch->corners.size(); ++leg) {
    if (!is_within(branch->corners[leg].at)) return true;
  }
  return branch->crossing.link && !(is_within(branch->crossing.from) && is_within(branch->crossing.to));
}

Vec3 Haunts::random_point(std::uint64_t attempt) const {
  const auto roll = [&](std::uint64_t which) {
    return chance(units_.seed + 2 * attempt + which, mind_.who.index, units_.clock.tick);
  };
  const Vec3 here = units_.bodies.footing(row_);
  // Whichever of the zone and the circle is the smaller, half of the tries fall in it.
  if (zone_ != nullptr && (!has_radius_ || attempt % 2 == 1)) {
    const Prism& prism = zone_->prism;
    const Vec2 offset = prism.facing * ((2 * roll(1) - 1) * prism.half_length) +
                        right_of(prism.facing) * ((2 * roll(2) - 1) * prism.half_width);
    return raised(flat(prism.base) + offset, contains(*zone_, here) ? here.y : prism.base.y);
  }
  const Vec2 offset = rotation((2 * roll(1) - 1) * kPi) * (mind_.conduct.roam_radius * std::sqrt(roll(2)));
  return raised(flat(mind_.home) + offset, attempt % 4 == 0 && is_within(here) ? here.y : mind_.home.y);
}

Place Haunts::random_place(std::uint64_t attempt) {
  const Surface& surface = units_.bodies.surface(row_);
  const Vec3 here = units_.bodies.footing(row_);
  Vec3 point = random_point(attempt);
  // A straight walk follows hills and stairs.
  const Trace walk = surveyor_.trace(surface, here, point);
  if (walk.fraction == 1) point.y = walk.height;
  // Where most points are in walls, it takes the floor nearest to one, which leads along a corridor, or else
  // stops short of the wall, as in a small room.
  if (walk.fraction < 1 && attempt >= kChoosyAttempts) {
    if (attempt % 2 == 0) {
      surveyor_.charge(kWideLocateWork);
      return surface.locate(point, std::min(mind_.conduct.roam_radius, kWidestReach));
    }
    point = raised(flat(lerp(here, point, 0.8F * walk.fraction)), walk.height);
  }
  surveyor_.charge(kLocateWork);
  return surface.locate(point, 2 * units_.bodies.rows[row_].profile.radius);
}

std::optional<Vec3> Haunts::pick_stroll(TakenPlaces& taken) {
  const Surface& surface = units_.bodies.surface(row_);
  const float radius = units_.bodies.rows[row_].profile.radius;
  const Vec3 here = units_.bodies.footing(row_);
  const float least = std::min(mind_.conduct.roam_minimum, mind_.conduct.roam_radius / 2);
  for (std::uint64_t attempt = 0; attempt < kAttempts; ++attempt) {
    const Place place = random_place(attempt);
    if (place.found != Answer::yes || distance(here, place.at) < least || !is_within(place.at)) continue;
    if (attempt < kChoosyAttempts && surveyor_.has_edge_near(surface, place.at, kElbowRoom * radius))
      continue;
    const auto is_under = [&](const Spot& charger) {
      return span_of(charger.at, place.at) < 2 * kSpacing * radius;
    };
    if (std::ranges::none_of(units_.registry.chargers, is_under) && taken.is_vacant(units_, row_, place.at, surveyor_) &&
        can_stroll_to(place.at))
      return place.at;
  }
  return std::nullopt;
}

const Spot* Haunts::pick_charger(TakenPlaces& taken) {
  const Vec3 here = units_.bodies.footing(row_);
  const Spot* nearest = nullptr;
  for (const Spot& charger : units_.registry.chargers) {
    const bool is_nearer = nearest == nullptr || span_of(here, charger.at) < span_of(here, nearest->at);
    if (!is_nearer || !is_within(charger.at) || units_.ledger.holder(resource_of(charger.id, Aspect::claim)))
      continue;
    const Place place =
        units_.bodies.surface(row_).locate(charger.at, charger_reach(units_.bodies.rows[row_].profile));
    if (place.found == Answer::yes && taken.is_vacant(units_, row_, place.at, surveyor_) && can_stroll_to(place.at)) nearest = &charger;
  }
  return nearest;
}

}  // namespace maniple
