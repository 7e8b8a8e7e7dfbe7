#include "formations/slot_assignment.hpp"

#include <algorithm>

#include "geometry/matching.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

constexpr double kLeftEmpty = 1e11;
constexpr double kImpossible = 1e14;

constexpr float kSample = 0.1F;            // s
constexpr std::size_t kLongestDelay = 30;  // samples
constexpr std::size_t kLongestWalk = 300;
constexpr std::uint32_t kTimetableWork = 3000;  // One that comes from further off needs no delay.
constexpr float kTooClose = 1.5F;               // of two radii
constexpr float kCrossing = 0.9F;               // cosine

/// Walks are measured only when they are needed. A straight line is never longer, so a matching that is best
/// with straight lines for the rest, and uses none of them, is best of all.
class Casting {
 public:
  Casting(const Formation& formation, std::span<const FormationSlot> posts, std::span<const Row> candidates,
          const FormationContext& ctx)
      : posts_(posts),
        candidates_(candidates),
        ctx_(ctx),
        columns_(candidates.size() + posts.size()),
        costs_(posts.size() * columns_),
        is_measured_(candidates.size()) {
    for (std::size_t post = 0; post < posts.size(); ++post) {
      places_.push_back(place_of(formation, posts[post]));
      for (std::size_t column = 0; column < columns_; ++column) {
        costs_[post * columns_ + column] =
            column < candidates.size()
                ? cost_of(post, candidates[column], distance(from(candidates[column]), places_[post]))
                : cost_of_nobody(post);
      }
    }
  }

  std::optional<std::vector<std::optional<Row>>> solve() {
    std::vector<std::size_t> columns;
    do {
      columns = cheapest_matching(costs_, columns_);
      ctx_.nav.add_work(costs_.size() * posts_.size() / 64);
    } while (measure_those_used(columns));

    std::vector<std::optional<Row>> rows(posts_.size());
    for (std::size_t post = 0; post < posts_.size(); ++post) {
      if (costs_[post * columns_ + columns[post]] >= kImpossible) return std::nullopt;
      if (columns[post] < candidates_.size()) rows[post] = candidates_[columns[post]];
    }
    return rows;
  }

 private:
  Vec3 from(Row row) const { return ctx_.bodies.floor_point(row); }
  double cost_of_nobody(std::size_t post) const { return posts_[post].required ? kImpossible : kLeftEmpty; }

  double cost_of(std::size_t post, Row row, float walk) const {
    const bool is_second_best =
        posts_[post].duty != Duty::post && conduct_of(ctx_.agents, ctx_.ai, row).role != Role::blocker;
    const double counted = walk + (is_second_best ? kBlockerPreference : 0);
    return counted * counted;
  }

  /// Whether any was not yet measured. One search measures a unit's walks to all the slots.
  bool measure_those_used(std::span<const std::size_t> columns) {
    bool any = false;
    for (const std::size_t column : columns) {
      if (column >= candidates_.size() || is_measured_[column]) continue;
      any = is_measured_[column] = true;
      const std::vector<float> walks = path_lengths_to(candidates_[column], places_, ctx_);
      for (std::size_t post = 0; post < posts_.size(); ++post)
        costs_[post * columns_ + column] =
            walks[post] < kEndless ? cost_of(post, candidates_[column], walks[post]) : kImpossible;
    }
    return any;
  }

  std::span<const FormationSlot> posts_;
  std::span<const Row> candidates_;
  const FormationContext& ctx_;
  std::size_t columns_;  ///< One for each candidate, and then one for each slot that might stay empty.
  std::vector<Vec3> places_;
  std::vector<double> costs_;
  std::vector<bool> is_measured_;
};

/// Where a unit will be at each sample after it sets off.
struct Timetable {
  FormationSlot* post = nullptr;
  std::vector<Vec3> points;
  std::size_t delay = 0;
};

Timetable timetable_of(const Formation& formation, FormationSlot& post, const FormationContext& ctx) {
  const Row row = ctx.registry.row(post.who);
  const BodyParams& physique = ctx.bodies.rows[row].params;
  Vec3 at = ctx.bodies.floor_point(row);
  Timetable timetable{&post, {at}};
  Route& route = ctx.scratch;
  const PathQuery query = {.from = at,
                           .to = place_of(formation, post),
                           .horizon = physique.speed * kSample * kLongestWalk,
                           .max_work = kTimetableWork};
  if (ctx.nav.find(ctx.bodies.surface(row), query, route) != Answer::yes) return timetable;
  route.corners.push_back({route.end});
  float stride = physique.speed * kSample;
  for (const Corner& corner : route.corners) {
    while (distance(at, corner.at) > stride && timetable.points.size() < kLongestWalk) {
      timetable.points.push_back(at = lerp(at, corner.at, stride / distance(at, corner.at)));
      stride = physique.speed * kSample;
    }
    stride -= std::min(stride, distance(std::exchange(at, corner.at), corner.at));
  }
  return timetable;
}

bool do_cross(const Timetable& a, const Timetable& b, float berth) {
  for (std::size_t sample = std::max(a.delay, b.delay) + 1;
       sample < std::min(a.delay + a.points.size(), b.delay + b.points.size()); ++sample) {
    const auto heading = [&](const Timetable& one) {
      return direction(between(one.points[sample - one.delay - 1], one.points[sample - one.delay]));
    };
    if (span_of(a.points[sample - a.delay], b.points[sample - b.delay]) < berth &&
        dot(heading(a), heading(b)) < kCrossing)
      return true;
  }
  return false;
}

}  // namespace

std::vector<float> path_lengths_to(Row row, std::span<const Vec3> places, const FormationContext& ctx) {
  const Surface& surface = ctx.bodies.surface(row);
  const BodyParams& physique = ctx.bodies.rows[row].params;
  std::vector<float> walks(places.size(), kEndless);
  const Place start = surface.locate(ctx.bodies.floor_point(row), physique.radius);
  if (start.found != Answer::yes) return walks;
  std::vector<Vec3> goals;
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const Place end = surface.locate(places[i], physique.tolerance / 2);
    if (end.found != Answer::yes || std::abs(end.at.y - places[i].y) > physique.height / 2) continue;
    goals.push_back(end.at);
    numbers.push_back(i);
  }
  std::vector<float> lengths;
  ctx.nav.measure(surface, start.at, goals, lengths);
  for (std::size_t i = 0; i < numbers.size(); ++i) walks[numbers[i]] = lengths[i];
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
                                                                      std::span<const FormationSlot> posts,
                                                                      std::span<const Row> candidates,
                                                                      const FormationContext& ctx) {
  std::vector<Row> fitting(candidates.begin(), candidates.end());
  std::erase_if(fitting,
                [&](Row row) { return ctx.bodies.rows[row].params.radius > formation.widest.radius; });
  return Casting(formation, posts, fitting, ctx).solve();
}

void stagger_crossings(Formation& formation, const FormationContext& ctx) {
  std::vector<Timetable> timetables;
  for (FormationSlot& post : formation.slots) {
    if (post.who) timetables.push_back(timetable_of(formation, post, ctx));
  }
  // Those with furthest to go have the right of way.
  std::ranges::stable_sort(timetables, std::greater(),
                           [](const Timetable& one) { return one.points.size(); });
  const float berth = kTooClose * 2 * formation.widest.radius;
  for (auto next = timetables.begin(); next != timetables.end(); ++next) {
    const auto is_crossed = [&](const Timetable& earlier) { return do_cross(earlier, *next, berth); };
    while (next->delay < kLongestDelay && std::any_of(timetables.begin(), next, is_crossed)) ++next->delay;
    next->post->starts = ctx.clock.tick + ctx.clock.ticks(kSample * static_cast<float>(next->delay));
  }
}

}  // namespace maniple
