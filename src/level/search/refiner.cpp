#include "level/search/refiner.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

constexpr int kMostReroutes = 2;
constexpr std::size_t kLongestStraight = 24;  // steps
constexpr std::uint32_t kWorkForAStep = 12;   // the work allowed for each step of a rerouted stretch
constexpr std::uint32_t kStepsForOneWork = 4;

}  // namespace

void Refiner::begin(const NavMesh& mesh, const MeshPoint& start) {
  mesh_ = &mesh;
  from_ = start.at;
  corridor_.reset(polygon_point(mesh, start));
}

bool Refiner::pass(const PolygonPoint& place, std::uint32_t most_work) {
  is_one_search_ = corridor_.steps.empty() && corridor_.end.at == corridor_.start.at;
  const bool is_passed = corridors_.extend(*mesh_, corridor_, place, most_work);
  work_ += corridors_.take_work();
  return is_passed;
}

bool Refiner::pass_straight(const PolygonPoint& place) {
  if (mesh_->has_costs) return false;
  const Point from = corridor_.end.at;
  const Point dir = place.at - from;
  const auto is_crossed = [&](const Portal& portal) {
    return portal.kind == FloorKind::open && cross(dir, portal.a - from) > 0 &&
           cross(dir, portal.b - from) < 0;
  };
  straight_.clear();
  for (PolygonRef here = corridor_.end.polygon; here != place.polygon; here = straight_.back().polygon) {
    const std::span<const Portal> portals = mesh_->portals(here);
    const auto exit = std::ranges::find_if(portals, is_crossed);
    if (exit == portals.end() || straight_.size() == kLongestStraight) return false;
    straight_.push_back({&*exit, mesh_->through(here, *exit), 1, place.at});
  }
  for (const Step& step : straight_) corridor_.add(step);
  corridor_.end = place;
  is_one_search_ = false;
  work_ += 1;
  return true;
}

/// A corridor through given places may pass a polygon's corner in the open on the wrong side, so that the
/// taut path bends where there is no wall. Each such stretch is searched again, between the wall corners at
/// its ends.
bool Refiner::reroute_open_turns() {
  const auto is_fixed = [](const Turn& turn) { return turn.is_corner || turn.changes_cost; };
  if (std::ranges::all_of(turns_, is_fixed)) return false;
  const std::span<const Step> steps = corridor_.steps;
  rerouted_.reset(corridor_.start);
  std::size_t copied = 0;
  const auto copy_to = [&](std::size_t end) {
    while (copied < end) rerouted_.add(steps[copied++]);
  };
  const auto place_of = [&](const Turn& turn) { return PolygonPoint{steps[turn.step].polygon, turn.at}; };
  bool is_changed = false;
  for (auto open = std::ranges::find_if_not(turns_, is_fixed); open != turns_.end();) {
    const auto fixed = std::find_if(open, turns_.end(), is_fixed);
    if (open != turns_.begin()) {
      copy_to((open - 1)->step + 1);
      rerouted_.end = place_of(*(open - 1));
    }
    const std::size_t end = fixed != turns_.end() ? fixed->step + 1 : steps.size();
    if (corridors_.extend(*mesh_, rerouted_, fixed != turns_.end() ? place_of(*fixed) : corridor_.end,
                          kWorkForAStep * static_cast<std::uint32_t>(end - copied))) {
      copied = end;
      is_changed = true;
    }
    open = std::find_if_not(fixed, turns_.end(), is_fixed);
  }
  work_ += corridors_.take_work();
  if (!is_changed) return false;
  copy_to(steps.size());
  corridor_.steps.swap(rerouted_.steps);
  return true;
}

float Refiner::tighten() {
  if (is_one_search_ && !mesh_->has_costs) {
    corridors_.read_turns(corridor_, turns_);
  } else {
    int pass_number = 0;
    do {
      pull_string(*mesh_, corridor_, turns_);
      work_ += 1 + static_cast<std::uint32_t>(corridor_.steps.size()) / kStepsForOneWork;
    } while (pass_number++ < kMostReroutes && reroute_open_turns());
  }

  Point from = corridor_.start.at;
  double rate = mesh_->polygon(corridor_.start.polygon).cost;
  double cost = 0;
  for (const Turn& turn : turns_) {
    cost += rate * norm(turn.at - from);
    from = turn.at;
    rate = corridor_.steps[turn.step].cost;
  }
  return static_cast<float>(cost + rate * norm(corridor_.end.at - from));
}

void Refiner::finish(Vec3 end, std::vector<Vec3>& corners) {
  work_ += offsetter_.offset_corners(*mesh_, corridor_, turns_, from_, end, corners);
}

}  // namespace maniple::nav
