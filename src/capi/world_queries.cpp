// The calls that only read a world.
#include "capi/bridge/ask.hpp"
#include "capi/bridge/callbacks.hpp"
#include "capi/info.hpp"
#include "capi/world_handle.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

std::function<std::string(Id)> names_of(const maniple_namer* namer) {
  if (namer == nullptr || namer->name_of == nullptr) return {};
  return [namer](Id id) -> std::string {
    const char* name = namer->name_of(namer->context, out(id));
    return name != nullptr ? name : "";
  };
}

const maniple_vec3* array_of(std::span<const Vec3> points) {
  static_assert(sizeof(Vec3) == sizeof(maniple_vec3));
  return reinterpret_cast<const maniple_vec3*>(points.data());
}

}  // namespace

maniple_status maniple_world_bodies(maniple_world* world, maniple_bodies* bodies) {
  return reading<WorldHandle>(__func__, world, [&](WorldHandle& handle) {
    static_assert(sizeof(Id) == sizeof(maniple_id));
    const World& own = *handle.world;
    fill(bodies,
         {.count = own.ids().size(),
          .ids = reinterpret_cast<const maniple_id*>(own.ids().data()),
          .positions = array_of(own.positions()),
          .facings = array_of(own.facings()),
          .velocities = array_of(own.velocities()),
          .previous_positions = array_of(own.previous_positions()),
          .previous_facings = array_of(own.previous_facings())},
         "bodies");
  });
}

maniple_status maniple_world_tick(maniple_world* world, uint64_t* tick) {
  return ask<WorldHandle>(__func__, world, tick, "tick", [&](const World& own) { return own.tick(); });
}

maniple_status maniple_world_hash(maniple_world* world, uint64_t* hash) {
  return ask<WorldHandle>(__func__, world, hash, "hash", [&](const World& own) { return own.hash(); });
}

maniple_status maniple_world_sight(maniple_world* world, maniple_vec3 from, maniple_vec3 to,
                                   maniple_answer* answer) {
  return ask<WorldHandle>(__func__, world, answer, "answer", [&](const World& own) {
    return take(own.sight(in<Vec3>(from, "from"), in<Vec3>(to, "to")));
  });
}

maniple_status maniple_world_is_open(maniple_world* world, maniple_id obstacle, bool* is_open) {
  return ask<WorldHandle>(__func__, world, is_open, "is_open",
                          [&](const World& own) { return take(own.is_open(in(obstacle))); });
}

maniple_status maniple_world_exists(maniple_world* world, maniple_id id, bool* exists) {
  return ask<WorldHandle>(__func__, world, exists, "exists",
                          [&](const World& own) { return own.exists(in(id)); });
}

maniple_status maniple_world_kind(maniple_world* world, maniple_id id, maniple_kind* kind) {
  return ask<WorldHandle>(__func__, world, kind, "kind",
                          [&](const World& own) { return take(own.kind(in(id))); });
}

maniple_status maniple_world_all(maniple_world* world, maniple_kind kind, maniple_id_list* ids) {
  return ask<WorldHandle>(__func__, world, ids, "ids",
                          [&](const World& own) { return own.all(in<Kind>(kind, "kind")); });
}

maniple_status maniple_world_body(maniple_world* world, maniple_id id, maniple_body_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.body(in(id))); });
}

maniple_status maniple_world_unit(maniple_world* world, maniple_id id, maniple_unit_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.unit(in(id))); });
}

maniple_status maniple_world_spot(maniple_world* world, maniple_id id, maniple_spot_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.spot(in(id))); });
}

maniple_status maniple_world_group(maniple_world* world, maniple_id id, maniple_group_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.group(in(id))); });
}

maniple_status maniple_world_formation(maniple_world* world, maniple_id id, maniple_formation_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.formation(in(id))); });
}

maniple_status maniple_world_squad(maniple_world* world, maniple_id id, maniple_squad_info* info) {
  return ask<WorldHandle>(__func__, world, info, "info",
                          [&](const World& own) { return take(own.squad(in(id))); });
}

maniple_status maniple_world_profile(maniple_world* world, maniple_id body, maniple_profile* profile) {
  return ask<WorldHandle>(__func__, world, profile, "profile",
                          [&](const World& own) { return take(own.body(in(body))).profile; });
}

maniple_status maniple_world_tactics(maniple_world* world, maniple_id squad, maniple_tactics* tactics) {
  return ask<WorldHandle>(__func__, world, tactics, "tactics",
                          [&](const World& own) { return take(own.squad(in(squad))).tactics; });
}

maniple_status maniple_world_grace(maniple_world* world, float* seconds) {
  return ask<WorldHandle>(__func__, world, seconds, "seconds", [&](const World& own) { return own.grace(); });
}

maniple_status maniple_world_bodies_within(maniple_world* world, maniple_vec3 point, float radius,
                                           maniple_id_list* ids) {
  return ask<WorldHandle>(__func__, world, ids, "ids", [&](const World& own) {
    return own.bodies_within(in<Vec3>(point, "point"), in<float>(radius, "radius"));
  });
}

maniple_status maniple_world_identity(maniple_world* world, maniple_id id, const char** identity) {
  return ask<WorldHandle>(__func__, world, identity, "identity",
                          [&](const World& own) { return take(own.identity(in(id))); });
}

maniple_status maniple_world_user_data(maniple_world* world, maniple_id id, uint64_t* value) {
  return ask<WorldHandle>(__func__, world, value, "value",
                          [&](const World& own) { return take(own.user_data(in(id))); });
}

maniple_status maniple_world_explain(maniple_world* world, maniple_id id, const maniple_namer* namer,
                                     maniple_explanation* explanation) {
  return ask<WorldHandle>(__func__, world, explanation, "explanation",
                          [&](const World& own) { return take(own.explain(in(id), names_of(namer))); });
}

maniple_status maniple_world_save(maniple_world* world, maniple_byte_list* bytes) {
  return reading<WorldHandle>(__func__, world, [&, function = __func__](WorldHandle& handle) {
    *present(bytes, "bytes") = bytes_out(handle.world->save(), handle.scratch(function));
  });
}

maniple_status maniple_world_draw(maniple_world* world, const maniple_debug_draw* draw) {
  return reading<WorldHandle>(__func__, world, [&](WorldHandle& handle) {
    HostDraw host(draw);
    handle.world->draw(host);
  });
}
