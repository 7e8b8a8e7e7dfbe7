#include "level/search/corridor_search.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <ranges>

namespace maniple::nav {
namespace {

constexpr float kSameLength = 1e-3F;   // m
constexpr float kSamePoint = 1e-5F;    // m
constexpr double kOnTheBorder = 0.02;  // m
constexpr float kFurtherLook = 8;  // m by which `measure` extends its search before it checks the goals again
constexpr int kSearchesInAFlood = 8;  // About so many searches for one node cost as much as a flood.

float length_of(Point offset) { return std::sqrt(static_cast<float>(dot(offset, offset))); }

/// The mirror image of a point in a line that runs `along`. `beyond` is the `cross` from the line to the
/// point.
HWY_INLINE Point mirrored(Point point, Point along, double beyond) {
  return point - right_of(along) * (2 * beyond / dot(along, along));
}

/// Whether the straight line between two points of a region surely stays in that region.
bool is_in_view(const NavTile& tile, const PolygonPoint& from, const PolygonPoint& to) {
  const std::vector<Polygon>& polygons = tile.carved->polygons;
  const Point dir = to.at - from.at;
  const auto is_crossed = [&](const Portal& portal) {
    return cross(dir, portal.a - from.at) > 0 && cross(dir, portal.b - from.at) < 0;
  };
  std::uint32_t here = from.polygon.index;
  for (std::size_t passed = 0; here != to.polygon.index && passed < polygons.size(); ++passed) {
    const std::span<const Portal> portals = tile.connections->portals[here];
    const auto exit = std::ranges::find_if(portals, is_crossed);
    if (exit == portals.end() || exit->dir != kSelf ||
        polygons[exit->polygon].region != polygons[here].region ||
        cross(exit->b - exit->a, to.at - exit->a) < 0)
      return false;
    here = exit->polygon;
  }
  return here == to.polygon.index;
}

}  // namespace

std::uint32_t CorridorSearch::first_mark_of(std::uint32_t tile) {
  for (const auto& [known, first] : std::views::reverse(tiles_)) {
    if (known == tile) return first;
  }
  tiles_.emplace_back(tile, marks_used_);
  marks_used_ += static_cast<std::uint32_t>(mesh_->tiles.top_view(tile).connections->portals.starts.size());
  if (marks_.size() < marks_used_) marks_.resize(marks_used_);
  return tiles_.back().second;
}

bool CorridorSearch::met_alternative() const {
  const auto has_link = [&](const auto& tile) {
    return !mesh_->tiles.stored(tile.first).graph->link_ends.empty();
  };
  return met_other_cost_ || (!mesh_->edits.links.empty() && std::ranges::any_of(tiles_, has_link));
}

HWY_INLINE void CorridorSearch::make_room(std::size_t portals) {
  if (vertices_.size() < vertex_count_ + 2 * portals) vertices_.resize(2 * (vertex_count_ + 2 * portals));
  if (nodes_.size() < node_count_ + portals) nodes_.resize(2 * (node_count_ + portals));
}

void CorridorSearch::begin(const NavMesh& mesh, const PolygonPoint& start) {
  mesh_ = &mesh;
  cost_ = mesh.has_costs ? mesh.polygon(start.polygon).cost : 1;
  met_other_cost_ = false;
  vertex_count_ = node_count_ = 1;
  make_room(0);
  open_.clear();
  tiles_.clear();
  marks_used_ = 0;
  vertices_[0] = {start.at};
  nodes_[0] = {.polygon = start.polygon, .first_mark = first_mark_of(start.polygon.tile)};
  marks_[start.polygon.index] = 0;
}

/// The vertex from which the shortest way goes straight to a point beyond the funnel's portal.
HWY_INLINE std::uint32_t CorridorSearch::last_turn(Funnel funnel, Point point) const {
  while (funnel.right != funnel.left) {
    const bool is_right = funnel.right > funnel.left;
    std::uint32_t& side = is_right ? funnel.right : funnel.left;
    const Vertex& vertex = vertices_[side];
    const double aside = cross(vertex.at - vertices_[vertex.parent].at, point - vertex.at);
    if (is_right ? aside > kStraightOn : aside < -kStraightOn) return side;
    side = vertex.parent;
  }
  return funnel.right;
}

HWY_INLINE float CorridorSearch::length_to(Funnel funnel, Point point) const {
  const Vertex& from = vertices_[last_turn(funnel, point)];
  return from.length + length_of(point - from.at);
}

float CorridorSearch::least_length_to(const PolygonPoint& place) const {
  const auto tile = std::ranges::find(tiles_, place.polygon.tile, [](const auto& met) { return met.first; });
  const std::uint32_t last = tile != tiles_.end() ? marks_[tile->second + place.polygon.index] : kNone;
  float least = kUnreachable;
  if (last >= node_count_ || nodes_[last].polygon != place.polygon) return least;
  for (std::uint32_t node = last; node != kNone; node = nodes_[node].rival)
    least = std::min(least, length_to(nodes_[node].funnel, place.at));
  return least;
}

HWY_INLINE std::uint32_t CorridorSearch::add_vertex(Funnel funnel, Point point) {
  const std::uint32_t parent = last_turn(funnel, point);
  const float step = length_of(point - vertices_[parent].at);
  // Carving leaves corners that differ only by rounding, and the way from one to the other has no direction.
  if (step < kSamePoint) return parent;
  vertices_[vertex_count_] = {point, vertices_[parent].length + step, parent};
  return vertex_count_++;
}

/// Whether the node is the shortest way to some point of its portal, among the nodes of its polygon. Its lead
/// over a rival is greatest at an end of the portal, or where the two paths arrive in the same direction.
bool CorridorSearch::beats_rivals(const Node& node) const {
  const auto wins_at = [&](Point point, float length) {
    for (std::uint32_t rival = node.rival; rival != kNone; rival = nodes_[rival].rival) {
      if (length_to(nodes_[rival].funnel, point) <= length + kSameLength) return false;
    }
    return true;
  };
  const Vertex& right = vertices_[node.funnel.right];
  const Vertex& left = vertices_[node.funnel.left];
  if (wins_at(right.at, right.length) || wins_at(left.at, left.length)) return true;
  const Point middle = lerp(right.at, left.at, 0.5);
  const Point along = left.at - right.at;
  const Point own = vertices_[last_turn(node.funnel, middle)].at;
  for (std::uint32_t rival = node.rival; rival != kNone; rival = nodes_[rival].rival) {
    Point other = vertices_[last_turn(nodes_[rival].funnel, middle)].at;
    if (const double beyond = cross(along, other - right.at); beyond > 0)
      other = mirrored(other, along, beyond);
    const double across = cross(own - other, along);
    const double share = across != 0 ? cross(own - other, own - right.at) / across : 0;
    const Point point = lerp(right.at, left.at, share);
    if (share > 0 && share < 1 && wins_at(point, length_to(node.funnel, point))) return true;
  }
  return false;
}

HWY_INLINE float CorridorSearch::estimate(const Node& node) const {
  // A goal on this side of the portal is as far as its mirror image.
  const Point along = node.portal->b - node.portal->a;
  const double beyond = cross(along, goal_.at - node.portal->a);
  return length_to(node.funnel, beyond >= 0 ? goal_.at : mirrored(goal_.at, along, beyond));
}

template <CorridorSearch::Task Purpose>
HWY_INLINE bool CorridorSearch::may_enter(const NavTile& tile, const Portal& portal, PolygonRef polygon) {
  if constexpr (Purpose == Task::measure) return true;
  if constexpr (Purpose == Task::flood || Purpose == Task::cross_region)
    return portal.dir == kSelf && tile.carved->polygons[portal.polygon].region == region_;
  if (mesh_->has_costs && mesh_->polygon(polygon).cost != cost_) {
    met_other_cost_ = true;
    return polygon == goal_.polygon &&
           norm(nearest_between(portal.a, portal.b, goal_.at) - goal_.at) < kOnTheBorder;
  }
  return !portal.is_dead_end || polygon == goal_.polygon;
}

/// False if the other corridors into the polygon dominate the new one.
HWY_INLINE bool CorridorSearch::add_node(std::uint32_t parent, const Portal& portal, PolygonRef polygon,
                                         Funnel funnel) {
  Node& node = nodes_[node_count_];
  node.funnel = funnel;
  node.portal = &portal;
  node.polygon = polygon;
  node.parent = parent;
  node.first_mark = portal.dir == kSelf ? nodes_[parent].first_mark : first_mark_of(polygon.tile);
  std::uint32_t& mark = marks_[node.first_mark + polygon.index];
  node.rival = mark < node_count_ && nodes_[mark].polygon == polygon ? mark : kNone;
  if (node.rival != kNone && !beats_rivals(node)) return false;
  mark = node_count_++;
  return true;
}

/// Returns the node to expand next, or `kNone`. That is often a child, which then never enters the open list.
template <CorridorSearch::Task Purpose>
HWY_INLINE std::uint32_t CorridorSearch::expand(std::uint32_t number) {
  ++work_;
  const PolygonRef here = nodes_[number].polygon;
  const NavTile& tile = mesh_->tiles.top_view(here.tile);
  const JaggedArray<Portal>& all_portals = tile.connections->portals;
  const std::span<const Portal> portals = all_portals[here.index];
  make_room(portals.size());
  const Funnel funnel = nodes_[number].funnel;
  const PolygonRef behind = nodes_[nodes_[number].parent].polygon;
  std::uint32_t last = funnel.right;
  std::uint32_t best = kNone;
  float least = kUnreachable;
  for (const Portal& portal : portals) {
    const PolygonRef polygon = {tile.next[portal.dir], portal.polygon};
    if (polygon == behind || portal.kind != FloorKind::open || !may_enter<Purpose>(tile, portal, polygon))
      continue;
    // Consecutive portals share an end with each other and with the entry portal, so their vertices are
    // reused.
    const auto vertex_at = [&](Point point, std::uint32_t known) {
      return vertices_[known].at == point ? known : add_vertex(funnel, point);
    };
    const std::uint32_t right = vertex_at(portal.a, vertices_[last].at == portal.a ? last : funnel.right);
    last = vertex_at(portal.b, funnel.left);
    if (!add_node(number, portal, polygon, {right, last})) continue;
    if (portal.dir == kSelf) {
      // Waiting for memory is a quarter of a search on a large level.
      hwy::Prefetch(all_portals[polygon.index].data());
      hwy::Prefetch(all_portals[polygon.index].data() + 1);
    }
    std::uint32_t child = node_count_ - 1;
    float guess = Purpose == Task::flood ? lesser(vertices_[right].length, vertices_[last].length)
                                         : estimate(nodes_[child]);
    if (guess < least) {
      std::swap(guess, least);
      std::swap(child, best);
    }
    if (child != kNone) open_.push(guess, child);
  }
  if (open_.empty() || least <= open_.least()) return best;
  return best == kNone ? open_.pop() : open_.exchange(least, best);
}

bool CorridorSearch::extend(const NavMesh& mesh, Corridor& corridor, const PolygonPoint& goal,
                            std::uint32_t most_work) {
  goal_ = goal;
  begin(mesh, corridor.end);
  std::uint32_t number = 0;
  for (std::uint32_t expanded = 0; nodes_[number].polygon != goal.polygon; ++expanded) {
    number = expanded < most_work ? expand<Task::extend>(number) : kNone;
    if (number == kNone) return false;
  }
  trail_.clear();
  for (; number != 0; number = nodes_[number].parent) trail_.push_back(number);
  for (const std::uint32_t passed : std::views::reverse(trail_)) {
    const Node& node = nodes_[passed];
    const float cost = mesh.has_costs && passed == trail_.front() ? mesh.polygon(goal.polygon).cost : cost_;
    corridor.add({node.portal, node.polygon, cost, goal.at});
  }
  corridor.end = goal;
  return true;
}

void CorridorSearch::read_turns(const Corridor& corridor, std::vector<Turn>& turns) const {
  turns.clear();
  if (trail_.empty()) return;
  std::uint32_t vertex = last_turn(nodes_[trail_.front()].funnel, corridor.end.at);
  auto step = static_cast<std::uint32_t>(trail_.size());
  for (auto node = trail_.begin(); vertex != 0; ++node) {
    const Portal& portal = *nodes_[*node].portal;
    const Funnel funnel = nodes_[*node].funnel;
    // Both ends of a portal are turns if the path runs along it.
    for (--step; vertex != 0 && (vertex == funnel.right || vertex == funnel.left);
         vertex = vertices_[vertex].parent)
      turns.push_back(vertex == funnel.right ? Turn{portal.a, step, portal.a_is_corner}
                                             : Turn{portal.b, step, portal.b_is_corner});
  }
  std::ranges::reverse(turns);
}

void CorridorSearch::flood(const NavMesh& mesh, const PolygonPoint& start, std::span<const GraphNode> nodes,
                           std::vector<float>& costs) {
  region_ = mesh.polygon(start.polygon).region;
  begin(mesh, start);
  for (std::uint32_t number = 0; number != kNone;) number = expand<Task::flood>(number);
  const Point corner = point_of(mesh.tiles.stored(start.polygon.tile).key.corner());
  costs.clear();
  for (const GraphNode& target : nodes)
    costs.push_back(cost_ * least_length_to({{start.polygon.tile, target.polygon}, corner + target.offset}));
}

void CorridorSearch::cross_region(const NavMesh& mesh, const PolygonPoint& start,
                                  std::span<const GraphNode> nodes, std::vector<float>& costs) {
  const NavTile& tile = mesh.tiles.top_view(start.polygon.tile);
  const Polygon& first = mesh.polygon(start.polygon);
  const auto place_of = [&](const GraphNode& node) {
    return PolygonPoint{{start.polygon.tile, node.polygon}, point_of(tile.key.corner()) + node.offset};
  };
  costs.clear();
  for (const GraphNode& node : nodes) {
    const PolygonPoint goal = place_of(node);
    costs.push_back(is_in_view(tile, start, goal) ? first.cost * length_of(goal.at - start.at)
                                                  : kUnreachable);
  }
  if (std::ranges::count(costs, kUnreachable) > kSearchesInAFlood) {
    flood(mesh, start, nodes, costs);
    return;
  }
  region_ = first.region;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (costs[i] < kUnreachable) continue;
    goal_ = place_of(nodes[i]);
    begin(mesh, start);
    std::uint32_t number = 0;
    while (number != kNone && nodes_[number].polygon != goal_.polygon)
      number = expand<Task::cross_region>(number);
    if (number != kNone) costs[i] = cost_ * length_to(nodes_[number].funnel, goal_.at);
  }
}

float CorridorSearch::spread(const NavMesh& mesh, const PolygonPoint& start, std::uint32_t most_work) {
  goal_ = start;
  begin(mesh, start);
  std::uint32_t number = expand<Task::measure>(0);
  for (std::uint32_t expanded = 1; number != kNone && expanded < most_work; ++expanded)
    number = expand<Task::measure>(number);
  return number == kNone ? kUnreachable : estimate(nodes_[number]);
}

// Searches for the first goal, and goes on until no path to another goal can get shorter.
void CorridorSearch::measure(const NavMesh& mesh, const PolygonPoint& start,
                             std::span<const PolygonPoint> goals, std::uint32_t most_work,
                             std::vector<float>& lengths) {
  goal_ = goals.front();
  begin(mesh, start);
  lengths.resize(goals.size());
  std::uint32_t number = 0;
  std::uint32_t expanded = 0;
  for (float enough = length_of(goal_.at - start.at);;) {
    for (; number != kNone && expanded < most_work && (number == 0 || estimate(nodes_[number]) <= enough);
         ++expanded)
      number = expand<Task::measure>(number);
    const float searched = enough;
    for (std::size_t i = 0; i < goals.size(); ++i) {
      lengths[i] = least_length_to(goals[i]);
      enough =
          std::max(enough, std::min(lengths[i] + length_of(goals[i].at - goal_.at), searched + kFurtherLook));
    }
    work_ += static_cast<std::uint32_t>(goals.size()) / 4;
    if (enough == searched || number == kNone || expanded == most_work) return;
  }
}

}  // namespace maniple::nav
