// The fallback of partial moves and followers: going as near as possible to an unreachable goal.
#pragma once

#include <vector>

#include "world/state.hpp"

namespace maniple {

/// Call when a move finds no room at its goal, or no path to it. The move ends as `unreachable` unless it may
/// fall back on the nearest place. In that case its bodies stop until that place has been found.
void fail_to_reach(State& state, Id who);

/// Call for a blocked agent. True if its move goes on from where it stands, since other bodies occupy the
/// nearest place to its goal or have gathered round its target.
bool accept_current_place(State& state, Row row);

/// Queues a move that is short of its goal for a search, if one is due or `at_once`.
void review_fallback(State& state, Move& move, bool at_once);

/// Whether a search has found the goal still out of reach since the bodies came to rest.
bool is_fallback_confirmed(const State& state, const Move& move);

/// Finds the nearest reachable places for the queued moves. Keeps only buffers between calls.
class FallbackSearch {
 public:
  /// Serves one move of the fallback backlog.
  void search(State& state, Move& move, NavQuery& nav, Route& scratch);

 private:
  /// Bodies of one move that can walk to each other.
  struct Cluster {
    Row leader = 0;  ///< The widest body.
    Vec3 place;
    bool reaches_goal = false;
  };

  Answer find_clusters(const State& state, const Move& move, NavQuery& nav, Route& scratch);
  void fit_squad(const Registry& registry, const Bodies& bodies, const Squad& squad, const Move& move,
                 Vec3 start, Cluster& cluster, NavQuery& nav, Route& scratch);
  void send_squad(State& state, Squad& squad, Move& move, NavQuery& nav);
  Answer send_clusters(const TrafficContext& ctx, Squad& squad, const Move& move, NavQuery& nav);

  std::vector<Cluster> clusters_;
  std::vector<std::size_t> cluster_of_;  ///< By member.
  std::vector<Vec3> slots_;
};

}  // namespace maniple
