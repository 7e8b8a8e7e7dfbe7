// What a script sees of a world.
#include <algorithm>

#include "api.g.hpp"
#include "enums.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "nodes/member.hpp"
#include "status.hpp"
#include "world/snapshot.hpp"
#include "world/world.hpp"

namespace binding {

using gd::Variant;
using gd::Vec3;

template <class Answer>
bool World::answer(const char* what, const Variant& event, std::initializer_list<maniple_event_kind> kinds,
                   Answer give) {
  const auto own = gd::instance_of<Event>(event);
  if (!own || std::find(kinds.begin(), kinds.end(), own->data.kind) == kinds.end()) {
    std::string signals;
    for (const maniple_event_kind kind : kinds)
      signals += std::string(signals.empty() ? "" : " or ") + maniple_event_kind_name(kind);
    report_error(std::string(what) + ": it takes the event of the signal " + signals);
    return false;
  }
  const bool is_ours = handle_ != nullptr && own->run == run_;
  return is_ours && succeeded(*this, what, give(maniple_event_request(own->data)));
}

bool World::write_baked(const std::string& path) {
  if (!is_ready_to("write_baked")) return false;
  std::vector<maniple_build> builds;
  for (const auto& member : registry_.all()) {
    if (const auto body = member->profile(); body.has_value() && member->is_joined())
      builds.push_back({body->radius, body->height, body->step, body->slope, body->avoids, body->ignores});
  }
  const auto file = Variant::singleton("ProjectSettings").call("globalize_path", path).as<std::string>();
  return succeeded(*this, "write_baked",
                   maniple_write_baked(level_, {builds.data(), builds.size()}, file.c_str()));
}

void World::register_methods(const gd::Class<World>& type) {
  // Makes one call of the C API on a running world.
  static constexpr auto kRun = [](World& world, const char* what, auto function, auto... arguments) {
    return world.is_ready_to(what) && succeeded(world, what, function(world.handle_, arguments...));
  };
  static constexpr auto kRegion = [](gd::Aabb box) {
    return maniple_region{box.position, box.position + box.size};
  };

  type.method("step", &World::step);
  type.method("is_running", &World::sync);
  type.method("check", [](World& world) { return gd::to_strings(world.warnings()); }, {},
              {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY});
  type.method("get_tick", [](World& world) {
    std::uint64_t tick = 0;
    kRun(world, "get_tick", maniple_world_tick, &tick);
    return tick;
  });
  type.method("get_hash", [](World& world) {
    std::uint64_t hash = 0;
    kRun(world, "get_hash", maniple_world_hash, &hash);
    return hash;
  });

  type.method("get_grace", [](World& world) {
    float left = 0;
    kRun(world, "get_grace", maniple_world_grace, &left);
    return left;
  });
  type.method(
      "set_grace",
      [](World& world, float length) { return kRun(world, "set_grace", maniple_world_set_grace, length); },
      {"seconds"});
  type.method("load_region",
              [](World& world, gd::Aabb box) {
                if (!kRun(world, "load_region", maniple_world_load, kRegion(box))) return false;
                for (const auto& member : world.registry_.all()) member->level_loaded();
                return true;
              },
              {"region"});
  type.method("unload_region",
              [](World& world, gd::Aabb box) {
                return kRun(world, "unload_region", maniple_world_unload, kRegion(box));
              },
              {"region"});

  type.method("move_together", &World::move_together,
              with_move_def_options({{"squads", gd::array_of("ManipleSquad")},
                                     "to",
                                     gd::optional("facing", Vec3{}),
                                     gd::optional("snap", 0.0),
                                     gd::optional("speed", 0.0)}),
              {GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY});

  type.method("set_cue",
              [](World& world, maniple_event_kind cue, float timeout, bool holds, bool movement, bool look) {
                const maniple_cue_def def = {sizeof def, timeout, holds, {movement, look}};
                return kRun(world, "set_cue", maniple_world_set_cue, cue, &def);
              },
              {{"cue", enum_type("EventKind")},
               gd::optional("timeout", maniple_default_cue_def().timeout),
               gd::optional("holds", false),
               gd::optional("locks_movement", false),
               gd::optional("locks_look", false)});
  const gd::Parameter request = {"request", gd::counted("ManipleEvent")};
  type.method(
      "acknowledge",
      [](World& world, const Variant& event, bool has_succeeded) {
        return world.answer(
            "acknowledge", event,
            {MANIPLE_EVENT_ACTION_REQUESTED, MANIPLE_EVENT_DOOR_REQUESTED, MANIPLE_EVENT_CROSSING_REQUESTED},
            [&](maniple_request of) { return maniple_world_acknowledge(world.handle_, of, has_succeeded); });
      },
      {{"action", request.type}, gd::optional("succeeded", true)});
  type.method("answer_support",
              [](World& world, const Variant& event, maniple_reply reply) {
                return world.answer("answer_support", event, {MANIPLE_EVENT_SUPPORT_REQUESTED},
                                    [&](maniple_request of) {
                                      return maniple_world_answer_support(world.handle_, of, reply);
                                    });
              },
              {request, {"reply", enum_type("Reply")}});
  type.method("answer_path",
              [](World& world, const Variant& event, maniple_path_result result) {
                return world.answer(
                    "answer_path", event, {MANIPLE_EVENT_PATH_REQUESTED},
                    [&](maniple_request of) { return maniple_world_answer_path(world.handle_, of, result); });
              },
              {request, {"result", enum_type("PathResult")}});

  type.method(
      "save",
      [](World& world) {
        maniple_byte_list list = {};
        kRun(world, "save", maniple_world_save, &list);
        return to_bytes(list);
      },
      {}, bytes());
  type.method("load_save",
              [](World& world, Variant array) {
                return kRun(world, "load_save", maniple_world_load_save, bytes_in(array));
              },
              {{"bytes", bytes()}});
  type.method("forget",
              [](World& world, const std::string& identity) {
                bool was_known = false;
                kRun(world, "forget", maniple_world_forget, identity.c_str(), &was_known);
                return was_known;
              },
              {"identity"});
  type.method("get_remembered",
              [](World& world) {
                maniple_text_list list = {};
                kRun(world, "get_remembered", maniple_world_remembered, &list);
                return gd::to_strings(std::vector<std::string>(list.data, list.data + list.count));
              },
              {}, {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY});
  const gd::Type snapshot = gd::counted("ManipleSnapshot");
  type.method(
      "snapshot",
      [](World& world, const Variant& into) {
        const Variant made = into ? into : Variant::create("ManipleSnapshot");
        return kRun(world, "snapshot", maniple_world_snapshot, gd::instance_of<Snapshot>(made)->handle())
                   ? made
                   : Variant();
      },
      {{"into", snapshot, {}}}, snapshot);
  type.method("restore", &World::restore, {{"snapshot", snapshot}});
  type.method("write_baked", &World::write_baked, {"path"});
}

void World::register_class() {
  const gd::Class<World> type("ManipleWorld", "Node3D");
  type.property("tick_rate", gd::range("1,1000,1", "suffix:Hz"), &World::def_, &maniple_world_def::tick_rate);
  type.property("seed", {}, &World::def_, &maniple_world_def::seed);
  type.property("path_budget", gd::range("1,1000000,1", "or_greater"), &World::def_,
                &maniple_world_def::path_budget);
  type.property("threaded", {}, &World::is_threaded_);
  type.property("auto_step", {}, &World::steps_itself_);
  type.property("debug_layers", DebugView::layers_type(), &World::debug_layers_);
  type.group("Level");
  type.property("level_source", enum_type("LevelSource"), &World::source_);
  type.property("level_root", gd::node("Node"), &World::level_root_);
  type.property("collision_mask", {.hint = gd::Hint::physics_layers}, &World::collision_mask_);
  type.property("baked_file", {.hint = gd::Hint::file, .hint_text = "*.mlevel"}, &World::baked_file_);
  type.property("cell", metres("0,2"), &World::cell_);
  type.property("loaded", {}, &World::def_, &maniple_world_def::loaded);

  register_methods(type);
  add_generated_members(type);
  type.signal("event_published", gd::Parameter("event", gd::counted("ManipleEvent")));
  type.signal("stepped", {});
}

}  // namespace binding
