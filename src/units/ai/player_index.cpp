#include "units/ai/player_index.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

constexpr std::size_t kFewPlayers = 8;   // So few are quicker to try than to search for.
constexpr float kSightRounding = 0.01F;  // m

}  // namespace

void PlayerIndex::build(const AgentView& ctx) {
  const std::vector<Id>& players = ctx.agents.players;
  tree_.clear();
  for (std::uint32_t place = 0; place < players.size(); ++place) {
    const Vec3 at = ctx.bodies.positions[ctx.registry.row(players[place])];
    tree_.add(place, {at, at});
  }
  tree_.build();
  places_.reserve(players.size());
  found_.reserve(players.size());
}

std::span<const Id> PlayerIndex::players_for(const AgentView& ctx, Row row, const UnitAi& unit_ai) {
  const std::vector<Id>& players = ctx.agents.players;
  if (players.size() <= kFewPlayers) return players;
  if (!std::exchange(is_built_, true)) build(ctx);
  const Vec3 at = ctx.bodies.positions[row];
  places_.clear();
  tree_.for_each_touching(grown({at, at}, unit_ai.conduct.sight_range + kSightRounding, 0, 0),
                          [&](std::uint32_t place) { places_.push_back(place); });
  for (const TargetMemory& memory : unit_ai.memories) {
    const auto is_target = [&](std::uint32_t place) { return players[place] == memory.target; };
    if (!memory.in_sight || std::ranges::any_of(places_, is_target)) continue;
    if (const auto player = std::ranges::find(players, memory.target); player != players.end())
      places_.push_back(static_cast<std::uint32_t>(player - players.begin()));
  }
  std::ranges::sort(places_);
  found_.clear();
  for (const std::uint32_t place : places_) found_.push_back(players[place]);
  return found_;
}

}  // namespace maniple
