#include "squads/commander.hpp"

#include <algorithm>
#include <utility>

#include "geometry/assignment.hpp"
#include "terrain/placement.hpp"
#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"

namespace maniple {
namespace {

constexpr float kMovedSlotSpacing = 2.6F;  // radii
constexpr float kWidestFiles = 6;          // m across which a squad may round a corner
// A squad up to this size sets off in one tick, and so in step, whatever that overspends.
constexpr std::size_t kPlannedTogether = 256;
constexpr std::uint64_t kComparisonsForOneWork = 16;

float spacing_for(const Layout& layout, const Physique& profile) {
  return std::max(layout.spacing, 2 * profile.radius);
}

Vec3 mean_of(std::span<const Vec3> points) {
  Vec3 mean = points.front();
  for (std::size_t i = 1; i < points.size(); ++i) mean = lerp(mean, points[i], 1 / static_cast<float>(i + 1));
  return mean;
}

/// The one nearest to the middle of some points, and how far from it the others typically lie.
std::pair<Vec3, float> heart_of(std::span<const Vec3> points) {
  const Vec3 mean = mean_of(points);
  const Vec3 heart = std::ranges::min(
      points, {}, [&](Vec3 point) { return distance(point, mean) + std::abs(point.y - mean.y); });
  float total = 0;
  for (const Vec3 point : points) total += distance(point, heart);
  return {heart, total / static_cast<float>(points.size())};
}

/// Keeps only the corners that lie between the two blocks. Within either, each soldier's own way is better.
void trim(Route& route, float start_extent, float end_extent) {
  std::erase_if(route.corners, [&](const Corner& corner) {
    return corner.to_go < end_extent || route.length - corner.to_go < start_extent;
  });
  if (route.corners.empty()) return;
  const Corner last = route.corners.back();
  route.end = last.at;
  for (Corner& corner : route.corners) corner.to_go -= last.to_go;
}

/// Leaves `route` without corners if there is nothing worth sharing.
Answer plan_trunk(const Surface& surface, const Physique& profile, std::span<const Vec3> places,
                  std::span<const Vec3> slots, Surveyor& surveyor, Route& route) {
  const auto [heart, start_extent] = heart_of(places);
  const auto [end, end_extent] = heart_of(slots);
  const Place start = surface.locate(heart, kAnchorReach);
  if (start.found == Answer::unknown) return start.found;
  const Answer found =
      start.found == Answer::yes ? surveyor.find(surface, start.at, end, route) : Answer::yes;
  if (found != Answer::yes) return found;
  // A link is taken one at a time, and each soldier finds its own way on from it.
  if (start.found == Answer::no || route.crossing.link) {
    route.corners.clear();
    return Answer::yes;
  }

  surveyor.widen(surface, std::min(2 * start_extent, kWidestFiles), start.at, route);
  trim(route, 2 * start_extent, 3 * end_extent + 2);
  if (route.corners.size() < 2) route.corners.clear();
  if (!route.corners.empty()) surveyor.mark_narrows(surface, profile.radius, route.corners.front().at, route);
  return Answer::yes;
}

/// Each soldier keeps to the side of the trunk that it starts on, and joins it at the corner nearest to it.
void join_trunk(Units& units, const Squad& squad, std::span<const Vec3> places) {
  const std::vector<Corner>& corners = units.routes[squad.trunk].corners;
  const Vec3 middle = mean_of(places);
  const Vec2 forward = direction(between(middle, corners.front().at));
  const auto to_right = [&](Vec3 place) { return cross(forward, between(middle, place)); };
  const auto [leftmost, rightmost] = std::ranges::minmax(places, {}, to_right);
  const float width = std::max(to_right(rightmost) - to_right(leftmost), kTiny);
  for (std::size_t i = 0; i < places.size(); ++i) {
    Course& course = units.walkers[units.row(squad.soldiers[i])].course;
    course.trunk = squad.trunk;
    course.lane = (to_right(places[i]) - to_right(leftmost)) / width;
    // Only one who is well apart from the block can be further along than its first corner.
    if (distance(places[i], middle) < 2 * distance(middle, corners.front().at)) continue;
    const auto nearest = std::ranges::min_element(corners, {}, [&](const Corner& corner) {
      return distance(corner.at, places[i]) + 4 * std::abs(corner.at.y - places[i].y);
    });
    course.trunk_leg = static_cast<std::uint32_t>(nearest - corners.begin());
  }
}

std::vector<std::uint32_t> assign(std::span<const Vec3> places, std::span<const Vec3> slots,
                                  Surveyor& surveyor) {
  std::vector<Vec2> from(places.size());
  std::vector<Vec2> to(slots.size());
  std::ranges::transform(places, from.begin(), flat);
  std::ranges::transform(slots, to.begin(), flat);
  Assignment assignment = assign_slots(from, to);
  surveyor.charge(assignment.comparisons / kComparisonsForOneWork);
  return std::move(assignment.slot_of);
}

}  // namespace

Answer lay_out(const Surface& surface, const Physique& profile, const Layout& layout, Vec3 anchor,
               std::size_t count, Surveyor& surveyor, std::vector<Vec3>& slots) {
  const Place ground = surface.locate(anchor, kAnchorReach + profile.radius);
  if (ground.found != Answer::yes) return ground.found;
  Layout spaced = layout;
  spaced.spacing = spacing_for(layout, profile);
  std::vector<Vec2> offsets(count);
  for (std::size_t slot = 0; slot < count; ++slot)
    offsets[slot] = between(ground.at, anchor) + slot_offset(spaced, slot);
  const float separation = std::min(spaced.spacing, kMovedSlotSpacing * profile.radius);
  return place_slots(surface, {ground.at, offsets, separation, profile.height}, surveyor, slots);
}

Answer give_out_slots(Units& units, Squad& squad, bool on_duty, Surveyor& surveyor, Route& scratch) {
  const Row widest = widest_of(units, squad);
  const Surface& surface = units.bodies.surface(widest);
  const Physique profile = units.bodies.rows[widest].profile;
  std::vector<Vec3> slots;
  Answer found =
      lay_out(surface, profile, squad.layout, squad.anchor, squad.soldiers.size(), surveyor, slots);
  if (found != Answer::yes) return found;
  std::vector<Vec3> places;
  places.reserve(slots.size());
  for (const Id soldier : squad.soldiers) places.push_back(standing_place(units, units.row(soldier)));
  found = plan_trunk(surface, profile, places, slots, surveyor, scratch);
  if (found != Answer::yes) return found;

  const std::vector<std::uint32_t> slot_of = assign(places, slots, surveyor);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Row row = units.row(squad.soldiers[i]);
    send(units, row,
         {slots[slot_of[i]], squad.layout.facing, units.bodies.rows[row].profile.tolerance, 0, on_duty});
  }
  units.routes.remove(squad.trunk);
  squad.trunk = scratch.corners.empty() ? Id{} : units.routes.add(scratch);
  if (squad.trunk) join_trunk(units, squad, places);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Row row = units.row(squad.soldiers[i]);
    if (i < kPlannedTogether) {
      plan_branch(units, row, surveyor, scratch);
    } else {
      request_plan(units, row);
    }
  }
  return Answer::yes;
}

}  // namespace maniple
