// The calls of a world that take callbacks or bytes, or that C has in another form than C++.
#include "capi/world_calls.hpp"
#include "capi/bridge/callbacks.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

std::function<std::string(Id)> names_of(const maniple_namer* namer) {
  if (namer == nullptr || namer->name_of == nullptr) return {};
  return [namer](Id id) -> std::string {
    const char* name = namer->name_of(namer->context, to_c(id));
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

maniple_status maniple_world_profile(maniple_world* world, maniple_id body, maniple_profile* profile) {
  return query<WorldHandle>(__func__, world, profile, "profile",
                            [&](const World& own) { return take(own.body(from_c(body))).profile; });
}

maniple_status maniple_world_explain(maniple_world* world, maniple_id id, const maniple_namer* namer,
                                     maniple_explanation* explanation) {
  return query<WorldHandle>(__func__, world, explanation, "explanation",
                            [&](const World& own) { return take(own.explain(from_c(id), names_of(namer))); });
}

maniple_status maniple_world_save(maniple_world* world, maniple_byte_list* bytes) {
  return reading<WorldHandle>(__func__, world, [&, function = __func__](WorldHandle& handle) {
    *not_null(bytes, "bytes") = bytes_out(handle.world->save(), handle.scratch(function));
  });
}

maniple_status maniple_world_draw(maniple_world* world, const maniple_debug_draw* draw) {
  return reading<WorldHandle>(__func__, world, [&](WorldHandle& handle) {
    HostDraw host(draw);
    handle.world->draw(host);
  });
}

maniple_status maniple_world_load_save(maniple_world* world, maniple_byte_list bytes) {
  return change(__func__, world, [&](World& own) { take(own.load_save(bytes_in(bytes))); });
}

maniple_status maniple_world_forget(maniple_world* world, const char* identity, bool* was_known) {
  return change(__func__, world, was_known, "was_known",
                [&](World& own) { return own.forget(not_null(identity, "identity")); });
}

maniple_status maniple_world_remembered(maniple_world* world, maniple_text_list* identities) {
  return query<WorldHandle>(__func__, world, identities, "identities",
                            [](const World& own) { return own.remembered(); });
}
