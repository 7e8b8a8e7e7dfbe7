// The calls that change a world.
#include "capi/info.hpp"
#include "capi/world_handle.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

template <class Body>
maniple_status change(const char* function, maniple_world* world, const Body& body) {
  return changing<WorldHandle>(function, world, [&](WorldHandle& handle) { body(*handle.world); });
}

/// For a result that the host may have no use for.
template <class Foreign, class Own>
void offer(Foreign* result, Result<Own> made) {
  const Own own = take(std::move(made));
  if (result != nullptr) give(result, "result", own);
}

template <class List, class Own>
void offer(List* result, Result<Own> made, WorldHandle& handle, const char* function) {
  const Own own = take(std::move(made));
  if (result != nullptr) give(result, "result", own, handle.scratch(function));
}

void expect_open(bool was_open) {
  if (!was_open) fail(MANIPLE_STALE_REQUEST, "it is over, or from before a restore; nothing need be done");
}

}  // namespace

maniple_status maniple_world_add_unit(maniple_world* world, const maniple_unit_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_unit(in<UnitDef>(def, "def"))); });
}

maniple_status maniple_world_add_player(maniple_world* world, const maniple_player_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_player(in<PlayerDef>(def, "def"))); });
}

maniple_status maniple_world_add_squad(maniple_world* world, const maniple_squad_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_squad(in<SquadDef>(def, "def"))); });
}

maniple_status maniple_world_remove(maniple_world* world, maniple_id id) {
  return change(__func__, world, [&](World& own) { take(own.remove(in(id))); });
}

maniple_status maniple_world_teleport(maniple_world* world, maniple_id id, maniple_vec3 to) {
  return change(__func__, world, [&](World& own) { take(own.teleport(in(id), in<Vec3>(to, "to"))); });
}

maniple_status maniple_world_enlist(maniple_world* world, maniple_id squad, maniple_id unit) {
  return change(__func__, world, [&](World& own) { take(own.enlist(in(squad), in(unit))); });
}

maniple_status maniple_world_discharge(maniple_world* world, maniple_id soldier) {
  return change(__func__, world, [&](World& own) { take(own.discharge(in(soldier))); });
}

maniple_status maniple_world_set_tactics(maniple_world* world, maniple_id squad,
                                         const maniple_tactics* tactics) {
  return change(__func__, world,
                [&](World& own) { take(own.set_tactics(in(squad), in<Tactics>(tactics, "tactics"))); });
}

maniple_status maniple_world_damage(maniple_world* world, maniple_id unit, float amount, maniple_id by) {
  return change(__func__, world,
                [&](World& own) { take(own.damage(in(unit), in<float>(amount, "amount"), in(by))); });
}

maniple_status maniple_world_move(maniple_world* world, maniple_id id, const maniple_move_def* def,
                                  maniple_serial* serial) {
  return change(__func__, world,
                [&](World& own) { offer(serial, own.move(in(id), in<MoveDef>(def, "def"))); });
}

maniple_status maniple_world_move_together(maniple_world* world, maniple_id_list squads,
                                           const maniple_move_def* def, maniple_serial_list* serials) {
  return changing<WorldHandle>(__func__, world, [&, function = __func__](WorldHandle& handle) {
    offer(serials,
          handle.world->move_together(in<std::vector<Id>>(squads, "squads"), in<MoveDef>(def, "def")), handle,
          function);
  });
}

maniple_status maniple_world_follow(maniple_world* world, maniple_id id, const maniple_follow_def* def,
                                    maniple_serial* serial) {
  return change(__func__, world,
                [&](World& own) { offer(serial, own.follow(in(id), in<FollowDef>(def, "def"))); });
}

maniple_status maniple_world_walk(maniple_world* world, maniple_id player, maniple_vec3 to) {
  return change(__func__, world, [&](World& own) { take(own.walk(in(player), in<Vec3>(to, "to"))); });
}

maniple_status maniple_world_stop(maniple_world* world, maniple_id id, maniple_id owner) {
  return change(__func__, world, [&](World& own) { take(own.stop(in(id), in(owner))); });
}

maniple_status maniple_world_add_zone(maniple_world* world, const maniple_zone_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_zone(in<ZoneDef>(def, "def"))); });
}

maniple_status maniple_world_add_charger(maniple_world* world, const maniple_spot_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_charger(in<SpotDef>(def, "def"))); });
}

maniple_status maniple_world_add_marker(maniple_world* world, const maniple_spot_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_marker(in<SpotDef>(def, "def"))); });
}

maniple_status maniple_world_add_group(maniple_world* world, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_group()); });
}

maniple_status maniple_world_set_zone(maniple_world* world, maniple_id unit, maniple_id zone) {
  return change(__func__, world, [&](World& own) { take(own.set_zone(in(unit), in(zone))); });
}

maniple_status maniple_world_set_group(maniple_world* world, maniple_id unit, maniple_id group) {
  return change(__func__, world, [&](World& own) { take(own.set_group(in(unit), in(group))); });
}

maniple_status maniple_world_set_home(maniple_world* world, maniple_id unit, maniple_vec3 home) {
  return change(__func__, world, [&](World& own) { take(own.set_home(in(unit), in<Vec3>(home, "home"))); });
}

maniple_status maniple_world_set_conduct(maniple_world* world, maniple_id unit,
                                         const maniple_profile* profile) {
  return change(__func__, world,
                [&](World& own) { take(own.set_conduct(in(unit), in<Profile>(profile, "profile"))); });
}

maniple_status maniple_world_reserve(maniple_world* world, maniple_id group, const maniple_reserve_def* def,
                                     maniple_id_list* units) {
  return changing<WorldHandle>(__func__, world, [&, function = __func__](WorldHandle& handle) {
    offer(units, handle.world->reserve(in(group), in<ReserveDef>(def, "def")), handle, function);
  });
}

maniple_status maniple_world_release(maniple_world* world, maniple_id id) {
  return change(__func__, world, [&](World& own) { take(own.release(in(id))); });
}

maniple_status maniple_world_set_grace(maniple_world* world, float seconds) {
  return change(__func__, world, [&](World& own) { take(own.set_grace(in<float>(seconds, "seconds"))); });
}

maniple_status maniple_world_form(maniple_world* world, const maniple_form_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.form(in<FormDef>(def, "def"))); });
}

maniple_status maniple_world_advance(maniple_world* world, maniple_id formation, maniple_vec3 to,
                                     float speed) {
  return change(__func__, world, [&](World& own) {
    take(own.advance(in(formation), in<Vec3>(to, "to"), in<float>(speed, "speed")));
  });
}

maniple_status maniple_world_open_way(maniple_world* world, maniple_id formation, maniple_way way) {
  return change(__func__, world, [&](World& own) { take(own.open_way(in(formation), in<Way>(way, "way"))); });
}

maniple_status maniple_world_answer_support(maniple_world* world, maniple_request request,
                                            maniple_reply reply) {
  return change(__func__, world, [&](World& own) {
    expect_open(own.answer(in<Request>(request, "request"), in<Reply>(reply, "reply")));
  });
}

maniple_status maniple_world_set_cue(maniple_world* world, maniple_event_kind cue,
                                     const maniple_cue_def* def) {
  return change(__func__, world,
                [&](World& own) { take(own.set_cue(in<EventKind>(cue, "cue"), in<CueDef>(def, "def"))); });
}

maniple_status maniple_world_acknowledge(maniple_world* world, maniple_request action, bool succeeded) {
  return change(__func__, world,
                [&](World& own) { expect_open(own.acknowledge(in<Request>(action, "action"), succeeded)); });
}

maniple_status maniple_world_lock(maniple_world* world, maniple_id player, const maniple_lock_def* def,
                                  maniple_serial* token) {
  return change(__func__, world,
                [&](World& own) { offer(token, own.lock(in(player), in<LockDef>(def, "def"))); });
}

maniple_status maniple_world_unlock(maniple_world* world, maniple_serial token) {
  return change(__func__, world, [&](World& own) { expect_open(own.unlock(token)); });
}

maniple_status maniple_world_set_controls(maniple_world* world, maniple_id player, maniple_controls enabled) {
  return change(__func__, world,
                [&](World& own) { take(own.set_controls(in(player), in<Controls>(enabled, "enabled"))); });
}

maniple_status maniple_world_set_camera(maniple_world* world, maniple_id player,
                                        const maniple_camera_def* def) {
  return change(__func__, world,
                [&](World& own) { take(own.set_camera(in(player), in<CameraDef>(def, "def"))); });
}

maniple_status maniple_world_converse(maniple_world* world, maniple_id unit, maniple_id custodian) {
  return change(__func__, world, [&](World& own) { take(own.converse(in(unit), in(custodian))); });
}

maniple_status maniple_world_wake(maniple_world* world, maniple_id player, const maniple_wake_def* def,
                                  maniple_wake* wake) {
  return change(__func__, world, [&](World& own) {
    if (wake != nullptr) size_at(wake, sizeof *wake, {"wake"});
    offer(wake, own.wake(in(player), in<WakeDef>(def, "def")));
  });
}

maniple_status maniple_world_load_save(maniple_world* world, maniple_byte_list bytes) {
  return change(__func__, world, [&](World& own) { take(own.load_save(bytes_in(bytes))); });
}

maniple_status maniple_world_add_obstacle(maniple_world* world, const maniple_obstacle_def* def,
                                          maniple_id* id) {
  return change(__func__, world,
                [&](World& own) { offer(id, own.add_obstacle(in<ObstacleDef>(def, "def"))); });
}

maniple_status maniple_world_set_open(maniple_world* world, maniple_id obstacle, bool open) {
  return change(__func__, world, [&](World& own) { take(own.set_open(in(obstacle), open)); });
}

maniple_status maniple_world_add_area(maniple_world* world, const maniple_area_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_area(in<AreaDef>(def, "def"))); });
}

maniple_status maniple_world_add_link(maniple_world* world, const maniple_link_def* def, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_link(in<LinkDef>(def, "def"))); });
}

maniple_status maniple_world_add_geometry(maniple_world* world, const maniple_mesh* mesh, maniple_id* id) {
  return change(__func__, world, [&](World& own) { offer(id, own.add_geometry(in<Mesh>(mesh, "mesh"))); });
}

maniple_status maniple_world_unload(maniple_world* world, maniple_region region) {
  return change(__func__, world, [&](World& own) { take(own.unload(in<Region>(region, "region"))); });
}

maniple_status maniple_world_load(maniple_world* world, maniple_region region) {
  return change(__func__, world, [&](World& own) { take(own.load(in<Region>(region, "region"))); });
}

maniple_status maniple_world_terrain_changed(maniple_world* world, maniple_region region) {
  return change(__func__, world,
                [&](World& own) { take(own.terrain_changed(in<Region>(region, "region"))); });
}

maniple_status maniple_world_set_mover(maniple_world* world, maniple_id id, maniple_mover mover) {
  return change(__func__, world, [&](World& own) { take(own.set_mover(in(id), in<Mover>(mover, "mover"))); });
}

maniple_status maniple_world_report(maniple_world* world, maniple_id body, maniple_vec3 position,
                                    maniple_vec3 facing) {
  return change(__func__, world, [&](World& own) {
    take(own.report(in(body), in<Vec3>(position, "position"), in<Vec3>(facing, "facing")));
  });
}

maniple_status maniple_world_answer_path(maniple_world* world, maniple_request request,
                                         maniple_path_result result) {
  return change(__func__, world, [&](World& own) {
    expect_open(own.answer(in<Request>(request, "request"), in<PathResult>(result, "result")));
  });
}

maniple_status maniple_world_set_user_data(maniple_world* world, maniple_id id, uint64_t value) {
  return change(__func__, world, [&](World& own) { take(own.set_user_data(in(id), value)); });
}
