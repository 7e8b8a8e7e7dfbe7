#include "units/ai/hearing.hpp"

#include <algorithm>
#include <utility>

#include "units/ai/ai_control.hpp"
#include "units/ai/investigation.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kMuffling = 0.5F;  // of a noise's radius that is left behind a shut door
constexpr float kOffTheWay = 2;  // m from the nearest place that a noise may be, as on a crate or in a corner
constexpr float kEarShare = 0.9F;             // of a listener's height
constexpr int kMaxLinksHeardBy = 8;           // on one way
constexpr std::uint32_t kHearingDivisor = 4;  // Hearing takes up to this fraction of a tick's path budget.
constexpr std::uint64_t kListenerWork = 12;   // for finding the floor at both ends

}  // namespace

/// One tick's hearing.
class Hearing::Round {
 public:
  Round(Hearing& hearing, const UnitContext& ctx, const SceneryView& scenery, NavQuery& nav, Route& scratch)
      : hearing_(hearing), ctx_(ctx), scenery_(scenery), nav_(nav), route_(scratch), noises_(ctx.ai.noises) {}

  /// Returns the work that it has done.
  std::uint64_t run(std::uint64_t budget) {
    std::uint64_t work = 0;
    auto next = std::ranges::find(noises_.recent, false, &Noise::has_spread);
    for (; work < budget; work += nav_.take_work()) {
      if (!noises_.in_earshot.empty()) {
        listen(noises_.in_earshot.back());
        noises_.in_earshot.pop_back();
      } else if (next != noises_.recent.end()) {
        spread(*next++);
      } else {
        break;
      }
    }
    return work;
  }

 private:
  /// m that the current noise carries to this unit; 0 if it hears nothing.
  float earshot_of(Row row) const {
    const Conduct& conduct = conduct_of(ctx_.agents, ctx_.ai, row);
    const bool listens = is_hostile(conduct) && ctx_.bodies.rows[row].readiness != Readiness::floor_missing;
    return listens ? conduct.hearing * noises_.current.radius : 0;
  }

  void index_listeners() {
    hearing_.listeners_.clear();
    hearing_.tree_.clear();
    ctx_.ai.listeners.value.sweep(ctx_.ai.units, [&](Id id) {
      const UnitAi& unit_ai = ctx_.ai.units[id];
      if (unit_ai.conduct.hearing == 0) return false;
      const Row row = ctx_.registry.row(unit_ai.who);
      const Vec3 at = ctx_.bodies.positions[row];
      hearing_.tree_.add(static_cast<std::uint32_t>(hearing_.listeners_.size()), {at, at});
      hearing_.listeners_.push_back(row);
      keenest_ = std::max(keenest_, unit_ai.conduct.hearing);
      return true;
    });
    hearing_.tree_.build();
  }

  /// Makes the noise the current one, and lists the units that would hear it by a straight way.
  void spread(Noise& noise) {
    if (!std::exchange(is_indexed_, true)) index_listeners();
    noise.has_spread = true;
    noises_.current = noise;
    std::vector<Row>& found = hearing_.found_;
    found.clear();
    const auto gap_of = [&](Row row) { return distance_xz(ctx_.bodies.positions[row], noise.at); };
    hearing_.tree_.for_each_touching(
        grown({noise.at, noise.at}, keenest_ * noise.radius, 0, 0), [&](std::uint32_t key) {
          const Row row = hearing_.listeners_[key];
          if (const float earshot = earshot_of(row); earshot > 0 && gap_of(row) <= earshot)
            found.push_back(row);
        });
    std::ranges::sort(found, std::ranges::greater(), [&](Row row) { return std::pair(gap_of(row), row); });
    for (const Row row : found) noises_.in_earshot.push_back(ctx_.bodies.ids[row]);
    nav_.add_work(1 + found.size());
  }

  void listen(Id unit) {
    nav_.add_work(kListenerWork);
    const std::optional<Row> row = ctx_.registry.find_row(unit);
    if (!row || earshot_of(*row) == 0 || !hears(*row)) return;
    const Vec3 at = noises_.current.at;
    ctx_.registry.pending_events.push_back({.kind = EventKind::noise_heard, .who = unit, .destination = at});
    investigate_noise(ctx_, *row, *ai_of(ctx_.agents, ctx_.ai, *row), at);
  }

  /// The shortest way may be through a shut door, and a longer way round it may then be the louder.
  bool hears(Row row) {
    const Surface& own = ctx_.bodies.surface(row);
    EditableTerrain* level = scenery_.terrain.level();
    const bool has_scenery = !scenery_.pieces.obstacles.empty() || !scenery_.pieces.areas.empty() ||
                             !scenery_.pieces.links.empty();
    const Surface* bare = level != nullptr && has_scenery ? level->bare(own) : nullptr;
    if (bare == nullptr) return carries_over(own, row);
    return carries_over(*bare, row) || (!hearing_.crossed_.empty() && carries_round(*level, row));
  }

  /// Whether the noise gets to the unit by a way that no obstacle is in.
  bool carries_round(EditableTerrain& level, Row row) {
    if (carries_over(ctx_.bodies.surface(row), row)) return true;
    const BodyParams& params = ctx_.bodies.rows[row].params;
    if (!params.opens_doors || hearing_.crossed_.empty()) return false;
    // The unit's own way has led through a door that it can open.
    const Result<const Surface*> shut_out = level.surface(
        {params.radius, params.height, params.step, params.slope, params.avoids, params.ignores});
    return shut_out && carries_over(**shut_out, row);
  }

  /// Whether the noise gets to the unit by the shortest way on this surface. Fills `crossed_`.
  bool carries_over(const Surface& surface, Row row) {
    hearing_.crossed_.clear();
    const BodyParams& params = ctx_.bodies.rows[row].params;
    const Place start = surface.locate(path_start(ctx_.bodies, ctx_.agents, row), kOffTheWay);
    const std::optional<Vec3> end =
        start.found == Answer::yes ? way_to_noise(surface, params, start.at) : std::nullopt;
    if (!end) return false;
    const Vec3 noise = noises_.current.at;
    float length = distance_xz(*end, noise);
    Vec3 from = start.at;
    const auto go_to = [&](Vec3 to) {
      length += distance_3d(from, to);
      note_obstacles(offset_y(std::exchange(from, to), params.height / 2), offset_y(to, params.height / 2));
    };
    for (int links = 0;; ++links) {
      for (const Corner& corner : route_.corners) go_to(corner.at);
      go_to(route_.end);
      if (!route_.crossing.link) break;
      go_to(route_.crossing.to);
      if (links == kMaxLinksHeardBy || nav_.find(surface, from, *end, route_) != Answer::yes) return false;
    }
    note_obstacles(offset_y(*end, params.height / 2), offset_y(noise, params.height / 2));
    float earshot = earshot_of(row);
    for (std::size_t door = 0; door < hearing_.crossed_.size(); ++door) earshot *= kMuffling;
    return length <= earshot;
  }

  /// Finds the route to the place where the noise is heard first, and gives that place. For a noise that
  /// cannot be walked to, it is the nearest place that can, if no wall lies between the two.
  std::optional<Vec3> way_to_noise(const Surface& surface, const BodyParams& params, Vec3 from) {
    const Vec3 noise = noises_.current.at;
    const auto leads_to = [&](const Place& place) {
      return place.found == Answer::yes && is_open_to_noise(place.at, params) &&
             nav_.find(surface, from, place.at, route_) == Answer::yes;
    };
    if (const Place under = surface.locate(noise, params.radius + kOffTheWay); leads_to(under))
      return under.at;
    const Place nearest = nav_.nearest_reachable(surface, from, noise);
    if (distance_3d(nearest.at, noise) <= params.radius + kOffTheWay && leads_to(nearest)) return nearest.at;
    return std::nullopt;
  }

  /// Whether none of the level's own walls is between a place and the noise. Obstacles only muffle.
  bool is_open_to_noise(Vec3 place, const BodyParams& params) const {
    const Vec3 noise = noises_.current.at;
    if (distance_xz(place, noise) <= params.radius + kTiny && noise.y >= place.y - params.step &&
        noise.y <= place.y + params.step)
      return true;
    const Vec3 ear = offset_y(place, kEarShare * params.height);
    const Vec3 source = offset_y(noise, params.step);
    const EditableTerrain* level = scenery_.terrain.level();
    return (level != nullptr ? level->clearance(ear, source)
                             : scenery_.terrain.clearance(scenery_.pieces, ear, source, 0)) != Answer::no;
  }

  void note_obstacles(Vec3 from, Vec3 to) {
    std::vector<Id>& crossed = hearing_.crossed_;
    scenery_.terrain.for_each_obstacle_near(
        scenery_.pieces, lerp(from, to, 0.5F), distance_xz(from, to) / 2, [&](const Obstacle& obstacle) {
          if (obstacle.stops(Build{}) && meets(obstacle.prism, from, to) &&
              std::ranges::count(crossed, obstacle.id) == 0)
            crossed.push_back(obstacle.id);
        });
  }

  Hearing& hearing_;
  const UnitContext& ctx_;
  const SceneryView& scenery_;
  NavQuery& nav_;
  Route& route_;
  Noises& noises_;
  bool is_indexed_ = false;
  float keenest_ = 0;  ///< The highest `hearing` of any listener.
};

void Hearing::update(const UnitContext& ctx, const SceneryView& scenery, std::uint32_t path_budget,
                     NavQuery& nav, Route& scratch) {
  Noises& noises = ctx.ai.noises;
  if (noises.recent.empty() && noises.in_earshot.empty()) return;
  const std::uint64_t earlier_work = nav.take_work();
  const std::uint64_t work = Round(*this, ctx, scenery, nav, scratch).run(1 + path_budget / kHearingDivisor);
  nav.add_work(earlier_work + work);
  std::erase_if(noises.recent,
                [&](const Noise& noise) { return ctx.clock.seconds_since(noise.when) >= kNoiseLifetime; });
}

}  // namespace maniple
