// Scenes being played. All of it is on the process's heap, as other shared libraries read and write the text.
#include "capi/bridge/callbacks.hpp"
#include "capi/bridge/query.hpp"
#include "capi/level/loading.hpp"
#include "capi/mappings.g.hpp"
#include "capi/speech/mappings.hpp"
#include "capi/terrain_handle.hpp"
#include "capi/world_handle.hpp"
#include "maniple/c/scene.h"
#include "maniple/scene.hpp"
#include "scene/read/fragments.hpp"

namespace maniple {

MANIPLE_C_ENUM(Verdict::State, maniple_verdict_state, undecided, MANIPLE_VERDICT_STATE_UNDECIDED)
MANIPLE_C_STRUCT(Verdict, maniple_verdict, state, line, message)
MANIPLE_C_STRUCT(NamedId, maniple_named_id, name, id)

void write_custom(const SceneEvent& own, maniple_scene_event& foreign, capi::Scratch& scratch) {
  std::vector<maniple_scene_field> fields;
  for (const auto& [key, value] : own.fields) {
    const auto add = [&, name = scratch.keep(key)](maniple_field_kind kind) -> maniple_scene_field& {
      return fields.emplace_back(maniple_scene_field{.key = name, .kind = kind, .text = ""});
    };
    if (const auto* text = std::get_if<std::string>(&value))
      add(MANIPLE_FIELD_KIND_TEXT).text = scratch.keep(*text);
    if (const auto* integer = std::get_if<std::uint64_t>(&value))
      add(MANIPLE_FIELD_KIND_INTEGER).integer = *integer;
    if (const auto* point = std::get_if<Vec3>(&value))
      add(MANIPLE_FIELD_KIND_POINT).point = capi::to_c(*point);
    if (const auto* number = std::get_if<float>(&value)) add(MANIPLE_FIELD_KIND_NUMBER).number = *number;
    if (const auto* slots = std::get_if<std::vector<SceneSlot>>(&value)) {
      for (const SceneSlot& slot : *slots) {
        maniple_scene_field& field = add(MANIPLE_FIELD_KIND_SLOT);
        field.text = scratch.keep(slot.who);
        field.point = capi::to_c(slot.at);
      }
    }
  }
  auto* kept = scratch.room_for<maniple_scene_field>(fields.size());
  std::ranges::copy(fields, kept);
  foreign = {own.tick, scratch.keep(own.event), {kept, fields.size()}};
}

}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

namespace {

struct StageHandle : Handle {
  static constexpr const char* kNoun = "stage";

  StageHandle(std::shared_ptr<Terrain> ground, Stage opened)
      : Handle(kNoun), terrain(std::move(ground)), stage(std::move(opened)) {
    world.world = &stage.world();
    world.whole = this;
    world.publish(&world);
  }

  const Stage& subject() const { return stage; }

  std::shared_ptr<Terrain> terrain;
  Stage stage;
  WorldHandle world;
};

maniple_stage_def default_stage() { return {.space = flat_to_c<maniple_space>(Space{})}; }

Scene scene_of(const maniple_stage_def& def) {
  const std::string path = not_null(def.path, "def.path");
  return take(def.bytes.count > 0 ? parse_scene(bytes_in(def.bytes), path) : load_scene(path));
}

Level level_for(const Scene& scene, const maniple_stage_def& def) {
  return take(load_scene_level(scene, {.parallel_for = parallel_for_of(def.parallel_for)}));
}

std::function<Mover(const Actor&)> movers_of(maniple_casting host) {
  if (host.mover_of == nullptr) return {};
  return [host](const Actor& actor) {
    // A mover that does not exist is refused by the world, as any other mistake in an actor is.
    const maniple_mover mover = host.mover_of(host.context, actor.name.c_str());
    // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange)
    return static_cast<Mover>(mover >= 0 && mover <= UINT8_MAX ? mover : UINT8_MAX);
  };
}

}  // namespace

maniple_status maniple_stage_def_init(maniple_stage_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(default_stage(), def, size); });
}

maniple_status maniple_stage_def_check(const maniple_stage_def* def) {
  return guarded(__func__, [&] {
    const maniple_stage_def given = with_defaults(def, default_stage(), {"def"});
    take(check(from_c<Space>(given.space, "def.space")));
    scene_of(given);
  });
}

maniple_status maniple_load_scene_level(const maniple_stage_def* def, maniple_terrain** level) {
  return guarded(__func__, [&] {
    not_null(level, "level");
    const maniple_stage_def given = with_defaults(def, default_stage(), {"def"});
    *level = release_to_host(level_for(scene_of(given), given), {});
  });
}

maniple_status maniple_stage_create(const maniple_stage_def* def, maniple_stage** stage) {
  return guarded(__func__, [&] {
    not_null(stage, "stage");
    const maniple_stage_def given = with_defaults(def, default_stage(), {"def"});
    StageDef own = {parallel_for_of(given.parallel_for), from_c<Space>(given.space, "def.space"),
                    movers_of(given.mover)};
    Scene scene = scene_of(given);
    std::shared_ptr<Terrain> terrain = given.terrain != nullptr
                                           ? handle_at<TerrainHandle>(given.terrain).for_world(own.space)
                                           : std::make_shared<Level>(level_for(scene, given));
    Stage opened = take(Stage::open(std::move(scene), *terrain, std::move(own)));
    auto handle = std::make_unique<StageHandle>(std::move(terrain), std::move(opened));
    if (given.terrain != nullptr) handle->borrowed_heap = handle_at<TerrainHandle>(given.terrain).heap;
    *stage = release_to_host<maniple_stage>(std::move(handle));
  });
}

maniple_status maniple_stage_destroy(maniple_stage* stage) {
  return destroying<StageHandle>(__func__, stage);
}

maniple_status maniple_stage_world(maniple_stage* stage, maniple_world** world) {
  return reading<StageHandle>(__func__, stage, [&](StageHandle& handle) {
    *not_null(world, "world") = reinterpret_cast<maniple_world*>(&handle.world);
  });
}

maniple_status maniple_stage_step(maniple_stage* stage) {
  return changing<StageHandle>(__func__, stage, [](StageHandle& handle) {
    handle.stage.step();
    handle.world.polled = 0;
  });
}

maniple_status maniple_stage_add(maniple_stage* stage, const char* text) {
  return changing<StageHandle>(__func__, stage, [&](StageHandle& handle) {
    take(handle.stage.add(take(scene::parse_actor(not_null(text, "text"), handle.stage.scene()))));
  });
}

maniple_status maniple_stage_give(maniple_stage* stage, const char* text) {
  return changing<StageHandle>(__func__, stage, [&](StageHandle& handle) {
    take(handle.stage.give(take(scene::parse_orders(not_null(text, "text"), handle.stage.scene()))));
  });
}

maniple_status maniple_stage_snapshot(maniple_stage* stage, maniple_byte_list* bytes) {
  return reading<StageHandle>(__func__, stage, [&, function = __func__](StageHandle& handle) {
    *not_null(bytes, "bytes") = bytes_out(handle.stage.snapshot(), handle.scratch(function));
  });
}

maniple_status maniple_stage_resume(maniple_stage* stage, maniple_byte_list bytes) {
  return changing<StageHandle>(__func__, stage, [&](StageHandle& handle) {
    take(handle.stage.resume(bytes_in(bytes)));
    handle.world.polled = 0;
  });
}

maniple_status maniple_stage_finished(maniple_stage* stage, bool* finished) {
  return query<StageHandle>(__func__, stage, finished, "finished",
                            [](const Stage& own) { return own.finished(); });
}

maniple_status maniple_stage_events(maniple_stage* stage, maniple_scene_event_list* events) {
  return query<StageHandle>(__func__, stage, events, "events", [](const Stage& own) { return own.events(); });
}

maniple_status maniple_stage_speech(maniple_stage* stage, maniple_utterance_list* lines) {
  return query<StageHandle>(__func__, stage, lines, "lines", [](const Stage& own) { return own.speech(); });
}

maniple_status maniple_stage_verdicts(maniple_stage* stage, maniple_verdict_list* verdicts) {
  return query<StageHandle>(__func__, stage, verdicts, "verdicts",
                            [](const Stage& own) { return own.verdicts(); });
}

maniple_status maniple_stage_played(maniple_stage* stage, const char* path, const char** text) {
  return query<StageHandle>(__func__, stage, text, "text", [&](const Stage& own) {
    return format_scene(own.played(), not_null(path, "path"));
  });
}

maniple_status maniple_stage_bodies(maniple_stage* stage, maniple_named_id_list* bodies) {
  return query<StageHandle>(__func__, stage, bodies, "bodies", [](const Stage& own) { return own.bodies(); });
}

maniple_status maniple_stage_id_of(maniple_stage* stage, const char* name, maniple_id* id) {
  return query<StageHandle>(__func__, stage, id, "id",
                            [&](const Stage& own) { return own.id_of(not_null(name, "name")); });
}

maniple_status maniple_stage_name_of(maniple_stage* stage, maniple_id id, const char** name) {
  return query<StageHandle>(__func__, stage, name, "name",
                            [&](const Stage& own) { return own.name_of(from_c(id)); });
}
