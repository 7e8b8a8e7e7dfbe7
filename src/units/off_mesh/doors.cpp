#include "units/off_mesh/doors.hpp"

#include <algorithm>
#include <utility>

#include "ownership/resources.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kArmsLength = 0.75F;     // m from a body that the host navigates to a door that it opens
constexpr float kOpenerLeeway = 3;       // radii that an opener may be moved from where it began
constexpr float kAttemptMemory = 10;     // s after an attempt, within which the next is a repeat
constexpr std::uint8_t kMaxRepeats = 4;  // after which the door blocks the move

Event door_request(const DoorOpening& opening, const Obstacle& door) {
  return {.kind = EventKind::door_requested,
          .who = opening.who,
          .serial = opening.request,
          .target = door.id,
          .timeout = door.open_time};
}

bool is_near_start(const Bodies& bodies, Row row, const DoorOpening& opening) {
  return distance_3d(bodies.floor_point(row), opening.at) <
         kOpenerLeeway * bodies.rows[row].params.radius + kArmsLength;
}

/// An attempt outlasts a new path, and even a new move, that leads through the same door.
bool still_needs_door(const AgentView& ctx, Row row, const DoorOpening& opening) {
  const Agent& agent = ctx.agents[row];
  if (!is_on_trip(agent) || !is_near_start(ctx.bodies, row, opening)) return false;
  if (ctx.bodies.rows[row].mover == Mover::host_navigates || awaits_route(agent)) return true;
  const Route* local_path = local_path_of(ctx.agents, agent);
  return local_path != nullptr && local_path->crossing.link == opening.door;
}

/// The shut door within the body's reach that its way to its goal leads through.
const Obstacle* door_ahead(const AgentView& ctx, const SceneryView& scenery, Row row, NavQuery& nav,
                           Route& route) {
  const Vec3 here = ctx.bodies.floor_point(row);
  const BodyParams& params = ctx.bodies.rows[row].params;
  const float reach = params.radius + kArmsLength;
  const auto is_at_hand = [&](const Obstacle& door) {
    return !door.open && door.yields_to({.avoids = params.avoids}) &&
           meets(grown(bounds_of(door.prism), reach, params.height, 0), here, here) &&
           gap_to(door.prism, here) < reach;
  };
  bool is_any_at_hand = false;
  scenery.terrain.for_each_obstacle_near(scenery.pieces, here, reach, [&](const Obstacle& door) {
    is_any_at_hand = is_any_at_hand || is_at_hand(door);
  });
  const PathQuery query = {.from = here, .to = ctx.agents[row].goal, .horizon = 0};
  if (!is_any_at_hand || nav.find(ctx.bodies.surface(row), query, route) != Answer::yes) return nullptr;
  const Obstacle* door = ctx.registry.find(scenery.pieces.obstacles, route.crossing.link);
  return door != nullptr && is_at_hand(*door) ? door : nullptr;
}

}  // namespace

bool is_being_opened(const Ledger& ledger, Id door) {
  return static_cast<bool>(ledger.holder(resource_of(door, ResourceKind::reservation)));
}

void begin_opening(const UnitContext& ctx, Row row, const Obstacle& door) {
  std::vector<DoorOpening>& openings = ctx.agents.door_openings;
  DoorOpening opening = {.door = door.id, .who = ctx.bodies.ids[row], .at = ctx.bodies.floor_point(row)};
  const auto last = std::ranges::find(openings, opening.who, &DoorOpening::who);
  if (last != openings.end()) {
    if (last->request != 0) return;
    const bool is_same_side = ctx.bodies.surface(row).trace(opening.at, last->at).fraction > 0.99F;
    if (last->door == door.id && is_same_side) opening.repeats = static_cast<std::uint8_t>(last->repeats + 1);
    openings.erase(last);
  }
  if (opening.repeats > kMaxRepeats) {
    Agent& agent = detach_agent(ctx, row);
    give_up(agent, Outcome::blocked);
    // With an obstacle recorded, an agent without a move would try again.
    agent.progress.obstacle = agent.has_move ? door.id : Id{};
    return;
  }
  const LeaseTerms terms = {.resource = resource_of(door.id, ResourceKind::reservation),
                            .owner = opening.who};
  opening.lease = ctx.ledger.acquire(terms).value_or(Id{});
  opening.request = ctx.ledger.issue(opening.lease).value_or(Ticket{}).serial;
  // A door opens in a later step than this, so the game can always refuse.
  opening.until = ctx.clock.tick + ctx.clock.ticks(door.open_time);
  openings.push_back(opening);
  ctx.registry.pending_events.push_back(door_request(opening, door));
}

void open_doors_for_host(const UnitContext& ctx, const SceneryView& scenery, NavQuery& nav, Route& scratch) {
  if (scenery.pieces.obstacles.empty()) return;
  const Tick period = ctx.clock.ticks(traffic::kPeriod);
  ctx.agents.hosted.for_each([&](Id id) {
    const Id who = ctx.agents.hosted[id].who;
    const Row row = ctx.registry.row(who);
    const Body& body = ctx.bodies.rows[row];
    if (body.mover != Mover::host_navigates || !body.params.opens_doors ||
        body.readiness != Readiness::ready || !is_under_way(ctx.agents[row]) ||
        (ctx.clock.tick + who.index) % period != 0)
      return;
    const Obstacle* door = door_ahead(ctx, scenery, row, nav, scratch);
    if (door == nullptr) return;
    detach_agent(ctx, row).progress.wait_on(ctx.clock.tick);
    if (!is_being_opened(ctx.ledger, door->id)) begin_opening(ctx, row, *door);
  });
}

std::optional<Conclusion> conclusion_of(const AgentView& ctx, const Scenery& scenery,
                                        const DoorOpening& opening) {
  const Obstacle* door = ctx.registry.find(scenery.obstacles, opening.door);
  const std::optional<Row> row = ctx.registry.find_row(opening.who);
  if (door == nullptr || !row) return Conclusion::removed;
  if (door->open) return Conclusion::completed;
  if (door->locked) return Conclusion::failed;
  if (!still_needs_door(ctx, *row, opening)) return Conclusion::cancelled;
  return ctx.clock.tick >= opening.until ? std::optional(Conclusion::completed) : std::nullopt;
}

void end_opening(const UnitContext& ctx, DoorOpening& opening, Conclusion conclusion) {
  ctx.ledger.release(std::exchange(opening.lease, {}), Outcome::cancelled);
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);
  const bool is_open = conclusion == Conclusion::completed;
  ctx.registry.pending_events.push_back({.kind = is_open ? EventKind::door_opened : EventKind::door_abandoned,
                                         .who = opening.who,
                                         .serial = std::exchange(opening.request, 0),
                                         .target = opening.door,
                                         .conclusion = conclusion});
  // An attempt that was called off is not held against the door.
  const bool counts = is_open || conclusion == Conclusion::failed;
  opening.until = ctx.clock.tick + (counts ? ctx.clock.ticks(kAttemptMemory) : 0);
}

bool is_forgotten(const AgentView& ctx, const DoorOpening& opening) {
  const std::optional<Row> row = ctx.registry.find_row(opening.who);
  return opening.request == 0 &&
         (opening.until <= ctx.clock.tick || !row || !is_near_start(ctx.bodies, *row, opening));
}

DoorOpening* find_opening(const UnitContext& ctx, const Request& request) {
  const auto opening = std::ranges::find(ctx.agents.door_openings, request.who, &DoorOpening::who);
  const bool is_open = opening != ctx.agents.door_openings.end() && ctx.registry.find_row(request.who) &&
                       ctx.ledger.is_open({opening->lease, request.serial, {request.epoch}});
  return is_open ? &*opening : nullptr;
}

Id door_opened_by(const Agents& agents, Id who) {
  const auto opening = std::ranges::find(agents.door_openings, who, &DoorOpening::who);
  return opening != agents.door_openings.end() && opening->request != 0 ? opening->door : Id{};
}

void list_door_requests(const AgentView& ctx, const Scenery& scenery, std::vector<Event>& requests) {
  for (const DoorOpening& opening : ctx.agents.door_openings) {
    if (opening.request != 0)
      requests.push_back(door_request(opening, scenery.obstacles[ctx.registry.row(opening.door)]));
  }
}

}  // namespace maniple
