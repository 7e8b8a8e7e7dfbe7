#include "units/traffic/occupied_goals.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kOccupantRange = 6;        // radii from a place, within which its occupant is looked for
constexpr float kClearanceMargin = 1.15F;  // of two radii, between free spots
constexpr float kRingStep = 0.6F;          // radii
constexpr int kRings = 120;
constexpr int kMaxSpokes = 48;

bool clashes(const Bodies& bodies, Row row, Vec3 spot, Row other, Vec3 at, float room) {
  return other != row && length_squared(offset_xz(at, spot)) < square(room) &&
         std::abs(at.y - spot.y) < bodies.rows[row].params.height;
}

/// Whether the body stands on its goal, or has only been pushed off it.
bool has_a_place(const Bodies& bodies, const Agents& agents, Row row) {
  const Agent& agent = agents[row];
  const Body& body = bodies.rows[row];
  if (agent.is_player || is_pinned(body))
    return !is_under_way(agent) && agent.phase != Phase::moving_straight;
  return is_at_rest(agent) || agent.phase == Phase::stopping ||
         (agent.trip == Trip::returning && agent.phase != Phase::stuck);
}

/// m that two places must be apart, for the body in `row` to come within its tolerance of its own.
float room_for(const Bodies& bodies, const Agents& agents, Row row, Row other) {
  return bodies.rows[row].params.radius + bodies.rows[other].params.radius - agents[row].tolerance / 2;
}

/// The body whose place leaves no room to stand on `goal`.
Id occupant_of(const Bodies& bodies, const Agents& agents, Row row, Vec3 goal, NeighbourQuery& neighbours) {
  const Agent& own = agents[row];
  const float off = distance_xz(bodies.positions[row], goal);
  std::optional<Row> found;
  neighbours.for_each_within(bodies, goal, kOccupantRange * bodies.rows[row].params.radius, [&](Row other) {
    const Vec3 place = is_pinned(bodies.rows[other]) ? bodies.floor_point(other) : goal_of(agents, other);
    if (!clashes(bodies, row, goal, other, place, room_for(bodies, agents, row, other)) ||
        !has_a_place(bodies, agents, other))
      return;
    // If both bodies have stood there, the place belongs to the nearer.
    if (own.trip == Trip::to_goal || distance_xz(bodies.positions[other], place) <= off)
      found = std::min(found.value_or(other), other);
  });
  return found ? bodies.ids[*found] : Id{};
}

}  // namespace

bool is_hindered_near_goal(const AgentView& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const Body& body = ctx.bodies.rows[row];
  return agent.phase == Phase::following_path && agent.stand_off <= 0 &&
         (!is_unhindered(body) || agent.trip != Trip::to_goal) &&
         distance_to_go(agent, ctx.bodies.floor_point(row)) <= traffic::kGoalCheckRange * body.params.radius;
}

void OccupiedGoals::update(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.occupied_goal.by) {
    wait_beside(ctx, row, neighbours);
    if (!agent.occupied_goal.by) return;
  }
  if (!is_hindered_near_goal(ctx, row)) return;
  const Id occupant = occupant_of(ctx.bodies, ctx.agents, row, agent.goal, neighbours);
  if (!occupant) return;
  const OccupiedGoal occupied =
      agent.occupied_goal.by ? agent.occupied_goal : OccupiedGoal{occupant, agent.goal, ctx.clock.tick};
  // For any other kind of move, its owner has its own remedy.
  const Move* move = agent.has_move ? move_of_body(ctx, row) : nullptr;
  const bool goes_beside = move != nullptr && (agent.squad || move->purpose == Purpose::order);
  if (const std::optional<Vec3> spot =
          goes_beside ? free_spot(ctx.bodies, ctx.agents, row, nav) : std::nullopt) {
    change_goal(ctx, row, *spot);
    moved_.push_back(row);
    if (!agent.squad) agent.occupied_goal = occupied;
  } else if (agent.has_move) {
    agent.occupied_goal = {occupant, occupied.goal, occupied.since};
  } else if (ctx.bodies.rows[row].blocker) {
    give_up(ctx, row, occupant);
  }
}

void OccupiedGoals::wait_beside(const AgentContext& ctx, Row row, NeighbourQuery& neighbours) {
  Agent& agent = detach_agent(ctx, row);
  const OccupiedGoal occupied = agent.occupied_goal;
  const Id occupant = occupant_of(ctx.bodies, ctx.agents, row, occupied.goal, neighbours);
  const std::optional<Row> last = ctx.registry.find_row(occupied.by);
  // An occupant that has only made way for a moment will be back.
  const bool is_kept =
      last && !is_pinned(ctx.bodies.rows[*last]) && !ctx.agents[*last].is_player &&
      distance_xz(goal_of(ctx.agents, *last), occupied.goal) < room_for(ctx.bodies, ctx.agents, row, *last);
  const bool is_free = !occupant && !is_kept;
  if (ctx.bodies.surface(row).locate(occupied.goal, agent.tolerance).found == Answer::no ||
      (is_free && agent.goal != occupied.goal)) {
    change_goal(ctx, row, occupied.goal);
  } else if (occupant) {
    agent.occupied_goal.by = occupant;
  } else if (is_free) {
    agent.occupied_goal = {};
  }
  // One that has just been pushed well off its spot walks back first, or it would end out there.
  const Body& body = ctx.bodies.rows[row];
  const bool will_return = body.push.by || ctx.clock.tick < agent.manoeuvre.until;
  const bool is_beside =
      agent.phase == Phase::standing &&
      distance_xz(ctx.bodies.positions[row], agent.goal) < (will_return ? 1.0F : 2.0F) * body.params.radius;
  if (agent.occupied_goal.by && is_beside && ctx.clock.seconds_since(occupied.since) > traffic::kBlockedAfter)
    give_up(ctx, row, agent.occupied_goal.by);
}

void OccupiedGoals::sort(const Bodies& bodies, const Agents& agents) {
  is_sorted_ = true;
  moved_.clear();
  places_.clear();
  for (Row row = 0; row < bodies.size(); ++row)
    places_.push_back(is_pinned(bodies.rows[row]) ? bodies.floor_point(row) : goal_of(agents, row));
  grid_.sort(bodies, places_, 2 * kClearanceMargin, 0);
}

bool OccupiedGoals::is_free(const Bodies& bodies, const Agents& agents, Row row, Vec3 spot) const {
  const auto is_in_the_way = [&](Row other, Vec3 place) {
    return clashes(bodies, row, spot, other, place,
                   kClearanceMargin * (bodies.rows[row].params.radius + bodies.rows[other].params.radius));
  };
  if (std::ranges::any_of(moved_, [&](Row other) { return is_in_the_way(other, goal_of(agents, other)); }))
    return false;
  bool is_taken = false;
  grid_.for_each_within(spot, 2 * kClearanceMargin * bodies.rows[row].params.radius,
                        [&](Row other) { is_taken = is_taken || is_in_the_way(other, places_[other]); });
  return !is_taken;
}

/// Searches in rings round the goal. Each ring starts on the agent's side, and alternates left and right.
std::optional<Vec3> OccupiedGoals::free_spot(const Bodies& bodies, const Agents& agents, Row row,
                                             NavQuery& nav) {
  if (!is_sorted_) sort(bodies, agents);
  const Agent& agent = agents[row];
  const Surface& surface = bodies.surface(row);
  const float radius = bodies.rows[row].params.radius;
  const Vec3 goal = true_goal(agent);
  const Vec3 here = bodies.floor_point(row);
  const Vec2 near_side = direction(offset_xz(goal, here), {1, 0});
  for (int ring = 1; ring <= kRings; ++ring) {
    const int spokes = std::min(8 + 2 * ring, kMaxSpokes);
    // The agent does not walk round to the far side of a crowd.
    const int tried = kRingStep * static_cast<float>(ring) > 2 * traffic::kMouth ? 2 * spokes / 3 : spokes;
    for (int spoke = 0; spoke < tried; ++spoke) {
      const Vec2 turn =
          rotation(2 * kPi * static_cast<float>(fan_offset(spoke)) / static_cast<float>(spokes));
      const Vec3 spot = goal + turned(near_side, turn) * (kRingStep * radius * static_cast<float>(ring));
      if (!is_free(bodies, agents, row, spot)) continue;
      Trace walk = nav.trace(surface, goal, spot);
      if (walk.clear != Answer::yes && distance_xz(here, spot) < traffic::kGoalCheckRange * radius / 4)
        walk = nav.trace(surface, here, spot);
      if (walk.clear != Answer::yes) continue;
      if (const Place place = surface.locate(with_y(flat(spot), walk.height), radius);
          place.found == Answer::yes)
        return place.at;
    }
  }
  return std::nullopt;
}

}  // namespace maniple
