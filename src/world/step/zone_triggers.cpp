#include "world/step/zone_triggers.hpp"

#include <algorithm>

namespace maniple {

void ZoneTriggers::update(const AgentContext& ctx) {
  if (ctx.registry.zones.empty()) return;
  players_.clear();
  for (std::uint32_t place = 0; place < ctx.agents.players.size(); ++place) {
    const Vec3 at = ctx.bodies.positions[ctx.registry.row(ctx.agents.players[place])];
    players_.add(place, {at, at});
  }
  players_.build();
  near_.reserve(ctx.agents.players.size());
  for (Zone& zone : ctx.registry.zones) update(ctx, zone);
}

void ZoneTriggers::update(const AgentContext& ctx, Zone& zone) {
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

  constexpr float kRounding = 0.1F;  // m
  const Prism& prism = zone.prism;
  near_.clear();
  players_.for_each_touching(
      grown({prism.base, prism.base}, prism.half_length + prism.half_width + kRounding, 0, 0),
      [&](std::uint32_t place) { near_.push_back(place); });
  std::ranges::sort(near_);
  for (const std::uint32_t place : near_) {
    const Id player = ctx.agents.players[place];
    if (!holds(player) || std::ranges::find(zone.players, player) != zone.players.end()) continue;
    zone.players.push_back(player);
    report(EventKind::zone_entered, player);
  }
}

}  // namespace maniple
