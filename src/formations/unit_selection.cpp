#include "formations/unit_selection.hpp"

#include <algorithm>

#include "geometry/matching.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr double kEmptyCost = 1e11;
constexpr double kImpossibleCost = 1e14;

constexpr float kSamplePeriod = 0.1F;  // s
constexpr std::size_t kMaxDelay = 30;  // samples
constexpr std::size_t kMaxSamples = 300;
constexpr std::uint32_t kMaxTrajectoryWork = 3000;  // A unit that comes from further off needs no delay.
constexpr float kCrossingClearance = 1.5F;          // of two radii
constexpr float kCrossingCosine = 0.9F;             // cosine; headings that differ by more than this cross

/// Matching with lazy costs: a path is measured only when a matching uses it. A straight line is never longer
/// than the path, so a best matching that uses only measured paths is the true optimum.
class SlotMatcher {
 public:
  SlotMatcher(const Formation& formation, std::span<const FormationSlot> slots,
              std::span<const Row> candidates, const FormationContext& ctx)
      : slots_(slots),
        candidates_(candidates),
        ctx_(ctx),
        columns_(candidates.size() + slots.size()),
        costs_(slots.size() * columns_),
        is_measured_(candidates.size()) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
      places_.push_back(place_of(formation, slots[index]));
      for (std::size_t column = 0; column < columns_; ++column) {
        costs_[index * columns_ + column] =
            column < candidates.size()
                ? cost_of(index, candidates[column], distance_xz(from(candidates[column]), places_[index]))
                : cost_if_empty(index);
      }
    }
  }

  std::optional<std::vector<std::optional<Row>>> solve() {
    std::vector<std::size_t> columns;
    do {
      columns = cheapest_matching(costs_, columns_);
      ctx_.nav.add_work(costs_.size() * slots_.size() / 64);
    } while (measure_those_used(columns));

    std::vector<std::optional<Row>> rows(slots_.size());
    for (std::size_t index = 0; index < slots_.size(); ++index) {
      if (costs_[index * columns_ + columns[index]] >= kImpossibleCost) return std::nullopt;
      if (columns[index] < candidates_.size()) rows[index] = candidates_[columns[index]];
    }
    return rows;
  }

 private:
  Vec3 from(Row row) const { return ctx_.bodies.floor_point(row); }
  double cost_if_empty(std::size_t index) const {
    return slots_[index].required ? kImpossibleCost : kEmptyCost;
  }

  double cost_of(std::size_t index, Row row, float walk) const {
    const bool is_second_best =
        slots_[index].duty != Duty::post && conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker;
    const double counted = walk + (is_second_best ? kBlockerPreference : 0);
    return counted * counted;
  }

  /// Measures the matched units' paths, with one search for each unit. False if all were measured already.
  bool measure_those_used(std::span<const std::size_t> columns) {
    bool any = false;
    for (const std::size_t column : columns) {
      if (column >= candidates_.size() || is_measured_[column]) continue;
      any = is_measured_[column] = true;
      const std::vector<float> walks = path_lengths_to(candidates_[column], places_, ctx_);
      for (std::size_t index = 0; index < slots_.size(); ++index)
        costs_[index * columns_ + column] =
            walks[index] < kEndless ? cost_of(index, candidates_[column], walks[index]) : kImpossibleCost;
    }
    return any;
  }

  std::span<const FormationSlot> slots_;
  std::span<const Row> candidates_;
  const FormationContext& ctx_;
  std::size_t columns_;  ///< One for each candidate, and then one for each slot that might stay empty.
  std::vector<Vec3> places_;
  std::vector<double> costs_;
  std::vector<bool> is_measured_;
};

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

std::vector<float> path_lengths_to(Row row, std::span<const Vec3> places, const FormationContext& ctx) {
  const Surface& surface = ctx.bodies.surface(row);
  const BodyParams& params = ctx.bodies.rows[row].params;
  std::vector<float> walks(places.size(), kEndless);
  const Place start = surface.locate(ctx.bodies.floor_point(row), params.radius);
  if (start.found != Answer::yes) return walks;
  std::vector<Vec3> goals;
  std::vector<std::size_t> indices;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Place end = surface.locate(places[i], params.tolerance / 2);
    if (end.found != Answer::yes || std::abs(end.at.y - places[i].y) > params.height / 2) continue;
    goals.push_back(end.at);
    indices.push_back(i);
  }
  std::vector<float> lengths;
  ctx.nav.measure(surface, start.at, goals, lengths);
  for (std::size_t i = 0; i < indices.size(); ++i) walks[indices[i]] = lengths[i];
  return walks;
}

std::vector<Row> candidates_for(const UnitView& ctx, const Formation& formation) {
  const Selection& among = formation.among;
  const auto is_gone = [&](Id id) { return id && !ctx.registry.entities.contains(id); };
  if (is_gone(among.zone) || is_gone(among.group)) return {};
  std::vector<Row> rows = summonable_units(ctx, among);
  std::erase_if(rows, [&](Row row) {
    return ctx.bodies.ids[row] == formation.subject || ctx.bodies.ids[row] == formation.caller;
  });
  return rows;
}

std::optional<std::vector<std::optional<Row>>> assign_formation_slots(const Formation& formation,
                                                                      std::span<const FormationSlot> slots,
                                                                      std::span<const Row> candidates,
                                                                      const FormationContext& ctx) {
  std::vector<Row> fitting(candidates.begin(), candidates.end());
  std::erase_if(fitting,
                [&](Row row) { return ctx.bodies.rows[row].params.radius > formation.widest.radius; });
  return SlotMatcher(formation, slots, fitting, ctx).solve();
}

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
