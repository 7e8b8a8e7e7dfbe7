// Finds the players that a unit must look at, without trying them all.
#pragma once

#include <span>
#include <vector>

#include "geometry/r_tree.hpp"
#include "units/context.hpp"

namespace maniple {

/// Not part of the state.
class PlayerIndex {
 public:
  /// Call when players may have moved, come or gone.
  void invalidate() { is_built_ = false; }

  /// The players within the unit's range of sight or about to touch it, those that it suspects or had in
  /// sight, and maybe others, in the order of `Agents::players`. Valid until the next call.
  std::span<const Id> players_for(const AgentView& ctx, Row row, const UnitAi& unit_ai);

 private:
  void build(const AgentView& ctx);

  bool is_built_ = false;
  RTree tree_;
  std::vector<std::uint32_t> places_;  ///< In `Agents::players`.
  std::vector<Id> found_;
};

}  // namespace maniple
