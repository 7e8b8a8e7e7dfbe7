// Avoidance between friendly blocks. A block keeps its distance behind another that goes the same way. Two
// that would pass through each other along their files open ranks: each closes its files into staggered
// pairs, which pass between the other block's pairs. Any other meeting is left to the soldiers' sidesteps.
#pragma once

#include <span>
#include <vector>

#include "geometry/r_tree.hpp"
#include "squads/squad.hpp"

namespace maniple {

/// From 0 with the ranks closed to 1 with them fully open.
float openness_of(const OpenRanks& ranks, const Clock& clock);

/// From a soldier's slot to its place in fully open ranks: forward, and to the right.
inline Vec2 open_offset(const OpenRanks& ranks, std::uint32_t file) {
  const bool is_second = ((file & 1U) != 0) != ranks.first_alone;
  return {is_second ? -ranks.stagger : 0, ranks.shift + ranks.widening * static_cast<float>(file) +
                                              (is_second ? -ranks.closing : ranks.closing)};
}

/// Holds only scratch buffers, and no state.
class BlockAvoidance {
 public:
  /// Call when the blocks have moved.
  void invalidate() { is_indexed_ = false; }

  struct Limit {
    float throttle = 1;  ///< The share of full speed that leaves room behind the block ahead.
    Tick progress = 0;   ///< When the block ahead last advanced.
  };

  /// Limits a marching squad's speed. May open the ranks of this squad and of others.
  Limit avoid(const AgentView& ctx, std::span<Squad> squads, Squad& squad);

 private:
  struct Footprint {
    std::uint32_t squad = 0;
    Vec2 head;  ///< `head` and `tail` are the middles of the first and last ranks.
    Vec2 tail;
    Vec2 forward;
    Vec2 velocity;  ///< m/s, intended
    float half_width = 0;
    float floor = 0;
    bool is_square = false;    ///< The block stands, or moves along its files, in straight ranks.
    float height = 0;          ///< m, of the first soldier
    Region surroundings = {};  ///< Two blocks heed each other only if these overlap.
  };

  static bool is_behind(const Footprint& own, const Footprint& other);
  void index_blocks(const Registry& registry, const Bodies& bodies, const Agents& agents,
                    std::span<const Squad> squads);
  static void avoid_block(const AgentView& ctx, std::span<Squad> squads, const Footprint& own,
                          const Footprint& other, Limit& limit);
  static void open_ranks(const Clock& clock, const Registry& registry, const Bodies& bodies,
                         std::span<Squad> squads, const Footprint& own, const Footprint& other);

  bool is_indexed_ = false;
  std::vector<Footprint> footprints_;
  std::vector<std::uint32_t> footprint_of_;  ///< By squad.
  RTree tree_;                               ///< Of the footprints' `surroundings`, by their indices.
  std::vector<std::uint32_t> near_;
};

}  // namespace maniple
