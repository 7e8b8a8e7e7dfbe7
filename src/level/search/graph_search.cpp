#include "level/search/graph_search.hpp"

#include <algorithm>
#include <numeric>

#include "base/prefetch.hpp"
#include "level/navmesh/query/raycast.hpp"

namespace maniple::nav {
namespace {

constexpr std::uint32_t kAimWork = 20;

/// Lowers the cost to each of a cluster's exits, given the costs to some of its nodes.
void lower_by_table(const ClusterCosts& walks, std::span<const std::uint32_t> nodes,
                    std::span<const float> costs, CostBlock* to_exits) {
  const Cluster& cluster = *walks.cluster;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::uint32_t place = cluster.nodes[nodes[i]].place;
    for (std::uint32_t exit = 0; exit < cluster.exits(); ++exit)
      cost_at(to_exits, exit) = lesser(cost_at(to_exits, exit), cost_at(walks.table[exit], place) + costs[i]);
  }
}

}  // namespace

bool GraphSearch::has_costs_in(TileKey cluster) const {
  return costs_ != nullptr &&
         costs_->any_within(first_tile_of(cluster).corner(), first_tile_of(cluster + TileKey{1, 1}).corner());
}

std::uint32_t GraphSearch::visit(std::uint32_t cluster, bool must_expand) {
  const ClusterCell& cell = mesh_->graph->clusters[cluster];
  std::uint32_t& known = visit_of_[cluster];
  if (known < visits_.size() && visits_[known].cell == &cell) return known;
  known = static_cast<std::uint32_t>(visits_.size());
  const ClusterCosts& costs = costs_of(*mesh_, cell);
  // Costs in the next cluster may make any exit the best, and not only a transit one.
  const bool is_expanded =
      must_expand || !costs.has_table() ||
      std::ranges::any_of(kDirections, [&](TileKey dir) { return has_costs_in(cell.key + dir); });
  visits_.push_back({&cell, cell.cluster.get(), &costs, nullptr, static_cast<std::uint32_t>(group_of_.size()),
                     kNone, kNone, is_expanded});
  group_of_.insert(group_of_.end(), is_expanded ? cell.cluster->regions.size() : 1, kNone);
  return known;
}

std::uint32_t GraphSearch::group(std::uint32_t visit, std::uint32_t region) {
  Visit& host = visits_[visit];
  std::uint32_t& known = group_of_[host.first_group + (host.is_expanded ? region : 0)];
  if (known != kNone) return known;
  if (host.is_expanded)
    return known = add_group(visit, host.cluster->nodes_of(host.cluster->regions[region]));
  const Transits& transits = transits_of(*mesh_, *host.cell);
  host.transits = &transits;
  prefetch(transits.rows);
  prefetch(transits.offsets);
  prefetch(transits.exits);
  prefetch(transits.costs.blocks().first(transits.exits.size() * transits.costs.stride()));
  return known = add_group(visit, transits.exits);
}

std::uint32_t GraphSearch::add_group(std::uint32_t visit, std::span<const std::uint32_t> nodes) {
  groups_.push_back({visit, static_cast<std::uint32_t>(reached_.size()), nodes, aim_ - 1});
  for (std::uint32_t block = 0; block < blocks_for(nodes.size()); ++block) {
    reached_.push_back(kUnreachableBlock);
    estimates_.push_back({});
  }
  return static_cast<std::uint32_t>(groups_.size() - 1);
}

PolygonPoint GraphSearch::place_of(NodeRef at) const {
  const Cluster& cluster = cluster_of(at);
  const ClusterNode& node = cluster.nodes[at.node];
  const TileKey first = first_tile_of(visits_[at.visit].cell->key);
  return {{mesh_->tiles.find(first + offset_in_cluster(cluster.regions[node.region].tile)), node.polygon},
          point_of(first.corner()) + point_of(node.offset)};
}

const LinkEnd& GraphSearch::link_end_at(NodeRef at) const {
  const Cluster& cluster = cluster_of(at);
  return cluster.tiles[cluster.regions[cluster.nodes[at.node].region].tile]
      ->link_ends[cluster.source_of(at.node).twin];
}

std::uint32_t GraphSearch::cluster_at(PolygonRef polygon) const {
  return mesh_->graph->clusters.find(nav::cluster_of(mesh_->tiles.stored(polygon.tile).key));
}

std::uint32_t GraphSearch::region_at(const Cluster& cluster, PolygonRef polygon) const {
  return cluster.first_region[number_in_cluster(mesh_->tiles.stored(polygon.tile).key)] +
         mesh_->polygon(polygon).region;
}

std::pair<const CostBlock*, std::uint32_t> GraphSearch::steps_from(NodeRef at) const {
  const Visit& host = visits_[at.visit];
  if (!host.is_expanded) {
    const std::uint32_t row = host.transits->rows[at.node];
    return {host.transits->costs[row], row < host.transits->exits.size() ? row : kNone};
  }
  return {host.costs->steps_from(at.node), host.cluster->nodes[at.node].column};
}

/// Fills `flooded_` with the costs to the nodes of the region, and then to `also`, which must be in that
/// region.
void GraphSearch::flood_from(const PolygonPoint& from, const PolygonPoint* also) {
  const StoredNavTile& tile = mesh_->tiles.stored(from.polygon.tile);
  std::span<const GraphNode> nodes = tile.graph->nodes_of(mesh_->polygon(from.polygon).region);
  if (also != nullptr) {
    targets_.assign(nodes.begin(), nodes.end());
    targets_.push_back({.offset = also->at - point_of(tile.key.corner()), .polygon = also->polygon.index});
    nodes = targets_;
  }
  corridors_.flood(*mesh_, from, nodes, flooded_);
  work_ += corridors_.take_work();
}

void GraphSearch::begin(const NavMesh& mesh, const PolygonPoint& goal, float weight,
                        const EntranceCosts* costs, bool is_far) {
  mesh_ = &mesh;
  goal_ = goal;
  weight_ = weight;
  costs_ = costs;
  least_rate_ = mesh.cheap_areas.empty() ? 1 : mesh.cheap_areas.front().cost;
  work_ = 0;
  visits_.clear();
  visit_of_.resize(mesh.graph->clusters.size());
  groups_.clear();
  group_of_.clear();
  entries_.clear();
  reached_.clear();
  estimates_.clear();
  near_start_.clear();
  flood_from(goal, nullptr);
  to_goal_.swap(flooded_);
  visit(cluster_at(goal.polygon), !is_far);
  seed(region_at(*visits_[0].cluster, goal.polygon));
  open_.clear();
  open_.push(0, 0);
}

/// The first group has the nodes of the goal's region, or else all the exits of its cluster.
void GraphSearch::seed(std::uint32_t region) {
  if (visits_[0].is_expanded) {
    group(0, region);
    for (std::size_t column = 0; column < to_goal_.size(); ++column)
      cost_at(reached_.data(), column) = to_goal_[column];
    return;
  }
  const Cluster& cluster = *visits_[0].cluster;
  exits_.resize(cluster.exits());
  std::iota(exits_.begin(), exits_.end(), 0U);
  add_group(0, exits_);
  lower_by_table(*visits_[0].costs, cluster.nodes_of(cluster.regions[region]), to_goal_, reached_.data());
  work_ += kAimWork;
}

CostBlock* GraphSearch::add_start_costs(std::uint32_t visit) {
  Visit& near = visits_[visit];
  near_start_.push_back(visit);
  near.pending_dir = kSelf;
  near.first_start_cost = static_cast<std::uint32_t>(start_costs_.size());
  start_costs_.insert(start_costs_.end(),
                      blocks_for(near.is_expanded ? near.cluster->nodes.size() : near.cluster->exits()),
                      kUnreachableBlock);
  return start_costs_.data() + near.first_start_cost;
}

/// A path may leave the start's cluster by any exit, and the search keeps to transit exits. So the costs from
/// the start are carried through the tables to the far sides of the four clusters round it.
void GraphSearch::propagate_start_costs() {
  const Visit home = visits_[start_visit_];
  const Cluster& cluster = *home.cluster;
  const bool uses_table = home.costs->has_table() && !has_costs_in(home.cell->key);
  CostBlock* start_costs = add_start_costs(start_visit_);
  const std::span<const std::uint32_t> nodes =
      cluster.nodes_of(cluster.regions[region_at(cluster, start_.polygon)]);
  for (std::size_t i = 0; home.is_expanded && i < nodes.size(); ++i)
    cost_at(start_costs, nodes[i]) = flooded_[i];
  if (uses_table) lower_by_table(*home.costs, nodes, flooded_, start_costs);
  for (std::uint8_t dir = 0; uses_table && dir < kSelf; ++dir) {
    if (cluster.first_exit[dir] == cluster.first_exit[dir + 1]) continue;
    const std::uint32_t next = visit(home.cell->next[dir]);
    if (visits_[next].is_expanded) continue;
    add_start_costs(next);
    visits_[next].pending_dir = dir;
  }
}

/// Fills in the start costs of one of those four clusters, once the search has reached it.
void GraphSearch::propagate_into(Visit& next) {
  const std::uint8_t dir = std::exchange(next.pending_dir, kSelf);
  const Visit& home = visits_[start_visit_];
  const Cluster& beyond = *next.cluster;
  const std::uint32_t first = home.cluster->first_exit[dir];
  for (std::uint32_t place = 0; first + place < home.cluster->first_exit[dir + 1]; ++place) {
    const float cost = start_cost_at({start_visit_, first + place});
    if (cost < kUnreachable)
      relax_row(&start_costs_[next.first_start_cost], next.costs->table[beyond.first_exit[dir ^ 1U] + place],
                blocks_for(beyond.exits()), cost);
  }
}

void GraphSearch::try_complete_path(std::uint32_t entry) {
  if (Visit& near = visits_[entries_[entry].at.visit]; near.pending_dir != kSelf) propagate_into(near);
  const float cost = entries_[entry].cost + start_cost_at(entries_[entry].at);
  if (cost >= best_) return;
  best_ = cost;
  best_entry_ = entry;
}

void GraphSearch::aim_at(const PolygonPoint& start) {
  start_ = start;
  ++aim_;
  full_rate_ = static_cast<float>(distance_to_cheap(*mesh_, at_height(start.at, 0)));
  const bool shares_region = start.polygon.tile == goal_.polygon.tile &&
                             mesh_->polygon(start.polygon).region == mesh_->polygon(goal_.polygon).region;
  flood_from(start, shares_region ? &goal_ : nullptr);
  best_ = shares_region ? flooded_.back() : kUnreachable;
  best_entry_ = kNone;

  for (const std::uint32_t earlier : near_start_) visits_[earlier].first_start_cost = kNone;
  near_start_.clear();
  start_costs_.clear();
  start_visit_ = visit(cluster_at(start.polygon));
  propagate_start_costs();
  for (const std::uint32_t near : near_start_) {
    for (std::uint32_t entry = visits_[near].last_entry; entry != kNone; entry = entries_[entry].earlier)
      try_complete_path(entry);
  }

  open_.drain(numbers_);
  work_ += kAimWork;
  for (const std::uint32_t number : numbers_) {
    if (groups_[number].aim == aim_) continue;
    groups_[number].least = kUnreachable;
    reopen(number);
  }
}

void GraphSearch::estimate(Group& group) {
  group.aim = aim_;
  ++work_;
  const Visit& host = visits_[group.visit];
  const Vec2 target = flat(at_height(start_.at, 0)) - first_tile_of(host.cell->key).corner();
  for (std::size_t column = 0; column < group.nodes.size(); ++column) {
    float& estimate = cost_at(&estimates_[group.first], column);
    const Vec2 offset = host.is_expanded || &group == groups_.data()
                            ? host.cluster->nodes[group.nodes[column]].offset
                            : host.transits->offsets[column];
    const float left = length(offset - target);
    estimate = estimate == kUnreachable
                   ? kUnreachable
                   : weight_ * (left - (1 - least_rate_) * std::max(left - full_rate_, 0.0F));
  }
}

/// Puts the group in the open list, if its best node is better than the list has it.
inline void GraphSearch::reopen(std::uint32_t group) {
  Group& own = groups_[group];
  if (own.aim != aim_) estimate(own);
  const float least =
      least_sum(reached_.data() + own.first, estimates_.data() + own.first, blocks_for(own.nodes.size()));
  if (least < own.least) open_.push(own.least = least, group);
}

void GraphSearch::enter(NodeRef at, float cost, NodeRef from, bool is_from_goal) {
  Visit& host = visits_[at.visit];
  const std::uint32_t number = group(at.visit, host.is_expanded ? host.cluster->nodes[at.node].region : 0);
  const Group& own = groups_[number];
  const auto [steps, column] = steps_from(at);
  if (column != kNone) {
    if (cost_at(&reached_[own.first], column) <= cost ||
        cost_at(&estimates_[own.first], column) == kUnreachable)
      return;
    cost_at(&estimates_[own.first], column) = kUnreachable;  // There is no gain in going straight back.
  }
  entries_.push_back({at, cost, from, host.last_entry, is_from_goal});
  host.last_entry = static_cast<std::uint32_t>(entries_.size() - 1);
  if (host.first_start_cost != kNone) try_complete_path(host.last_entry);
  if (relax_row(reached_.data() + own.first, steps, blocks_for(own.nodes.size()), cost)) reopen(number);
}

void GraphSearch::take_link(NodeRef end, float cost, bool is_from_goal) {
  const LinkEnd& here = link_end_at(end);
  const auto& [link, ends] = mesh_->graph->links.find(here.link);
  if (!here.is_second && !link.two_way) return;
  NodeRef other = {visit(cluster_at(ends[here.is_second ? 0 : 1].on.polygon))};
  other.node = cluster_of(other).first_exit[kSelf];
  while (link_end_at(other).link != here.link || link_end_at(other).is_second == here.is_second) ++other.node;
  enter(other, cost + link.cost * std::max(distance_3d(ends[0].on.at, ends[1].on.at), kLeastEdge), end,
        is_from_goal);
}

/// The query's extra cost for an entrance. The search runs backwards, so a body enters the region by this
/// node.
float GraphSearch::cost_from_outside(NodeRef at) const {
  const GraphNode& source = cluster_of(at).source_of(at.node);
  const PolygonPoint place = place_of(at);
  const float height = mesh_->carved(place.polygon).rough_height(place.polygon.index, place.at);
  const Vec2 corner = mesh_->tiles.stored(place.polygon.tile).key.corner();
  return costs_->cost_of({with_y(corner + source.left, height), with_y(corner + source.right, height)});
}

void GraphSearch::settle_best(std::uint32_t group) {
  ++work_;
  Group& own = groups_[group];
  const CostBlock* reached = &reached_[own.first];
  CostBlock* estimates = &estimates_[own.first];
  std::size_t column = 0;
  while (column < own.nodes.size() && cost_at(reached, column) + cost_at(estimates, column) != own.least)
    ++column;
  own.least = kUnreachable;
  const bool is_stale = column == own.nodes.size();
  if (!is_stale) cost_at(estimates, column) = kUnreachable;
  reopen(group);
  if (is_stale) return;

  const bool is_from_goal = group == 0 && !visits_[0].is_expanded;
  const NodeRef here = {own.visit, own.nodes[column]};
  const Cluster& cluster = cluster_of(here);
  const std::uint8_t dir = cluster.dir_of(here.node);
  float cost = cost_at(reached, column);
  if (dir == kByLink) {
    take_link(here, cost, is_from_goal);
    return;
  }
  if (costs_ != nullptr && visits_[here.visit].is_expanded) cost += cost_from_outside(here);
  if (dir == kSelf) {
    enter({here.visit, cluster.nodes[here.node].twin}, cost, here, is_from_goal);
    return;
  }
  const std::uint32_t next = visit(visits_[here.visit].cell->next[dir]);
  enter({next, visits_[next].cluster->first_exit[dir ^ 1U] + here.node - cluster.first_exit[dir]}, cost, here,
        is_from_goal);
}

bool GraphSearch::run(std::uint32_t most_work, bool for_all) {
  while (!open_.empty() && (for_all || open_.least() < best_)) {
    if (work_ >= most_work) return false;
    const float least = open_.least();
    if (const std::uint32_t group = open_.pop(); groups_[group].least == least) settle_best(group);
  }
  return true;
}

}  // namespace maniple::nav
