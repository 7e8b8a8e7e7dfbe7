#include "commands/play/session.hpp"

#include <fmt/core.h>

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

std::size_t cast_size(const Stage& stage) { return stage.bodies().size() + stage.scene().actors.size(); }

std::string status_json(const Game& game) {
  return fmt::format(
      R"({{"revision":{},"take":{},"scenery":{},"castSize":{},"edition":{},"eventCount":{},"soundCount":{},"paused":{},"speed":{},"error":{}}})",
      game.revision, game.take, game.scenery, game.stage ? cast_size(*game.stage) : 0,
      game.fixtures.edition(), game.event_count, game.sound_count, game.paused, game.speed,
      json_text(game.error));
}

}  // namespace

void Game::open(Result<Production> next) {
  ++revision;
  Result<Stage> opened =
      next ? Stage::open(next->scene, *next->level, {.parallel_for = parallel_for}) : next.error();
  if (!opened) {
    error = opened.error().message;
    return;
  }
  if (next->level != production.level || next->scene.tick_rate != production.scene.tick_rate)
    scenery = revision;
  // In this order, because the old stage stands on the old level.
  stage = *std::move(opened);
  production = *std::move(next);
  take = revision;
  fixtures = {};
  blows = {};
  error.clear();
  events.clear();
  event_count = 0;
  dubbing = {};
  sounds.clear();
  sound_count = 0;
  notice_bakes();
}

void Game::step() {
  if (!stage) return;
  stage->step();
  fixtures.watch(*stage);
  blows.watch(*stage);
  ++revision;
  std::vector<const SceneEvent*> news;
  for (const SceneEvent& event : stage->events()) {
    if (!is_told_by_poses(event)) news.push_back(&event);
  }
  for (const SceneEvent* event : std::span(news).last(std::min(news.size(), kMostEvents))) {
    events.push_back(json_object(*event));
    ++event_count;
    if (events.size() > kMostEvents) events.pop_front();
  }
  dubbing.hear(*stage);
  notice_sounds();
}

void Game::notice_sounds() {
  if (!stage) return;
  for (Sound& sound : dubbing.collect(*stage)) {
    if (sounds.size() == 2 * kMostVoices) sounds.erase(sounds.begin());
    sounds.push_back(std::move(sound));
    ++sound_count;
    ++revision;
  }
}

void Game::notice_bakes() {
  Sketch names([](std::string_view) { return false; });
  production.level->draw(names);
  if (std::exchange(level_layers, names.layers().size()) != names.layers().size()) scenery = ++revision;
}

std::string live_frame(Game& game, const FrameQuery& query) {
  if (game.stage) game.fixtures.update(*game.stage);
  game.notice_sounds();
  Packet packet;
  packet.set("status", status_json(game));
  packet.set("tick", std::to_string(game.stage ? game.stage->world().tick() : 0));
  Poses poses = game.stage ? take_poses(*game.stage) : Poses{};
  if (game.stage) game.blows.mark(*game.stage, poses);
  packet.append(poses.bodies);
  packet.append(poses.squads);
  if (!game.stage) return packet.bytes();

  const Stage& stage = *game.stage;
  const bool is_same_take = query.take == game.take;
  if (!is_same_take || query.cast != cast_size(stage)) packet.set("cast", cast_json(stage));
  const std::uint64_t unseen =
      std::min<std::uint64_t>(game.event_count - (is_same_take ? query.events : 0), game.events.size());
  const std::ranges::subrange news(game.events.end() - static_cast<std::ptrdiff_t>(unseen),
                                   game.events.end());
  packet.set("events", json_list(news, std::identity()));
  packet.set("formations", formations_json(stage));
  packet.set("graceEnds", std::to_string(end_of_grace(stage)));
  if (query.explain) packet.set("notes", '[' + note_json(stage, *query.explain) + ']');
  const std::uint64_t known = is_same_take && query.edition <= game.fixtures.edition() ? query.edition : 0;
  if (known != game.fixtures.edition()) packet.set("doors", game.fixtures.doors_json(stage));
  game.fixtures.write(packet, known);
  Sketch sketch(
      [&query](std::string_view name) {
        return !is_fixture(name) && std::ranges::find(query.layers, name) != query.layers.end();
      },
      poses.bodies);
  stage.world().draw(sketch);
  sketch.write(packet);
  const std::uint64_t unheard =
      std::min<std::uint64_t>(game.sound_count - (is_same_take ? query.sounds : 0), game.sounds.size());
  write_sounds(std::span(game.sounds).last(unheard), stage, packet);
  return packet.bytes();
}

}  // namespace maniple::cli
