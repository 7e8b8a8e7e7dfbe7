#include "geometry/edge_sliding.hpp"

#include <optional>

namespace maniple {
namespace {

constexpr int kMaxSlides = 3;
constexpr float kEdgeOverlap = 0.002F;  // m by which edges overlap, so that nothing slips between them
constexpr float kEndSkin = 0.003F;      // m by which a step clears the end of an edge
constexpr float kGlancing = 1e-5F;      // m; a step that has just slid along an edge does not hit it again

struct Hit {
  float fraction = 0;
  Vec2 inward;
  float depth = 0;  ///< m by which the step's end is too far out
  Vec2 past_end;    ///< From the step's start to just beyond the edge's end that the step heads for.
};

std::optional<Hit> hit_edge(const Edge& edge, Vec3 from, Vec2 step, float skin) {
  const Vec2 side = offset_xz(edge.from, edge.to);
  const float size = length(side);
  if (size < kTiny) return std::nullopt;
  const Vec2 along = side * (1 / size);
  const Vec2 start = offset_xz(edge.from, from);
  const float inside = cross(along, start);
  const float closing = -cross(along, step);
  const float room = std::max(inside - skin, 0.0F);
  if (inside < -kSkin / 2 || closing <= room + kGlancing) return std::nullopt;

  // The part of the step from where it enters the skin to where it would cross the line.
  const float enters = dot(start + step * (room / closing), along);
  const float crosses = dot(start + step * std::clamp(inside / closing, 0.0F, 1.0F), along);
  if (std::max(enters, crosses) < -kEdgeOverlap || std::min(enters, crosses) > size + kEdgeOverlap)
    return std::nullopt;
  const float end = dot(step, along) > 0 ? size + 2 * kEdgeOverlap : -2 * kEdgeOverlap;
  return Hit{room / closing, right_of(along), closing - inside + skin,
             along * end + right_of(along) * kEndSkin - start};
}

std::optional<Hit> first_hit(std::span<const Edge> edges, Vec3 from, Vec2 step, float skin) {
  std::optional<Hit> first;
  for (const Edge& edge : edges) {
    const std::optional<Hit> hit = hit_edge(edge, from, step, skin);
    if (hit && (!first || hit->fraction < first->fraction)) first = hit;
  }
  return first;
}

/// Turns a step that only clips the end of an edge just enough to clear that end. Sliding along the edge
/// would throw a body that grazes a corner off course.
std::optional<Vec2> clear_end(std::span<const Edge> edges, Vec3 from, Vec2 step, const Hit& hit) {
  const Vec2 heading = direction(hit.past_end);
  const float reach = dot(step, heading);
  if (reach <= length(hit.past_end)) return std::nullopt;
  const Vec2 turned = dot(direction(step) - heading, hit.inward) > 0 ? step : heading * reach;
  return first_hit(edges, from, turned, kEndSkin) ? std::nullopt : std::optional(turned);
}

}  // namespace

Vec2 slide_along(std::span<const Edge> edges, Vec3 from, Vec2 step) {
  const float max_length = length(step);
  for (int turn = 0;; ++turn) {
    const std::optional<Hit> hit = first_hit(edges, from, step, kSkin);
    if (!hit) return step;
    if (turn == kMaxSlides) return step * hit->fraction;
    if (const std::optional<Vec2> clear = turn == 0 ? clear_end(edges, from, step, *hit) : std::nullopt)
      return *clear;
    step = clamp_length(step + hit->inward * hit->depth, max_length);
  }
}

}  // namespace maniple
