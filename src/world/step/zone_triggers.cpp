#include "world/step/zone_triggers.hpp"

#include <algorithm>

namespace maniple {

void update_zone_triggers(const AgentContext& ctx) {
  for (Zone& zone : ctx.registry.zones) {
    const auto holds = [&](Id player) {
      const std::optional<Row> row = ctx.registry.find_row(player);
      return row && contains(zone, ctx.bodies.positions[*row]);
    };
    const auto report = [&](EventKind kind, Id player) {
      ctx.registry.pending_events.push_back({.kind = kind, .who = player, .target = zone.id});
    };
    for (const Id player : zone.players) {
      if (!holds(player)) report(EventKind::zone_left, player);
    }
    std::erase_if(zone.players, [&](Id player) { return !holds(player); });
    for (const Id player : ctx.agents.players) {
      if (!holds(player) || std::ranges::find(zone.players, player) != zone.players.end()) continue;
      zone.players.push_back(player);
      report(EventKind::zone_entered, player);
    }
  }
}

}  // namespace maniple
