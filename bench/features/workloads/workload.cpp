#include "workloads/workload.hpp"

#include <numbers>

#include "maniple/world.hpp"

namespace maniple::bench {

void Workload::open(Landscape landscape, int bodies, int threads) {
  site_ = &sites.get(landscape, bodies);
  call("open", threads, site_->file());
  walker_ = profile(kWalker);
  // The first body has the navmesh built.
  const Thing first = add_walker(place());
  play(1);
  call("remove", first);
  begin_counting_memory();
}

Vec3 Workload::place() {
  const std::optional<Vec3> found = site_->place(places_used_++);
  if (!found) throw std::runtime_error("the level is too small");
  return *found;
}

std::vector<Placed> Workload::add_units(int count, const Profile& kind, Mover mover) {
  const int number = profile(kind);
  std::vector<Placed> units(count);
  for (Placed& unit : units) {
    unit.at = place();
    unit.thing = add("add_unit", unit.at, number, mover, 0);
  }
  return units;
}

std::vector<Placed> Workload::add_players(int count) {
  std::vector<Placed> players(std::max(count, 1));
  for (Placed& player : players) {
    player.at = place();
    player.thing = add("add_player", player.at);
  }
  return players;
}

std::vector<Placed> Workload::add_squads(int count, int soldiers, Vec3 facing, int teams) {
  SquadDef def = {.count = soldiers, .facing = facing, .profile = kWalker};
  def.per_row = static_cast<int>(std::ceil(std::sqrt(soldiers)));
  PointGrid anchors(static_cast<float>(def.per_row) * def.spacing * std::numbers::sqrt2_v<float>);
  World trial({.terrain = &site_->level()});
  std::vector<Placed> squads;
  while (std::ssize(squads) < std::max(count, 2)) {
    const std::optional<Vec3> at = site_->place(places_used_++);
    if (!at) break;
    def.at = *at;
    if (!anchors.near(def.at).empty() || !trial.add_squad(def)) continue;
    anchors.add(def.at);
    const auto team = teams == 0 ? 0 : 1 + std::ssize(squads) % teams;
    squads.push_back({add("add_squad", def.at, facing, soldiers, def.per_row, walker_, team), def.at});
  }
  if (squads.empty()) throw std::runtime_error("the level has no room for a squad");
  return squads;
}

void Workload::change_places(std::span<const Placed> movers) {
  for (std::size_t i = 0; i < movers.size(); ++i)
    call("move", movers[i].thing, movers[(i + 1) % movers.size()].at);
}

std::vector<Placed> Workload::add_traffic(int count) {
  std::vector<Placed> units = add_units(count);
  change_places(units);
  play(kTicksASecond);
  return units;
}

}  // namespace maniple::bench
