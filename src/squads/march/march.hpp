// A block on the march. One number, `along`, says how far its front rank has got, and each slot follows from
// that.
//
// In the open the block is rigid. Between walls each file has a lane, which every rank follows in its turn;
// there a metre of `along` may be several of ground, so that ranks draw apart where files must merge.
#pragma once

#include <cstdint>
#include <vector>

#include "base/clock.hpp"
#include "geometry/squad_layout.hpp"
#include "terrain/route.hpp"
#include "units/agents/slot_state.hpp"
#include "units/traffic/right_of_way.hpp"

namespace maniple {

/// The measures of a layout with so many soldiers.
struct BlockShape {
  bool is_wedge = false;
  std::uint32_t files = 0;
  /// Ranks that re-form together where files are dropped. Each place in them is a strand, with a lane of its
  /// own.
  std::uint32_t ranks_per_group = 1;
  float spacing = 0;        ///< m
  float centre_offset = 0;  ///< m from the anchor to the right, to the middle of the front rank
  float half_width = 0;     ///< m from there to the outer file
  float depth = 0;          ///< m from there to the last rank
  float pivot = 0;          ///< m from there back to the point that it wheels about
  float reach = 0;          ///< m from that to the furthest slot
};
MANIPLE_FIELDS(BlockShape, is_wedge, files, ranks_per_group, spacing, centre_offset, half_width, depth, pivot,
               reach)

/// Radii between two who stand or pass shoulder to shoulder.
inline constexpr float kCloseOrder = 2.2F;

constexpr std::uint32_t lane_count(const BlockShape& block) { return block.files * block.ranks_per_group; }

struct MarchPoint {
  Vec3 centre;
  Vec2 forward;
  float along = 0;
  float rate = 1;  ///< m that the fastest file covers here for each of `along`; more, where it must slow
};
MANIPLE_FIELDS(MarchPoint, centre, forward, along, rate)

/// Where one strand passes one mark, and when.
struct LanePoint {
  float right = 0;
  float along = 0;
};
MANIPLE_FIELDS(LanePoint, right, along)

/// A turn of the whole block about its pivot.
struct Wheel {
  float angle = 0;   ///< Radians to the right, of the block from how it stands between the two wheels.
  float length = 0;  ///< Of `along`.
};
MANIPLE_FIELDS(Wheel, angle, length)

/// A narrow place, and the `along` at which the front rank comes to it.
struct MarchChokepoint {
  Chokepoint chokepoint;
  float along = 0;
};
MANIPLE_FIELDS(MarchChokepoint, chokepoint, along)

struct March {
  bool is_active = false;
  bool ends_on_slots = false;  ///< If not, the block breaks ranks at the end.
  BlockShape block;
  std::vector<MarchPoint> points;  ///< Two at least.
  std::vector<LanePoint> lanes;    ///< For each mark, one for each strand; or none, in the open.
  std::vector<MarchChokepoint> chokepoints;
  float heading_offset = 0;  ///< Radians to the right, of the block from its way, between the two wheels.
  Wheel first_wheel;
  Wheel last_wheel;
  float start = 0;
  float end = 0;
  float speed = 0;  ///< m/s, of the slowest soldier or the order

  float along = 0;
  float pace = 0;            ///< `along` a second
  float throttle = 1;        ///< The share of its speed that the last roll call allowed.
  float best_along = 0;      ///< The furthest that the soldiers themselves have got ...
  Tick progress_tick = 0;    ///< ... and when; or when those that it queues behind last got on.
  Tick arrived_tick = 0;     ///< When it reached its end, or 0.
  bool keeps_right = false;  ///< It leaves half of each wide street to those who come the other way.
  bool hurries = false;      ///< It is in traffic, and slows less for bends than its outer files need.
  bool is_waiting = false;   ///< For its turn at a passage, or behind another block.
  RightOfWay right_of_way;
};
MANIPLE_FIELDS(March, is_active, ends_on_slots, block, points, lanes, chokepoints, heading_offset,
               first_wheel, last_wheel, start, end, speed, along, pace, throttle, best_along, progress_tick,
               arrived_tick, keeps_right, hurries, is_waiting, right_of_way)

BlockShape block_shape_of(const Layout& layout, std::size_t count);

/// The block as a rigid body, at some point of its march.
struct BlockPose {
  float along = 0;
  Vec2 centre;     ///< Of its pivot.
  Vec2 heading;    ///< Of its way.
  Vec2 forward;    ///< Of its ranks.
  float spin = 0;  ///< Radians to the right for each of `along`.
};

BlockPose pose_at(const March& march, float along);

/// m that the fastest slot covers for each of `along`, from here until the block could have slowed.
float rate_at(const March& march, float along);

/// The last mark that is not beyond `along`, and never the very last.
std::size_t leg_at(const March& march, float along);

struct MovingSlot {
  Vec2 at;
  Vec2 velocity;  ///< m for each of `along`
};

MovingSlot slot_in_lane(const March& march, const BlockPose& pose, SlotState& station);

/// Brings the station's `leg` up to date.
inline MovingSlot slot_at(const March& march, const BlockPose& pose, SlotState& station) {
  if (!march.lanes.empty()) return slot_in_lane(march, pose, station);
  const Vec2 offset =
      pose.forward * (march.block.pivot - station.back) + right_of(pose.forward) * station.right;
  return {pose.centre + offset, pose.heading + right_of(offset) * pose.spin};
}

inline Vec2 place_at(const March& march, const BlockPose& pose, SlotState station) {
  return slot_at(march, pose, station).at;
}

}  // namespace maniple
