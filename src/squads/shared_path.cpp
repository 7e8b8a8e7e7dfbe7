#include "squads/shared_path.hpp"

#include <algorithm>
#include <utility>

#include "squads/march/march_planner.hpp"
#include "squads/slot_planning.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

constexpr float kOpposed = -0.7F;     // cosine
constexpr float kMaxCornerWidth = 6;  // m across which a squad may round a corner

/// The point nearest to the mean of some points, and the mean distance of the points from it.
std::pair<Vec3, float> extent_of(std::span<const Vec3> points) {
  const Vec3 centre = nearest_to_mean(points);
  float total = 0;
  for (const Vec3 point : points) total += distance_xz(point, centre);
  return {centre, total / static_cast<float>(points.size())};
}

/// Keeps only the corners between the start and end blocks. Inside a block, a soldier's own path is better.
void trim(Route& route, float start_extent, float end_extent) {
  std::erase_if(route.corners, [&](const Corner& corner) {
    return corner.to_go < end_extent || route.length - corner.to_go < start_extent;
  });
  if (route.corners.empty()) return;
  const Corner last = route.corners.back();
  route.end = last.at;
  for (Corner& corner : route.corners) corner.to_go -= last.to_go;
}

}  // namespace

Answer plan_shared_path(const Surface& surface, const BodyParams& params, std::span<const Vec3> positions,
                        std::span<const Vec3> slots, NavQuery& nav, Route& route) {
  const auto [centre, start_extent] = extent_of(positions);
  const auto [end, end_extent] = extent_of(slots);
  const Place start = surface.locate(centre, kAnchorReach);
  if (start.found == Answer::unknown) return start.found;
  const Answer found = start.found == Answer::yes ? nav.find(surface, start.at, end, route) : Answer::yes;
  if (found != Answer::yes) return found;
  // Soldiers take a link one at a time, and each finds its own path from there.
  if (start.found == Answer::no || route.crossing.link) {
    route.corners.clear();
    return Answer::yes;
  }

  nav.widen(surface, std::min(2 * start_extent, kMaxCornerWidth), start.at, route);
  trim(route, 2 * start_extent, 3 * end_extent + 2);
  if (route.corners.size() < 2) route.corners.clear();
  if (!route.corners.empty()) nav.find_chokepoints(surface, params.radius, route.corners.front().at, route);
  return Answer::yes;
}

void join_shared_path(const AgentContext& ctx, const Squad& squad, std::span<const Vec3> positions) {
  const std::vector<Corner>& corners = ctx.agents.routes[squad.shared_path].corners;
  const Vec3 middle = mean_of(positions);
  const Vec2 forward = direction(offset_xz(middle, corners.front().at));
  const auto to_right = [&](Vec3 position) { return cross(forward, offset_xz(middle, position)); };
  const auto [leftmost, rightmost] = std::ranges::minmax(positions, {}, to_right);
  const float width = std::max(to_right(rightmost) - to_right(leftmost), kTiny);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    PathFollower& path = detach_agent(ctx, ctx.registry.row(squad.soldiers[i])).path;
    path.shared_path = squad.shared_path;
    path.lane = (to_right(positions[i]) - to_right(leftmost)) / width;
    // Only a soldier that is far from the block can be past the first corner.
    if (distance_xz(positions[i], middle) < 2 * distance_xz(middle, corners.front().at)) continue;
    const auto nearest = std::ranges::min_element(corners, {}, [&](const Corner& corner) {
      return distance_xz(corner.at, positions[i]) + 4 * std::abs(corner.at.y - positions[i].y);
    });
    path.shared_corner = static_cast<std::uint32_t>(nearest - corners.begin());
  }
}

void leave_shared_path_if_opposed(const AgentContext& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const std::optional<Row> other = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  if (!other || agent.phase != Phase::following_path || shared_path_of(ctx.agents, agent) == nullptr) return;
  const Agent& theirs = ctx.agents[*other];
  const auto heading = [&](Row of) {
    return direction(offset_xz(ctx.bodies.positions[of], ctx.agents[of].path.steer_target));
  };
  if (theirs.squad != agent.squad || theirs.phase != Phase::following_path ||
      dot(heading(row), heading(*other)) > kOpposed)
    return;
  detach_agent(ctx, row).path.shared_path = {};
  request_path(ctx.bodies, ctx.agents, row);
}

}  // namespace maniple
