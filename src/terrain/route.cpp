#include "terrain/route.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

constexpr float kNarrowWidth = 11;  // radii; two crowds that meet in anything less jam
constexpr float kSampling = 1.25F;  // radii; under the thickness of the thinnest wall on a surface
constexpr float kSquarely = 0.5F;   // cosine; a route that crosses a passage does not go along it

constexpr std::uint64_t kTraceWork = 6;
constexpr std::uint64_t kEdgesWork = 24;
constexpr std::uint64_t kGroundWork = 1;

}  // namespace

Trace Surveyor::trace(const Surface& surface, Vec3 from, Vec3 to) {
  work_ += kTraceWork;
  return surface.trace(from, to);
}

bool Surveyor::has_edge_near(const Surface& surface, Vec3 point, float reach) {
  work_ += kTraceWork;
  surface.edges_near(point, reach, edges_);
  return std::ranges::any_of(
      edges_, [&](const Edge& edge) { return length(to_segment(point, edge.from, edge.to)) < reach; });
}

std::uint64_t Surveyor::take_work() { return std::exchange(work_, 0); }

Answer Surveyor::find(const Surface& surface, Vec3 from, Vec3 to, Route& route) {
  points_.clear();
  Search search;
  if (const Trace straight = trace(surface, from, to); straight.clear != Answer::yes || !straight.cheapest) {
    search = surface.find_path(from, to, points_);
    work_ += search.work;
    if (search.found != Answer::yes) return search.found;
  }
  route.crossing = search.crossing;
  if (search.crossing.link) to = search.crossing.from;
  route.end = to;
  route.corners.resize(points_.size());
  route.narrows.clear();
  float to_go = 0;
  for (std::size_t i = points_.size(); i-- > 0;) {
    to_go += distance(points_[i], to);
    to = points_[i];
    route.corners[i] = {.at = points_[i], .to_go = to_go};
  }
  route.length = to_go + distance(from, to);
  for (std::size_t i = 0; i < points_.size(); ++i) {
    const Vec3 next = i + 1 < points_.size() ? points_[i + 1] : route.end;
    route.corners[i].turns_right =
        cross(between(i == 0 ? from : points_[i - 1], points_[i]), between(points_[i], next)) > 0;
  }
  return Answer::yes;
}

void Surveyor::measure_width(const Surface& surface, float radius, Narrow place, Route& route) {
  const float limit = kNarrowWidth * radius;
  const Vec3 at = place.middle;
  surface.edges_near(at, limit / 2, edges_);
  work_ += kEdgesWork;
  if (edges_.empty()) return;
  const Edge nearest = std::ranges::min(
      edges_, {}, [&](const Edge& edge) { return length_squared(to_segment(at, edge.from, edge.to)); });
  const Vec2 to_wall = to_segment(at, nearest.from, nearest.to);
  const float near_side = length(to_wall);
  const Vec2 across =
      near_side > 0.01F ? -direction(to_wall) : right_of(direction(between(nearest.from, nearest.to)));
  const float along = dot(right_of(across), place.heading);
  if (std::abs(along) < kSquarely) return;
  const float fraction = trace(surface, at, at + across * (limit - near_side)).fraction;
  if (fraction == 1) return;

  const float far_side = fraction * (limit - near_side);
  route.narrows.push_back({.middle = at + across * ((far_side - near_side) / 2),
                           .heading = right_of(across) * (along > 0 ? 1.0F : -1.0F),
                           .to_go = place.to_go,
                           .width = near_side + far_side});
}

void Surveyor::mark_narrows(const Surface& surface, float radius, Vec3 from, Route& route) {
  route.narrows.clear();
  const float stride = kSampling * radius;
  float along = 0;
  for (std::size_t leg = 0; leg <= route.corners.size(); ++leg) {
    const Corner end = leg < route.corners.size() ? route.corners[leg] : Corner{.at = route.end};
    const float size = distance(from, end.at);
    const Vec2 heading = direction(between(from, end.at));
    float height = from.y;
    while (along < size) {
      Vec3 at = raised(flat(from) + heading * along, height);
      Ground ground = surface.ground(at);
      work_ += kGroundWork;
      // After a long stride over a slope, the last height no longer tells the storey.
      if (ground.found == Answer::no)
        ground = surface.ground(raised(flat(at), trace(surface, from, at).height));
      if (ground.found == Answer::yes) at.y = height = ground.height;
      const float spare = ground.open - kNarrowWidth * radius / 2;
      if (ground.found == Answer::yes && spare < 0) {
        measure_width(surface, radius, {at, heading, end.to_go + size - along}, route);
      }
      along += std::max(stride, spare);
    }
    along -= size;
    from = end.at;
  }
}

void Surveyor::widen(const Surface& surface, float width, Vec3 from, Route& route) {
  constexpr float kShareOfRoom = 0.7F;
  constexpr float kUnevenness = 0.25F;  // m
  for (std::size_t i = 0; i < route.corners.size(); ++i) {
    Corner& corner = route.corners[i];
    const Vec2 in = direction(between(std::exchange(from, corner.at), corner.at));
    const Vec2 out =
        direction(between(corner.at, i + 1 < route.corners.size() ? route.corners[i + 1].at : route.end));
    const Vec2 outward = right_of(direction(in + out)) * (corner.turns_right ? -width : width);
    Vec2 spread = outward * trace(surface, corner.at, corner.at + outward * (1 / kShareOfRoom)).fraction;
    const auto at = [&](float share) {
      return raised(flat(corner.at) + spread * share,
                    trace(surface, corner.at, corner.at + spread * share).height);
    };
    // A lane's height is taken from the two ends, so the ground between them must be even.
    for (int tries = 0; tries < 4; ++tries, spread = spread * 0.5F) {
      corner.outer = at(1);
      if (std::abs(lerp(corner.at, corner.outer, 0.5F).y - at(0.5F).y) < kUnevenness) break;
    }
  }
}

}  // namespace maniple
