#include "level/islands.hpp"

#include <algorithm>
#include <numeric>

#include "level/standing.hpp"

namespace maniple::nav {
namespace {

std::uint32_t root_of(std::vector<std::uint32_t>& parents, std::uint32_t islet) {
  while (parents[islet] != islet) islet = parents[islet] = parents[parents[islet]];
  return islet;
}

void add_hop(NavMesh& mesh, const Link& link, const Spot& from, const Spot& to) {
  if (from.found == Answer::yes && to.found == Answer::yes) {
    mesh.hops.push_back({from.on, to.on, link.id, link.speed, link.cost});
    mesh.onward.emplace_back(mesh.island_of(from.on.polygon), mesh.island_of(to.on.polygon));
    mesh.backward.emplace_back(mesh.onward.back().second, mesh.onward.back().first);
  } else if (from.found == Answer::yes && to.found == Answer::unknown) {
    mesh.islands[mesh.island_of(from.on.polygon)].leads_to_missing = true;
  } else if (from.found == Answer::unknown && to.found == Answer::yes) {
    mesh.islands[mesh.island_of(to.on.polygon)].reached_from_missing = true;
  }
}

}  // namespace

void number_islands(NavMesh& mesh) {
  std::uint32_t count = 0;
  for (Slot& slot : mesh.slots.all) {
    slot.first_islet = count;
    if (slot.patch) count += slot.patch->islets;
  }
  std::vector<std::uint32_t>& parents = mesh.islet_islands;
  parents.resize(count);
  std::iota(parents.begin(), parents.end(), 0U);
  for (const Slot& slot : mesh.slots.all) {
    if (!slot.seams) continue;
    for (const Join& join : slot.seams->joins) {
      const std::uint32_t own = root_of(parents, slot.first_islet + join.islet);
      const std::uint32_t other = root_of(parents, mesh.slots[slot.next[join.way]].first_islet + join.other);
      parents[std::max(own, other)] = std::min(own, other);
    }
  }
  for (std::uint32_t islet = 0; islet < count; ++islet) parents[islet] = root_of(parents, islet);
  mesh.islands.resize(count);
  for (const Slot& slot : mesh.slots.all) {
    if (!slot.seams) continue;
    for (const std::uint32_t islet : slot.seams->frontier_islets)
      mesh.islands[parents[slot.first_islet + islet]] = {true, true};
  }
}

void place_links(NavMesh& mesh) {
  for (const Link& link : mesh.edits.links) {
    const Spot first = locate(mesh, link.from, kLinkReach + mesh.build.radius);
    const Spot second = locate(mesh, link.to, kLinkReach + mesh.build.radius);
    add_hop(mesh, link, first, second);
    if (link.two_way) add_hop(mesh, link, second, first);
  }
  std::ranges::stable_sort(mesh.hops, {}, [](const Hop& hop) { return hop.from.polygon; });
  std::ranges::sort(mesh.onward);
  std::ranges::sort(mesh.backward);
}

void IslandSearch::spread(std::span<const std::pair<std::uint32_t, std::uint32_t>> hops, std::uint32_t seed) {
  reached_.assign(1, seed);
  seen_[seed] = true;
  for (std::size_t i = 0; i < reached_.size(); ++i) {
    const std::uint32_t island = reached_[i];
    for (auto hop = std::ranges::lower_bound(hops, std::pair(island, 0U));
         hop != hops.end() && hop->first == island; ++hop) {
      if (!seen_[hop->second]) reached_.push_back(hop->second);
      seen_[hop->second] = true;
    }
  }
  for (const std::uint32_t island : reached_) seen_[island] = false;
}

Answer IslandSearch::leads(const NavMesh& mesh, std::uint32_t start, std::optional<std::uint32_t> goal) {
  if (start == goal) return Answer::yes;
  const auto any_reached = [&](bool Island::* flag) {
    return std::ranges::any_of(reached_, [&](std::uint32_t island) { return mesh.islands[island].*flag; });
  };
  seen_.resize(mesh.islands.size());
  spread(mesh.onward, start);
  if (goal && std::ranges::find(reached_, *goal) != reached_.end()) return Answer::yes;
  if (!any_reached(&Island::leads_to_missing)) return Answer::no;
  if (!goal) return Answer::unknown;
  spread(mesh.backward, *goal);
  return any_reached(&Island::reached_from_missing) ? Answer::unknown : Answer::no;
}

}  // namespace maniple::nav
