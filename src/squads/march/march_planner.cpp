#include "squads/march/march_planner.hpp"

#include <algorithm>
#include <limits>

#include "base/angle.hpp"
#include "squads/march/lane_layout.hpp"
#include "units/traffic/load_routing.hpp"

namespace maniple {
namespace {

constexpr float kShortestMarch = 1;   // m
constexpr float kSlightTurn = 0.02F;  // m that the furthest slot would move; less needs no wheel
constexpr float kFormingUp =
    4;  // m of march for each by which the soldiers are spread otherwise than the slots
constexpr float kOnItsSlot = 1.2F;   // m
constexpr float kWidestAvenue = 25;  // m to each side; a wider block takes no corners as one
constexpr std::size_t kMostMarks = std::numeric_limits<std::uint16_t>::max();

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

class Staff {
 public:
  Staff(const MarchRequest& order, NavQuery& nav, Route& route, March& march)
      : order_(order),
        surface_(order.surface),
        nav_(nav),
        route_(route),
        march_(march),
        block_(march.block) {}

  bool plan() {
    march_ = {.block = block_shape_of(order_.layout, order_.slots.size()), .speed = order_.speed};
    const Vec2 facing = order_.layout.facing;
    const Vec2 pivot = turned(facing, {-block_.pivot, block_.centre_offset});
    // A rank that is not full takes the mean of the slots off the middle line.
    const float lopsided = cross(facing, between(order_.anchor + pivot, nominal_mean()));
    const Place heart = surface_.locate(nearest_to_mean(order_.positions), order_.params.radius + 1);
    if (heart.found != Answer::yes) return false;
    from_ = towards(heart.at, flat(mean_of(order_.positions)) - right_of(order_.bearing) * lopsided);
    to_ = towards(nearest_to_mean(order_.slots), flat(order_.anchor) + pivot);
    if (nav_.find(surface_, from_, to_, route_) != Answer::yes || route_.crossing.link ||
        route_.length < kShortestMarch)
      return false;
    PassageList itinerary;
    march_.right_of_way.added_length =
        LoadRouter{order_.flows, surface_, order_.params.radius, nav_}.choose_lighter_route(from_, route_,
                                                                                            itinerary);
    march_.keeps_right = meets_oncoming(order_.flows, itinerary.sections(), order_.params.radius);
    if (!route_.corners.empty() || march_.keeps_right) return plan_between_walls();
    const Answer open = plan_in_the_open();
    return open == Answer::unknown ? plan_between_walls() : open == Answer::yes;
  }

 private:
  Vec2 nominal(std::size_t slot) const { return slot_offset(order_.layout, slot); }

  Vec3 nominal_mean() const {
    Vec2 mean;
    for (std::size_t slot = 0; slot < order_.slots.size(); ++slot)
      mean += nominal(slot) * (1 / static_cast<float>(order_.slots.size()));
    return order_.anchor + mean;
  }

  /// As far as a straight walk gets, and a little short of any wall.
  Vec3 towards(Vec3 from, Vec2 to) {
    const Trace walk = nav_.trace(surface_, from, raised(to, from.y));
    if (walk.fraction == 1) return raised(to, walk.height);
    return raised(flat(from) + (to - flat(from)) * (0.9F * walk.fraction), walk.height);
  }

  Wheel wheel_by(float angle) const {
    const float swing = std::abs(angle) * block_.reach;
    return swing < kSlightTurn ? Wheel{} : Wheel{angle, swing / kWheelRate};
  }

  /// From `forward` to the ranks as they stand. In an about-face the soldiers turn, and the block does not.
  float turn_from(Vec2 forward) const {
    return angle_between(forward, dot(forward, order_.bearing) < 0 ? -order_.bearing : order_.bearing);
  }

  bool has_room(const Wheel& wheel, Vec3 at, Vec2 onward) {
    const int stops = wheel.length > 0 ? 1 + ceil_to_int(wheel.length / block_.reach) : 0;
    for (int stop = 0; stop < stops; ++stop) {
      const float along = wheel.length * static_cast<float>(stop) / static_cast<float>(stops - 1);
      if (nav_.has_edge_near(surface_, towards(at, flat(at) + onward * along), block_.reach)) return false;
    }
    return true;
  }

  /// How the soldiers are spread, less how the slots are, along the ranks' `forward` and across it.
  Vec2 misfit(Vec2 forward) const {
    const std::size_t count = order_.slots.size();
    return spread_of(count, forward, [&](std::size_t i) { return flat(order_.positions[i]); }) -
           spread_of(count, order_.layout.facing, [&](std::size_t i) { return nominal(i); });
  }

  bool can_form_up(Vec2 misfit) const { return kFormingUp * (length(misfit) - 0.3F) < route_.length; }

  /// m from the soldiers' mean to the front rank. A longer block grows backwards, by its soldiers' waiting.
  float lead(Vec2 misfit) const {
    return block_.pivot + std::min(misfit.x, 0.0F) * std::numbers::sqrt3_v<float>;
  }

  bool is_clear_abreast(Vec2 heading, float half) {
    const int lanes = ceil_to_int(half / (2 * order_.params.radius));
    for (int lane = -lanes; lane <= lanes && lanes > 0; ++lane) {
      const Vec2 aside = right_of(heading) * (half * static_cast<float>(lane) / static_cast<float>(lanes));
      const Vec3 start = towards(from_, flat(from_) + aside);
      nav_.add_work(static_cast<std::uint64_t>(route_.length / 4));
      const Trace walk = nav_.trace(surface_, start, to_ + aside);
      if (flat(start) != flat(from_) + aside || walk.fraction < 1 || !walk.cheapest) return false;
    }
    return true;
  }

  /// Unknown if there are walls in the way. It wheels once, at the end that keeps it more nearly facing its
  /// way.
  Answer plan_in_the_open() {
    const Vec2 heading = direction(between(from_, to_));
    const float last = angle_between(heading, order_.layout.facing);
    const float turn = turn_from(order_.layout.facing);
    const Wheel wheel = wheel_by(turn);
    const bool wheels_last = wheel.length > 0 && std::abs(wrapped(last + turn)) < std::abs(last) - 0.01F;
    march_.heading_offset = wheels_last ? wrapped(last + turn) : last;
    march_.first_wheel = wheels_last ? Wheel{} : wheel;
    march_.last_wheel = wheels_last ? wheel_by(-turn) : Wheel{};
    const Vec2 unlike = misfit(turned(order_.layout.facing, rotation(turn)));
    if (wheel.length > route_.length || !can_form_up(unlike)) return Answer::no;

    const Vec2 twist = rotation(march_.heading_offset);
    const float half = std::abs(twist.x) * block_.half_width +
                       std::abs(twist.z) * std::max(block_.pivot, block_.depth - block_.pivot);
    if (!is_clear_abreast(heading, half) || !has_room(march_.first_wheel, from_, heading) ||
        !has_room(march_.last_wheel, to_, -heading))
      return Answer::unknown;
    march_.points = {{from_, heading, 0}, {to_, heading, route_.length}};
    march_.start = twist.x > 0.7F ? lead(unlike) : block_.pivot;
    march_.end = route_.length + block_.pivot;
    for (const Chokepoint& narrow : route_.chokepoints)
      march_.chokepoints.push_back({narrow, route_.length - narrow.to_go});
    return settle_the_end(route_.length) ? Answer::yes : Answer::no;
  }

  bool plan_between_walls() {
    if (block_.half_width > kWidestAvenue) return false;
    const Vec2 out = direction(between(from_, route_.corners.empty() ? to_ : route_.corners.front().at));
    const Vec2 in = direction(between(route_.corners.empty() ? from_ : route_.corners.back().at, to_));
    std::vector<Vec3> path = {towards(from_, flat(from_) - out * (block_.depth - block_.pivot)), from_};
    for (const Corner& corner : route_.corners) path.push_back(corner.at);
    path.push_back(to_);
    path.push_back(towards(to_, flat(to_) + in * block_.pivot));
    if (!build_corridor(surface_,
                        {path, block_.half_width, block_.depth, order_.params.radius, march_.keeps_right},
                        nav_, avenue_) ||
        avenue_.sections.size() > kMostMarks)
      return false;
    nav_.add_work(avenue_.sections.size() * lane_count(block_) / 2);
    alongs_ = lay_out_lanes(avenue_, order_.params.radius, march_);

    const float behind = distance(path.front(), from_);
    const float whole = avenue_.spacing * static_cast<float>(alongs_.size() - 1);
    const float pivot_at_end = whole - distance(to_, path.back());
    const Vec2 forward = avenue_.sections[section_at(behind)].forward;
    march_.heading_offset = 0;
    march_.first_wheel = wheel_by(turn_from(forward));
    if (march_.first_wheel.length > route_.length / 2 || !has_room(march_.first_wheel, from_, out))
      march_.first_wheel = {};
    const float last = angle_between(avenue_.sections.back().forward, order_.layout.facing);
    march_.last_wheel = wheel_by(last);
    if (std::abs(last) > kPi / 2 || march_.last_wheel.length > route_.length / 2 ||
        !has_room(march_.last_wheel, to_, -in))
      march_.last_wheel = {};
    const Vec2 unlike = misfit(turned(forward, rotation(march_.first_wheel.angle)));
    march_.start = along_at(behind + lead(unlike));
    march_.end = alongs_.back();

    for (const Chokepoint& narrow : route_.chokepoints) {
      const float at =
          metres_to(narrow.middle, behind + (pivot_at_end - behind) * (1 - narrow.to_go / route_.length));
      march_.chokepoints.push_back({narrow, along_at(at)});
    }
    return can_form_up(unlike) && settle_the_end(along_at(pivot_at_end));
  }

  std::size_t section_at(float metres) const {
    const int last = static_cast<int>(alongs_.size()) - 2;
    return static_cast<std::size_t>(std::clamp(floor_to_int(metres / avenue_.spacing), 0, last));
  }

  float along_at(float metres) const {
    const std::size_t i = section_at(metres);
    return alongs_[i] + (alongs_[i + 1] - alongs_[i]) * (metres / avenue_.spacing - static_cast<float>(i));
  }

  /// m along the avenue to where it passes a point, from a guess.
  float metres_to(Vec3 point, float guess) const {
    std::size_t i = section_at(guess);
    const auto gap = [&](std::size_t section) { return distance(avenue_.sections[section].centre, point); };
    while (i > 0 && gap(i - 1) < gap(i)) --i;
    while (i + 1 < alongs_.size() && gap(i + 1) < gap(i)) ++i;
    return avenue_.spacing * static_cast<float>(i);
  }

  /// A block that would not end on its slots breaks ranks sooner. False if that leaves no march to speak of.
  bool settle_the_end(float sooner) {
    const BlockPose pose = pose_at(march_, march_.end);
    march_.ends_on_slots = true;
    for (std::uint32_t slot = 0; slot < order_.slots.size() && march_.ends_on_slots; ++slot) {
      const Vec2 place = place_at(march_, pose, slot_state_for(order_.layout, block_, slot, {}));
      march_.ends_on_slots = length(place - flat(order_.slots[slot])) < kOnItsSlot;
    }
    if (march_.ends_on_slots) return march_.end > march_.start;
    march_.last_wheel = {};
    march_.end = sooner;
    return march_.end > march_.start + march_.first_wheel.length + 3 * kShortestMarch;
  }

  const MarchRequest& order_;
  const Surface& surface_;
  NavQuery& nav_;
  Route& route_;
  March& march_;
  const BlockShape& block_;
  Vec3 from_;  ///< Both are of the pivot.
  Vec3 to_;
  FormationCorridor avenue_;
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
                          [&](Vec3 point) { return distance(point, mean) + std::abs(point.y - mean.y); });
}

SlotState slot_state_for(const Layout& layout, const BlockShape& block, std::uint32_t slot, Vec3 goal) {
  const Vec2 offset = slot_offset({layout.shape, layout.per_row, layout.spacing, {1, 0}}, slot);
  return {.goal = goal, .slot = slot, .back = -offset.x, .right = offset.z - block.centre_offset};
}

bool plan_march(const MarchRequest& order, NavQuery& nav, Route& scratch, March& march) {
  return Staff(order, nav, scratch, march).plan();
}

}  // namespace maniple
