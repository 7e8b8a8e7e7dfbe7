#include "units/off_mesh/link_entry.hpp"

#include <algorithm>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/passage_entry.hpp"

namespace maniple {
namespace {

/// A body on any link that has yet to come out through this entrance, against the direction of `crossing`.
Id oncoming_body(const Registry& registry, const Bodies& bodies, const Agents& agents, Row row,
                 const Crossing& crossing) {
  const BodyParams& own = bodies.rows[row].params;
  Id found;
  agents.off_mesh.for_each([&](Id id) {
    const OffMeshState& state = agents.off_mesh[id];
    const Row other = registry.row(state.who);
    const Vec3 at = bodies.positions[other];
    const auto [low, high] = std::minmax(at.y, state.traversal.exit.y);
    if (bodies.rows[other].readiness == Readiness::on_link && !state.traversal.paused &&
        low < crossing.from.y + own.height && high > crossing.from.y - own.height &&
        dot(offset_xz(at, state.traversal.exit), offset_xz(crossing.from, crossing.to)) < 0 &&
        length(to_segment(crossing.from, at, state.traversal.exit)) <
            own.radius + bodies.rows[other].params.radius)
      found = state.who;
  });
  return found;
}

bool is_entrance_clear(const Bodies& bodies, const Agents& agents, NeighbourQuery& neighbours, Row row,
                       Vec3 entrance) {
  const BodyParams& own = bodies.rows[row].params;
  const Vec3 here = bodies.floor_point(row);
  bool is_clear = true;
  neighbours.for_each_near(bodies, entrance, [&](Row other) {
    const Vec3 at = bodies.floor_point(other);
    const Body& body = bodies.rows[other];
    if (other == row || at.y >= entrance.y + own.height || entrance.y >= at.y + body.params.height) return;
    // A body further from the entrance than this one will be pushed aside, unless it is off the mesh or
    // cornered.
    const bool is_first = is_off_mesh(body) || agents[other].phase == Phase::backing_out ||
                          distance_xz(at, entrance) < distance_xz(here, entrance);
    if (is_first &&
        distance_xz(at, entrance) < own.radius + body.params.radius + (is_off_mesh(body) ? own.radius : 0))
      is_clear = false;
  });
  return is_clear;
}

/// Nobody can wait half-way down a drop, as they can on a ladder, so a drop takes one body at a time.
Id body_on_drop(const Agents& agents, const Scenery& scenery, const Crossing& crossing) {
  const auto link = std::ranges::find(scenery.links, crossing.link, &Link::id);
  if (link == scenery.links.end() || link->two_way ||
      crossing.from.y - crossing.to.y < distance_xz(crossing.from, crossing.to) / 2)
    return {};
  Id found;
  agents.off_mesh.for_each([&](Id id) {
    if (agents.off_mesh[id].traversal.link == crossing.link) found = agents.off_mesh[id].who;
  });
  return found;
}

void enter_link(const TrafficContext& ctx, Row row, const Crossing& crossing, NeighbourQuery& neighbours) {
  OffMeshState& state = leave_mesh(ctx, row, Readiness::on_link, ctx.bodies.floor_point(row));
  state.traversal = {.link = crossing.link,
                     .entrance = crossing.from,
                     .bend = link_bend(crossing.from, crossing.to),
                     .exit = crossing.to,
                     .speed = crossing.speed,
                     .last_progress = ctx.clock.tick};
  detach_agent(ctx, row).right_of_way.leave_passage();
  hold_link(ctx, row, state.traversal, neighbours);
  ctx.registry.pending_events.push_back(
      {.kind = EventKind::link_entered, .who = state.who, .destination = crossing.to, .link = crossing.link});
}

}  // namespace

void try_enter_link(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, Row row) {
  Agent& agent = detach_agent(ctx, row);
  const Route* local_path = local_path_of(ctx.agents, agent);
  // A path that waits to be replanned may lead to a link that has been removed.
  if (agent.phase != Phase::following_path || !agent.path.at_link || agent.path.queued ||
      local_path == nullptr)
    return;
  const Crossing crossing = local_path->crossing;
  Id other = oncoming_body(ctx.registry, ctx.bodies, ctx.agents, row, crossing);
  if (!other) other = body_on_drop(ctx.agents, scenery, crossing);
  if (other) {
    agent.progress.wait_on(
        ctx.agents.off_mesh[ctx.agents[ctx.registry.row(other)].off_mesh].traversal.last_progress);
  } else if (is_entrance_clear(ctx.bodies, ctx.agents, neighbours, row, crossing.from) &&
             ctx.bodies.surface(row).trace(ctx.bodies.floor_point(row), crossing.from).clear == Answer::yes) {
    enter_link(ctx, row, crossing, neighbours);
  }
}

}  // namespace maniple
