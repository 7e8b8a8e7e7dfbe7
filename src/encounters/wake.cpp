#include "encounters/wake.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "encounters/concealment.hpp"
#include "encounters/custodian.hpp"
#include "formations/lifecycle.hpp"
#include "units/agents/teleport.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"

namespace maniple {
namespace {

enum class MarkerFault : std::uint8_t { incompatible, cooling, unloaded, no_room, occupied };
constexpr std::array<std::string_view, 5> kMarkerFaults = {"with other tags", "cooling", "not loaded",
                                                           "without floor or room", "occupied"};

std::optional<MarkerFault> marker_fault(const UnitView& ctx, Row player, const Marker& marker,
                                        const WakeDef& def) {
  if ((marker.tags & def.tags) != def.tags || (marker.tags & ctx.bodies.rows[player].params.avoids) != 0)
    return MarkerFault::incompatible;
  if (ctx.clock.tick + 1 < marker.cooldown_ends) return MarkerFault::cooling;
  const Place place = standing_place_at(ctx.bodies, player, marker.at);
  if (place.found != Answer::yes)
    return place.found == Answer::unknown ? MarkerFault::unloaded : MarkerFault::no_room;
  if (reserver_of(ctx.ledger, marker.id) || is_occupied(ctx.bodies, ctx.agents, ctx.ai, player, place.at))
    return MarkerFault::occupied;
  return std::nullopt;
}

Error no_marker_error(const std::array<int, kMarkerFaults.size()>& counts) {
  std::string list;
  for (std::size_t why = 0; why < counts.size(); ++why) {
    if (counts[why] > 0)
      list +=
          (list.empty() ? "" : ", ") + std::to_string(counts[why]) + " " + std::string(kMarkerFaults[why]);
  }
  if (list.empty()) return {ErrorCode::refused, "no marker is for a wake; add one that has wake set"};
  return {ErrorCode::refused, "no wake marker will do: " + list + "; add another, or try again later"};
}

void release_player(const EncounterContext& ctx, Id player) {
  while (true) {
    const auto formation = std::ranges::find(ctx.formations, player, &Formation::subject);
    if (formation == ctx.formations.end()) break;
    end_formation(ctx.formations, ctx, formation->id, Dismissal::subject_gone);
  }
  std::erase_if(ctx.ai.support_calls, [&](const SupportCall& call) { return call.target == player; });
  ctx.ai.units.for_each([&](Id id) {
    UnitAi& unit_ai = ctx.ai.units[id];
    if (unit_ai.stunned == player) end_stun(ctx.registry, ctx.ledger, unit_ai);
    if (unit_ai.hunting.target == player) give_up_hunt(ctx.clock, ctx.registry, ctx.ledger, unit_ai);
  });
  end_broken_encounters(ctx);
}

}  // namespace

Result<Id> wake_player(const EncounterContext& ctx, Row player, const WakeDef& def) {
  Encounters& encounters = ctx.encounters;
  const auto cost = [&](const Marker& marker) {
    return std::tuple(marker.id == encounters.last_wake, marker.cooldown_ends,
                      -distance_3d(marker.at, ctx.bodies.positions[player]));
  };
  Marker* best = nullptr;
  std::array<int, kMarkerFaults.size()> counts{};
  for (Marker& marker : ctx.registry.markers) {
    if (!marker.wake || (best != nullptr && cost(marker) >= cost(*best))) continue;
    if (const std::optional<MarkerFault> why = marker_fault(ctx, player, marker, def)) {
      ++counts[static_cast<std::size_t>(*why)];
    } else {
      best = &marker;
    }
  }
  if (best == nullptr) return no_marker_error(counts);

  const Id who = ctx.bodies.ids[player];
  best->cooldown_ends = ctx.clock.tick + 1 + ctx.clock.ticks(best->cooling);
  encounters.last_wake = best->id;
  ctx.ai.grace_ends = std::max(ctx.ai.grace_ends, ctx.clock.tick + ctx.clock.ticks(def.grace));
  ctx.bodies.facings[player] = with_y(best->facing);
  teleport(ctx, player, standing_place_at(ctx.bodies, player, best->at).at, 0);
  release_player(ctx, who);
  ctx.registry.pending_events.push_back({.kind = EventKind::woke,
                                         .who = best->id,
                                         .destination = ctx.bodies.floor_point(player),
                                         .target = who});
  return best->id;
}

}  // namespace maniple
