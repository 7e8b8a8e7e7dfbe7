#include "geometry/slide.hpp"

#include <optional>

namespace maniple {
namespace {

constexpr int kMostTurns = 3;
constexpr float kJoint = 0.002F;    // m by which edges overlap, so that nothing slips between two
constexpr float kGlancing = 1e-5F;  // m; a step that was just turned along an edge does not meet it again

struct Hit {
  float fraction = 0;
  Vec2 inward;
  float depth = 0;  ///< m by which the step's end is too far out
};

std::optional<Hit> meet(const Edge& edge, Vec3 from, Vec2 step) {
  const Vec2 side = between(edge.from, edge.to);
  const float size = length(side);
  if (size < kTiny) return std::nullopt;
  const Vec2 along = side * (1 / size);
  const Vec2 start = between(edge.from, from);
  const float inside = cross(along, start);
  const float closing = -cross(along, step);
  const float room = std::max(inside - kSkin, 0.0F);
  if (inside < -kSkin / 2 || closing <= room + kGlancing) return std::nullopt;

  // The part of the step from where it enters the skin to where it would cross the line.
  const float enters = dot(start + step * (room / closing), along);
  const float crosses = dot(start + step * std::clamp(inside / closing, 0.0F, 1.0F), along);
  if (std::max(enters, crosses) < -kJoint || std::min(enters, crosses) > size + kJoint) return std::nullopt;
  return Hit{room / closing, right_of(along), closing - inside + kSkin};
}

std::optional<Hit> first_hit(std::span<const Edge> edges, Vec3 from, Vec2 step) {
  std::optional<Hit> first;
  for (const Edge& edge : edges) {
    const std::optional<Hit> hit = meet(edge, from, step);
    if (hit && (!first || hit->fraction < first->fraction)) first = hit;
  }
  return first;
}

}  // namespace

Vec2 slide_along(std::span<const Edge> edges, Vec3 from, Vec2 step) {
  const float longest = length(step);
  for (int turn = 0;; ++turn) {
    const std::optional<Hit> hit = first_hit(edges, from, step);
    if (!hit) return step;
    if (turn == kMostTurns) return step * hit->fraction;
    step = at_most(step + hit->inward * hit->depth, longest);
  }
}

}  // namespace maniple
