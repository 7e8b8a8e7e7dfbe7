// Goals that another body occupies. No body is pushed off its own place by one that wants to stand there.
#pragma once

#include <optional>
#include <vector>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// Whether the agent is hindered on the last metres to its goal, where it looks whether that is occupied.
bool is_hindered_near_goal(const AgentView& ctx, Row row);

/// Holds only scratch memory, no state.
class OccupiedGoals {
 public:
  /// Call this when goals may have changed.
  void invalidate() { is_sorted_ = false; }

  /// Checks the goal of an agent that is near it. If it is occupied, a soldier's slot moves to the nearest
  /// free spot. A unit waits on such a spot, and its move ends as blocked unless the goal is vacated in time.
  void update(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav);

 private:
  static void wait_beside(const AgentContext& ctx, Row row, NeighbourQuery& neighbours);
  std::optional<Vec3> free_spot(const Bodies& bodies, const Agents& agents, Row row, NavQuery& nav);
  bool is_free(const Bodies& bodies, const Agents& agents, Row row, Vec3 spot) const;
  void sort(const Bodies& bodies, const Agents& agents);

  bool is_sorted_ = false;
  BodyGrid grid_;  ///< Of every body's goal.
  std::vector<Vec3> places_;
  std::vector<Row> moved_;  ///< The bodies whose goals have changed since the grid was sorted.
};

}  // namespace maniple
