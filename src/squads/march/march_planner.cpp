#include "squads/march/march_planner.hpp"

#include <algorithm>
#include <limits>

#include "base/angle.hpp"
#include "squads/march/lane_layout.hpp"
#include "units/traffic/load_routing.hpp"

namespace maniple {
namespace {

constexpr float kMinMarchLength = 1;  // m
constexpr float kSlightTurn = 0.02F;  // m that the furthest slot would move; less needs no wheel
constexpr float kFormingUp = 4;       // m of march needed for each metre of misfit between soldiers and slots
constexpr float kSlotTolerance = 1.2F;  // m
constexpr float kMaxHalfWidth = 25;     // m; a wider block does not take corners as one
constexpr std::size_t kMaxPoints = std::numeric_limits<std::uint16_t>::max();

/// The standard deviations of some points along a direction and across it.
template <class Point>
Vec2 spread_of(std::size_t count, Vec2 forward, const Point& point) {
  const Vec2 origin = point(0);
  Vec2 mean;
  Vec2 squares;
  const float share = 1 / static_cast<float>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 local = {dot(forward, point(i) - origin), cross(forward, point(i) - origin)};
    mean += local * share;
    squares += Vec2{square(local.x), square(local.z)} * share;
  }
  return {std::sqrt(std::max(squares.x - square(mean.x), 0.0F)),
          std::sqrt(std::max(squares.z - square(mean.z), 0.0F))};
}

class MarchPlanner {
 public:
  MarchPlanner(const MarchRequest& request, NavQuery& nav, Route& route, March& march)
      : request_(request),
        surface_(request.surface),
        nav_(nav),
        route_(route),
        march_(march),
        block_(march.block) {}

  bool plan() {
    march_ = {.block = block_shape_of(request_.layout, request_.slots.size()), .speed = request_.speed};
    const Vec2 facing = request_.layout.facing;
    const Vec2 pivot = turned(facing, {-block_.pivot, block_.centre_offset});
    // A partly filled rank moves the mean of the slots off the centre line.
    const float lopsided = cross(facing, offset_xz(request_.anchor + pivot, nominal_mean()));
    const Place centre = surface_.locate(nearest_to_mean(request_.positions), request_.params.radius + 1);
    if (centre.found != Answer::yes) return false;
    from_ = towards(centre.at, flat(mean_of(request_.positions)) - right_of(request_.bearing) * lopsided);
    to_ = towards(nearest_to_mean(request_.slots), flat(request_.anchor) + pivot);
    if (nav_.find(surface_, from_, to_, route_) != Answer::yes || route_.crossing.link ||
        route_.length < kMinMarchLength)
      return false;
    PassageList passages;
    march_.right_of_way.added_length =
        LoadRouter{request_.flows, surface_, request_.params.radius, nav_}.choose_lighter_route(from_, route_,
                                                                                                passages);
    march_.keeps_right = meets_oncoming(request_.flows, passages.sections(), request_.params.radius);
    if (!route_.corners.empty() || march_.keeps_right) return plan_between_walls();
    const Answer open = plan_in_the_open();
    return open == Answer::unknown ? plan_between_walls() : open == Answer::yes;
  }

 private:
  Vec2 nominal(std::size_t slot) const { return slot_offset(request_.layout, slot); }

  Vec3 nominal_mean() const {
    Vec2 mean;
    for (std::size_t slot = 0; slot < request_.slots.size(); ++slot)
      mean += nominal(slot) * (1 / static_cast<float>(request_.slots.size()));
    return request_.anchor + mean;
  }

  /// The end of a straight walk, stopping a little short of any wall.
  Vec3 towards(Vec3 from, Vec2 to) {
    const Trace walk = nav_.trace(surface_, from, with_y(to, from.y));
    if (walk.fraction == 1) return with_y(to, walk.height);
    return with_y(flat(from) + (to - flat(from)) * (0.9F * walk.fraction), walk.height);
  }

  Wheel wheel_by(float angle) const {
    const float swing = std::abs(angle) * block_.reach;
    return swing < kSlightTurn ? Wheel{} : Wheel{angle, swing / kWheelRate};
  }

  /// The angle from `forward` to the ranks' facing. In an about-face the soldiers turn, not the block.
  float turn_from(Vec2 forward) const {
    return angle_between(forward, dot(forward, request_.bearing) < 0 ? -request_.bearing : request_.bearing);
  }

  bool has_room(const Wheel& wheel, Vec3 at, Vec2 onward) {
    const int stops = wheel.length > 0 ? 1 + ceil_to_int(wheel.length / block_.reach) : 0;
    for (int stop = 0; stop < stops; ++stop) {
      const float along = wheel.length * static_cast<float>(stop) / static_cast<float>(stops - 1);
      if (nav_.has_edge_near(surface_, towards(at, flat(at) + onward * along), block_.reach)) return false;
    }
    return true;
  }

  /// The spread of the soldiers minus the spread of the slots, along `forward` and across it.
  Vec2 misfit(Vec2 forward) const {
    const std::size_t count = request_.slots.size();
    return spread_of(count, forward, [&](std::size_t i) { return flat(request_.positions[i]); }) -
           spread_of(count, request_.layout.facing, [&](std::size_t i) { return nominal(i); });
  }

  bool can_form_up(Vec2 misfit) const { return kFormingUp * (length(misfit) - 0.3F) < route_.length; }

  /// m from the soldiers' mean to the front rank. A block lengthens backwards, as its rear soldiers wait.
  float lead(Vec2 misfit) const {
    return block_.pivot + std::min(misfit.x, 0.0F) * std::numbers::sqrt3_v<float>;
  }

  bool is_clear_abreast(Vec2 heading, float half_width) {
    const int lanes = ceil_to_int(half_width / (2 * request_.params.radius));
    for (int lane = -lanes; lane <= lanes && lanes > 0; ++lane) {
      const Vec2 aside =
          right_of(heading) * (half_width * static_cast<float>(lane) / static_cast<float>(lanes));
      const Vec3 start = towards(from_, flat(from_) + aside);
      nav_.add_work(static_cast<std::uint64_t>(route_.length / 4));
      const Trace walk = nav_.trace(surface_, start, to_ + aside);
      if (flat(start) != flat(from_) + aside || walk.fraction < 1 || !walk.cheapest) return false;
    }
    return true;
  }

  /// Plans a straight, rigid march; unknown if walls are in the way. The block wheels once, at whichever end
  /// keeps it facing more nearly in its direction of travel.
  Answer plan_in_the_open() {
    const Vec2 heading = direction(offset_xz(from_, to_));
    const float last = angle_between(heading, request_.layout.facing);
    const float turn = turn_from(request_.layout.facing);
    const Wheel wheel = wheel_by(turn);
    const bool wheels_last = wheel.length > 0 && std::abs(wrapped(last + turn)) < std::abs(last) - 0.01F;
    march_.heading_offset = wheels_last ? wrapped(last + turn) : last;
    march_.first_wheel = wheels_last ? Wheel{} : wheel;
    march_.last_wheel = wheels_last ? wheel_by(-turn) : Wheel{};
    const Vec2 mismatch = misfit(turned(request_.layout.facing, rotation(turn)));
    if (wheel.length > route_.length || !can_form_up(mismatch)) return Answer::no;

    const Vec2 offset = rotation(march_.heading_offset);
    const float half_width = std::abs(offset.x) * block_.half_width +
                             std::abs(offset.z) * std::max(block_.pivot, block_.depth - block_.pivot);
    if (!is_clear_abreast(heading, half_width) || !has_room(march_.first_wheel, from_, heading) ||
        !has_room(march_.last_wheel, to_, -heading))
      return Answer::unknown;
    march_.points = {{from_, heading, 0}, {to_, heading, route_.length}};
    march_.start = offset.x > 0.7F ? lead(mismatch) : block_.pivot;
    march_.end = route_.length + block_.pivot;
    for (const Chokepoint& chokepoint : route_.chokepoints)
      march_.chokepoints.push_back({chokepoint, route_.length - chokepoint.to_go});
    return choose_end(route_.length) ? Answer::yes : Answer::no;
  }

  bool plan_between_walls() {
    if (block_.half_width > kMaxHalfWidth) return false;
    const Vec2 out = direction(offset_xz(from_, route_.corners.empty() ? to_ : route_.corners.front().at));
    const Vec2 in = direction(offset_xz(route_.corners.empty() ? from_ : route_.corners.back().at, to_));
    std::vector<Vec3> path = {towards(from_, flat(from_) - out * (block_.depth - block_.pivot)), from_};
    for (const Corner& corner : route_.corners) path.push_back(corner.at);
    path.push_back(to_);
    path.push_back(towards(to_, flat(to_) + in * block_.pivot));
    if (!build_corridor(surface_,
                        {path, block_.half_width, block_.depth, request_.params.radius, march_.keeps_right},
                        nav_, corridor_) ||
        corridor_.sections.size() > kMaxPoints)
      return false;
    nav_.add_work(corridor_.sections.size() * lane_count(block_) / 2);
    alongs_ = lay_out_lanes(corridor_, request_.params.radius, march_);

    const float behind = distance_xz(path.front(), from_);
    const float whole = corridor_.spacing * static_cast<float>(alongs_.size() - 1);
    const float pivot_at_end = whole - distance_xz(to_, path.back());
    const Vec2 forward = corridor_.sections[section_at(behind)].forward;
    march_.heading_offset = 0;
    march_.first_wheel = wheel_by(turn_from(forward));
    if (march_.first_wheel.length > route_.length / 2 || !has_room(march_.first_wheel, from_, out))
      march_.first_wheel = {};
    const float last = angle_between(corridor_.sections.back().forward, request_.layout.facing);
    march_.last_wheel = wheel_by(last);
    if (std::abs(last) > kPi / 2 || march_.last_wheel.length > route_.length / 2 ||
        !has_room(march_.last_wheel, to_, -in))
      march_.last_wheel = {};
    const Vec2 mismatch = misfit(turned(forward, rotation(march_.first_wheel.angle)));
    march_.start = along_at(behind + lead(mismatch));
    march_.end = alongs_.back();

    for (const Chokepoint& chokepoint : route_.chokepoints) {
      const float at = metres_to(chokepoint.middle,
                                 behind + (pivot_at_end - behind) * (1 - chokepoint.to_go / route_.length));
      march_.chokepoints.push_back({chokepoint, along_at(at)});
    }
    return can_form_up(mismatch) && choose_end(along_at(pivot_at_end));
  }

  std::size_t section_at(float metres) const {
    const int last = static_cast<int>(alongs_.size()) - 2;
    return static_cast<std::size_t>(std::clamp(floor_to_int(metres / corridor_.spacing), 0, last));
  }

  float along_at(float metres) const {
    const std::size_t i = section_at(metres);
    return alongs_[i] + (alongs_[i + 1] - alongs_[i]) * (metres / corridor_.spacing - static_cast<float>(i));
  }

  /// m along the corridor to where it passes a point, searching from a guess.
  float metres_to(Vec3 point, float guess) const {
    std::size_t i = section_at(guess);
    const auto gap = [&](std::size_t section) {
      return distance_xz(corridor_.sections[section].centre, point);
    };
    while (i > 0 && gap(i - 1) < gap(i)) --i;
    while (i + 1 < alongs_.size() && gap(i + 1) < gap(i)) ++i;
    return corridor_.spacing * static_cast<float>(i);
  }

  /// A block that would not end on its slots breaks ranks at `sooner`. False if too little march is left.
  bool choose_end(float sooner) {
    const BlockPose pose = pose_at(march_, march_.end);
    march_.ends_on_slots = true;
    for (std::uint32_t slot = 0; slot < request_.slots.size() && march_.ends_on_slots; ++slot) {
      const Vec2 place = place_at(march_, pose, slot_state_for(request_.layout, block_, slot, {}));
      march_.ends_on_slots = length(place - flat(request_.slots[slot])) < kSlotTolerance;
    }
    if (march_.ends_on_slots) return march_.end > march_.start;
    march_.last_wheel = {};
    march_.end = sooner;
    return march_.end > march_.start + march_.first_wheel.length + 3 * kMinMarchLength;
  }

  const MarchRequest& request_;
  const Surface& surface_;
  NavQuery& nav_;
  Route& route_;
  March& march_;
  const BlockShape& block_;
  Vec3 from_;  ///< `from_` and `to_` are positions of the pivot.
  Vec3 to_;
  MarchCorridor corridor_;
  std::vector<float> alongs_;
};

}  // namespace

Vec3 mean_of(std::span<const Vec3> points) {
  Vec3 mean = points.front();
  for (std::size_t i = 1; i < points.size(); ++i) mean = lerp(mean, points[i], 1 / static_cast<float>(i + 1));
  return mean;
}

Vec3 nearest_to_mean(std::span<const Vec3> points) {
  const Vec3 mean = mean_of(points);
  return std::ranges::min(points, {},
                          [&](Vec3 point) { return distance_xz(point, mean) + std::abs(point.y - mean.y); });
}

SlotState slot_state_for(const Layout& layout, const BlockShape& block, std::uint32_t slot, Vec3 goal) {
  const Vec2 offset = slot_offset({layout.shape, layout.per_row, layout.spacing, {1, 0}}, slot);
  return {.goal = goal, .slot = slot, .back = -offset.x, .right = offset.z - block.centre_offset};
}

bool plan_march(const MarchRequest& request, NavQuery& nav, Route& scratch, March& march) {
  return MarchPlanner(request, nav, scratch, march).plan();
}

}  // namespace maniple
