// A marching block. One number, `along`, says how far the front rank has got, and determines every slot.
//
// In the open the block is rigid. Between walls each file has lanes, which the ranks follow in turn. There a
// unit of `along` may cover several metres, so that the ranks draw apart where files must merge.
#pragma once

#include <cstdint>
#include <vector>

#include "base/clock.hpp"
#include "geometry/squad_layout.hpp"
#include "terrain/route.hpp"
#include "units/agents/slot_state.hpp"
#include "units/traffic/right_of_way.hpp"

namespace maniple {

/// The dimensions of a layout with a given number of soldiers.
struct BlockShape {
  bool is_wedge = false;
  std::uint32_t files = 0;
  /// How many ranks re-form together where files are dropped. Each position in such a group has its own lane.
  std::uint32_t ranks_per_group = 1;
  float spacing = 0;        ///< m
  float centre_offset = 0;  ///< m from the anchor to the right, to the middle of the front rank
  float half_width = 0;     ///< m from the middle of the front rank to the outer file
  float depth = 0;          ///< m from the front rank to the last rank
  float pivot = 0;          ///< m from the front rank back to the point that the block wheels about
  float reach = 0;          ///< m from the pivot to the furthest slot
};
MANIPLE_FIELDS(BlockShape, is_wedge, files, ranks_per_group, spacing, centre_offset, half_width, depth, pivot,
               reach)

/// Radii between two soldiers that stand or pass shoulder to shoulder.
inline constexpr float kCloseOrder = 2.2F;

constexpr std::uint32_t lane_count(const BlockShape& block) { return block.files * block.ranks_per_group; }

struct MarchPoint {
  Vec3 centre;
  Vec2 forward;
  float along = 0;
  float rate = 1;  ///< m that the fastest file covers for each unit of `along`; more, to slow the block
};
MANIPLE_FIELDS(MarchPoint, centre, forward, along, rate)

/// Where one lane passes one `MarchPoint`, and at what `along`.
struct LanePoint {
  float right = 0;
  float along = 0;
};
MANIPLE_FIELDS(LanePoint, right, along)

/// A turn of the whole block about its pivot.
struct Wheel {
  float angle = 0;   ///< Radians to the right, relative to the block's facing between the two wheels.
  float length = 0;  ///< Of `along`.
};
MANIPLE_FIELDS(Wheel, angle, length)

/// A chokepoint, and the `along` at which the front rank reaches it.
struct MarchChokepoint {
  Chokepoint chokepoint;
  float along = 0;
};
MANIPLE_FIELDS(MarchChokepoint, chokepoint, along)

struct March {
  bool is_active = false;
  bool ends_on_slots = false;  ///< If not, the block breaks ranks at the end.
  BlockShape block;
  std::vector<MarchPoint> points;  ///< At least two.
  std::vector<LanePoint> lanes;    ///< For each point, an entry for each lane; empty in the open.
  std::vector<MarchChokepoint> chokepoints;
  float heading_offset = 0;  ///< Radians to the right, from heading to facing, between the two wheels.
  Wheel first_wheel;
  Wheel last_wheel;
  float start = 0;
  float end = 0;
  float speed = 0;  ///< m/s, of the slowest soldier or the order

  float along = 0;
  float pace = 0;        ///< `along` a second
  float throttle = 1;    ///< The share of `speed` that the last march check allowed.
  float best_along = 0;  ///< The furthest that the soldiers themselves have got.
  /// When `best_along` last rose, or when whoever the block waits for last advanced.
  Tick progress_tick = 0;
  Tick arrived_tick = 0;     ///< When the march reached its end, or 0.
  bool keeps_right = false;  ///< Leaves half of each wide street to oncoming traffic.
  bool hurries = false;      ///< In traffic, so slows less for bends than the outer files need.
  bool is_waiting = false;   ///< Waiting for its turn at a passage, or behind another block.
  RightOfWay right_of_way;
};
MANIPLE_FIELDS(March, is_active, ends_on_slots, block, points, lanes, chokepoints, heading_offset,
               first_wheel, last_wheel, start, end, speed, along, pace, throttle, best_along, progress_tick,
               arrived_tick, keeps_right, hurries, is_waiting, right_of_way)

BlockShape block_shape_of(const Layout& layout, std::size_t count);

/// `BlockShape::centre_offset` alone, in constant time.
float centre_offset_of(const Layout& layout, std::size_t count);

/// The block as a rigid body, at some point of its march.
struct BlockPose {
  float along = 0;
  Vec2 centre;     ///< The position of the pivot.
  Vec2 heading;    ///< The direction of travel.
  Vec2 forward;    ///< The direction that the ranks face.
  float spin = 0;  ///< Radians to the right for each unit of `along`.
};

BlockPose pose_at(const March& march, float along);

/// m that the fastest slot covers for each unit of `along`, from here to the end of the braking distance.
float rate_at(const March& march, float along);

/// The index of the last point that is not beyond `along`, but never the final point.
std::size_t leg_at(const March& march, float along);

struct MovingSlot {
  Vec2 at;
  Vec2 velocity;  ///< m for each unit of `along`
};

MovingSlot slot_in_lane(const March& march, const BlockPose& pose, SlotState& state);

/// A slot's position and velocity at a pose. Updates `state.leg`.
inline MovingSlot slot_in_block(const March& march, const BlockPose& pose, const SlotState& state) {
  const Vec2 offset = pose.forward * (march.block.pivot - state.back) + right_of(pose.forward) * state.right;
  return {pose.centre + offset, pose.heading + right_of(offset) * pose.spin};
}

inline MovingSlot slot_at(const March& march, const BlockPose& pose, SlotState& state) {
  return march.lanes.empty() ? slot_in_block(march, pose, state) : slot_in_lane(march, pose, state);
}

inline Vec2 place_at(const March& march, const BlockPose& pose, SlotState state) {
  return slot_at(march, pose, state).at;
}

}  // namespace maniple
