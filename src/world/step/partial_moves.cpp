#include "world/step/partial_moves.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "squads/following.hpp"
#include "squads/slot_planning.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/following.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"
#include "units/off_mesh/readiness.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr float kReviewPeriod = 1;         // s; a host's terrain does not say when it has changed
constexpr float kBackOff = 0.2F;           // s more before the next search, for each failure in a row
constexpr float kFailureMemory = 2;        // s after which a follower's count of failures restarts
constexpr std::uint8_t kMaxFailures = 12;  // of a partial move, so that it ends in bounded time
constexpr float kMinGain = 0.25F;          // m nearer to the goal
constexpr float kSamePlace = 0.05F;        // m
constexpr int kMaxLinks = 16;
constexpr std::size_t kNoCluster = std::numeric_limits<std::size_t>::max();

bool is_same_place(Vec3 a, Vec3 b, const BodyParams& params) {
  return distance_xz(a, b) < kSamePlace && std::abs(a.y - b.y) < params.height / 2;
}

/// A body that the host moves may be a little off its surface.
Place start_of(const Bodies& bodies, const Agents& agents, Row row) {
  if (bodies.rows[row].readiness == Readiness::floor_missing) return {Answer::unknown};
  return bodies.surface(row).locate(path_start(bodies, agents, row), kAnchorReach);
}

/// Where a body would stand if it could get to the goal.
Place goal_for(const Bodies& bodies, const Agents& agents, Row row, Move move, Vec3 asked) {
  move.destination = asked;
  if (agents[row].squad && move.purpose != Purpose::follow)
    move.snap = std::max(move.snap, kAnchorReach + bodies.rows[row].params.radius);
  const ResolvedGoal resolved = resolve_goal(bodies, row, move);
  return {resolved.found, resolved.goal};
}

/// The nearest place to the goal for a body that starts at `from`, and whether that is the goal itself.
std::pair<Place, bool> find_nearest(const State& state, Row row, Vec3 from, const Move& move, NavQuery& nav) {
  const Bodies& bodies = state.bodies;
  const Surface& surface = bodies.surface(row);
  const Vec3 asked = fallback_of(state.registry, move).asked;
  const Place goal = goal_for(bodies, state.agents, row, move, asked);
  if (goal.found == Answer::unknown) return {goal, false};
  if (goal.found == Answer::no) return {nav.nearest_reachable(surface, from, asked), false};
  const Place nearest = nav.nearest_reachable(surface, from, goal.at);
  if (nearest.found != Answer::yes) return {nearest, false};
  if (is_same_place(nearest.at, goal.at, bodies.rows[row].params)) return {nearest, true};
  if (distance_xz(goal.at, asked) <= kSamePlace) return {nearest, false};
  // The goal was snapped to a place that is out of reach.
  return {nav.nearest_reachable(surface, from, with_y(flat(asked), goal.at.y)), false};
}

bool is_search_due(const State& state, const Move& move) {
  const Fallback& fallback = fallback_of(state.registry, move);
  if (fallback.searched == 0) return true;
  const float since = state.clock.seconds_since(fallback.searched);
  if (move.reach == GoalReach::failed) {
    const int waits = std::max(fallback.failures - 1, fallback.is_unknown ? 1 : 0);
    return since >= std::min(kBackOff * static_cast<float>(waits), kReviewPeriod);
  }
  if (since >= kReviewPeriod) return true;
  if (move.purpose != Purpose::follow) return move.settled > 0 && !is_fallback_confirmed(state, move);
  return since >= kBackOff &&
         has_target_moved(state, state.registry.row(state.members_of(move.who).front()), move);
}

}  // namespace

void fail_to_reach(State& state, Id who) {
  Move* move = move_of(state.registry, state.moves, who);
  const bool follows = move != nullptr && move->purpose == Purpose::follow;
  if (move != nullptr && move->is_partial && !state.members_of(who).empty()) {
    const Vec3 here = state.bodies.positions[state.registry.row(state.members_of(who).front())];
    Fallback& fallback = fallback_of(state.registry, *move);
    if (const float left = distance_3d(here, fallback.asked); left < fallback.closest - kMinGain) {
      fallback.closest = left;
      fallback.failures = 0;
    }
  }
  if (!follows &&
      (move == nullptr || !move->is_partial || fallback_of(state.registry, *move).failures >= kMaxFailures)) {
    cancel_move(state, who, Outcome::unreachable);
    return;
  }
  Fallback& fallback = fallback_of(state.registry, *move);
  if (follows && state.clock.seconds_since(fallback.searched) > kFailureMemory) fallback.failures = 0;
  if (fallback.failures < kMaxFailures) ++fallback.failures;
  seek_nearest_place(state.registry, *move);
  stop_bodies(state, who);
}

bool accept_current_place(State& state, Row row) {
  const Agent& agent = state.agents[row];
  Move* move = move_of(state.registry, state.moves, owner_of(state.bodies, state.agents, row));
  if (move == nullptr) return false;
  const bool is_short = move->reach == GoalReach::nearest;
  if (move->purpose == Purpose::follow &&
      (is_short || is_target_or_co_follower(state, row, agent.progress.obstacle))) {
    // With no move of its own, a stuck agent tries again once its way is clear.
    detach_agent(state, row).has_move = false;
    return true;
  }
  if (!is_short) return false;
  // Many goals share one nearest place. An agent that finds it taken stays where it is.
  Fallback& fallback = fallback_of(state.registry, *move);
  if (agent.squad || !agent.path.last_leg || !agent.progress.obstacle || fallback.failures >= kMaxFailures)
    return false;
  ++fallback.failures;
  move->destination = state.bodies.floor_point(row);
  return dispatch(state, row, *move) == Answer::yes;
}

void review_fallback(State& state, Move& move, bool at_once) {
  Fallback& fallback = fallback_of(state.registry, move);
  if (fallback.is_queued || (!at_once && !is_search_due(state, move))) return;
  fallback.is_queued = true;
  state.agents.path_queue.backlog(Backlog::fallbacks)
      .waiting.push_back(state.registry.entities[move.who].move);
}

bool is_fallback_confirmed(const State& state, const Move& move) {
  const Tick searched = fallback_of(state.registry, move).searched;
  return searched != 0 && searched + move.settled > state.clock.tick;
}

/// Moves the cluster's place to where the squad has room for all its slots. If the nearest place has no room,
/// the squad stops before the link that leads there.
void FallbackSearch::fit_squad(const Registry& registry, const Bodies& bodies, const Squad& squad,
                               const Move& move, Vec3 start, Cluster& cluster, NavQuery& nav,
                               Route& scratch) {
  const Surface& surface = bodies.surface(cluster.leader);
  const BodyParams& params = bodies.rows[cluster.leader].params;
  const auto fits = [&](Vec3 anchor) {
    return lay_out_slots(surface, params, squad.layout, anchor, squad.soldiers.size(), nav, slots_) !=
               Answer::no &&
           (slots_.empty() || nav.find_nearby(surface, start, slots_.front(), scratch) != Answer::no);
  };
  const bool follows = move.purpose == Purpose::follow;
  slots_.clear();
  if (cluster.reaches_goal &&
      fits(follows ? cluster.place
                   : anchor_for(registry, bodies, squad, fallback_of(registry, move).asked, move.snap)))
    return;
  cluster.reaches_goal = false;
  if (fits(cluster.place)) return;
  const Vec3 cramped = cluster.place;
  for (int links = 0; links < kMaxLinks; ++links) {
    if (nav.find_nearby(surface, start, cramped, scratch) != Answer::yes || !scratch.crossing.link) return;
    const Crossing crossing = scratch.crossing;
    if (fits(crossing.from)) cluster.place = crossing.from;
    start = crossing.to;
  }
}

/// Groups the move's bodies into `clusters_`. The answer is no if a body has no floor to start from.
Answer FallbackSearch::find_clusters(const State& state, const Move& move, NavQuery& nav, Route& scratch) {
  const std::span<const Id> members = state.members_of(move.who);
  clusters_.clear();
  cluster_of_.assign(members.size(), kNoCluster);
  const auto radius_if_left = [&](const Id& member) {
    const bool is_left = cluster_of_[static_cast<std::size_t>(&member - members.data())] == kNoCluster;
    return is_left ? state.bodies.rows[state.registry.row(member)].params.radius : 0;
  };
  while (std::ranges::find(cluster_of_, kNoCluster) != cluster_of_.end()) {
    const Row leader = state.registry.row(*std::ranges::max_element(members, {}, radius_if_left));
    const BodyParams& params = state.bodies.rows[leader].params;
    const Place start = start_of(state.bodies, state.agents, leader);
    if (start.found != Answer::yes) return start.found;
    const auto [nearest, reaches_goal] = find_nearest(state, leader, start.at, move, nav);
    if (nearest.found != Answer::yes) return nearest.found;
    Cluster own = {leader, nearest.at, reaches_goal};
    if (const Squad* squad = state.find_squad(move.who))
      fit_squad(state.registry, state.bodies, *squad, move, start.at, own, nav, scratch);

    const auto same = std::ranges::find_if(clusters_, [&](const Cluster& cluster) {
      return cluster.reaches_goal == own.reaches_goal &&
             (own.reaches_goal || is_same_place(cluster.place, own.place, params));
    });
    const auto index = static_cast<std::size_t>(same - clusters_.begin());
    if (same == clusters_.end()) clusters_.push_back(own);
    for (std::size_t i = 0; i < members.size(); ++i) {
      const Row row = state.registry.row(members[i]);
      if (cluster_of_[i] == kNoCluster &&
          (row == leader ||
           nav.find_nearby(state.bodies.surface(row), path_start(state.bodies, state.agents, row), start.at,
                           scratch) == Answer::yes))
        cluster_of_[i] = index;
    }
  }
  return Answer::yes;
}

void FallbackSearch::search(State& state, Move& move, NavQuery& nav, Route& scratch) {
  if (!move.tracked_goal) return;  // Only a damaged snapshot can have queued such a move.
  Fallback& fallback = fallback_of(state.registry, move);
  fallback.is_queued = false;
  if (move.reach == GoalReach::whole || state.members_of(move.who).empty()) return;
  fallback.searched = state.clock.tick;
  const bool follows = move.purpose == Purpose::follow;
  const bool has_moved = follows && std::exchange(fallback.asked, tracking_of(state.registry, move).at) !=
                                        tracking_of(state.registry, move).at;
  const Answer found = find_clusters(state, move, nav, scratch);
  fallback.is_unknown = found == Answer::unknown;
  if (found == Answer::no) {
    cancel_move(state, move.who, Outcome::trapped);
    return;
  }
  if (found == Answer::unknown) {
    if (unplan(state.registry, move)) stop_bodies(state, move.who);
    move.reach = GoalReach::failed;
    start_patience_timer(state.clock, state.ledger, move);
    return;
  }

  float miss = 0;
  for (const Cluster& cluster : clusters_)
    miss += cluster.reaches_goal ? 0 : distance_3d(cluster.place, fallback.asked);
  const bool is_whole = clusters_.size() == 1 && clusters_.front().reaches_goal;
  const bool was_sent = move.reach == GoalReach::nearest;
  if (was_sent && !is_whole && !has_moved && miss > fallback.miss - kMinGain) return;
  const Cluster& best = *std::ranges::min_element(
      clusters_, {}, [&](const Cluster& cluster) { return distance_3d(cluster.place, fallback.asked); });
  const bool was_split = std::exchange(move.is_split, clusters_.size() > 1);
  move.reach = is_whole ? GoalReach::whole : GoalReach::nearest;
  fallback.place = best.place;
  fallback.miss = miss;

  if (Squad* squad = state.find_squad(move.who)) {
    // A squad that already follows the nearest place tracks the new place as it would its target.
    if (!follows || !was_sent || was_split || move.is_split) send_squad(state, *squad, move, nav);
  } else if (follows) {
    retarget_follower(state, move, best.place, true, nav, scratch);
  } else {
    move.destination = is_whole ? fallback.asked : best.place;
    if (dispatch(state, best.leader, move) != Answer::yes) fail_to_reach(state, move.who);
  }
}

void FallbackSearch::send_squad(State& state, Squad& squad, Move& move, NavQuery& nav) {
  const Fallback& fallback = fallback_of(state.registry, move);
  if (move.purpose == Purpose::follow && !move.is_split) {
    form_behind(state, squad, move, fallback.place);
    return;
  }
  if (move.is_split) stop(state, squad);
  const Vec2 onward = direction(offset_xz(centre_of(state.registry, state.bodies, squad), fallback.asked),
                                squad.layout.facing);
  squad.layout.facing = direction(move.facing, onward);
  squad.anchor = move.reach == GoalReach::whole
                     ? anchor_for(state.registry, state.bodies, squad, fallback.asked, move.snap)
                     : fallback.place;
  move.set_destination(squad.anchor);
  if (!move.is_split) {
    request_slots(state.agents, squad);
  } else if (send_clusters(state, squad, move, nav) == Answer::yes) {
    move.planned = true;
  } else {
    fail_to_reach(state, move.who);
  }
}

/// Sends each cluster of a split squad to form up at its own nearest place.
Answer FallbackSearch::send_clusters(const TrafficContext& ctx, Squad& squad, const Move& move,
                                     NavQuery& nav) {
  for (std::size_t index = 0; index < clusters_.size(); ++index) {
    const Cluster& cluster = clusters_[index];
    const Surface& surface = ctx.bodies.surface(cluster.leader);
    const float back =
        move.purpose == Purpose::follow
            ? std::max(move.snap - distance_3d(cluster.place, fallback_of(ctx.registry, move).asked), 0.0F)
            : 0;
    const auto count = static_cast<std::size_t>(std::ranges::count(cluster_of_, index));
    const Answer found =
        lay_out_slots(surface, ctx.bodies.rows[cluster.leader].params, squad.layout,
                      place_behind(surface, cluster.place, squad.layout.facing, back), count, nav, slots_);
    if (found != Answer::yes) return found;
    std::size_t slot = 0;
    for (std::size_t i = 0; i < cluster_of_.size(); ++i) {
      if (cluster_of_[i] != index) continue;
      const Row row = ctx.registry.row(squad.soldiers[i]);
      const Vec3 goal = ctx.agents.slots[row].goal = slots_[slot++];
      set_goal(ctx, row,
               {goal, squad.layout.facing, ctx.bodies.rows[row].params.tolerance, 0, true, move.speed});
      detach_agent(ctx, row).leash_origin = ctx.bodies.floor_point(row);
      request_path(ctx.bodies, ctx.agents, row);
    }
  }
  return Answer::yes;
}

}  // namespace maniple
