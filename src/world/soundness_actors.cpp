// The rules about players, minds, formations and encounters.
#include <algorithm>

#include "world/checks.hpp"
#include "world/soundness_rules.hpp"

namespace maniple {
namespace {

/// Nothing, or what has been removed, or else a thing of that kind.
bool is_gone_or(const Units& units, Id id, Kind kind) {
  const Pool<Entity>& entities = units.registry.entities;
  if (entities.contains(id)) return entities[id].kind == kind;
  return id == Id{} || (id.index < entities.values.size() && id.generation < entities.generations[id.index]);
}

bool minds_only_players(const Units& units, const Mind& mind) {
  const auto is_player = [&](Id id) { return is_gone_or(units, id, Kind::player); };
  return is_player(mind.subject) && is_player(mind.stunned) && is_player(mind.hunting.quarry) &&
         std::ranges::all_of(mind.memories, is_player, &Memory::target);
}

}  // namespace

bool players_are_listed(const State& state) {
  const Units& units = state.units;
  std::size_t players = 0;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    const Id id = units.bodies.ids[row];
    const Walker& walker = units.walkers[row];
    if (walker.is_player != (units.registry.entities[id].kind == Kind::player)) return false;
    if (!walker.is_player) continue;
    if (walker.squad || walker.mind || std::ranges::count(units.players, id) != 1) return false;
    ++players;
  }
  return players == units.players.size();
}

bool minds_match_bodies(const State& state) {
  const Units& units = state.units;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    const Id mind = units.walkers[row].mind;
    if (mind && (!units.minds.contains(mind) || units.minds[mind].who != units.bodies.ids[row])) return false;
  }
  return all_live(units.minds, [&](Id id, const Mind& mind) {
    const std::optional<Row> row = units.find_row(mind.who);
    return row && units.walkers[*row].mind == id && minds_only_players(units, mind) &&
           is_gone_or(units, mind.charger, Kind::charger);
  });
}

/// Not a rule about any `Conduct`, since a pool's vacant slot holds a blank one.
bool conducts_are_in_range(const State& state) {
  return all_live(state.units.minds, [](Id /*id*/, const Mind& mind) {
    return static_cast<bool>(check(profile_of(body_params_of({}), mind.conduct)));
  });
}

bool formations_are_groups(const State& state) {
  const Pool<Entity>& entities = state.units.registry.entities;
  std::size_t ids = 0;
  entities.for_each([&](Id id) { ids += entities[id].kind == Kind::formation ? 1 : 0; });
  return ids == state.formations.size() &&
         std::ranges::all_of(state.formations, [&](const Formation& formation) {
           return entities.contains(formation.id) && entities[formation.id].kind == Kind::formation &&
                  std::ranges::count(state.formations, formation.id, &Formation::id) == 1 &&
                  !formation.posts.empty();
         });
}

bool formations_are_whole(const State& state) {
  const auto is_unit = [&](Id id) { return is_gone_or(state.units, id, Kind::unit); };
  return std::ranges::all_of(state.formations, [&](const Formation& formation) {
    const Surroundings& surroundings = formation.surroundings;
    return (!surroundings.is_current || surroundings.reliefs.size() == formation.posts.size()) &&
           std::ranges::all_of(formation.posts, is_unit, &Post::who);
  });
}

bool encounters_match_their_actors(const State& state) {
  const Encounters& encounters = state.encounters;
  const auto has_post = [&](const auto& part) {
    const auto formation = std::ranges::find(state.formations, part.request.who, &Formation::id);
    return formation == state.formations.end() || part.doorway.post < formation->posts.size();
  };
  const auto is_a_units = [&](const Mission& mission) {
    return is_gone_or(state.units, mission.request.owner, Kind::unit);
  };
  return std::ranges::all_of(encounters.missions, has_post) &&
         std::ranges::all_of(encounters.missions, is_a_units) &&
         std::ranges::all_of(encounters.gateways, has_post) &&
         std::ranges::equal(encounters.consoles, state.units.players, {}, &Console::player);
}

}  // namespace maniple
