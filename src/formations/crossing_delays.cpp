#include "formations/crossing_delays.hpp"

#include <algorithm>

namespace maniple {
namespace {

constexpr float kSamplePeriod = 0.1F;  // s
constexpr std::size_t kMaxDelay = 30;  // samples
constexpr std::size_t kMaxSamples = 300;
constexpr std::uint32_t kMaxTrajectoryWork = 3000;  // A unit that comes from further off needs no delay.
constexpr float kCrossingClearance = 1.5F;          // of two radii
constexpr float kCrossingCosine = 0.9F;             // cosine; headings that differ by more than this cross

/// Where a unit will be at each sample after it sets off.
struct Trajectory {
  FormationSlot* slot = nullptr;
  std::vector<Vec3> points;
  std::size_t delay = 0;
};

Trajectory trajectory_of(const Formation& formation, FormationSlot& slot, const FormationContext& ctx) {
  const Row row = ctx.registry.row(slot.who);
  const BodyParams& params = ctx.bodies.rows[row].params;
  Vec3 at = ctx.bodies.floor_point(row);
  Trajectory trajectory{&slot, {at}};
  Route& route = ctx.scratch;
  const PathQuery query = {.from = at,
                           .to = place_of(formation, slot),
                           .horizon = params.speed * kSamplePeriod * kMaxSamples,
                           .max_work = kMaxTrajectoryWork};
  if (ctx.nav.find(ctx.bodies.surface(row), query, route) != Answer::yes) return trajectory;
  route.corners.push_back({route.end});
  float stride = params.speed * kSamplePeriod;
  for (const Corner& corner : route.corners) {
    while (distance_xz(at, corner.at) > stride && trajectory.points.size() < kMaxSamples) {
      trajectory.points.push_back(at = lerp(at, corner.at, stride / distance_xz(at, corner.at)));
      stride = params.speed * kSamplePeriod;
    }
    stride -= std::min(stride, distance_xz(std::exchange(at, corner.at), corner.at));
  }
  return trajectory;
}

bool do_cross(const Trajectory& a, const Trajectory& b, float clearance) {
  for (std::size_t sample = std::max(a.delay, b.delay) + 1;
       sample < std::min(a.delay + a.points.size(), b.delay + b.points.size()); ++sample) {
    const auto heading = [&](const Trajectory& one) {
      return direction(offset_xz(one.points[sample - one.delay - 1], one.points[sample - one.delay]));
    };
    if (distance_3d(a.points[sample - a.delay], b.points[sample - b.delay]) < clearance &&
        dot(heading(a), heading(b)) < kCrossingCosine)
      return true;
  }
  return false;
}

}  // namespace

void stagger_crossings(Formation& formation, const FormationContext& ctx) {
  std::vector<Trajectory> trajectories;
  for (FormationSlot& slot : formation.slots) {
    if (slot.who) trajectories.push_back(trajectory_of(formation, slot, ctx));
  }
  // The units with furthest to go have the right of way.
  std::ranges::stable_sort(trajectories, std::greater(),
                           [](const Trajectory& one) { return one.points.size(); });
  const float clearance = kCrossingClearance * 2 * formation.widest.radius;
  for (auto next = trajectories.begin(); next != trajectories.end(); ++next) {
    const auto is_crossed = [&](const Trajectory& earlier) { return do_cross(earlier, *next, clearance); };
    while (next->delay < kMaxDelay && std::any_of(trajectories.begin(), next, is_crossed)) ++next->delay;
    next->slot->start_tick =
        ctx.clock.tick + ctx.clock.ticks(kSamplePeriod * static_cast<float>(next->delay));
  }
}

}  // namespace maniple
