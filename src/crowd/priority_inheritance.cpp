#include "crowd/priority_inheritance.hpp"

#include <algorithm>
#include <utility>

#include "crowd/contact_pairs.hpp"
#include "geometry/velocity_obstacles.hpp"

namespace maniple {
namespace {

constexpr float kHorizon = 0.3F;         // s for which the chosen velocity should avoid bodies
constexpr float kMaxWallRange = 0.5F;    // m
constexpr float kPushStartGap = 1;       // radii of gap between two bodies, within which a push starts
constexpr float kPushEndGap = 2;         // radii of gap, beyond which a push ends
constexpr float kPathWidth = 1.02F;      // of two radii, to either side of the pusher's line
constexpr float kAhead = 0.15F;          // cosine
constexpr float kSpeedAllowance = 1.5F;  // m/s above its current speed that a pusher is given room to reach
constexpr float kMinEscapeSpeed = 1;     // m/s
constexpr float kSidestep = 1.5F;        // m/s, for a body with no desired velocity
constexpr float kClearance = 1.05F;      // of two radii
constexpr float kSameVelocity = 0.05F;   // m/s
constexpr float kRacing = 0.8F;          // of full speed
constexpr float kCrossing = 0.3F;        // of the desired speed, towards the pusher's line
constexpr float kWedged = 0.1F;          // m/s

// Values of `MovingDisc::weight`.
constexpr float kPushableWeight = 4;
constexpr float kFirmWeight = 40;
constexpr float kWedgedFirmWeight = 320;

class PushResolver {
 public:
  PushResolver(const SolverInput& input, SortedCrowd& crowd, ChunkPairs& lists, std::uint32_t index)
      : bodies_(input.bodies),
        crowd_(crowd),
        lists_(lists),
        self_(index),
        row_(crowd.grid.order()[index]),
        steering_(input.steering[row_]),
        body_(input.bodies.rows[row_]) {}

  void resolve() {
    // In a crush, nobody has the right of way.
    lists_.near.clear();
    if ((crowd_.flags[self_] & kCrushed) == 0) find_neighbours();
    const Near* pusher = nullptr;
    for (const Near& near : lists_.near) {
      if (is_pushed_by(near) &&
          (pusher == nullptr || crowd_.priority[near.index] > crowd_.priority[pusher->index]))
        pusher = &near;
    }
    const Push was = std::exchange(body_.push, {});
    body_.gives_way = false;
    if (pusher == nullptr) return;
    const Priority priority = inherited(crowd_.priority[pusher->index]);
    const Vec2 desired = clamp_length(steering_.desired_velocity, body_.params.speed);
    const Vec2 escape = pusher->away * std::max(expected_speed(pusher->index), kMinEscapeSpeed);
    const Vec2 aside = side_direction(*pusher) * kSidestep;
    find_discs(priority);
    find_walls_near();
    const auto velocity_near = [&](Vec2 preferred) {
      return choose_velocity({preferred, was.by ? was.velocity : preferred, escape, body_.params.speed,
                              kHorizon, lists_.discs, lists_.walls});
    };
    Vec2 velocity = velocity_near(desired == Vec2{} ? aside : desired);
    if (races_to_cross(*pusher, desired, velocity)) velocity = velocity_near(aside);
    body_.push = {id_of(*pusher), priority, velocity};
    body_.gives_way = length_squared(velocity - desired) > square(kSameVelocity);
  }

 private:
  using Near = ChunkPairs::Near;

  Id id_of(const Near& near) const { return bodies_.ids[crowd_.grid.order()[near.index]]; }

  Vec2 velocity_of(std::uint32_t index) const { return {crowd_.velocity_x[index], crowd_.velocity_z[index]}; }

  /// The direction off the pusher's line, to the nearer side.
  Vec2 side_direction(const Near& pusher) const {
    const Vec2 heading = crowd_.heading(pusher.index);
    return cross(heading, pusher.away) >= 0 ? right_of(heading) : -right_of(heading);
  }

  /// Whether the body wants to cross in front of its pusher, but needs most of its speed just to stay ahead.
  /// It would be driven along for as long as the pusher walks, so it should cross behind instead.
  bool races_to_cross(const Near& pusher, Vec2 desired, Vec2 velocity) const {
    const Vec2 across = -side_direction(pusher);
    const float crossing = kCrossing * length(desired);
    return dot(velocity, crowd_.heading(pusher.index)) > kRacing * body_.params.speed &&
           dot(desired, across) > crossing && dot(velocity, across) < crossing;
  }

  void find_neighbours() {
    const std::span<const std::int32_t> found =
        list_within(crowd_, self_, (1 + kPushEndGap) * crowd_.radius[self_], lists_.found);
    lists_.near.resize(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto other = static_cast<std::uint32_t>(found[i]);
      const Vec2 offset = crowd_.position(self_) - crowd_.position(other);
      lists_.near[i] = {other, direction(offset), length(offset)};
    }
  }

  bool gives_way_to(std::uint32_t other) const {
    if ((crowd_.flags[other] & kPlayer) != 0)
      return static_cast<std::int32_t>(bodies_.ids[crowd_.grid.order()[other]].index) == steering_.leader;
    return level_of(crowd_.priority[other]) == level::kOffMesh ||
           (!steering_.is_immovable && !crowd_.are_enemies(self_, other));
  }

  bool is_pushed_by(const Near& near) const {
    const std::uint32_t other = near.index;
    const float radii = crowd_.radius[self_] + crowd_.radius[other];
    // One branch for three conditions, each of which is unpredictable and which are seldom all met.
    const std::array meets = {
        crowd_.priority[other] > steering_.priority, dot(crowd_.heading(other), near.away) > kAhead,
        kPathWidth * radii > std::abs(cross(crowd_.heading(other), near.away)) * near.apart};
    if (std::ranges::count(meets, true) < 3 || !can_be_inherited(crowd_.priority[other]) ||
        !gives_way_to(other))
      return false;
    const std::int32_t theirs = crowd_.flags[other];
    if ((theirs & crowd_.flags[self_] & kFlows) != 0) return false;
    return id_of(near) == body_.push.by ||
           ((theirs & kPresses) != 0 && near.apart <= radii + kPushStartGap * crowd_.radius[self_]);
  }

  /// m/s. A body that is held up is given room to get going, but not to reach its full speed at once.
  float expected_speed(std::uint32_t other) const {
    const float current = dot(crowd_.heading(other), velocity_of(other));
    return std::min(crowd_.desired_speed[other], std::max(current, 0.0F) + kSpeedAllowance);
  }

  /// Lists the bodies to avoid. Bodies that have a higher priority or cannot be pushed weigh the most.
  void find_discs(Priority priority) {
    lists_.discs.clear();
    // A wedged body must not choose to squeeze past.
    const bool is_wedged = length_squared(velocity_of(self_)) < square(kWedged);
    for (const auto& [other, away, apart] : lists_.near) {
      const bool is_fixed =
          crowd_.are_enemies(self_, other) || (crowd_.flags[other] & (kImmovable | kPlayer)) != 0;
      const bool has_priority = crowd_.priority[other] > priority;
      const float firm_weight = is_wedged ? kWedgedFirmWeight : kFirmWeight;
      const Vec2 velocity = has_priority && gives_way_to(other)
                                ? crowd_.heading(other) * expected_speed(other)
                                : velocity_of(other);
      const float touching = kClearance * (crowd_.radius[self_] + crowd_.radius[other]);
      lists_.discs.push_back({away * apart, velocity, std::min(touching, apart),
                              has_priority || is_fixed ? firm_weight : kPushableWeight});
    }
  }

  void find_walls_near() {
    lists_.walls.clear();
    const float reach = std::min(body_.params.speed * kHorizon, kMaxWallRange);
    if (body_.clear_radius > reach) return;
    const Vec3 here = bodies_.floor_point(row_);
    bodies_.surface(row_).edges_near(here, reach, lists_.edges);
    find_walls(lists_.edges, here, reach, lists_.walls);
  }

  const Bodies& bodies_;
  const SortedCrowd& crowd_;
  ChunkPairs& lists_;
  std::uint32_t self_;
  Row row_;
  const SteeringOutput& steering_;
  Body& body_;
};

}  // namespace

void inherit_priorities(const SolverInput& input, SortedCrowd& crowd, const Chunk& chunk) {
  ChunkPairs& lists = crowd.chunks[chunk.number];
  for (const std::uint32_t index : lists.pressed) PushResolver(input, crowd, lists, index).resolve();
}

}  // namespace maniple
