// To add a rule about how tables refer to each other, add a line to `kRules`. A rule about a single value,
// wherever it occurs, goes in values.cpp. tests/fuzz finds the rules that are missing.
#include "world/persistence/validation/validation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "world/persistence/validation/rules.hpp"

namespace maniple {
namespace {

bool tables_agree(const State& state) {
  const Bodies& bodies = state.bodies;
  const std::array sizes = {bodies.positions.size(),
                            bodies.facings.size(),
                            bodies.velocities.size(),
                            bodies.previous_positions.size(),
                            bodies.previous_facings.size(),
                            bodies.rows.size(),
                            state.agents.table.record_of.size(),
                            state.agents.slots.size(),
                            state.agents.combat.size()};
  return std::ranges::all_of(sizes, [&](std::size_t size) { return size == bodies.ids.size(); });
}

bool bodies_are_in_the_world(const State& state) {
  // A body may have walked a little past the limit for placing bodies.
  return std::ranges::all_of(state.bodies.positions, [](Vec3 at) {
    return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) <= 2 * kWorldExtent;
  });
}

Id id_in_row(const State& state, const Entity& entity) {
  const auto id_in = [&](const auto& table) {
    return entity.row < table.size() ? table[entity.row].id : Id{};
  };
  const std::vector<Id>& bodies = state.bodies.ids;
  switch (entity.kind) {
    case Kind::unit:
    case Kind::player: return entity.row < bodies.size() ? bodies[entity.row] : Id{};
    case Kind::squad: return id_in(state.squads);
    case Kind::obstacle: return id_in(state.scenery.obstacles);
    case Kind::area: return id_in(state.scenery.areas);
    case Kind::link: return id_in(state.scenery.links);
    case Kind::geometry: return id_in(state.scenery.additions);
    case Kind::zone: return id_in(state.registry.zones);
    case Kind::charger: return id_in(state.registry.chargers);
    case Kind::marker: return id_in(state.registry.markers);
    case Kind::formation:
    case Kind::group: return id_in(state.registry.groups);
  }
  return {};
}

/// No two ids can have one row, so if there are as many ids as rows, each row has its id too.
bool ids_match_rows(const State& state) {
  const Scenery& scenery = state.scenery;
  const Registry& registry = state.registry;
  std::size_t ids = 0;
  const bool all_placed = all_live(state.registry.entities, [&](Id id, const Entity& entity) {
    ++ids;
    return id_in_row(state, entity) == id;
  });
  return all_placed && ids == state.bodies.ids.size() + state.squads.size() + scenery.obstacles.size() +
                                  scenery.areas.size() + scenery.links.size() + scenery.additions.size() +
                                  registry.zones.size() + registry.chargers.size() + registry.markers.size() +
                                  registry.groups.size();
}

/// Whether bodies and records name each other, and exactly the bodies that need a record have one.
template <class Record, class Test>
bool records_match(const State& state, const Pool<Record>& records, Id Agent::* key, const Test& needs_one) {
  for (Row row = 0; row < state.bodies.size(); ++row) {
    const Id id = state.agents[row].*key;
    if (static_cast<bool>(id) != needs_one(state.bodies.rows[row])) return false;
    if (id && (!records.contains(id) || records[id].who != state.bodies.ids[row])) return false;
  }
  return all_live(records, [&](Id id, const Record& record) {
    const std::optional<Row> row = state.registry.find_row(record.who);
    return row && state.agents[*row].*key == id;
  });
}

bool records_match_bodies(const State& state) {
  return records_match(state, state.agents.off_mesh, &Agent::off_mesh,
                       [](const Body& body) { return body.readiness != Readiness::ready; }) &&
         records_match(state, state.agents.hosted, &Agent::hosted,
                       [](const Body& body) { return body.mover != Mover::simulated; });
}

bool identities_match(const SnapshotData& saved) {
  const Pool<Entity>& entities = saved.state.registry.entities;
  return std::ranges::all_of(saved.records.absent, is_valid_record) &&
         std::ranges::all_of(saved.records.identities, [&](const Identity& identity) {
           return entities.contains(identity.id) && entities[identity.id].kind == identity.kind &&
                  (identity.kind == Kind::unit || identity.kind == Kind::marker);
         });
}

bool legs_are_on_routes(const State& state) {
  const Pool<Route>& routes = state.agents.routes;
  return std::ranges::all_of(state.agents.table.record_of, [&](AgentTable::Record record) {
    const Agent& agent = state.agents.table.at(record);
    const Route* local_path = routes.find(agent.path.local_path);
    const std::uint32_t leg = agent.path.local_corner;
    return local_path == nullptr || leg == kPathDone || leg <= local_path->corners.size();
  });
}

struct Rule {
  bool (*holds)(const State&);
  std::string_view violation;
};

/// Each rule may rely on those before it.
constexpr std::array kRules = {
    Rule{tables_agree, "its tables of bodies differ in length"},
    Rule{ids_match_rows, "its ids do not match the rows of its tables"},
    Rule{agents_are_accounted_for, "its agents do not match its bodies and squads"},
    Rule{squads_match_soldiers, "its squads and their soldiers disagree"},
    Rule{ranks_match_marches, "a squad's ranks do not match its march"},
    Rule{records_match_bodies, "a body's readiness or mover does not match its records"},
    Rule{legs_are_on_routes, "a body is past the end of its route"},
    Rule{holders_are_chained, "its leases do not match their resources"},
    Rule{leases_form_trees, "its leases do not match their parents"},
    Rule{leases_name_entities, "a lease is on something that does not exist or is of the wrong kind"},
    Rule{stored_leases_match_kinds, "something keeps a lease that is not its own"},
    Rule{players_are_listed, "its players do not match its bodies"},
    Rule{ai_matches_bodies, "its AI states do not match its bodies"},
    Rule{conducts_are_in_range, "a unit has a conduct that none can be given"},
    Rule{patrols_match_units, "its patrols do not match its units"},
    Rule{exposures_match_players, "its visibilities do not match its players"},
    Rule{reservations_match_leases, "a reservation or a charger does not match its lease"},
    Rule{doors_and_links_match_leases, "a door or a link does not match those who use it"},
    Rule{formations_are_groups, "its formations do not match their ids"},
    Rule{formations_are_consistent, "a formation does not match its units or its survey"},
    Rule{encounters_match_their_actors, "its encounters do not match their players or formations"},
    Rule{moves_have_owners, "a move lacks its owner, its ticket or its target"},
    Rule{moves_match_tracked_goals, "its moves do not match their tracked goals"},
};

}  // namespace

std::string_view first_violation(const SnapshotData& saved) {
  if (!bodies_are_in_the_world(saved.state)) return "a body is outside the world";
  if (!values_are_valid(saved)) return "it holds a value that no world can have";
  for (const Rule& rule : kRules) {
    if (!rule.holds(saved.state)) return rule.violation;
  }
  if (!identities_match(saved)) return "its identities do not match its units and markers";
  if (saved.user_data.size() < saved.state.registry.entities.values.size())
    return "some of its ids have no user data";
  return {};
}

}  // namespace maniple
