#include "encounters/wake.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "encounters/concealment.hpp"
#include "encounters/custodian.hpp"
#include "formations/summons.hpp"
#include "units/mind/minds.hpp"
#include "units/placing.hpp"
#include "units/reservations.hpp"

namespace maniple {
namespace {

enum class Unfit : std::uint8_t { incompatible, cooling, unloaded, no_room, occupied };
constexpr std::array<std::string_view, 5> kUnfit = {"with other tags", "cooling", "not loaded",
                                                    "without floor or room", "occupied"};

std::optional<Unfit> objection_to(const Units& units, Row player, const Spot& marker, const WakeDef& def) {
  if ((marker.tags & def.tags) != def.tags || (marker.tags & units.bodies.rows[player].profile.avoids) != 0)
    return Unfit::incompatible;
  if (units.clock.tick + 1 < marker.cools_until) return Unfit::cooling;
  const Place place = footing_at(units, player, marker.at);
  if (place.found != Answer::yes) return place.found == Answer::unknown ? Unfit::unloaded : Unfit::no_room;
  if (reserver_of(units, marker.id) || is_occupied(units, player, place.at)) return Unfit::occupied;
  return std::nullopt;
}

Error none_will_do(const std::array<int, kUnfit.size()>& counts) {
  std::string list;
  for (std::size_t why = 0; why < counts.size(); ++why) {
    if (counts[why] > 0)
      list += (list.empty() ? "" : ", ") + std::to_string(counts[why]) + " " + std::string(kUnfit[why]);
  }
  if (list.empty()) return {ErrorCode::refused, "no marker is for a wake; add one that has wake set"};
  return {ErrorCode::refused, "no wake marker will do: " + list + "; add another, or try again later"};
}

void let_go_of(const Theatre& theatre, Id player) {
  Units& units = theatre.units();
  while (true) {
    const auto formation = std::ranges::find(theatre.formations, player, &Formation::subject);
    if (formation == theatre.formations.end()) break;
    dismiss(theatre.formations, units, formation->id, Dismissal::subject_gone);
  }
  std::erase_if(units.support_calls, [&](const SupportCall& call) { return call.target == player; });
  units.minds.for_each([&](Id id) {
    Mind& mind = units.minds[id];
    if (mind.stunned == player) end_stun(units, mind);
    if (mind.hunting.quarry == player) give_up_hunt(units, mind);
  });
  sweep_encounters(theatre);
}

}  // namespace

Result<Id> wake_player(const Theatre& theatre, Row player, const WakeDef& def) {
  Units& units = theatre.units();
  Encounters& encounters = theatre.encounters;
  const auto rank = [&](const Spot& marker) {
    return std::tuple(marker.id == encounters.last_wake, marker.cools_until,
                      -span_of(marker.at, units.bodies.positions[player]));
  };
  Spot* best = nullptr;
  std::array<int, kUnfit.size()> counts{};
  for (Spot& marker : units.registry.markers) {
    if (!marker.wake) continue;
    if (const std::optional<Unfit> why = objection_to(units, player, marker, def)) {
      ++counts[static_cast<std::size_t>(*why)];
    } else if (best == nullptr || rank(marker) < rank(*best)) {
      best = &marker;
    }
  }
  if (best == nullptr) return none_will_do(counts);

  const Id who = units.bodies.ids[player];
  best->cools_until = units.clock.tick + 1 + units.clock.ticks(best->cooling);
  encounters.last_wake = best->id;
  units.grace_ends = std::max(units.grace_ends, units.clock.tick + units.clock.ticks(def.grace));
  units.bodies.facings[player] = raised(best->facing);
  put(units, player, footing_at(units, player, best->at).at, 0);
  let_go_of(theatre, who);
  units.registry.pending.push_back(
      {.kind = EventKind::woke, .who = best->id, .destination = units.bodies.footing(player), .target = who});
  return best->id;
}

}  // namespace maniple
