#include "commands/audit/runaway.hpp"

#include <algorithm>
#include <utility>

namespace maniple::cli::audit {
namespace {

constexpr float kReactionTime = 0.3F;   // s between a player's decisions
constexpr float kHorizon = 20;          // m of a route that count
constexpr float kStride = 0.2F;         // m between the places of a route that are judged
constexpr float kStorey = 4;            // m
constexpr float kFreeRunWeight = 0.3F;  // of a metre that no unit could cut off
constexpr float kLoyalty = 0.5F;        // m in favour of going straight on
constexpr float kAtCorner = 0.3F;       // m
constexpr float kSameHeading = 0.998F;  // cosine
constexpr float kGapRange = 3;          // m within which the player considers the gaps between units
constexpr float kStuckShare = 0.25F;    // of its speed

}  // namespace

Runaway::Runaway(const World& world, const Surface& surface, Id subject, Behaviour behaviour, int tick_rate)
    : world_(world),
      surface_(surface),
      subject_(subject),
      behaviour_(behaviour),
      tick_rate_(tick_rate),
      speed_(world.body(subject)->profile.speed) {}

/// Paths to far places all round, straight runs, and dashes through the gaps between the nearest units.
std::vector<Runaway::Route> Runaway::routes_from(Vec3 here) const {
  std::vector<Route> routes;
  const auto add_run = [&](Vec3 direction) {
    const Trace run = surface_.trace(here, moved(here, direction, kHorizon));
    Vec3 end = moved(here, direction, kHorizon * run.fraction);
    end.y = run.height;
    routes.push_back({end});
  };
  for (std::size_t point = 0; point < kCompass.size(); ++point) {
    add_run(kCompass[point]);
    add_run(direction_xz({}, midpoint_of(kCompass[point], kCompass[(point + 1) % kCompass.size()])));
    for (const float far : {kHorizon, kHorizon / 2}) {
      for (const float above : {0.0F, kStorey}) {
        const Place goal = surface_.locate(raised(moved(here, kCompass[point], far), above), far / 4);
        Route route;
        const Search search = goal.found == Answer::yes ? surface_.find_path(here, goal.at, route) : Search{};
        if (search.found != Answer::yes) continue;
        route.push_back(goal.at);
        routes.push_back(std::move(route));
      }
    }
  }
  for (std::size_t first = 0; first < hunters_.size(); ++first) {
    for (std::size_t second = 0; second < first; ++second) {
      const Vec3 a = hunters_[first].at;
      const Vec3 b = hunters_[second].at;
      if (std::max({distance_xz(here, a), distance_xz(here, b), distance_xz(a, b)}) < kGapRange)
        add_run(direction_xz(here, midpoint_of(a, b)));
    }
  }
  return routes;
}

/// The metres that the player can go before any unit could touch it, and less for those that it can go
/// before it meets a unit where that now stands.
float Runaway::merit_of(Vec3 here, const Route& route) const {
  const float height = world_.body(subject_)->profile.height;
  float run = 0;
  float safe = 0;
  bool is_cut_off = false;
  Vec3 from = here;
  for (const Vec3 corner : route) {
    // The surface knows nothing of doors and obstacles.
    if (*world_.sight(raised(from, height / 2), raised(corner, height / 2)) == Answer::no &&
        std::abs(corner.y - from.y) < height / 2)
      break;
    const float leg = distance_xz(from, corner);
    const int strides = static_cast<int>(std::min(leg, kHorizon - run) / kStride);
    for (int stride = 1; stride <= strides; ++stride) {
      const float along = kStride * static_cast<float>(stride);
      const Vec3 at =
          raised(moved(from, direction_xz(from, corner), along), (corner.y - from.y) * along / leg);
      for (const Hunter& hunter : hunters_) {
        const float gap = distance_xz(at, hunter.at) - hunter.radius;
        const float climb = std::abs(at.y - hunter.at.y);
        if (gap < -kStride / 2 && climb < height) return safe + kFreeRunWeight * run;
        is_cut_off = is_cut_off || (gap + climb) / hunter.speed < run / speed_;
      }
      run += kStride;
      if (!is_cut_off) safe = run;
    }
    from = corner;
  }
  return safe + kFreeRunWeight * run;
}

void Runaway::choose_route(Vec3 here) {
  const float own_radius = world_.body(subject_)->profile.radius;
  hunters_.clear();
  for (const Id unit : world_.all(Kind::unit)) {
    const BodyInfo body = *world_.body(unit);
    hunters_.push_back({body.ground, body.profile.radius + own_radius, body.profile.speed});
  }
  float best = -kHorizon;
  for (Route& route : routes_from(here)) {
    const float merit =
        merit_of(here, route) + kLoyalty * dot_xz(heading_, direction_xz(here, route.front()));
    if (merit <= best || distance_xz(here, route.back()) < kAtCorner) continue;
    best = merit;
    route_ = std::move(route);
  }
}

std::optional<Vec3> Runaway::steer() {
  if (behaviour_ == Behaviour::stands) return std::nullopt;
  const BodyInfo body = *world_.body(subject_);
  const Place place = surface_.locate(body.ground, body.profile.radius);
  const Vec3 here = place.found == Answer::yes ? place.at : body.ground;
  const auto period =
      static_cast<std::uint64_t>(std::max(1.0F, kReactionTime * static_cast<float>(tick_rate_)));
  if (world_.tick() % period == 0) {
    const bool is_stuck =
        distance_xz(std::exchange(checked_at_, here), here) < kStuckShare * speed_ * kReactionTime;
    if (behaviour_ == Behaviour::flees || is_stuck || route_.empty()) choose_route(here);
  }
  while (!route_.empty() && distance_xz(here, route_.front()) < kAtCorner) route_.erase(route_.begin());
  if (route_.empty() || dot_xz(heading_, direction_xz(here, route_.front())) > kSameHeading)
    return std::nullopt;
  heading_ = direction_xz(here, route_.front());
  return moved(here, heading_, 2 * kHorizon);
}

}  // namespace maniple::cli::audit
