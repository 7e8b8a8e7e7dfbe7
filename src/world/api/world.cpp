// The calls that add, remove and order bodies, and `World::step`. Each checks its arguments and delegates.
#include "maniple/world.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/simd_dispatch.hpp"
#include "base/space.hpp"
#include "terrain/unloaded_regions.hpp"
#include "units/agents/goals.hpp"
#include "units/hosting/host_navigation.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/reservations.hpp"
#include "units/off_mesh/doors.hpp"
#include "units/off_mesh/game_links.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"
#include "world/orders.hpp"
#include "world/spawning.hpp"

namespace maniple {
namespace {

std::string noun(Kind kind) {
  switch (kind) {
    case Kind::unit: return "a unit";
    case Kind::player: return "a player";
    case Kind::squad: return "a squad";
    case Kind::obstacle: return "an obstacle";
    case Kind::area: return "an area";
    case Kind::link: return "a link";
    case Kind::geometry: return "added geometry";
    case Kind::zone: return "a zone";
    case Kind::charger: return "a charger";
    case Kind::marker: return "a marker";
    case Kind::group: return "a group";
    case Kind::formation: return "a formation";
  }
  return {};
}

constexpr bool is_request_event(EventKind kind) {
  return kind == EventKind::path_requested || kind == EventKind::path_withdrawn ||
         kind == EventKind::support_requested || kind == EventKind::action_requested ||
         kind == EventKind::door_requested || kind == EventKind::crossing_requested;
}

/// Prepends an event for each open request that has none among `events`.
void repeat_open_requests(const State& state, std::vector<Event>& events) {
  std::vector<Event> open;
  list_path_requests(state, open);
  list_encounter_requests(state.encounters, open);
  list_door_requests(state, state.scenery, open);
  list_crossing_requests(state.agents, open);
  std::vector<Serial> fresh;
  for (const Event& event : events) {
    if (is_request_event(event.kind)) fresh.push_back(event.serial);
  }
  std::ranges::sort(fresh);
  std::erase_if(open,
                [&](const Event& request) { return std::ranges::binary_search(fresh, request.serial); });
  for (Event& request : open) request.tick = state.clock.tick;
  events.insert(events.begin(), open.begin(), open.end());
}

Error invalid(std::string message) { return {ErrorCode::invalid_argument, std::move(message)}; }

Status check_body(const UnitDef& def) {
  return all_of({check(def.profile), check_point("at", def.at), check_direction("facing", def.facing),
                 check_enum("mover", def.mover)});
}

}  // namespace

Result<Kind> World::Parts::kind_of(Id id) const {
  if (const Entity* entity = state.registry.entities.find(id)) return entity->kind;
  return Error{ErrorCode::stale_id, "id " + std::to_string(id.index) + ":" + std::to_string(id.generation) +
                                        " names nothing; it was removed, or never added to this world"};
}

Status World::Parts::expect(Id id, Kind kind) const {
  const Result<Kind> found = kind_of(id);
  if (!found) return found.error();
  if (*found == kind) return Done{};
  return invalid("the id names " + noun(*found) + " where " + noun(kind) + " is needed");
}

Result<Kind> World::Parts::expect_actor(Id id) const {
  Result<Kind> kind = kind_of(id);
  if (!kind || is_body(*kind) || *kind == Kind::squad) return kind;
  return invalid("the id names " + noun(*kind) + " where a unit, a player or a squad is needed");
}

Status World::Parts::accept_order(Id id, Id owner) {
  const Result<Kind> kind = expect_actor(id);
  if (!kind) return kind.error();
  if (*kind == Kind::player) return invalid("a player takes no orders; use walk");
  const auto refuse = [&](Refusal reason, const char* message) {
    state.registry.pending_events.push_back({.kind = EventKind::order_refused, .who = id, .reason = reason});
    return Error{ErrorCode::refused, message};
  };
  if (const Squad* squad = state.find_squad(id)) {
    if (squad->soldiers.empty())
      return refuse(Refusal::no_soldiers, "the squad has no soldiers; enlist some first");
  } else if (state.agents[state.registry.row(id)].squad) {
    return refuse(Refusal::in_squad, "the unit is a soldier; order its squad, or discharge it first");
  }
  if (owner) {
    if (Status valid = named("owner", expect(owner, Kind::group)); !valid) return valid;
  }
  if (const Id reserver = reserver_of(state.ledger, id); reserver != owner) {
    return reserver ? refuse(Refusal::reserved,
                             "a group has reserved the unit; release it, or name that group as the owner")
                    : refuse(Refusal::not_reserved,
                             "the owner has not reserved the unit; reserve it, or leave the owner out");
  }
  return Done{};
}

Result<Id> World::Parts::attach_user_data(Result<Id> added, std::uint64_t value) {
  if (!added) return added;
  note_moved(*added);
  user_data.reserve(state.registry.entities.values.capacity());
  user_data.resize(state.registry.entities.values.size());
  user_data[added->index] = value;
  if (const Squad* squad = state.find_squad(*added)) {
    for (const Id soldier : squad->soldiers) user_data[soldier.index] = value;
  }
  return added;
}

void World::Parts::note_moved(Id id) {
  view.invalidate();
  for (const Id member : state.members_of(id)) body_search.note_moved(member);
}

void World::Parts::after_restore() {
  view.invalidate();
  body_search.invalidate();
  removed_user_data.clear();
  repeats_requests = true;
}

World::World(WorldDef def)
    : parts_(std::make_unique<Parts>(Parts{.def_status = check(def),
                                           .terrain = TerrainAdapter(nullptr, {}),
                                           .stepper = Stepper(std::move(def.parallel_for))})) {
  choose_simd_target();
  // Set the terrain last, since nothing would release a shared level if memory ran out after this.
  parts_->terrain = TerrainAdapter(def.terrain, check(def.space) ? def.space : Space{});
  State& state = parts_->state;
  state.ai.seed = def.seed;
  state.path_budget = def.path_budget;
  if (!parts_->def_status) return;
  state.clock.rate = def.tick_rate;
  if (def.loaded) return;
  state.scenery.missing = {kEverywhere};
  parts_->def_status = parts_->terrain.apply(state.scenery);
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

Result<Id> World::add_unit(const UnitDef& def) {
  const UnitDef own = placed_from_host(parts_->space(), def);
  if (const Status valid = all_of(
          {parts_->def_status, check_body(own), check_unused(parts_->records, Kind::unit, def.identity)});
      !valid)
    return valid.error();
  const Result<Id> added = spawn_body(parts_->state, parts_->terrain, Kind::unit, own);
  if (added) register_identity(parts_->records, parts_->state, {def.identity, Kind::unit, *added});
  return parts_->attach_user_data(added, def.user_data);
}

Result<Id> World::add_player(const PlayerDef& def) {
  const UnitDef own =
      placed_from_host(parts_->space(), UnitDef{def.at, def.facing, def.profile, 0, def.mover});
  if (const Status valid = all_of({parts_->def_status, check_body(own)}); !valid) return valid.error();
  return parts_->attach_user_data(spawn_body(parts_->state, parts_->terrain, Kind::player, own),
                                  def.user_data);
}

Result<Id> World::add_squad(const SquadDef& def) {
  SquadDef own = placed_from_host(parts_->space(), def);
  own.tactics = from_host(parts_->space(), def.tactics);
  if (const Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid.error();
  return parts_->attach_user_data(spawn_squad(parts_->state, parts_->terrain, own), def.user_data);
}

Status World::remove(Id id) {
  const Result<Kind> kind = parts_->kind_of(id);
  if (!kind) return kind.error();
  State& state = parts_->state;
  for (const Id member : state.members_of(id)) unregister_identity(parts_->records, state, member);
  if (is_scenery(*kind)) {
    if (Status removed = parts_->remove_scenery(id, *kind); !removed) return removed;
  } else if (is_place(*kind)) {
    parts_->remove_place(id, *kind);
  } else {
    parts_->note_moved(id);
    despawn(state, id);
  }
  end_broken_encounters(parts_->encounter_context());
  return Done{};
}

Status World::teleport(Id id, Vec3 to) {
  to = from_host(parts_->space(), to);
  if (const Result<Kind> kind = parts_->expect_actor(id); !kind) return kind.error();
  if (const Status valid = check_point("to", to); !valid) return valid.error();
  parts_->note_moved(id);
  return teleport_body(parts_->state, parts_->space(), id, to);
}

Status World::enlist(Id squad, Id unit) {
  if (const Status valid = all_of({parts_->expect(squad, Kind::squad), parts_->expect(unit, Kind::unit)});
      !valid)
    return valid.error();
  if (const Status free = parts_->accept_order(unit, {}); !free) return free.error();
  join_squad(parts_->state, *parts_->state.find_squad(squad), unit);
  return Done{};
}

Status World::discharge(Id soldier) {
  if (const Status valid = parts_->expect(soldier, Kind::unit); !valid) return valid.error();
  State& state = parts_->state;
  if (!state.agents[state.registry.row(soldier)].squad)
    return invalid("the unit is in no squad; only a soldier can be discharged");
  leave_squad(state, soldier);
  return Done{};
}

Result<Serial> World::move(Id id, const MoveDef& def) {
  const MoveDef own = from_host(parts_->space(), def);
  if (const Status valid = check(own); !valid) return valid.error();
  if ((def.formation || def.per_row) && parts_->expect(id, Kind::unit))
    return invalid("formation and per_row are for squads; leave them out for a unit");
  if (const Status accepted = parts_->accept_order(id, def.owner); !accepted) return accepted.error();
  return order_move(parts_->state, id, own);
}

Result<Serial> World::follow(Id id, const FollowDef& def) {
  if (const Status valid = check(def); !valid) return valid.error();
  const Result<BodyInfo> target = body(def.target);
  if (!target) return Error{target.error().code, "target: " + target.error().message};
  if (def.target == id || (target->squad && target->squad == id))
    return invalid("target is the follower itself; choose another body");
  if (const Status accepted = parts_->accept_order(id, def.owner); !accepted) return accepted.error();
  return order_follow(parts_->state, id, def);
}

Status World::walk(Id player, Vec3 to) {
  to = from_host(parts_->space(), to);
  if (Status valid = all_of({parts_->expect(player, Kind::player), check_point("to", to)}); !valid)
    return valid;
  State& state = parts_->state;
  const Row row = state.registry.row(player);
  if (state.bodies.rows[row].mover == Mover::host_navigates)
    return invalid("the host navigates this player, so there is nothing to push; report where it is");
  set_goal(state, row, {.goal = to});
  detach_agent(state, row).phase = Phase::moving_straight;
  return Done{};
}

Status World::stop(Id id, Id owner) {
  const Result<Kind> kind = parts_->expect_actor(id);
  if (!kind) return kind.error();
  if (*kind == Kind::unit) {
    if (const Status accepted = parts_->accept_order(id, owner); !accepted) return accepted.error();
  }
  State& state = parts_->state;
  if (*kind == Kind::player || move_of(state.registry, state.moves, id) != nullptr)
    cancel_move(state, id, Outcome::cancelled);
  return Done{};
}

Status World::set_user_data(Id id, std::uint64_t value) {
  if (const Result<Kind> kind = parts_->kind_of(id); !kind) return kind.error();
  parts_->user_data[id.index] = value;
  return Done{};
}

void World::step() {
  State& state = parts_->state;
  parts_->stepper.step(state, parts_->records, parts_->terrain, parts_->events);
  parts_->view.invalidate();
  parts_->body_search.invalidate();
  parts_->user_data.resize(state.registry.entities.values.size());
  if (std::exchange(parts_->repeats_requests, false)) repeat_open_requests(state, parts_->events);
  parts_->removed_user_data.clear();
  parts_->is_removed_user_data_sorted = false;
  for (Event& event : parts_->events) {
    if (event.kind == EventKind::unit_died)
      parts_->removed_user_data.emplace_back(event.who, parts_->user_data[event.who.index]);
    if (event.kind == EventKind::formation_accepted && event.owner && exists(event.who))
      parts_->user_data[event.who.index] = 0;
    event.destination = to_host(parts_->space(), event.destination);
    if (is_request_event(event.kind)) event.epoch = state.ledger.epoch.value;
  }
}

}  // namespace maniple
