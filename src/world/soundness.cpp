// To extend it: a rule about one value, wherever that occurs, is an overload of `is_valid`. A rule about how
// tables refer to each other is a line of `kRules`.
#include "world/soundness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/archive/schema.hpp"
#include "units/reservations.hpp"
#include "world/checks.hpp"
#include "world/squad_soundness.hpp"

namespace maniple {
namespace {

template <class T>
bool is_valid(const T& value) {
  if constexpr (std::is_enum_v<T> && requires { name(value); }) return !name(value).empty();
  return true;
}

bool is_valid(float value) { return !std::isnan(value); }
bool is_valid(Vec2 value) { return std::isfinite(value.x) && std::isfinite(value.z); }
bool is_valid(Vec3 value) { return is_valid(flat(value)) && std::isfinite(value.y); }
bool is_valid(Mover mover) { return static_cast<bool>(check(mover)); }
bool is_valid(const Rail& rail) { return rail.leg <= Rail::kLastLeg; }
bool is_valid(const Physique& physique) { return static_cast<bool>(check(profile_of(physique))); }
bool is_valid(const Mesh& mesh) { return static_cast<bool>(check(mesh)); }
bool is_valid(const Space& space) { return static_cast<bool>(check(space)); }
bool is_valid(const Clock& clock) { return clock.rate > 0; }
bool is_valid(const Layout& layout) { return layout.per_row > 0 && layout.spacing > 0; }

template <class T>
bool is_valid(const Pool<T>& pool) {
  if (pool.values.size() != pool.generations.size()) return false;
  std::vector<bool> listed(pool.values.size());
  for (const std::uint32_t index : pool.vacant) {
    if (index >= listed.size() || listed[index] || pool.generations[index] % 2 == 1) return false;
    listed[index] = true;
  }
  return true;
}

struct ValueChecker {
  bool all_valid = true;

  template <class T>
  void look_at(const T& value) {
    all_valid = all_valid && is_valid(value);
    if constexpr (archive::form_of<T>() == archive::Form::list) {
      for (const auto& element : value) look_at(element);
    } else if constexpr (archive::form_of<T>() == archive::Form::record) {
      visit_fields(*this, value);
    }
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (look_at(members), ...);
  }
};

template <class T, class Test>
bool all_live(const Pool<T>& pool, const Test& test) {
  bool all = true;
  pool.for_each([&](Id id) { all = all && test(id, pool[id]); });
  return all;
}

bool tables_agree(const State& state) {
  const Bodies& bodies = state.units.bodies;
  const std::array sizes = {bodies.positions.size(),
                            bodies.facings.size(),
                            bodies.velocities.size(),
                            bodies.previous_positions.size(),
                            bodies.previous_facings.size(),
                            bodies.rows.size(),
                            state.units.walkers.record_of.size(),
                            state.units.stations.size(),
                            state.units.fighters.size()};
  return std::ranges::all_of(sizes, [&](std::size_t size) { return size == bodies.ids.size(); });
}

bool bodies_are_in_the_world(const State& state) {
  // A body may have walked a little past where one may be put.
  return std::ranges::all_of(state.units.bodies.positions, [](Vec3 at) {
    return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}) <= 2 * kWorldExtent;
  });
}

Id id_in_row(const State& state, const Entity& entity) {
  const auto id_in = [&](const auto& table) {
    return entity.row < table.size() ? table[entity.row].id : Id{};
  };
  const std::vector<Id>& bodies = state.units.bodies.ids;
  switch (entity.kind) {
    case Kind::unit:
    case Kind::player: return entity.row < bodies.size() ? bodies[entity.row] : Id{};
    case Kind::squad: return id_in(state.squads);
    case Kind::obstacle: return id_in(state.scenery.obstacles);
    case Kind::area: return id_in(state.scenery.areas);
    case Kind::link: return id_in(state.scenery.links);
    case Kind::geometry: return id_in(state.scenery.additions);
    case Kind::zone: return id_in(state.units.registry.zones);
    case Kind::charger: return id_in(state.units.registry.chargers);
    case Kind::marker: return id_in(state.units.registry.markers);
    case Kind::formation:
    case Kind::group: return id_in(state.units.registry.groups);
  }
  return {};
}

/// No two ids can have one row, so if there are as many ids as rows, each row has its id too.
bool ids_match_rows(const State& state) {
  const Scenery& scenery = state.scenery;
  const Registry& registry = state.units.registry;
  std::size_t ids = 0;
  const bool all_placed = all_live(state.units.registry.entities, [&](Id id, const Entity& entity) {
    ++ids;
    return id_in_row(state, entity) == id;
  });
  return all_placed && ids == state.units.bodies.ids.size() + state.squads.size() + scenery.obstacles.size() +
                                  scenery.areas.size() + scenery.links.size() + scenery.additions.size() +
                                  registry.zones.size() + registry.chargers.size() + registry.markers.size() +
                                  registry.groups.size();
}

/// Each record's body names it, and just those bodies have one that need it.
template <class Record, class Test>
bool records_match(const Units& units, const Pool<Record>& records, Id Walker::* key, const Test& needs_one) {
  for (Row row = 0; row < units.bodies.size(); ++row) {
    const Id id = units.walkers[row].*key;
    if (static_cast<bool>(id) != needs_one(units.bodies.rows[row])) return false;
    if (id && (!records.contains(id) || records[id].who != units.bodies.ids[row])) return false;
  }
  return all_live(records, [&](Id id, const Record& record) {
    const std::optional<Row> row = units.find_row(record.who);
    return row && units.walkers[*row].*key == id;
  });
}

bool records_match_bodies(const State& state) {
  const Units& units = state.units;
  return records_match(units, units.lapses, &Walker::lapse,
                       [](const Body& body) { return body.readiness != Readiness::ready; }) &&
         records_match(units, units.hosted, &Walker::hosted,
                       [](const Body& body) { return body.mover != Mover::simulated; });
}

bool minds_match_bodies(const State& state) {
  const Units& units = state.units;
  const auto is_named = [&](Id id, const Mind& mind) {
    const std::optional<Row> row = units.find_row(mind.who);
    return row && units.walkers[*row].mind == id;
  };
  const auto is_player = [&](Id id) { return units.find_row(id) && units.walkers[units.row(id)].is_player; };
  return all_live(units.minds, is_named) && std::ranges::all_of(units.players, is_player);
}

/// Not a rule about any `Conduct`, since a pool's vacant slot holds a blank one.
bool conducts_are_in_range(const State& state) {
  return all_live(state.units.minds, [](Id /*id*/, const Mind& mind) {
    return static_cast<bool>(check(profile_of(physique_of({}), mind.conduct)));
  });
}

bool reservations_match_leases(const State& state) {
  const Units& units = state.units;
  return std::ranges::all_of(units.registry.groups,
                             [&](const Group& group) {
                               return std::ranges::all_of(group.reserved, [&](Id unit) {
                                 return units.find_row(unit) && !units.walkers[units.row(unit)].is_player &&
                                        reserver_of(units, unit) == group.id;
                               });
                             }) &&
         std::ranges::all_of(units.registry.chargers, [&](const Spot& charger) {
           const Id user = reserver_of(units, charger.id);
           return !user || units.find_row(user);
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

bool encounters_match_their_actors(const State& state) {
  const Encounters& encounters = state.encounters;
  const auto has_post = [&](const auto& part) {
    const auto formation = std::ranges::find(state.formations, part.request.who, &Formation::id);
    return formation == state.formations.end() || part.doorway.post < formation->posts.size();
  };
  return std::ranges::all_of(encounters.missions, has_post) &&
         std::ranges::all_of(encounters.gateways, has_post) &&
         std::ranges::equal(encounters.consoles, state.units.players, {}, &Console::player);
}

bool chronicle_matches(const SavedWorld& saved) {
  const Pool<Entity>& entities = saved.state.units.registry.entities;
  return std::ranges::all_of(saved.chronicle.absent, is_sound) &&
         std::ranges::all_of(saved.chronicle.identities, [&](const Identity& identity) {
           return entities.contains(identity.id) && entities[identity.id].kind == identity.kind &&
                  (identity.kind == Kind::unit || identity.kind == Kind::marker);
         });
}

bool legs_are_on_routes(const State& state) {
  const Pool<Route>& routes = state.units.routes;
  return std::ranges::all_of(state.units.walkers.record_of, [&](Walkers::Record record) {
    const Walker& walker = state.units.walkers.at(record);
    const Route* branch = routes.find(walker.course.branch);
    const std::uint32_t leg = walker.course.branch_leg;
    return branch == nullptr || leg == kBehind || leg <= branch->corners.size();
  });
}

/// Each live lease is on the chain of its resource, once, and nothing else is.
bool holders_are_chained(const State& state) {
  const Ledger& ledger = state.units.ledger;
  std::vector<bool> chained(ledger.leases.values.size());
  std::vector<std::uint32_t> runs = ledger.runs;
  std::erase(runs, 0);
  std::ranges::sort(runs);
  const bool is_past_the_end = !runs.empty() && runs.back() > ledger.first_holders.size() / Ledger::kRun;
  if (is_past_the_end || std::ranges::adjacent_find(runs) != runs.end()) return false;
  for (std::uint32_t resource = 0; resource < ledger.runs.size() * Ledger::kRun; ++resource) {
    for (Id id = ledger.holder(resource); id; id = ledger.leases[id].next_holder) {
      const Lease* lease = ledger.leases.find(id);
      if (lease == nullptr || lease->terms.resource != resource || chained[id.index]) return false;
      chained[id.index] = true;
    }
  }
  return all_live(ledger.leases, [&](Id id, const Lease& /*lease*/) -> bool { return chained[id.index]; });
}

/// Going down from the leases that have no parent reaches each lease once.
bool leases_form_trees(const State& state) {
  const Pool<Lease>& leases = state.units.ledger.leases;
  std::vector<Id> open;
  leases.for_each([&](Id id) {
    if (!leases[id].terms.parent) open.push_back(id);
  });
  std::vector<bool> reached(leases.values.size());
  while (!open.empty()) {
    const Id id = open.back();
    open.pop_back();
    if (reached[id.index]) return false;
    reached[id.index] = true;
    for (const Id child : leases[id].children) {
      if (!leases.contains(child) || leases[child].terms.parent != id) return false;
      open.push_back(child);
    }
  }
  return all_live(leases, [&](Id id, const Lease& /*lease*/) -> bool { return reached[id.index]; });
}

bool moves_have_owners(const State& state) {
  const Units& units = state.units;
  const auto is_owned = [&](Id id, const Move& move) {
    const bool can_move = units.find_row(move.who) || state.find_squad(move.who) != nullptr;
    return can_move && units.registry.entities[move.who].move == id && units.ledger.is_open(move.ticket) &&
           (!move.target || units.find_row(move.target));
  };
  const auto has_own_move = [&](Id id, const Entity& entity) {
    return !entity.move || (units.moves.contains(entity.move) && units.moves[entity.move].who == id);
  };
  return all_live(units.moves, is_owned) && all_live(units.registry.entities, has_own_move);
}

struct Rule {
  bool (*holds)(const State&);
  std::string_view flaw;
};

/// Each may rely on those before it.
constexpr std::array kRules = {
    Rule{tables_agree, "its tables of bodies differ in length"},
    Rule{bodies_are_in_the_world, "a body is outside the world"},
    Rule{ids_match_rows, "its ids do not match the rows of its tables"},
    Rule{walkers_are_accounted_for, "its walkers do not match its bodies and squads"},
    Rule{squads_match_soldiers, "its squads and their soldiers disagree"},
    Rule{ranks_match_marches, "a squad's ranks do not match its march"},
    Rule{records_match_bodies, "a body's readiness or mover does not match its records"},
    Rule{legs_are_on_routes, "a body is past the end of its route"},
    Rule{holders_are_chained, "its leases do not match their resources"},
    Rule{leases_form_trees, "its leases do not match their parents"},
    Rule{minds_match_bodies, "its minds or its players do not match its bodies"},
    Rule{conducts_are_in_range, "a unit has a conduct that none can be given"},
    Rule{reservations_match_leases, "a reservation or a charger does not match its lease"},
    Rule{formations_are_groups, "its formations do not match their ids"},
    Rule{encounters_match_their_actors, "its encounters do not match their players or formations"},
    Rule{moves_have_owners, "a move lacks its owner, its ticket or its target"},
};

}  // namespace

std::string_view first_flaw(const SavedWorld& saved) {
  ValueChecker checker;
  checker.look_at(saved);
  if (!checker.all_valid) return "it holds a value that no world can have";
  for (const Rule& rule : kRules) {
    if (!rule.holds(saved.state)) return rule.flaw;
  }
  if (!chronicle_matches(saved)) return "its identities do not match its units and markers";
  if (saved.user_data.size() < saved.state.units.registry.entities.values.size())
    return "some of its ids have no user data";
  return {};
}

}  // namespace maniple
