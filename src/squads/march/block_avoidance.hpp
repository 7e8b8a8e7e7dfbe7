// Friendly blocks among each other. One keeps its distance behind another that goes its way. Two that would
// pass through each other along their files open ranks: each closes its files in staggered pairs, and the
// pairs of the one go between those of the other. Any other meeting is left to the soldiers' own sidesteps.
#pragma once

#include <span>
#include <vector>

#include "crowd/proximity_grid.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// From 0 with its ranks closed to 1.
float openness_of(const OpenRanks& ranks, const Clock& clock);

/// From a soldier's slot to its place in fully open ranks: forward, and to the right.
inline Vec2 open_offset(const OpenRanks& ranks, std::uint32_t file) {
  const bool is_second = ((file & 1U) != 0) != ranks.first_alone;
  return {is_second ? -ranks.stagger : 0, ranks.shift + ranks.widening * static_cast<float>(file) +
                                              (is_second ? -ranks.closing : ranks.closing)};
}

/// Holds memory only.
class BlockAvoidance {
 public:
  /// The blocks have moved.
  void invalidate() { is_indexed_ = false; }

  struct Limit {
    float throttle = 1;  ///< The share of its speed that leaves room behind the block ahead ...
    Tick progress = 0;   ///< ... and when that last got on.
  };

  /// For a squad on the march. It may open its own ranks and those of others.
  Limit avoid(const AgentView& ctx, std::span<Squad> squads, Squad& squad);

 private:
  struct Footprint {
    std::uint32_t squad = 0;
    Vec2 head;  ///< The middles of its first rank and its last.
    Vec2 tail;
    Vec2 forward;
    Vec2 velocity;  ///< m/s, that it means to have
    float half = 0;
    float floor = 0;
    bool is_square = false;  ///< It stands, or goes along its files, in straight ranks.
  };

  static bool is_behind(const Footprint& own, const Footprint& other);
  void index_blocks(const Registry& registry, const Bodies& bodies, const Agents& agents,
                    std::span<const Squad> squads);
  static void avoid_block(const AgentView& ctx, std::span<Squad> squads, const Footprint& own,
                          const Footprint& other, Limit& leader);
  static void open_ranks(const Clock& clock, const Registry& registry, const Bodies& bodies,
                         std::span<Squad> squads, const Footprint& own, const Footprint& other);

  bool is_indexed_ = false;
  std::vector<Footprint> footprints_;
  std::vector<Vec3> centres_;
  float reach_ = 0;
  ProximityGrid grid_;
};

}  // namespace maniple
