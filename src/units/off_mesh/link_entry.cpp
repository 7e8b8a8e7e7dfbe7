#include "units/off_mesh/link_entry.hpp"

#include <algorithm>
#include <array>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/passage_entry.hpp"

namespace maniple {
namespace {

/// Whether a body on any link has yet to come out through this entrance, against the direction of `crossing`.
bool is_oncoming(const AgentView& ctx, const OffMeshState& state, Row row, const Crossing& crossing) {
  const Bodies& bodies = ctx.bodies;
  const BodyParams& own = bodies.rows[row].params;
  const Row other = ctx.registry.row(state.who);
  const Vec3 at = bodies.positions[other];
  const auto [low, high] = std::minmax(at.y, state.traversal.exit.y);
  return bodies.rows[other].readiness == Readiness::on_link && !state.traversal.paused &&
         low < crossing.from.y + own.height && high > crossing.from.y - own.height &&
         dot(offset_xz(at, state.traversal.exit), offset_xz(crossing.from, crossing.to)) < 0 &&
         length(to_segment(crossing.from, at, state.traversal.exit)) <
             own.radius + bodies.rows[other].params.radius;
}

bool is_entrance_clear(const Bodies& bodies, const Agents& agents, NeighbourQuery& neighbours, Row row,
                       Vec3 entrance) {
  const BodyParams& own = bodies.rows[row].params;
  const Vec3 here = bodies.floor_point(row);
  bool is_clear = true;
  neighbours.for_each_near(bodies, entrance, own.radius, [&](Row other) {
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

void LinkEntry::index_traversers(const AgentView& ctx) {
  traversers_.clear();
  ways_.clear();
  ctx.agents.off_mesh.for_each([&](Id id) {
    const OffMeshState& state = ctx.agents.off_mesh[id];
    if (!state.traversal.link) return;
    const Row row = ctx.registry.row(state.who);
    const std::array way = {ctx.bodies.positions[row], state.traversal.entrance, state.traversal.exit};
    // Twice the radius leaves room for rounding.
    ways_.add(static_cast<std::uint32_t>(traversers_.size()),
              grown(bounds_of(way), 2 * ctx.bodies.rows[row].params.radius, 0, 0));
    traversers_.push_back({state.traversal.link, id});
  });
  ways_.build();
  in_tree_ = traversers_.size();
  is_indexed_ = true;
}

/// Of several, the one whose record comes last.
Id LinkEntry::oncoming_body(const AgentView& ctx, Row row, const Crossing& crossing) const {
  Id found;
  const auto consider = [&](std::size_t index) {
    const Id id = traversers_[index].off_mesh;
    const OffMeshState* state = ctx.agents.off_mesh.find(id);
    if (state != nullptr && id.index >= found.index && is_oncoming(ctx, *state, row, crossing)) found = id;
  };
  ways_.for_each_touching(grown({crossing.from, crossing.from}, ctx.bodies.rows[row].params.radius, 0, 0),
                          consider);
  for (std::size_t index = in_tree_; index < traversers_.size(); ++index) consider(index);
  return found ? ctx.agents.off_mesh[found].who : Id{};
}

/// Nobody can wait half-way down a drop, as they can on a ladder, so a drop takes one body at a time.
Id LinkEntry::body_on_drop(const Agents& agents, const Scenery& scenery, const Crossing& crossing) const {
  if (crossing.from.y - crossing.to.y < distance_xz(crossing.from, crossing.to) / 2) return {};
  Id found;
  for (const auto [link, id] : traversers_) {
    if (link == crossing.link && id.index >= found.index && agents.off_mesh.contains(id)) found = id;
  }
  if (!found) return {};
  const auto link = std::ranges::find(scenery.links, crossing.link, &Link::id);
  return link == scenery.links.end() || link->two_way ? Id{} : agents.off_mesh[found].who;
}

void LinkEntry::try_enter(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours,
                          Row row) {
  Agent& agent = detach_agent(ctx, row);
  const Route* local_path = local_path_of(ctx.agents, agent);
  // A path that waits to be replanned may lead to a link that has been removed.
  if (agent.phase != Phase::following_path || !agent.path.at_link || agent.path.queued ||
      local_path == nullptr)
    return;
  const Crossing crossing = local_path->crossing;
  if (!is_indexed_) index_traversers(ctx);
  Id other = oncoming_body(ctx, row, crossing);
  if (!other) other = body_on_drop(ctx.agents, scenery, crossing);
  if (other) {
    agent.progress.wait_on(
        ctx.agents.off_mesh[ctx.agents[ctx.registry.row(other)].off_mesh].traversal.last_progress);
  } else if (is_entrance_clear(ctx.bodies, ctx.agents, neighbours, row, crossing.from) &&
             ctx.bodies.surface(row).trace(ctx.bodies.floor_point(row), crossing.from).clear == Answer::yes) {
    enter_link(ctx, row, crossing, neighbours);
    traversers_.push_back({crossing.link, ctx.agents[row].off_mesh});
  }
}

}  // namespace maniple
