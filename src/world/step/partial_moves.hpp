// Going as near as can be to a goal that is out of reach: for partial moves, and for followers.
#pragma once

#include <vector>

#include "world/state.hpp"

namespace maniple {

/// For a move that has found no room at its goal, or no way to it. It ends as `unreachable`, unless it may
/// fall back on the nearest place; then its bodies stop until that has been found.
void fail_to_reach(State& state, Id who);

/// For a walker that is blocked. True if it has come as near as there is room to, and its move goes on from
/// where it stands: others hold the nearest place to its goal, or have gathered round its target.
bool accept_current_place(State& state, Row row);

/// Queues a move that is short of its goal for a search, if one is due or `at_once`.
void review_fallback(State& state, Move& move, bool at_once);

/// Whether a search has found the goal still out of reach since the bodies came to rest.
bool is_fallback_confirmed(const Clock& clock, const Move& move);

/// Finds the nearest places for the moves that are queued. It keeps only buffers between calls.
class FallbackSearch {
 public:
  /// For a move whose turn in the backlog has come.
  void search(State& state, Move& move, NavQuery& nav, Route& scratch);

 private:
  /// Bodies of one move that can walk to each other.
  struct Cluster {
    Row leader = 0;  ///< The widest.
    Vec3 place;
    bool reaches_goal = false;
  };

  Answer find_clusters(const State& state, const Move& move, NavQuery& nav, Route& scratch);
  void find_room(const Registry& registry, const Bodies& bodies, const Squad& squad, const Move& move,
                 Vec3 start, Cluster& party, NavQuery& nav, Route& scratch);
  void send_squad(State& state, Squad& squad, Move& move, NavQuery& nav);
  Answer send_apart(const TrafficContext& ctx, Squad& squad, const Move& move, NavQuery& nav);

  std::vector<Cluster> clusters_;
  std::vector<std::size_t> cluster_of_;  ///< By member.
  std::vector<Vec3> slots_;
};

}  // namespace maniple
