#include "squads/march/march.hpp"

#include <algorithm>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kBrakingRoom = 1.5F;  // of `along`
constexpr std::size_t kMaxRanksPerGroup = 3;

std::size_t lane_of(const BlockShape& block, const SlotState& state) {
  if (block.is_wedge) return state.right > 0 ? block.files - 1 : 0;
  const int file = floor_to_int((state.right + block.half_width) / block.spacing + 0.5F);
  const auto rank = static_cast<std::uint32_t>(floor_to_int(state.back / block.spacing + 0.5F));
  return static_cast<std::size_t>(std::clamp(file, 0, static_cast<int>(block.files) - 1)) *
             block.ranks_per_group +
         rank % block.ranks_per_group;
}

}  // namespace

float centre_offset_of(const Layout& layout, std::size_t count) {
  if (layout.shape == Shape::wedge) return 0;
  Layout ahead = layout;
  ahead.facing = {1, 0};
  return (slot_offset(ahead, 0).z + slot_offset(ahead, std::min(count, file_count(layout)) - 1).z) / 2;
}

BlockShape block_shape_of(const Layout& layout, std::size_t count) {
  Layout ahead = layout;
  ahead.facing = {1, 0};
  BlockShape block = {.is_wedge = layout.shape == Shape::wedge, .spacing = layout.spacing};
  block.files = static_cast<std::uint32_t>(std::min(count, file_count(layout)));
  if (block.files > 2)
    block.ranks_per_group = static_cast<std::uint32_t>(std::min(count / block.files, kMaxRanksPerGroup));
  block.centre_offset = centre_offset_of(layout, count);
  const Vec2 last = slot_offset(ahead, count - 1);
  block.half_width = block.is_wedge ? std::abs(last.z) : block.centre_offset - slot_offset(ahead, 0).z;
  block.depth = -last.x;
  double total = 0;
  for (std::size_t slot = 0; slot < count; ++slot) total -= slot_offset(ahead, slot).x;
  block.pivot = static_cast<float>(total / static_cast<double>(count));
  block.reach = length({std::max(block.pivot, block.depth - block.pivot), block.half_width});
  return block;
}

std::size_t leg_at(const March& march, float along) {
  const auto beyond =
      std::upper_bound(march.points.begin() + 1, march.points.end() - 1, along,
                       [](float value, const MarchPoint& point) { return value < point.along; });
  return static_cast<std::size_t>(beyond - march.points.begin()) - 1;
}

BlockPose pose_at(const March& march, float along) {
  const float middle = along - march.block.pivot;
  const MarchPoint& from = march.points[leg_at(march, middle)];
  const MarchPoint& to = (&from)[1];
  const float share = (middle - from.along) / (to.along - from.along);
  BlockPose pose = {.along = along,
                    .centre = flat(from.centre) + from.forward * (middle - from.along),
                    .heading = from.forward};
  if (!march.lanes.empty()) {
    pose.centre = flat(lerp(from.centre, to.centre, share));
    pose.heading =
        direction(from.forward + (to.forward - from.forward) * std::clamp(share, 0.0F, 1.0F), from.forward);
  }
  float angle = march.heading_offset;
  if (const float left = march.start + march.first_wheel.length - along;
      left > 0 && march.first_wheel.length > 0) {
    pose.spin = -march.first_wheel.angle / march.first_wheel.length;
    angle -= pose.spin * std::min(left, march.first_wheel.length);
  } else if (const float done = along - (march.end - march.last_wheel.length);
             done > 0 && march.last_wheel.length > 0) {
    pose.spin = march.last_wheel.angle / march.last_wheel.length;
    angle += pose.spin * std::min(done, march.last_wheel.length);
  }
  pose.forward = angle == 0 ? pose.heading : turned(pose.heading, rotation(wrapped(angle)));
  return pose;
}

float rate_at(const March& march, float along) {
  float rate = 1;
  const std::size_t rear = leg_at(march, along - march.block.depth - march.block.spacing);
  for (std::size_t leg = leg_at(march, along + kBrakingRoom) + 1; leg-- > rear;)
    rate = std::max(rate, march.points[leg].rate);
  const auto swing = [&](const Wheel& wheel) {
    return wheel.length > 0 ? std::abs(wheel.angle) / wheel.length * march.block.reach : 0;
  };
  if (along < march.start + march.first_wheel.length) return rate + swing(march.first_wheel);
  return along + kBrakingRoom > march.end - march.last_wheel.length ? rate + swing(march.last_wheel) : rate;
}

MovingSlot slot_in_lane(const March& march, const BlockPose& pose, SlotState& state) {
  const BlockShape& block = march.block;
  const std::size_t own_lane = lane_of(block, state);
  const auto lane = [&](std::size_t point) { return march.lanes[point * lane_count(block) + own_lane]; };
  const float along = pose.along - state.back;
  std::size_t leg = std::min<std::size_t>(state.leg, march.points.size() - 2);
  while (leg > 0 && along < lane(leg).along) --leg;
  while (leg + 2 < march.points.size() && along >= lane(leg + 1).along) ++leg;
  state.leg = static_cast<std::uint16_t>(leg);

  const auto passing = [&](std::size_t point) {
    // The arms of a wedge fold in only where they stick out.
    const float limit = std::abs(lane(point).right);
    const float right = block.is_wedge ? std::clamp(state.right, -limit, limit) : lane(point).right;
    return flat(march.points[point].centre) + right_of(march.points[point].forward) * right;
  };
  const Vec2 from = passing(leg);
  const Vec2 velocity = (passing(leg + 1) - from) * (1 / (lane(leg + 1).along - lane(leg).along));
  MovingSlot slot = {from + velocity * (along - lane(leg).along), velocity};
  if (pose.forward == pose.heading) return slot;
  const Vec2 local = {block.pivot - state.back, state.right};
  const Vec2 offset = turned(pose.forward, local);
  slot.at += offset - turned(pose.heading, local);
  slot.velocity += right_of(offset) * pose.spin;
  return slot;
}

}  // namespace maniple
