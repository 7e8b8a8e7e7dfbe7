#include "units/ai/player_index.hpp"

#include <algorithm>
#include <utility>

#include "units/ai/perception.hpp"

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
  const BodyParams& params = ctx.bodies.rows[row].params;
  const CrowdStats& stats = ctx.bodies.stats();
  const float reach = std::max(unit_ai.conduct.sight_range, touch_warning(params.radius + stats.max_radius,
                                                                          params.speed + stats.max_speed));
  tree_.for_each_touching(grown({at, at}, reach + kSightRounding, 0, 0),
                          [&](std::uint32_t place) { places_.push_back(place); });
  const auto include = [&](Id target) {
    if (std::ranges::any_of(places_, [&](std::uint32_t place) { return players[place] == target; })) return;
    if (const auto player = std::ranges::find(players, target); player != players.end())
      places_.push_back(static_cast<std::uint32_t>(player - players.begin()));
  };
  for (const TargetMemory& memory : unit_ai.memories) {
    if (memory.in_sight) include(memory.target);
  }
  for (const Suspicion& suspicion : unit_ai.suspicions) include(suspicion.target);
  std::ranges::sort(places_);
  found_.clear();
  for (const std::uint32_t place : places_) found_.push_back(players[place]);
  return found_;
}

}  // namespace maniple
