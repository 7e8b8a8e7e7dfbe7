// The rules about players, AI, formations and encounters.
#include <algorithm>

#include "units/ai/patrol.hpp"
#include "world/api/checks.hpp"
#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

/// Whether the id is null, names a removed entity, or names an entity of that kind.
bool is_gone_or(const Registry& registry, Id id, Kind kind) {
  const Pool<Entity>& entities = registry.entities;
  if (entities.contains(id)) return entities[id].kind == kind;
  return id == Id{} || (id.index < entities.values.size() && id.generation < entities.generations[id.index]);
}

bool targets_only_players(const Registry& registry, const UnitAi& unit_ai) {
  const auto is_player = [&](Id id) { return is_gone_or(registry, id, Kind::player); };
  return is_player(unit_ai.subject) && is_player(unit_ai.stunned) && is_player(unit_ai.hunting.target) &&
         std::ranges::all_of(unit_ai.memories, is_player, &TargetMemory::target) &&
         std::ranges::all_of(unit_ai.suspicions, is_player, &Suspicion::target);
}

}  // namespace

bool players_are_listed(const State& state) {
  std::size_t players = 0;
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Id id = state.bodies.ids[row];
    const Agent& agent = state.agents[row];
    if (agent.is_player != (state.registry.entities[id].kind == Kind::player)) return false;
    if (!agent.is_player) continue;
    if (agent.squad || agent.ai || std::ranges::count(state.agents.players, id) != 1) return false;
    ++players;
  }
  return players == state.agents.players.size();
}

bool ai_matches_bodies(const State& state) {
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Id unit_ai = state.agents[row].ai;
    if (unit_ai &&
        (!state.ai.units.contains(unit_ai) || state.ai.units[unit_ai].who != state.bodies.ids[row]))
      return false;
  }
  return all_live(state.ai.units, [&](Id id, const UnitAi& unit_ai) {
    const std::optional<Row> row = state.registry.find_row(unit_ai.who);
    return row && state.agents[*row].ai == id && targets_only_players(state.registry, unit_ai) &&
           is_gone_or(state.registry, unit_ai.charger, Kind::charger) &&
           (!unit_ai.group || unit_ai.group.index < state.registry.entities.values.size());
  });
}

/// Not an `is_valid` overload for `Conduct`, since a pool's vacant slot holds a blank conduct.
bool conducts_are_in_range(const State& state) {
  return all_live(state.ai.units, [](Id /*id*/, const UnitAi& unit_ai) {
    return static_cast<bool>(check(with(Profile{}, unit_ai.conduct)));
  });
}

bool patrols_match_units(const State& state) {
  const Pool<Patrol>& patrols = state.ai.patrols;
  std::vector<bool> taken(patrols.values.size());
  return all_live(state.ai.units, [&](Id /*id*/, const UnitAi& unit_ai) {
    if (!unit_ai.patrol) return unit_ai.pastime != Pastime::patrolling;
    const Patrol* patrol = patrols.find(unit_ai.patrol);
    if (patrol == nullptr || taken[unit_ai.patrol.index]) return false;
    taken[unit_ai.patrol.index] = true;
    return !patrol->points.empty() && patrol->leg < legs_in_round(*patrol);
  });
}

bool exposures_match_players(const State& state) {
  const std::vector<Exposure>& exposures = state.ai.exposures;
  const auto is_of_player = [&](const Exposure& exposure) {
    const Entity* entity = state.registry.entities.find(exposure.player);
    return entity != nullptr && entity->kind == Kind::player;
  };
  const auto index = [](const Exposure& exposure) { return exposure.player.index; };
  return std::ranges::all_of(exposures, is_of_player) &&
         std::ranges::adjacent_find(exposures, std::ranges::greater_equal(), index) == exposures.end();
}

bool formations_are_groups(const State& state) {
  const Pool<Entity>& entities = state.registry.entities;
  std::size_t ids = 0;
  entities.for_each([&](Id id) { ids += entities[id].kind == Kind::formation ? 1 : 0; });
  return ids == state.formations.size() &&
         std::ranges::all_of(state.formations, [&](const Formation& formation) {
           return entities.contains(formation.id) && entities[formation.id].kind == Kind::formation &&
                  std::ranges::count(state.formations, formation.id, &Formation::id) == 1 &&
                  !std::ranges::all_of(formation.slots,
                                       [&](const FormationSlot& slot) { return is_spare(formation, slot); });
         });
}

bool formations_are_consistent(const State& state) {
  const auto is_unit = [&](Id id) { return is_gone_or(state.registry, id, Kind::unit); };
  return std::ranges::all_of(state.formations, [&](const Formation& formation) {
    const WallSurvey& survey = formation.survey;
    return (!survey.is_current || survey.height_changes.size() == formation.slots.size()) &&
           std::ranges::all_of(formation.slots, is_unit, &FormationSlot::who);
  });
}

bool encounters_match_their_actors(const State& state) {
  const Encounters& encounters = state.encounters;
  const auto has_slot = [&](const auto& part) {
    const auto formation = std::ranges::find(state.formations, part.request.who, &Formation::id);
    return formation == state.formations.end() || part.plan.slot < formation->slots.size();
  };
  const auto is_owned_by_unit = [&](const Mission& mission) {
    return is_gone_or(state.registry, mission.request.owner, Kind::unit);
  };
  return std::ranges::all_of(encounters.missions, has_slot) &&
         std::ranges::all_of(encounters.missions, is_owned_by_unit) &&
         std::ranges::all_of(encounters.gates, has_slot) &&
         std::ranges::equal(encounters.controls, state.agents.players, {}, &PlayerControls::player);
}

}  // namespace maniple
