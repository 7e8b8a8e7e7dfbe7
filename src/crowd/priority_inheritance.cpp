#include "crowd/priority_inheritance.hpp"

#include <algorithm>
#include <utility>

#include "geometry/velocity_obstacles.hpp"

namespace maniple {
namespace {

constexpr float kHorizon = 0.3F;       // s for which it keeps clear of bodies
constexpr float kFurthestWall = 0.5F;  // m
constexpr float kPushedFrom = 1;       // radii between two bodies, within which a push starts ...
constexpr float kPushedUntil = 2;      // ... and beyond which it ends
constexpr float kInItsPath = 1.02F;    // of two radii, to either side of the pusher's line
constexpr float kAhead = 0.15F;        // cosine
constexpr float kFirstUrge = 1.5F;     // m/s more than a pusher has, that it is given room to reach
constexpr float kSlowestEscape = 1;    // m/s
constexpr float kSidestep = 1.5F;      // m/s, for one with no wish of its own
constexpr float kBerth = 1.05F;        // of two radii
constexpr float kSameWish = 0.05F;     // m/s
constexpr float kRacing = 0.8F;        // of its speed
constexpr float kCrossing = 0.3F;      // of its wish, towards the pusher's line
constexpr float kWedged = 0.1F;        // m/s

// As `MovingDisc::weight`.
constexpr float kForPushable = 4;
constexpr float kForSuperior = 40;
constexpr float kForSuperiorIfWedged = 320;

class Pushed {
 public:
  Pushed(const SolverInput& beat, SortedCrowd& crowd, ChunkPairs& lists, std::uint32_t place)
      : bodies_(beat.bodies),
        crowd_(crowd),
        lists_(lists),
        self_(place),
        row_(crowd.grid.order()[place]),
        intent_(beat.steering[row_]),
        body_(beat.bodies.rows[row_]) {}

  void decide() {
    find_neighbours();
    const Near* pusher = nullptr;
    for (const Near& near : lists_.near) {
      if (is_pushed_by(near) &&
          (pusher == nullptr || crowd_.priority[near.place] > crowd_.priority[pusher->place]))
        pusher = &near;
    }
    const Push was = std::exchange(body_.push, {});
    body_.gives_way = false;
    if (pusher == nullptr) return;
    const Priority rank = inherited(crowd_.priority[pusher->place]);
    const Vec2 wish = at_most(intent_.desired_velocity, body_.params.speed);
    const Vec2 escape = pusher->away * std::max(urge_of(pusher->place), kSlowestEscape);
    const Vec2 aside = way_aside(*pusher) * kSidestep;
    find_discs(rank);
    find_walls_near();
    const auto way_near = [&](Vec2 preferred) {
      return choose_velocity({preferred, was.by ? was.velocity : preferred, escape, body_.params.speed,
                              kHorizon, lists_.discs, lists_.walls});
    };
    Vec2 way = way_near(wish == Vec2{} ? aside : wish);
    if (races_to_cross(*pusher, wish, way)) way = way_near(aside);
    body_.push = {id_of(*pusher), rank, way};
    body_.gives_way = length_squared(way - wish) > square(kSameWish);
  }

 private:
  using Near = ChunkPairs::Near;

  Id id_of(const Near& near) const { return bodies_.ids[crowd_.grid.order()[near.place]]; }
  Vec2 heading_of(std::uint32_t place) const { return {crowd_.heading_x[place], crowd_.heading_z[place]}; }

  Vec2 velocity_of(std::uint32_t place) const { return {crowd_.velocity_x[place], crowd_.velocity_z[place]}; }

  /// Off the pusher's line, by the nearer side.
  Vec2 way_aside(const Near& pusher) const {
    const Vec2 heading = heading_of(pusher.place);
    return cross(heading, pusher.away) >= 0 ? right_of(heading) : -right_of(heading);
  }

  /// It wants to cross in front of its pusher, but needs most of its speed only to stay ahead. It would be
  /// driven along for as long as the pusher walks, so it had better let that one by and cross behind.
  bool races_to_cross(const Near& pusher, Vec2 wish, Vec2 way) const {
    const Vec2 across = -way_aside(pusher);
    const float crossing = kCrossing * length(wish);
    return dot(way, heading_of(pusher.place)) > kRacing * body_.params.speed &&
           dot(wish, across) > crossing && dot(way, across) < crossing;
  }

  void find_neighbours() {
    lists_.near.clear();
    const Vec2 here = {crowd_.x[self_], crowd_.z[self_]};
    const float reach = (1 + kPushedUntil) * crowd_.radius[self_];
    ProximityGrid::Runs runs(crowd_.grid, here, std::min(reach, 3 * crowd_.max_reach) + crowd_.max_reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (std::uint32_t other = begin; other < end; ++other) {
        const Vec2 offset = here - Vec2{crowd_.x[other], crowd_.z[other]};
        if (length_squared(offset) >= square(reach + crowd_.radius[other]) || other == self_ ||
            crowd_.bottom[other] >= crowd_.top[self_] || crowd_.top[other] <= crowd_.bottom[self_])
          continue;
        lists_.near.push_back({other, direction(offset), length(offset)});
      }
    }
  }

  bool is_enemy(std::uint32_t other) const {
    const std::int32_t own = crowd_.flags[self_] >> kTeamShift;
    const std::int32_t its = crowd_.flags[other] >> kTeamShift;
    return own != 0 && its != 0 && own != its;
  }

  bool heeds(std::uint32_t other) const {
    if ((crowd_.flags[other] & kPlayer) != 0)
      return static_cast<std::int32_t>(bodies_.ids[crowd_.grid.order()[other]].index) == intent_.leader;
    return level_of(crowd_.priority[other]) == level::kOffMesh || (!intent_.is_immovable && !is_enemy(other));
  }

  bool is_pushed_by(const Near& near) const {
    const std::uint32_t other = near.place;
    if (crowd_.priority[other] <= intent_.priority || !can_be_inherited(crowd_.priority[other]) ||
        !heeds(other))
      return false;
    const float radii = crowd_.radius[self_] + crowd_.radius[other];
    const bool goes_on = id_of(near) == body_.push.by;
    if (!goes_on &&
        ((crowd_.flags[other] & kPresses) == 0 || near.apart > radii + kPushedFrom * crowd_.radius[self_]))
      return false;
    return dot(heading_of(other), near.away) > kAhead &&
           std::abs(cross(heading_of(other), near.away)) * near.apart < kInItsPath * radii;
  }

  /// m/s. One that is held up is given room to get going, but not at once to reach its full speed.
  float urge_of(std::uint32_t other) const {
    const float has = dot(heading_of(other), velocity_of(other));
    return std::min(crowd_.desired_speed[other], std::max(has, 0.0F) + kFirstUrge);
  }

  /// It keeps clear of those who outrank it, and of those whom it cannot push; and if it can, of the rest.
  void find_discs(Priority rank) {
    lists_.discs.clear();
    // One that is wedged must not choose to squeeze past.
    const bool is_wedged = length_squared(velocity_of(self_)) < square(kWedged);
    for (const auto& [other, away, apart] : lists_.near) {
      const bool is_fixed = is_enemy(other) || (crowd_.flags[other] & (kImmovable | kPlayer)) != 0;
      const bool outranks = crowd_.priority[other] > rank;
      const float for_superior = is_wedged ? kForSuperiorIfWedged : kForSuperior;
      const Vec2 velocity =
          outranks && heeds(other) ? heading_of(other) * urge_of(other) : velocity_of(other);
      const float touching = kBerth * (crowd_.radius[self_] + crowd_.radius[other]);
      lists_.discs.push_back({away * apart, velocity, std::min(touching, apart),
                              outranks || is_fixed ? for_superior : kForPushable});
    }
  }

  void find_walls_near() {
    lists_.walls.clear();
    const float reach = std::min(body_.params.speed * kHorizon, kFurthestWall);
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
  const SteeringOutput& intent_;
  Body& body_;
};

}  // namespace

void inherit_priorities(const SolverInput& beat, SortedCrowd& crowd, const Chunk& places) {
  ChunkPairs& lists = crowd.chunks[places.number];
  for (const std::uint32_t place : lists.pressed) Pushed(beat, crowd, lists, place).decide();
}

}  // namespace maniple
