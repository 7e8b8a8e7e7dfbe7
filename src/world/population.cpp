#include "world/population.hpp"

#include <algorithm>
#include <string>

#include "base/space.hpp"
#include "base/text.hpp"
#include "squads/combat.hpp"
#include "squads/commander.hpp"
#include "squads/ranks.hpp"
#include "units/errands.hpp"
#include "units/hosting.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/path_requests.hpp"
#include "units/placing.hpp"
#include "units/readiness.hpp"
#include "units/reservations.hpp"
#include "world/battle.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr std::size_t kMostBodies = 1'000'000;

Status check_headcount(const Units& units, std::size_t more) {
  const std::size_t present = units.bodies.size();
  if (present + more <= kMostBodies) return Done{};
  return Error{ErrorCode::invalid_argument, "a world may have 1,000,000 bodies, and this one has " +
                                                std::to_string(present) +
                                                " already; remove some, or use another world"};
}

Error no_room(Answer answer, const std::string& where, const std::string& for_what) {
  if (answer == Answer::unknown)
    return {ErrorCode::off_level, "the world at " + where + " is not loaded; load it first",
            Cause::not_loaded};
  return {ErrorCode::off_level, "there is no floor with room for " + for_what + " at or under " + where +
                                    "; put it on the level, clear of walls and drops"};
}

struct Drop {
  Vec3 floor;
  float above = 0;  ///< m from there up to the feet
};

/// `at` is `pivot` metres over the feet; but one that lies on a floor means that floor, whatever the pivot.
Result<Drop> find_room(const Surface& surface, const BodyParams& profile, const Space& space, Vec3 at,
                       float pivot) {
  const float reach = profile.radius + kPlacingReach;
  Place place = surface.locate(at, reach);
  const bool is_on_floor = place.found == Answer::yes && std::abs(place.at.y - at.y) <= kOnTheFloor;
  if (pivot > 0 && !is_on_floor) place = surface.locate({at.x, at.y - pivot, at.z}, reach);
  if (place.found == Answer::yes) return Drop{place.at, at.y - pivot - place.at.y};
  return no_room(place.found, text(to_host(space, at)), "a body of radius " + text(profile.radius));
}

struct Lineup {
  Vec3 anchor;
  std::vector<Vec3> slots;
};

Result<Lineup> find_room(const Surface& surface, const BodyParams& profile, const Space& space,
                         const Layout& layout, Vec3 at, std::size_t count) {
  const Result<Drop> ground = find_room(surface, profile, space, at, 0);
  if (!ground) return ground.error();
  Lineup block{raised(flat(at), ground->floor.y)};
  Surveyor surveyor;
  const Answer found = lay_out(surface, profile, layout, block.anchor, count, surveyor, block.slots);
  if (found == Answer::yes) return block;
  const std::string where = text(to_host(space, at));
  if (found == Answer::unknown) return no_room(found, where, "the squad");
  return Error{ErrorCode::off_level, "the floor that can be walked to from " + where + " has no room for " +
                                         std::to_string(count) +
                                         " soldiers; lower the count, or put the squad somewhere larger"};
}

Id add_body(Units& units, Kind kind, const Profile& profile, const Surface& surface, Vec2 facing) {
  const Id id = units.registry.entities.add({.kind = kind, .row = units.bodies.size()});
  units.bodies.add(id, body_params_of(profile), surface, facing);
  append(units.walkers.record_of,
         units.walkers.add({.is_player = kind == Kind::player, .arms = arms_of(profile)}));
  append(units.stations);
  append(units.fighters);
  if (kind == Kind::player) units.players.push_back(id);
  return id;
}

void remove_body(State& state, Id id) {
  Units& units = state.units;
  call_off(state, id, Outcome::removed);
  const Row row = units.row(id);
  forget_lapse(units, row, units.bodies.positions[row]);
  release_unit(units, row, Outcome::removed);
  remove_mind(units, row);
  std::erase(units.players, id);
  for (const Aspect aspect :
       {Aspect::claim, Aspect::control, Aspect::look, Aspect::mission, Aspect::attention}) {
    while (const Id lease = units.ledger.holder(resource_of(id, aspect)))
      units.ledger.release(lease, Outcome::removed);
  }
  if (const Id hosted = units.walkers[row].hosted) {
    withdraw_request(units, units.hosted[hosted]);
    units.hosted.remove(hosted);
  }
  units.registry.entities[units.bodies.ids.back()].row = row;
  units.bodies.remove(row);
  units.walkers.remove_row(row);
  remove_row(units.stations, row);
  remove_row(units.fighters, row);
  units.registry.forget(id);
}

void remove_squad(State& state, Id id) {
  call_off(state, id, Outcome::removed);
  const std::uint32_t row = state.units.registry.entities[id].row;
  for (const Id soldier : state.squads[row].soldiers) remove_body(state, soldier);
  state.units.walkers.remove(state.squads[row].record);
  state.units.registry.entities[state.squads.back().id].row = row;
  remove_row(state.squads, row);
  state.units.registry.forget(id);
}

/// For a soldier that has just been put on a slot.
void dress(Units& units, Squad& squad, Row row, std::size_t slot) {
  Walker& shared = units.walkers.at(squad.record);
  shared.final_facing = squad.bearing = squad.layout.facing;
  squad.is_dressed = true;
  units.stations[row] = {.goal = units.bodies.footing(row), .slot = static_cast<std::uint32_t>(slot)};
  Walker& walker = own_walker(units, row);
  walker.final_facing = shared.final_facing;
  walker.phase = Phase::standing;
  walker.progress.best = 0;
  post(units, squad, row);
}

}  // namespace

Result<Id> spawn_body(State& state, Landscape& landscape, Kind kind, const UnitDef& def) {
  if (const Status fits = check_headcount(state.units, 1); !fits) return fits.error();
  const BodyParams physique = body_params_of(def.profile);
  const Result<const Surface*> surface = landscape.surface(physique);
  if (!surface) return surface.error();
  const Space& space = landscape.space();
  const Result<Drop> place =
      find_room(**surface, physique, space, def.at, pivot_height(space, def.profile.height));
  if (!place) return place.error();
  const Id id = add_body(state.units, kind, def.profile, **surface, direction(flat(def.facing)));
  put(state.units, state.units.row(id), place->floor, place->above);
  hand_over(state.units, state.scenery, state.units.row(id), def.mover);
  if (kind == Kind::player) state.encounters.consoles.push_back({id});
  if (kind == Kind::unit) set_conduct(state.units, state.units.row(id), conduct_of(def.profile));
  return id;
}

Result<Id> spawn_squad(State& state, Landscape& landscape, const SquadDef& def) {
  if (const Status fits = check_headcount(state.units, def.count); !fits) return fits.error();
  const BodyParams physique = body_params_of(def.profile);
  const Result<const Surface*> surface = landscape.surface(physique);
  if (!surface) return surface.error();
  const Layout layout{def.formation, def.per_row, def.spacing, direction(flat(def.facing))};
  const Result<Lineup> block =
      find_room(**surface, physique, landscape.space(), layout, def.at, static_cast<std::size_t>(def.count));
  if (!block) return block.error();

  Units& units = state.units;
  const Id id = units.registry.entities.add(
      {.kind = Kind::squad, .row = static_cast<std::uint32_t>(state.squads.size())});
  const Walkers::Record record = units.walkers.add(
      {.phase = Phase::posted, .is_shared = true, .arms = arms_of(def.profile), .squad = id});
  Squad& squad = state.squads.emplace_back(
      Squad{.id = id, .record = record, .anchor = block->anchor, .layout = layout, .bearing = layout.facing});
  squad.soldiers.reserve(block->slots.size());
  for (const Vec3 slot : block->slots) {
    const Row row = units.bodies.size();
    squad.soldiers.push_back(add_body(units, Kind::unit, def.profile, **surface, layout.facing));
    own_walker(units, row).squad = id;
    put(units, row, slot, def.at.y - block->anchor.y);
    hand_over(units, state.scenery, row, def.mover);
    set_conduct(units, row, conduct_of(def.profile));
    dress(units, squad, row, squad.soldiers.size() - 1);
  }
  set_doctrine(units, squad, doctrine_of(def.tactics));
  return id;
}

Status relocate(State& state, const Space& space, Id id, Vec3 to) {
  Units& units = state.units;
  Squad* squad = state.find_squad(id);
  if (squad == nullptr) {
    const Row row = units.row(id);
    const BodyParams& profile = units.bodies.rows[row].profile;
    const Result<Drop> place =
        find_room(units.bodies.surface(row), profile, space, to, pivot_height(space, profile.height));
    if (!place) return place.error();
    call_off(state, id, Outcome::cancelled);
    put(units, row, place->floor, place->above);
    Squad* own = state.find_squad(units.walkers[row].squad);
    if (own == nullptr) return Done{};
    own->is_dressed = false;
    request_slots(units, *own);
    return Done{};
  }
  if (squad->soldiers.empty()) {
    squad->anchor = to;
    return Done{};
  }
  const Row widest = widest_of(units, *squad);
  const Result<Lineup> block = find_room(units.bodies.surface(widest), units.bodies.rows[widest].profile,
                                         space, squad->layout, to, squad->soldiers.size());
  if (!block) return block.error();
  call_off(state, id, Outcome::cancelled);
  squad->anchor = block->anchor;
  for (std::size_t i = 0; i < block->slots.size(); ++i) {
    const Row row = units.row(squad->soldiers[i]);
    units.bodies.facings[row] = raised(squad->layout.facing);
    put(units, row, block->slots[i], to.y - block->anchor.y);
    dress(units, *squad, row, i);
  }
  take_bearings(units, *squad);
  return Done{};
}

void despawn(State& state, Id id) {
  Units& units = state.units;
  if (state.find_squad(id) != nullptr) {
    remove_squad(state, id);
  } else {
    if (Squad* squad = state.find_squad(units.walkers[units.row(id)].squad)) {
      ++squad->front.fallen;
      leave_squad(state, id);
    }
    remove_body(state, id);
  }
  units.moves.for_each([&](Id move) {
    const Id target = units.moves[move].target;
    if (target && !units.registry.entities.contains(target))
      call_off(state, units.moves[move].who, Outcome::target_lost);
  });
}

void join_squad(State& state, Squad& squad, Id unit) {
  Units& units = state.units;
  call_off(state, unit, Outcome::superseded);
  drop_pastime(units, units.row(unit), Outcome::superseded);
  if (const Move* move = move_of(units, squad.id); move != nullptr && move->target == unit) {
    call_off(state, squad.id, Outcome::target_lost);
  }
  own_walker(units, units.row(unit)).squad = squad.id;
  own_walker(units, units.row(unit)).team = squad.doctrine.team;
  units.stations[units.row(unit)] = {.goal = units.bodies.footing(units.row(unit))};
  squad.soldiers.push_back(unit);
  squad.is_dressed = false;
  squad.allotment = {};
  request_slots(units, squad);
}

void leave_squad(State& state, Id soldier) {
  Units& units = state.units;
  const Row row = units.row(soldier);
  Squad& squad = *state.find_squad(units.walkers[row].squad);
  if (squad.is_dressed) close_ranks(units, squad, row);
  release_soldier(units, row);
  std::erase(squad.soldiers, soldier);
  heed_losses(state, squad);
}

void release_soldier(Units& units, Row row) {
  halt(units, row);
  Walker& walker = own_walker(units, row);
  walker.squad = {};
  walker.team = 0;
  units.fighters[row] = {.ready = units.fighters[row].ready, .wounds = units.fighters[row].wounds};
}

void heed_losses(State& state, Squad& squad) {
  // Or a large squad that kept losing soldiers would never have its slots.
  squad.allotment = {.is_hurried = squad.allotment.passes > 0 || squad.allotment.is_hurried};
  if (squad.soldiers.empty()) {
    call_off(state, squad.id, Outcome::removed);
  } else if (!squad.is_dressed) {
    request_slots(state.units, squad);
  }
}

}  // namespace maniple
