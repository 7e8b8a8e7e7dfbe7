#include "terrain/nav_query.hpp"

#include "base/angle.hpp"

#include <algorithm>
#include <utility>

#include "terrain/scenery.hpp"

namespace maniple {
namespace {

constexpr float kLikelyWall = 0.5F;  // m

constexpr std::uint64_t kTraceWork = 2;
constexpr float kMetresPerWork = 16;  // of a trace
constexpr std::uint64_t kEdgesWork = 4;
constexpr std::uint64_t kGroundWork = 1;
constexpr std::uint64_t kCarvingWork = 1000;
constexpr float kBlockerRingStep = 0.25F;  // m
constexpr int kBlockerRings = 4;
constexpr int kBlockerSpokes = 12;

/// The nearest place on the carved surface that a body can back off to. If the body is wedged deep between a
/// blocker and a wall, the closest place of all may lie beyond the blocker.
Place locate_among(std::span<const Prism> blockers, const Surface& plain, const Surface& carved, Vec3 at) {
  for (int ring = 0; ring <= kBlockerRings; ++ring) {
    for (int spoke = 0; spoke < (ring == 0 ? 1 : kBlockerSpokes); ++spoke) {
      const int turn = spoke - kBlockerSpokes / 2;
      const Vec2 heading = rotation(2 * kPi * static_cast<float>(turn) / kBlockerSpokes);
      const Vec3 spot = at + heading * (kBlockerRingStep * static_cast<float>(ring));
      const auto is_approached = [&](const Prism& blocker) {
        return dot(heading, offset_xz(at, blocker.base)) > 0 &&
               distance_xz(at, blocker.base) < 4 * (blocker.half_width + kBlockerRingStep);
      };
      if (ring > 0 && (std::ranges::any_of(blockers, is_approached) || plain.trace(at, spot).fraction < 1))
        continue;
      if (const Place place = carved.locate(spot, kBlockerRingStep / 2); place.found == Answer::yes)
        return place;
    }
  }
  return carved.locate(at, kBlockerRingStep);
}
constexpr std::uint32_t kNearbyWork = 3000;

}  // namespace

Trace NavQuery::trace(const Surface& surface, Vec3 from, Vec3 to) {
  const Trace walk = surface.trace(from, to);
  const float walked = walk.fraction * distance_xz(from, to);
  work_ += kTraceWork +
           (walked > 0 ? static_cast<std::uint64_t>(std::min(walked, kWorldExtent) / kMetresPerWork) : 0);
  return walk;
}

bool NavQuery::has_edge_near(const Surface& surface, Vec3 point, float reach) {
  work_ += kEdgesWork;
  surface.edges_near(point, reach, edges_);
  return std::ranges::any_of(
      edges_, [&](const Edge& edge) { return length(to_segment(point, edge.from, edge.to)) < reach; });
}

std::uint64_t NavQuery::take_work() { return std::exchange(work_, 0); }

PathFinder* NavQuery::finder_for(const Surface& surface) {
  if (level_ == nullptr) return nullptr;
  PathFinder* finder = &level_->finder(surface, Finder::usual);
  if (std::ranges::find(used_, finder) == used_.end()) used_.push_back(finder);
  return finder;
}

void NavQuery::reset() {
  for (PathFinder* finder : used_) finder->forget();
  used_.clear();
}

void NavQuery::write_route(Vec3 from, Vec3 to, Route& route) const {
  route.crossing = path_.crossing;
  route.end = path_.crossing.link ? path_.crossing.from : to;
  route.exact_until = path_.onward.empty() ? ~0U : static_cast<std::uint32_t>(path_.corners.size());
  route.is_provisional = route.avoids_bodies = false;
  route.chokepoints.clear();
  route.corners.clear();
  for (const Vec3 corner : path_.corners) route.corners.push_back({.at = corner});
  for (const auto& [at, to_go] : path_.onward) route.corners.push_back({.at = at, .to_go = to_go});
  Corner next = {.at = route.end};
  for (std::size_t i = route.corners.size(); i-- > 0;) {
    Corner& corner = route.corners[i];
    if (i < path_.corners.size()) corner.to_go = next.to_go + distance_xz(corner.at, next.at);
    corner.turns_right = cross(offset_xz(i == 0 ? from : route.corners[i - 1].at, corner.at),
                               offset_xz(corner.at, next.at)) > 0;
    next = corner;
  }
  route.length = next.to_go + distance_xz(from, next.at);
}

bool NavQuery::find_straight(const Surface& surface, Vec3 from, Vec3 to, Route& route) {
  if (const Trace walk = trace(surface, from, to); walk.clear != Answer::yes || !walk.cheapest) return false;
  path_.corners.clear();
  path_.onward.clear();
  path_.crossing = {};
  write_route(from, to, route);
  return true;
}

std::optional<Answer> NavQuery::find(const Surface& surface, const PathQuery& query, Route& route) {
  if ((query.costs == nullptr || level_ == nullptr) && find_straight(surface, query.from, query.to, route))
    return Answer::yes;
  std::optional<Answer> found;
  if (PathFinder* finder = finder_for(surface)) {
    PathQuery sharing = query;
    sharing.goal_slack += shared_.spread / std::max(distance_xz(query.from, query.to), kTiny);
    const bool is_shared = &surface == shared_.surface && shared_.finder->can_share(sharing);
    if (is_shared) finder = shared_.finder;
    found = finder->find(is_shared ? sharing : query, path_);
    work_ += finder->take_work();
  } else {
    path_.corners.clear();
    const Search search = surface.find_path(query.from, query.to, path_.corners);
    work_ += search.work;
    found = search.found;
    path_.crossing = search.crossing;
  }
  if (found == Answer::yes) write_route(query.from, query.to, route);
  return found;
}

bool NavQuery::find_around(const Surface& surface, const PathQuery& query, std::span<const Prism> blockers,
                           Route& route) {
  const Surface* carved = level_ != nullptr ? level_->with_blockers(surface, blockers) : nullptr;
  if (carved == nullptr) return false;
  work_ += kCarvingWork;
  // Either end may be so near to a blocker that its ground has been carved away.
  const Place from = locate_among(blockers, surface, *carved, query.from);
  const Place to = carved->locate(query.to, kBlockerRingStep);
  if (from.found != Answer::yes || to.found != Answer::yes) return false;
  path_.onward.clear();
  path_.corners.clear();
  const Search search = carved->find_path(from.at, to.at, path_.corners);
  work_ += search.work;
  if (search.found != Answer::yes) return false;
  path_.crossing = search.crossing;
  write_route(query.from, query.to, route);
  route.avoids_bodies = true;
  return true;
}

Answer NavQuery::find(const Surface& surface, Vec3 from, Vec3 to, Route& route) {
  return find(surface, {.from = from, .to = to}, route).value_or(Answer::no);
}

Answer NavQuery::find_nearby(const Surface& surface, Vec3 from, Vec3 to, Route& route) {
  const std::optional<Answer> found = find(surface, {.from = from, .to = to, .max_work = kNearbyWork}, route);
  if (found) return *found;
  route.corners.clear();
  route.crossing = {};
  route.length = kEndless;
  return Answer::yes;
}

bool NavQuery::refine(const Surface& surface, Vec3 from, const Route& old, std::size_t leg, float horizon,
                      Route& route) {
  PathFinder* finder = finder_for(surface);
  if (finder == nullptr) return false;
  via_.clear();
  for (const Corner& corner : std::span(old.corners).subspan(leg)) via_.push_back({corner.at, corner.to_go});
  const bool is_refined = finder->refine(from, via_, old.end, horizon, path_);
  work_ += finder->take_work();
  path_.crossing = old.crossing;
  if (is_refined) write_route(from, old.end, route);
  return is_refined;
}

void NavQuery::measure(const Surface& surface, Vec3 from, std::span<const Vec3> goals,
                       std::vector<float>& lengths) {
  if (PathFinder* finder = finder_for(surface)) {
    finder->measure(from, goals, lengths);
    work_ += finder->take_work();
    return;
  }
  lengths.clear();
  Route route;
  for (const Vec3 goal : goals) {
    const bool is_found = find(surface, from, goal, route) == Answer::yes;
    const Crossing& crossing = route.crossing;
    lengths.push_back(
        is_found
            ? route.length + (crossing.link ? distance_3d(crossing.from, crossing.to) + crossing.beyond : 0)
            : kEndless);
  }
}

void NavQuery::bound_lengths(const Surface& surface, std::span<const Vec3> starts,
                             std::span<const Vec3> goals, std::vector<float>& lengths) {
  lengths.assign(starts.size(), 0);
  if (PathFinder* finder = finder_for(surface)) {
    finder->bound_lengths(starts, goals, lengths);
    work_ += finder->take_work();
  }
}

PathFinder* NavQuery::uniform_finder(const Surface& surface) {
  PathFinder* finder = finder_for(surface);
  return finder != nullptr && !finder->has_costs() ? finder : nullptr;
}

/// Adds a chokepoint to the route if it is narrow at `place`. No edge is nearer than `open`. The nearest edge
/// is seldom much further, and a short radius is much quicker to search, so that is tried first.
void NavQuery::measure_width(const Surface& surface, float radius, float open, Chokepoint place,
                             Route& route) {
  const float limit = chokepoint_width(radius);
  const Vec3 at = place.middle;
  const auto is_within = [&](float reach) {
    return [&at, reach](const Edge& edge) {
      return length_squared(to_segment(at, edge.from, edge.to)) <= square(reach);
    };
  };
  const float first_reach = std::min(open < kLikelyWall ? kLikelyWall : open + kLikelyWall, limit / 2);
  surface.edges_near(at, first_reach, edges_);
  work_ += kEdgesWork;
  if (first_reach < limit / 2 && std::ranges::none_of(edges_, is_within(first_reach))) {
    surface.edges_near(at, limit / 2, edges_);
    work_ += kEdgesWork;
  }
  if (edges_.empty()) return;
  const Edge nearest = std::ranges::min(
      edges_, {}, [&](const Edge& edge) { return length_squared(to_segment(at, edge.from, edge.to)); });
  const Vec2 to_wall = to_segment(at, nearest.from, nearest.to);
  const float near_side = length(to_wall);
  const Vec2 across =
      near_side > 0.01F ? -direction(to_wall) : right_of(direction(offset_xz(nearest.from, nearest.to)));
  const float along = dot(right_of(across), place.heading);
  if (std::abs(along) < kAlongPassage) return;
  const float fraction = surface.trace(at, at + across * (limit - near_side)).fraction;
  if (fraction == 1) return;

  const float far_side = fraction * (limit - near_side);
  route.chokepoints.push_back({.middle = at + across * ((far_side - near_side) / 2),
                               .heading = right_of(across) * (along > 0 ? 1.0F : -1.0F),
                               .to_go = place.to_go,
                               .width = near_side + far_side});
}

void NavQuery::find_chokepoints(const Surface& surface, float radius, Vec3 from, Route& route) {
  route.chokepoints.clear();
  PathFinder* finder = finder_for(surface);
  const float stride = section_spacing(radius);
  float along = 0;
  for (std::size_t leg = 0; leg <= std::min<std::size_t>(route.corners.size(), route.exact_until); ++leg) {
    const Corner end = leg < route.corners.size() ? route.corners[leg] : Corner{.at = route.end};
    if (finder != nullptr && finder->find_chokepoints(radius, from, {end.at, end.to_go}, route.chokepoints)) {
      work_ += finder->take_work();
      from = end.at;
      continue;
    }
    const float size = distance_xz(from, end.at);
    const Vec2 heading = direction(offset_xz(from, end.at));
    float height = from.y;
    while (along < size) {
      Vec3 at = with_y(flat(from) + heading * along, height);
      Ground ground = surface.ground(at);
      work_ += kGroundWork;
      // After a long stride over a slope, the previous height no longer identifies the storey.
      if (ground.found == Answer::no)
        ground = surface.ground(with_y(flat(at), trace(surface, from, at).height));
      if (ground.found == Answer::yes) at.y = height = ground.height;
      const float slack = ground.open - chokepoint_width(radius) / 2;
      if (ground.found == Answer::yes && slack < 0) {
        measure_width(surface, radius, ground.open, {at, heading, end.to_go + size - along}, route);
      }
      along += std::max(stride, slack);
    }
    along -= size;
    from = end.at;
  }
}

void NavQuery::widen(const Surface& surface, float width, Vec3 from, Route& route) {
  constexpr float kShareOfRoom = 0.7F;
  constexpr float kUnevenness = 0.25F;  // m
  for (std::size_t i = 0; i < route.corners.size(); ++i) {
    Corner& corner = route.corners[i];
    const Vec2 in = direction(offset_xz(std::exchange(from, corner.at), corner.at));
    const Vec2 out =
        direction(offset_xz(corner.at, i + 1 < route.corners.size() ? route.corners[i + 1].at : route.end));
    const Vec2 outward = right_of(direction(in + out)) * (corner.turns_right ? -width : width);
    Vec2 spread = outward * trace(surface, corner.at, corner.at + outward * (1 / kShareOfRoom)).fraction;
    const auto at = [&](float share) {
      return with_y(flat(corner.at) + spread * share,
                    trace(surface, corner.at, corner.at + spread * share).height);
    };
    // A lane's height is interpolated between `at` and `outer`, so the ground between them must be even.
    for (int tries = 0; tries < 4; ++tries, spread = spread * 0.5F) {
      corner.outer = at(1);
      if (std::abs(lerp(corner.at, corner.outer, 0.5F).y - at(0.5F).y) < kUnevenness) break;
    }
  }
}

}  // namespace maniple
