#include "level/search/length_bounds.hpp"

#include <algorithm>

#include "level/graph/graph.hpp"
#include "level/navmesh/update/incremental.hpp"

namespace maniple::nav {
namespace {

constexpr std::uint32_t kSpreadingWork = 1000;

}  // namespace

LengthBounds::LengthBounds(const NavMesh& mesh, std::span<const Vec3> goals, CorridorSearch& corridors,
                           IslandSearch& islands)
    : mesh_(mesh), corridors_(corridors), islands_(islands) {
  std::vector<PolygonPoint> places;
  Vec3 middle;
  for (const Vec3 goal : goals) {
    const Location location = location_at(mesh, goal);
    if (location.found != Answer::yes) continue;
    places.push_back(polygon_point(mesh, location.on));
    goal_islands_.push_back(island_of(mesh, location.on.polygon));
    middle = lerp(middle, goal, 1 / static_cast<float>(places.size()));
  }
  if (places.empty()) return;
  const Location centre = location_at(mesh, middle);
  const bool is_among_goals =
      centre.found == Answer::yes && island_of(mesh, centre.on.polygon) == goal_islands_.front();
  const PolygonPoint hub = is_among_goals ? polygon_point(mesh, centre.on) : places.front();
  sort_unique(goal_islands_);
  hub_ = hub.at;
  round_trip_ = corridors.spread(mesh, hub, kSpreadingWork);
  // The search takes no link, and a link is no shorter than the straight line.
  for (const LinkEnd& end : mesh.graph->links.ends) {
    const auto straight = static_cast<float>(norm(end.at - hub_));
    if (2 * straight >= round_trip_) continue;
    round_trip_ =
        std::min(round_trip_,
                 corridors.least_length_to({{mesh.tiles.find(end.tile), end.polygon}, end.at}) + straight);
  }
  to_goals_ = 0;
  for (const PolygonPoint& place : places) to_goals_ = std::max(to_goals_, corridors.least_length_to(place));
}

bool LengthBounds::leads_to_a_goal(Island start) {
  if (!last_answer_ || last_answer_->first != start) {
    last_answer_ = {start, std::ranges::any_of(goal_islands_, [&](Island goal) {
                      return islands_.leads(*mesh_.graph, start, goal) == Answer::yes;
                    })};
  }
  return last_answer_->second;
}

float LengthBounds::least_from(Vec3 start) {
  const Location location = location_at(mesh_, start);
  if (location.found != Answer::yes) return 0;
  if (!leads_to_a_goal(island_of(mesh_, location.on.polygon))) return kUnreachable;
  const auto straight = static_cast<float>(norm(point_of(start) - hub_));
  if (to_goals_ == kUnreachable || 2 * straight >= round_trip_) return 0;
  const float to_hub =
      std::min(corridors_.least_length_to({location.on.polygon, point_of(start)}), round_trip_ - straight);
  return std::max(to_hub - to_goals_, 0.0F);
}

}  // namespace maniple::nav
