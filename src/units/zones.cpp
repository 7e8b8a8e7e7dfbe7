#include "units/zones.hpp"

#include <algorithm>

namespace maniple {

void watch_zones(Units& units) {
  for (Zone& zone : units.registry.zones) {
    const auto holds = [&](Id player) {
      const std::optional<Row> row = units.find_row(player);
      return row && contains(zone, units.bodies.positions[*row]);
    };
    const auto report = [&](EventKind kind, Id player) {
      units.registry.pending.push_back({.kind = kind, .who = player, .target = zone.id});
    };
    for (const Id player : zone.players) {
      if (!holds(player)) report(EventKind::zone_left, player);
    }
    std::erase_if(zone.players, [&](Id player) { return !holds(player); });
    for (const Id player : units.players) {
      if (!holds(player) || std::ranges::find(zone.players, player) != zone.players.end()) continue;
      zone.players.push_back(player);
      report(EventKind::zone_entered, player);
    }
  }
}

}  // namespace maniple
