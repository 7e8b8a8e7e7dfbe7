#include "world/spawning.hpp"

#include <algorithm>
#include <string>

#include "base/limits.hpp"
#include "base/space.hpp"
#include "base/text.hpp"
#include "squads/combat.hpp"
#include "squads/ranks.hpp"
#include "squads/slot_planning.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/teleport.hpp"
#include "units/ai/ai_control.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/hosting/host_poses.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/off_mesh/game_links.hpp"
#include "units/off_mesh/readiness.hpp"
#include "world/orders.hpp"
#include "world/step/battle.hpp"

namespace maniple {
namespace {

Status check_headcount(const Bodies& bodies, std::size_t more) {
  const std::size_t present = bodies.size();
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

struct BodyPlacement {
  Vec3 floor;
  float above = 0;  ///< m from the floor up to the feet
};

/// `at` is `pivot` metres above the feet. A point that lies on a floor means that floor, whatever the pivot.
Result<BodyPlacement> place_body(const Surface& surface, const BodyParams& params, const Space& space,
                                 Vec3 at, float pivot) {
  const float reach = params.radius + kPlacementReach;
  Place place = surface.locate(at, reach);
  const bool is_on_floor = place.found == Answer::yes && std::abs(place.at.y - at.y) <= kOnTheFloor;
  if (pivot > 0 && !is_on_floor) place = surface.locate({at.x, at.y - pivot, at.z}, reach);
  if (place.found == Answer::yes) return BodyPlacement{place.at, at.y - pivot - place.at.y};
  return no_room(place.found, text(to_host(space, at)), "a body of radius " + text(params.radius));
}

struct SquadPlacement {
  Vec3 anchor;
  std::vector<Vec3> slots;
};

Result<SquadPlacement> place_squad(const Surface& surface, const BodyParams& params, const Space& space,
                                   const Layout& layout, Vec3 at, std::size_t count) {
  const Result<BodyPlacement> ground = place_body(surface, params, space, at, 0);
  if (!ground) return ground.error();
  SquadPlacement block{with_y(flat(at), ground->floor.y)};
  NavQuery nav;
  const Answer found = lay_out_slots(surface, params, layout, block.anchor, count, nav, block.slots);
  if (found == Answer::yes) return block;
  const std::string where = text(to_host(space, at));
  if (found == Answer::unknown) return no_room(found, where, "the squad");
  return Error{ErrorCode::off_level, "the floor that can be walked to from " + where + " has no room for " +
                                         std::to_string(count) +
                                         " soldiers; lower the count, or put the squad somewhere larger"};
}

/// Units come one at a time, and tight growth would copy each table thirty times over. Soldiers keep to it,
/// since their rows are most of what they cost.
void make_room_for_unit(Bodies& bodies, Agents& agents) {
  if (bodies.size() < bodies.rows.capacity()) return;
  const std::size_t rows = bodies.size() + bodies.size() / 3 + 4;
  const auto reserve = [&](auto&... tables) { (tables.reserve(rows), ...); };
  auto& [ids, positions, facings, velocities, previous_positions, previous_facings, records, stats] = bodies;
  reserve(ids, positions, facings, velocities, previous_positions, previous_facings, records);
  reserve(agents.table.record_of, agents.slots, agents.combat);
}

Id add_body(const AgentContext& ctx, Kind kind, const Profile& profile, const Surface& surface, Vec2 facing) {
  const Id id = ctx.registry.entities.add({.kind = kind, .row = ctx.bodies.size()});
  ctx.bodies.add(id, body_params_of(profile), surface, facing);
  append(ctx.agents.table.record_of,
         ctx.agents.table.add({.is_player = kind == Kind::player, .combat = combat_params_of(profile)}));
  append(ctx.agents.slots);
  append(ctx.agents.combat);
  if (kind == Kind::player) ctx.agents.players.push_back(id);
  return id;
}

void remove_body(State& state, Id id) {
  cancel_move(state, id, Outcome::removed);
  const Row row = state.registry.row(id);
  if (OffMeshState* off_mesh = state.agents.off_mesh.find(state.agents[row].off_mesh))
    end_crossing_request(state, *off_mesh, Conclusion::removed);
  clear_off_mesh_state(state, row, state.bodies.positions[row]);
  release_unit(state, row, Outcome::removed);
  remove_ai(state, row);
  if (state.agents[row].is_player) std::erase(state.agents.players, id);
  for (const ResourceKind kind : {ResourceKind::reservation, ResourceKind::control, ResourceKind::look,
                                  ResourceKind::mission, ResourceKind::attention}) {
    while (const Id lease = state.ledger.holder(resource_of(id, kind)))
      state.ledger.release(lease, Outcome::removed);
  }
  if (const Id hosted = state.agents[row].hosted) {
    withdraw_request(state.registry, state.moves, state.ledger, state.agents.hosted[hosted]);
    state.agents.hosted.remove(hosted);
  }
  state.registry.entities[state.bodies.ids.back()].row = row;
  state.bodies.remove(row);
  state.agents.table.remove_row(row);
  remove_row(state.agents.slots, row);
  remove_row(state.agents.combat, row);
  state.registry.remove_entity(id);
}

void remove_squad(State& state, Id id) {
  cancel_move(state, id, Outcome::removed);
  const std::uint32_t row = state.registry.entities[id].row;
  for (const Id soldier : state.squads[row].soldiers) remove_body(state, soldier);
  state.agents.table.remove(state.squads[row].shared_agent);
  state.registry.entities[state.squads.back().id].row = row;
  remove_row(state.squads, row);
  state.registry.remove_entity(id);
}

/// Settles a soldier that has just been teleported onto a slot.
void put_on_slot(const AgentContext& ctx, Squad& squad, Row row, std::size_t slot) {
  Agent& shared = ctx.agents.table.at(squad.shared_agent);
  shared.final_facing = squad.bearing = squad.layout.facing;
  squad.has_slots = true;
  ctx.agents.slots[row] = {.goal = ctx.bodies.floor_point(row), .slot = static_cast<std::uint32_t>(slot)};
  Agent& agent = detach_agent(ctx, row);
  agent.final_facing = shared.final_facing;
  agent.phase = Phase::standing;
  agent.progress.best = 0;
  settle_on_slot(ctx.bodies, ctx.agents, squad, row);
}

}  // namespace

Result<Id> spawn_body(State& state, TerrainAdapter& terrain, Kind kind, const UnitDef& def) {
  if (const Status fits = check_headcount(state.bodies, 1); !fits) return fits.error();
  const BodyParams params = body_params_of(def.profile);
  const Result<const Surface*> surface = terrain.surface(params);
  if (!surface) return surface.error();
  const Space& space = terrain.space();
  const Result<BodyPlacement> place =
      place_body(**surface, params, space, def.at, pivot_height(space, def.profile.height));
  if (!place) return place.error();
  make_room_for_unit(state.bodies, state.agents);
  const Id id = add_body(state, kind, def.profile, **surface, direction(flat(def.facing)));
  teleport(state, state.registry.row(id), place->floor, place->above);
  change_mover(state, {state.scenery, terrain}, state.registry.row(id), def.mover);
  if (kind == Kind::player) state.encounters.controls.push_back({id});
  if (kind == Kind::unit) set_conduct(state, state.registry.row(id), conduct_of(def.profile));
  return id;
}

Result<Id> spawn_squad(State& state, TerrainAdapter& terrain, const SquadDef& def) {
  if (const Status fits = check_headcount(state.bodies, def.count); !fits) return fits.error();
  const BodyParams params = body_params_of(def.profile);
  const Result<const Surface*> surface = terrain.surface(params);
  if (!surface) return surface.error();
  const Layout layout{def.formation, def.per_row, def.spacing, direction(flat(def.facing))};
  const Result<SquadPlacement> block =
      place_squad(**surface, params, terrain.space(), layout, def.at, static_cast<std::size_t>(def.count));
  if (!block) return block.error();

  const Id id = state.registry.entities.add(
      {.kind = Kind::squad, .row = static_cast<std::uint32_t>(state.squads.size())});
  const AgentTable::Record record = state.agents.table.add(
      {.phase = Phase::on_slot, .is_shared = true, .combat = combat_params_of(def.profile), .squad = id});
  Squad& squad = state.squads.emplace_back(Squad{
      .id = id, .shared_agent = record, .anchor = block->anchor, .layout = layout, .bearing = layout.facing});
  squad.soldiers.reserve(block->slots.size());
  for (const Vec3 slot : block->slots) {
    const Row row = state.bodies.size();
    squad.soldiers.push_back(add_body(state, Kind::unit, def.profile, **surface, layout.facing));
    detach_agent(state, row).squad = id;
    teleport(state, row, slot, def.at.y - block->anchor.y);
    change_mover(state, {state.scenery, terrain}, row, def.mover);
    set_conduct(state, row, conduct_of(def.profile));
    put_on_slot(state, squad, row, squad.soldiers.size() - 1);
  }
  apply_tactics(state, squad, tactics_params_of(def.tactics));
  return id;
}

Status teleport_body(State& state, const Space& space, Id id, Vec3 to) {
  Squad* squad = state.find_squad(id);
  if (squad == nullptr) {
    const Row row = state.registry.row(id);
    const BodyParams& params = state.bodies.rows[row].params;
    const Result<BodyPlacement> place =
        place_body(state.bodies.surface(row), params, space, to, pivot_height(space, params.height));
    if (!place) return place.error();
    cancel_move(state, id, Outcome::cancelled);
    teleport(state, row, place->floor, place->above);
    Squad* own = state.find_squad(state.agents[row].squad);
    if (own == nullptr) return Done{};
    own->has_slots = false;
    request_slots(state.agents, *own);
    return Done{};
  }
  if (squad->soldiers.empty()) {
    squad->anchor = to;
    return Done{};
  }
  const Row widest = widest_of(state.registry, state.bodies, *squad);
  const Result<SquadPlacement> block =
      place_squad(state.bodies.surface(widest), state.bodies.rows[widest].params, space, squad->layout, to,
                  squad->soldiers.size());
  if (!block) return block.error();
  cancel_move(state, id, Outcome::cancelled);
  squad->anchor = block->anchor;
  for (std::size_t i = 0; i < block->slots.size(); ++i) {
    const Row row = state.registry.row(squad->soldiers[i]);
    state.bodies.facings[row] = with_y(squad->layout.facing);
    teleport(state, row, block->slots[i], to.y - block->anchor.y);
    put_on_slot(state, *squad, row, i);
  }
  update_bounds(state.registry, state.bodies, *squad);
  return Done{};
}

void despawn(State& state, Id id) {
  std::vector<Id> followers;
  for (const Id member : state.members_of(id))
    state.registry.moves_by_target.value.find(state.moves, &Move::target, member, followers);
  if (state.find_squad(id) != nullptr) {
    remove_squad(state, id);
  } else {
    if (Squad* squad = state.find_squad(state.agents[state.registry.row(id)].squad)) {
      ++squad->battle.fallen;
      leave_squad(state, id);
    }
    remove_body(state, id);
  }
  std::ranges::sort(followers, {}, &Id::index);
  for (const Id move : followers) {
    if (state.moves.contains(move)) cancel_move(state, state.moves[move].who, Outcome::target_lost);
  }
}

void join_squad(State& state, Squad& squad, Id unit) {
  const Row row = state.registry.row(unit);
  cancel_move(state, unit, Outcome::superseded);
  end_pastime(state, row, Outcome::superseded);
  if (const Move* move = move_of(state.registry, state.moves, squad.id);
      move != nullptr && move->target == unit) {
    cancel_move(state, squad.id, Outcome::target_lost);
  }
  Agent& agent = detach_agent(state, row);
  agent.squad = squad.id;
  agent.team = squad.tactics.team;
  state.agents.slots[row] = {.goal = state.bodies.floor_point(row)};
  squad.soldiers.push_back(unit);
  squad.has_slots = false;
  squad.assignment = {};
  request_slots(state.agents, squad);
}

void leave_squad(State& state, Id soldier) {
  const Row row = state.registry.row(soldier);
  Squad& squad = *state.find_squad(state.agents[row].squad);
  if (squad.has_slots) close_ranks(state, squad, row);
  release_soldier(state, row);
  std::erase(squad.soldiers, soldier);
  handle_losses(state, squad);
}

void release_soldier(const TrafficContext& ctx, Row row) {
  stop(ctx, row);
  Agent& agent = detach_agent(ctx, row);
  agent.squad = {};
  agent.team = 0;
  ctx.agents.combat[row] = {.next_attack = ctx.agents.combat[row].next_attack,
                            .wounds = ctx.agents.combat[row].wounds};
}

void handle_losses(State& state, Squad& squad) {
  // Restart in one pass, or a large squad that kept losing soldiers would never get its slots.
  squad.assignment = {.is_one_pass = squad.assignment.passes > 0 || squad.assignment.is_one_pass};
  if (squad.soldiers.empty()) {
    cancel_move(state, squad.id, Outcome::removed);
  } else if (!squad.has_slots) {
    request_slots(state.agents, squad);
  }
}

}  // namespace maniple
