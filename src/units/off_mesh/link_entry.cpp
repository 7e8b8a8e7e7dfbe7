#include "units/off_mesh/link_entry.hpp"

#include <algorithm>
#include <array>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/doors.hpp"
#include "units/off_mesh/game_links.hpp"
#include "units/off_mesh/readiness.hpp"
#include "units/traffic/passage_entry.hpp"

namespace maniple {
namespace {

/// Radii from its place before a door, or a link of the game's, at which a body stops if nobody is in its
/// way.
constexpr float kStoppingRange = 1.25F;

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

OffMeshState& enter_link(const TrafficContext& ctx, Row row, const Crossing& crossing,
                         NeighbourQuery& neighbours) {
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
  return state;
}

bool is_within(const Bodies& bodies, Row row, const Crossing& crossing, float radii) {
  return distance_xz(bodies.positions[row], crossing.from) < radii * bodies.rows[row].params.radius;
}

/// Whether the body has come as near to the entrance as it needs to, or as others let it.
bool has_come_up(const Bodies& bodies, Row row, const Crossing& crossing) {
  return is_within(bodies, row, crossing, bodies.rows[row].blocker ? kLinkEntryRange : kStoppingRange);
}

/// Whether the body in the agent's way is one that the game carries along the same link.
bool is_behind_passenger(const AgentView& ctx, Row row, const Crossing& crossing) {
  const std::optional<Row> other = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  return other && is_carried(ctx.agents, *other) &&
         ctx.agents.off_mesh[ctx.agents[*other].off_mesh].traversal.link == crossing.link;
}

/// Whether the body in the agent's way is waiting, so that to press on would only jostle it.
bool is_behind_waiting_body(const AgentView& ctx, Row row) {
  const std::optional<Row> other = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  return other && ctx.agents[*other].phase == Phase::waiting_at_link;
}

/// The wait is bounded by the door's time or by the link's deadline, so it counts as progress.
void wait_if_in_line(const AgentContext& ctx, Row row, const Crossing& crossing, bool was_waiting) {
  if (!was_waiting && !has_come_up(ctx.bodies, row, crossing) && !is_behind_waiting_body(ctx, row) &&
      !is_behind_passenger(ctx, row, crossing))
    return;
  Agent& agent = detach_agent(ctx, row);
  agent.phase = Phase::waiting_at_link;
  agent.progress.advance(ctx.clock.tick);
}

/// The path leads through a door or a link that the agent may not use. A new path is on its way, unless a
/// host's own terrain has offered the same one again.
void reject_crossing(const AgentContext& ctx, Row row) {
  if (!awaits_route(ctx.agents[row])) give_up(detach_agent(ctx, row), Outcome::unreachable);
}

void come_to_door(const UnitContext& ctx, Row row, const Obstacle& door, const Crossing& crossing,
                  bool was_waiting) {
  const BodyParams& params = ctx.bodies.rows[row].params;
  if (door.open) {
    if (!awaits_route(ctx.agents[row])) request_path(ctx.bodies, ctx.agents, row);
    return;
  }
  if (!params.opens_doors || !door.yields_to({.avoids = params.avoids})) {
    reject_crossing(ctx, row);
    return;
  }
  if (!is_being_opened(ctx.ledger, door.id) && has_come_up(ctx.bodies, row, crossing))
    begin_opening(ctx, row, door);
  if (is_being_opened(ctx.ledger, door.id)) wait_if_in_line(ctx, row, crossing, was_waiting);
}

/// Those who share a crossing cannot all stand on its entrance, so they board from behind each other.
void come_to_game_link(const UnitContext& ctx, Row row, const Link& link, const Crossing& crossing,
                       bool was_waiting, NeighbourQuery& neighbours) {
  if (is_link_busy(ctx, link, crossing)) {
    wait_if_in_line(ctx, row, crossing, was_waiting);
  } else if ((has_come_up(ctx.bodies, row, crossing) || is_behind_passenger(ctx, row, crossing)) &&
             ctx.bodies.surface(row).trace(ctx.bodies.floor_point(row), crossing.from).clear == Answer::yes) {
    request_crossing(ctx, enter_link(ctx, row, crossing, neighbours), link);
  }
}

}  // namespace

void LinkEntry::index_traversers(const AgentView& ctx) {
  traversers_.clear();
  ways_.clear();
  ctx.agents.off_mesh.for_each([&](Id id) {
    const OffMeshState& state = ctx.agents.off_mesh[id];
    if (!state.traversal.link || state.by_game.lease) return;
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

void LinkEntry::try_enter(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours,
                          LinkApproach approach) {
  const Row row = approach.row;
  Agent& agent = detach_agent(ctx, row);
  const bool was_waiting = agent.phase == Phase::waiting_at_link;
  const Route* local_path = local_path_of(ctx.agents, agent);
  // A path that waits to be replanned may lead to a link that has been removed.
  if ((agent.phase != Phase::following_path && !was_waiting) || !agent.path.at_link || agent.path.queued ||
      local_path == nullptr)
    return;
  agent.phase = Phase::following_path;
  const Crossing crossing = local_path->crossing;
  const Link* link = ctx.registry.find(scenery.pieces.links, crossing.link);
  if (const Obstacle* door = ctx.registry.find(scenery.pieces.obstacles, crossing.link)) {
    come_to_door(ctx, row, *door, crossing, was_waiting);
  } else if (link != nullptr ? link->locked : scenery.terrain.level() != nullptr) {
    reject_crossing(ctx, row);
  } else if (link != nullptr && link->by_game) {
    come_to_game_link(ctx, row, *link, crossing, was_waiting, neighbours);
  } else if (approach.is_in_range) {
    try_traverse(ctx, scenery.pieces, neighbours, row, crossing);
  }
}

void LinkEntry::try_traverse(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours,
                             Row row, const Crossing& crossing) {
  Agent& agent = detach_agent(ctx, row);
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
