#include "commands/play/session.hpp"

#include <algorithm>
#include <utility>

#include "io/json.hpp"
#include "viewer/debug_layers.hpp"
#include "viewer/formations.hpp"
#include "viewer/poses.hpp"
#include "viewer/sounds.hpp"

namespace maniple::cli {
namespace {

constexpr std::size_t kMostEvents = 200;

std::size_t roster_size(const Stage& stage) { return stage.bodies().size() + stage.scene().actors.size(); }

Json status_json(const Session& session) {
  return {{"revision", session.revision},
          {"run", session.run},
          {"scenery", session.scenery_revision},
          {"rosterSize", session.stage ? roster_size(*session.stage) : 0},
          {"layersVersion", session.scenery_layers.version()},
          {"eventCount", session.event_count},
          {"soundCount", session.sound_count},
          {"paused", session.paused},
          {"speed", session.speed},
          {"error", session.error}};
}

}  // namespace

void Session::open(Result<LoadedScene> next) {
  ++revision;
  Result<Stage> opened =
      next ? Stage::open(next->scene, *next->level, {.parallel_for = parallel_for}) : next.error();
  if (!opened) {
    error = opened.error().message;
    return;
  }
  if (next->level != loaded.level || next->scene.tick_rate != loaded.scene.tick_rate)
    scenery_revision = revision;
  // In this order, because the old stage refers to the old level.
  stage = *std::move(opened);
  loaded = *std::move(next);
  run = revision;
  scenery_layers = {};
  combat = {};
  error.clear();
  events.clear();
  event_count = 0;
  audio = {};
  sounds.clear();
  sound_count = 0;
  refresh_level_layers();
}

void Session::step() {
  if (!stage) return;
  stage->step();
  scenery_layers.watch(*stage);
  combat.watch(*stage);
  ++revision;
  std::vector<const SceneEvent*> fresh;
  for (const SceneEvent& event : stage->events()) {
    if (!is_shown_in_poses(event)) fresh.push_back(&event);
  }
  for (const SceneEvent* event : std::span(fresh).last(std::min(fresh.size(), kMostEvents))) {
    events.push_back(event_json(*event));
    ++event_count;
    if (events.size() > kMostEvents) events.pop_front();
  }
  audio.request(*stage);
  collect_sounds();
}

void Session::collect_sounds() {
  if (!stage) return;
  for (Sound& sound : audio.collect(*stage)) {
    if (sounds.size() == 2 * kMostVoices) sounds.erase(sounds.begin());
    sounds.push_back(std::move(sound));
    ++sound_count;
    ++revision;
  }
}

void Session::refresh_level_layers() {
  LayerRecorder names([](std::string_view) { return false; });
  loaded.level->draw(names);
  if (std::exchange(level_layers, names.layers().size()) != names.layers().size())
    scenery_revision = ++revision;
}

std::string live_frame(Session& session, const FrameQuery& query) {
  if (session.stage) session.scenery_layers.update(*session.stage);
  session.collect_sounds();
  Packet packet;
  packet.set("status", status_json(session));
  packet.set("tick", session.stage ? session.stage->world().tick() : 0);
  Poses poses = session.stage ? take_poses(*session.stage) : Poses{};
  if (session.stage) session.combat.add_to_poses(*session.stage, poses);
  packet.append(poses.bodies);
  packet.append(poses.squads);
  if (!session.stage) return packet.bytes();

  const Stage& stage = *session.stage;
  const bool is_same_run = query.run == session.run;
  if (!is_same_run || query.roster != roster_size(stage)) packet.set("cast", roster_json(stage));
  const std::uint64_t unseen =
      std::min<std::uint64_t>(session.event_count - (is_same_run ? query.events : 0), session.events.size());
  packet.set("events",
             Json::array_t(session.events.end() - static_cast<std::ptrdiff_t>(unseen), session.events.end()));
  packet.set("formations", formations_json(stage));
  packet.set("graceEnds", end_of_grace(stage));
  if (query.explain) packet.set("notes", Json::array({explanation_json(stage, *query.explain)}));
  const std::uint64_t known =
      is_same_run && query.layers_version <= session.scenery_layers.version() ? query.layers_version : 0;
  if (known != session.scenery_layers.version()) packet.set("doors", doors_json(stage));
  session.scenery_layers.write(packet, known);
  LayerRecorder recorder(
      [&query](std::string_view name) {
        return !is_scenery_layer(name) && std::ranges::find(query.layers, name) != query.layers.end();
      },
      poses.bodies);
  stage.world().draw(recorder);
  recorder.write(packet);
  const std::uint64_t unheard =
      std::min<std::uint64_t>(session.sound_count - (is_same_run ? query.sounds : 0), session.sounds.size());
  write_sounds(std::span(session.sounds).last(unheard), stage, packet);
  return packet.bytes();
}

}  // namespace maniple::cli
