#include "level/search/level_path_finder.hpp"

#include <algorithm>

#include "base/prefetch.hpp"
#include "level/navmesh/query/raycast.hpp"
#include "level/search/chokepoints.hpp"
#include "level/search/length_bounds.hpp"
#include "level/search/nearest_reachable.hpp"

namespace maniple::nav {
namespace {

// The graph crosses each entrance at a few points only, and its errors even out only over a long way. So the
// exact search is tried first within the longer of these distances, and given more work within the shorter.
constexpr float kNear = 40;       // m in a straight line
constexpr float kMiddling = 130;  // m
constexpr std::uint32_t kNearWork = 300;
constexpr std::uint32_t kMiddlingWork = 200;
constexpr std::uint32_t kLegWork = 2000;  // for a leg between waypoints that the scenery may have changed
// A goal that needs more work than this is a long way round, which the graph finds far more cheaply.
constexpr std::uint32_t kMeasuringWork = 1000;
constexpr int kMeasuredGroups = 3;

constexpr float kWeight = 1.015F;  // Breaks the ties between the many equal ways over open ground.
constexpr float kRoughWeight = 1.4F;
constexpr float kOffTheEntrance = 0.01F;  // m
constexpr float kShortRest = 0.5F;        // of the horizon; a shorter remainder is refined at once
constexpr float kStraightSlack = 0.005F;  // m
constexpr float kFurthestLook = 16;       // horizons
constexpr float kFurthestMissing = 64;    // m from a goal, within which missing floor is waited for
constexpr std::uint32_t kWideLocateWork = 100;
constexpr std::uint32_t kEndsWork = 2;

float weight_for(const PathQuery& query) {
  if (query.is_rough) return kRoughWeight;
  return distance_xz(query.from, query.to) > 2 * kMiddling ? kWeight : 1;
}

/// A point far enough inside its polygon for a later query to find the same polygon.
Vec3 just_inside(const NavMesh& mesh, const PolygonPoint& place) {
  const Point inward = middle_of(mesh.outline(place.polygon)) - place.at;
  const Point at = place.at + normalised(inward) * std::min<double>(kOffTheEntrance, norm(inward));
  return at_height(at, height_on(mesh, place.polygon, at));
}

void prefetch_polygons(const NavMesh& mesh, const CoarsePath& path, float horizon) {
  std::uint32_t fetched = kNone;
  for (auto leg = path.legs.begin(); leg != path.legs.end() && horizon > 0; horizon -= leg++->length) {
    const PolygonRef polygon = leg->from.polygon;
    prefetch(mesh.portals(polygon));
    if (std::exchange(fetched, polygon.tile) == polygon.tile) continue;
    prefetch(mesh.outline(polygon));
    prefetch(std::span(&mesh.polygon(polygon), 1));
  }
}

float length_of(const CoarsePath& path) {
  float sum = path.first_length;
  for (const CoarsePath::Leg& leg : path.legs) sum += leg.length;
  return sum;
}

}  // namespace

std::uint32_t LevelPathFinder::take_work() { return std::exchange(work_, 0) + refiner_.take_work(); }

LevelPathFinder::Ends LevelPathFinder::ends_of(Vec3 from, Vec3 to) {
  const NavMesh& mesh = *mesh_;
  work_ += kEndsWork;
  const Location start = location_at(mesh, from);
  const Location goal = location_at(mesh, to);
  if (goal.found == Answer::no) return {Answer::no};
  if (start.found != Answer::yes) return {start.found};
  return {goal.found, start.on, goal.on, true};
}

Answer LevelPathFinder::leads(const Ends& ends) {
  if (!ends.has_start) return ends.found;
  const NavMesh& mesh = *mesh_;
  const auto goal =
      ends.found == Answer::yes ? std::optional(island_of(mesh, ends.goal.polygon)) : std::nullopt;
  return islands_.leads(*mesh.graph, island_of(mesh, ends.start.polygon), goal);
}

/// Runs the exact search over ground of one cost. Returns the cost, and leaves the path in the refiner.
std::optional<float> LevelPathFinder::find_exactly(const PathQuery& query, const Ends& ends) {
  const float apart = distance_xz(query.from, query.to);
  if (apart > kNear && (apart > kMiddling || query.horizon < kNear || can_share(query))) return std::nullopt;
  refiner_.begin(*mesh_, ends.start);
  if (!refiner_.pass(polygon_point(*mesh_, ends.goal), apart > kNear ? kMiddlingWork : kNearWork))
    return std::nullopt;
  return refiner_.tighten();
}

bool LevelPathFinder::is_surely_cheapest(const PathQuery& query, const Ends& ends, float cost) const {
  const Vec2 reach = {cost, cost};
  if (corridors_.met_alternative() ||
      (query.costs != nullptr && query.costs->any_within(flat(query.from) - reach, flat(query.from) + reach)))
    return false;
  // A path over cheap ground must get there and back at full cost.
  return !mesh_->has_costs ||
         (mesh_->polygon(ends.start.polygon).cost == 1 &&
          distance_to_cheap(*mesh_, query.from) + distance_to_cheap(*mesh_, query.to) >= cost);
}

bool LevelPathFinder::can_share(const PathQuery& query) const {
  if (!searched_ || searched_->costs != query.costs || (searched_->is_rough && !query.is_rough)) return false;
  if (!graph_.can_aim_at(query.from)) return false;
  if (searched_->to == query.to) return true;
  if (distance_3d(searched_->to, query.to) > query.goal_slack * distance_xz(query.from, query.to))
    return false;
  // The path's last leg is searched for again, so the two goals must be a straight walk apart.
  const Ray ray = cast(*mesh_, searched_goal_.polygon, point_of(searched_->to), point_of(query.to));
  const float cost = mesh_->polygon(searched_goal_.polygon).cost;
  return ray.fraction == 1 && polygon_under(*mesh_, query.to) == ray.last && ray.highest_cost <= cost &&
         ray.cost > cost - 1e-6;
}

void LevelPathFinder::begin_search(const PathQuery& query, const Ends& ends, bool may_be_far) {
  searched_ = query;
  searched_goal_ = ends.goal;
  advanced_ = 0;
  is_exhausted_ = false;
  graph_.begin(*mesh_, polygon_point(*mesh_, ends.goal), weight_for(query), query.costs,
               may_be_far && cluster_key_at(query.from) != cluster_key_at(query.to));
  graph_.aim_at(polygon_point(*mesh_, ends.start));
}

/// False if it ran out of work.
bool LevelPathFinder::search_graph(const PathQuery& query, const Ends& ends) {
  std::uint32_t before = 0;
  if (can_share(query)) {
    before = graph_.work();
    if (!is_exhausted_) advanced_ = 0;
    graph_.aim_at(polygon_point(*mesh_, ends.start));
  } else {
    begin_search(query, ends, true);
  }
  const bool is_finished = graph_.run(before + std::min(query.max_work, kAnyWork - before));
  work_ += graph_.work() - before;
  return is_finished;
}

/// Refines through the places whose distances to go are in `remaining_`, up to the first place beyond the
/// horizon, or else to the last, which is the path's end. Returns the index of the last place passed and the
/// cost to it, or nothing if a place cannot be reached.
///
/// Over open ground the graph's path strays from the straight line, so with `looks_ahead` it goes on to the
/// next wall.
template <class PlaceOf>
std::optional<std::pair<std::size_t, float>> LevelPathFinder::refine_stretch(float whole, float horizon,
                                                                             bool looks_ahead,
                                                                             std::uint32_t leg_work,
                                                                             const PlaceOf& place_of) {
  std::size_t next = 0;
  for (float reach = horizon;; reach *= 2) {
    for (bool goes_on = true; goes_on; ++next) {
      const std::optional<PolygonPoint> place = place_of(next);
      if (!place) return std::nullopt;
      const bool is_straight = refiner_.distance_to(*place) + kStraightSlack >
                               (next > 0 ? remaining_[next - 1] : whole) - remaining_[next];
      if (!(is_straight && refiner_.pass_straight(*place)) && !refiner_.pass(*place, leg_work))
        return std::nullopt;
      goes_on = next + 1 < remaining_.size() &&
                (whole - remaining_[next] < reach || remaining_[next] < kShortRest * horizon);
    }
    const float cost = refiner_.tighten();
    if (!looks_ahead || next == remaining_.size() || refiner_.last_leg() < kShortRest * reach ||
        reach >= kFurthestLook * horizon)
      return std::pair(next - 1, cost);
  }
}

/// Refines the graph's path as far as the horizon. Returns its cost, or nothing if there is no path.
std::optional<float> LevelPathFinder::follow_coarse(const PathQuery& query, const Ends& ends, Path& path) {
  const NavMesh& mesh = *mesh_;
  if (!graph_.read(coarse_, query.has_waypoints ? kEndless : query.horizon)) return std::nullopt;
  const std::span<const CoarsePath::Leg> legs = coarse_.legs;
  work_ += static_cast<std::uint32_t>(legs.size());
  remaining_.assign(legs.size() + 1, 0);
  for (std::size_t i = legs.size(); i-- > 0;) remaining_[i] = remaining_[i + 1] + legs[i].length;
  if (coarse_.is_cut) remaining_.pop_back();
  const MeshPoint end = coarse_.crossing.link ? location_at(mesh, coarse_.crossing.from).on : ends.goal;
  prefetch_polygons(mesh, coarse_, query.horizon);
  refiner_.begin(mesh, ends.start);
  const auto stretch =
      refine_stretch(coarse_.first_length + remaining_.front(), query.horizon, query.has_waypoints, kAnyWork,
                     [&](std::size_t i) {
                       return std::optional(i < legs.size() ? legs[i].from : polygon_point(mesh, end));
                     });
  if (!stretch) return std::nullopt;
  path.crossing = coarse_.crossing;
  path.onward.clear();
  for (std::size_t i = stretch->first; i < legs.size() && (query.has_waypoints || path.onward.empty()); ++i)
    path.onward.push_back({just_inside(mesh, legs[i].from), remaining_[i]});
  refiner_.finish(path.onward.empty() ? end.at : path.onward.front().at, path.corners);
  return path.onward.empty() && !path.crossing.link && query.costs == nullptr ? stretch->second
                                                                              : coarse_.cost;
}

std::optional<Answer> LevelPathFinder::find(const PathQuery& query, Path& path) {
  path.corners.clear();
  path.onward.clear();
  path.crossing = {};
  const Ends ends = ends_of(query.from, query.to);
  const std::optional<float> exact = ends.found == Answer::yes ? find_exactly(query, ends) : std::nullopt;
  if (!exact) {
    if (const Answer found = leads(ends); found != Answer::yes) return found;
    if (!search_graph(query, ends)) return std::nullopt;
    return follow_coarse(query, ends, path) ? Answer::yes : Answer::no;
  }

  refiner_.finish(query.to, path.corners);
  if (!is_surely_cheapest(query, ends, *exact)) {
    if (!search_graph(query, ends)) return std::nullopt;
    const std::optional<float> cost = follow_coarse(query, ends, other_);
    // The exact search ignores the query's entrance costs.
    if (query.costs != nullptr && !cost) return Answer::no;
    if (cost && (*cost < *exact || query.costs != nullptr)) std::swap(path, other_);
  }
  return Answer::yes;
}

bool LevelPathFinder::advance(const PathQuery& query, bool for_all, std::uint32_t done) {
  const bool goes_on = searched_ && searched_->from == query.from && searched_->to == query.to && done > 0 &&
                       advanced_ == done;
  if (goes_on && is_exhausted_) return true;
  if (!goes_on) {
    const std::uint32_t before = work_;
    const Ends ends = ends_of(query.from, query.to);
    work_ = before;
    forget();
    if (leads(ends) != Answer::yes) return true;
    begin_search(query, ends, false);
  }
  const bool is_finished = graph_.run(query.max_work, for_all);
  is_exhausted_ = is_finished && for_all;
  advanced_ = graph_.work();
  work_ += advanced_ - std::min(done, advanced_);
  return is_finished;
}

bool LevelPathFinder::refine(Vec3 from, std::span<const Waypoint> via, Vec3 end, float horizon, Path& path) {
  const NavMesh& mesh = *mesh_;
  const Location start = location_at(mesh, from);
  if (start.found != Answer::yes) return false;
  remaining_.clear();
  for (const Waypoint& waypoint : via) remaining_.push_back(waypoint.to_go);
  remaining_.push_back(0);
  refiner_.begin(mesh, start.on);
  const auto stretch = refine_stretch(remaining_.front(), horizon, true, kLegWork, [&](std::size_t i) {
    const Location location = location_at(mesh, i < via.size() ? via[i].at : end);
    ++work_;
    return location.found == Answer::yes ? std::optional(polygon_point(mesh, location.on)) : std::nullopt;
  });
  if (!stretch) return false;
  path.onward.assign(via.begin() + static_cast<std::ptrdiff_t>(stretch->first), via.end());
  refiner_.finish(path.onward.empty() ? end : path.onward.front().at, path.corners);
  return true;
}

/// The length of the graph's path, which is left in `coarse_`. A path that takes too long to find becomes one
/// leg of estimated length. A far one is not read, if its cost is its length.
float LevelPathFinder::length_by_graph(Vec3 from, Vec3 to) {
  const Ends ends = ends_of(from, to);
  if (leads(ends) != Answer::yes) return kEndless;
  const bool is_far = distance_xz(from, to) > 2 * kMiddling;
  if (!search_graph({.from = from, .to = to, .max_work = kMeasuringWork}, ends)) {
    coarse_.legs.assign(1, {polygon_point(*mesh_, ends.goal), 0});
    coarse_.crossing = {};
    coarse_.is_cut = true;
    coarse_.first_length = graph_.least_cost();
  } else if (!graph_.read(coarse_,
                          is_far && !mesh_->has_costs && mesh_->edits.links.empty() ? 0 : kEndless)) {
    return kEndless;
  }
  work_ += static_cast<std::uint32_t>(coarse_.legs.size());
  return length_of(coarse_) + distance_3d(coarse_.crossing.from, coarse_.crossing.to) +
         coarse_.crossing.beyond;
}

void LevelPathFinder::locate_goals(std::span<const Vec3> goals) {
  if (std::ranges::equal(goals, asked_goals_)) return;
  const NavMesh& mesh = *mesh_;
  asked_goals_.clear();
  located_goals_.clear();
  for (std::size_t i = 0; i < goals.size(); ++i) {
    if (const Location goal = location_at(mesh, goals[i]); goal.found == Answer::yes)
      located_goals_.push_back({polygon_point(mesh, goal.on), island_of(mesh, goal.on.polygon), i});
  }
  asked_goals_.assign(goals.begin(), goals.end());
}

void LevelPathFinder::measure(Vec3 from, std::span<const Vec3> goals, std::vector<float>& lengths) {
  const NavMesh& mesh = *mesh_;
  lengths.assign(goals.size(), kEndless);
  const Location start = location_at(mesh, from);
  if (start.found != Answer::yes) return;
  work_ += static_cast<std::uint32_t>(goals.size());
  locate_goals(goals);
  unmeasured_ = located_goals_;
  // Goals that lie on both sides of a long wall are two groups, each with a way of its own.
  for (int group = 0; !unmeasured_.empty(); ++group) {
    const MeasuredGoal first = unmeasured_.front();
    const bool is_reached =
        islands_.leads(*mesh.graph, island_of(mesh, start.on.polygon), first.island) == Answer::yes;
    goals_.clear();
    goal_numbers_.clear();
    for (const MeasuredGoal& goal : unmeasured_) {
      if (goal.island != first.island) continue;
      goals_.push_back(goal.place);
      goal_numbers_.push_back(goal.number);
    }
    if (is_reached && group < kMeasuredGroups) measure_group(start.on, goals[first.number], lengths);
    if (is_reached && lengths[first.number] == kEndless)
      lengths[first.number] = length_by_graph(from, goals[first.number]);
    std::erase_if(unmeasured_, [&](const MeasuredGoal& goal) {
      return goal.number == first.number || lengths[goal.number] < kEndless ||
             (!is_reached && goal.island == first.island);
    });
  }
}

/// Fills in the lengths of the `goals_` that the exact search finds. False if it does not find the first.
bool LevelPathFinder::measure_from(const PolygonPoint& fork, float shared, std::uint32_t most_work,
                                   std::vector<float>& lengths) {
  corridors_.measure(*mesh_, fork, goals_, most_work, walks_);
  work_ += corridors_.take_work();
  for (std::size_t i = 0; i < goals_.size(); ++i) lengths[goal_numbers_[i]] = shared + walks_[i];
  return walks_.front() < kEndless;
}

/// Fills in the lengths of `goals_`, whose first is `first`, unless a short path there takes a link. From
/// afar, all the goals share one path until it comes near them.
void LevelPathFinder::measure_group(const MeshPoint& start, Vec3 first, std::vector<float>& lengths) {
  PolygonPoint fork = polygon_point(*mesh_, start);
  if (distance_xz(start.at, first) <= kNear && mesh_->edits.links.empty() &&
      measure_from(fork, 0, kNearWork, lengths))
    return;
  float rest = length_by_graph(start.at, first);
  if (rest == kEndless || (coarse_.crossing.link && rest < kNear)) return;
  if (coarse_.crossing.link || coarse_.is_cut) {
    // The end of the path is not known, so it is taken to come from the start's side.
    for (std::size_t i = 0; i < goals_.size(); ++i) {
      const auto straight = static_cast<float>(norm(goals_[i].at - fork.at));
      lengths[goal_numbers_[i]] = rest + straight - distance_xz(start.at, first);
    }
    return;
  }
  float shared = 0;
  float leg = coarse_.first_length;
  for (const auto& [from, length] : coarse_.legs) {
    if (rest - leg < kNear && leg < 2 * kMiddling) break;
    rest -= leg;
    shared += std::exchange(leg, length);
    fork = from;
  }
  measure_from(fork, shared, kMeasuringWork, lengths);
}

void LevelPathFinder::bound_lengths(std::span<const Vec3> starts, std::span<const Vec3> goals,
                                    std::vector<float>& lengths) {
  LengthBounds bounds(*mesh_, goals, corridors_, islands_);
  lengths.resize(starts.size());
  std::ranges::transform(starts, lengths.begin(), [&](Vec3 start) { return bounds.least_from(start); });
  work_ += corridors_.take_work() + static_cast<std::uint32_t>(starts.size() + goals.size());
}

std::array<float, 2> LevelPathFinder::trace_both_ways(Vec3 from, Vec2 aside) {
  work_ += kEndsWork;
  const std::optional<PolygonRef> start = polygon_under(*mesh_, from);
  if (!start || mesh_->polygon(*start).kind != FloorKind::open) return {};
  const auto share_of = [&](Vec2 way) {
    return static_cast<float>(cast(*mesh_, *start, point_of(from), point_of(from + way)).fraction);
  };
  return {share_of(aside), share_of(-aside)};
}

bool LevelPathFinder::find_chokepoints(float radius, Vec3 from, Waypoint to,
                                       std::vector<Chokepoint>& chokepoints) {
  if (!SurfaceGrid::keeps_sections(mesh_->build)) return false;
  work_ += append_chokepoints(*mesh_, radius, from, to, chokepoints);
  return true;
}

Place LevelPathFinder::nearest_reachable(Vec3 from, Vec3 to) {
  const NavMesh& mesh = *mesh_;
  const Location start = location_at(mesh, from);
  if (start.found != Answer::yes) return {start.found == Answer::no ? Answer::yes : start.found, from};
  const Island home = island_of(mesh, start.on.polygon);
  if (!nearest_ || nearest_->island != home || nearest_->to != to)
    nearest_ = {home, to,
                nearest_on_islands(mesh, islands_.reachable_from(*mesh.graph, home), start.on, to, work_)};
  const Vec3 nearest = nearest_->place;
  if (islands_.leads(*mesh.graph, home, std::nullopt) == Answer::no) return {Answer::yes, nearest};
  work_ += kWideLocateWork;
  const Location nearer = locate(mesh, to, std::min(distance_xz(nearest, to), kFurthestMissing));
  const bool may_be_nearer =
      nearer.found == Answer::unknown ||
      (nearer.found == Answer::yes &&
       islands_.leads(*mesh.graph, home, island_of(mesh, nearer.on.polygon)) == Answer::unknown);
  return {may_be_nearer ? Answer::unknown : Answer::yes, nearest};
}

}  // namespace maniple::nav
