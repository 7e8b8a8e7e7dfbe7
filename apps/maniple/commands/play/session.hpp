// The state of `maniple play`. It uses no clock or socket, and waits for no thread.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "commands/play/watched_file.hpp"
#include "maniple/scene.hpp"
#include "simulation/speech_audio.hpp"
#include "viewer/combat_tracker.hpp"
#include "viewer/scenery_layers.hpp"

namespace maniple::cli {

struct Session {
  /// Starts a scene from its beginning. If that fails, the last good scene goes on and `error` says why.
  void open(Result<LoadedScene> next);
  /// Does nothing without a stage.
  void step();
  /// Call it after anything that may have baked a navmesh.
  void refresh_level_layers();
  /// Takes in the speech that has been synthesised since the last call.
  void collect_sounds();

  ParallelFor parallel_for;
  LoadedScene loaded;
  std::optional<Stage> stage;    ///< Empty until the file has loaded without errors.
  SceneryLayers scenery_layers;  ///< Of that stage, as of the last frame.
  CombatTracker combat;
  std::string error;
  bool paused = false;
  double speed = 1;

  /// Rises with every change.
  std::uint64_t revision = 0;
  std::uint64_t run = 0;               ///< The revision at which the stage last started.
  std::uint64_t scenery_revision = 0;  ///< The revision at which the level or its navmeshes last changed.
  std::size_t level_layers = 0;

  std::deque<Json> events;        ///< The latest events of this run.
  std::uint64_t event_count = 0;  ///< Forgotten ones included.

  SpeechAudio audio;
  std::vector<Sound> sounds;  ///< The latest sounds of this run, and the count of all.
  std::uint64_t sound_count = 0;
};

/// What a page has already, and what it wants.
struct FrameQuery {
  std::uint64_t revision = 0;
  std::uint64_t run = 0;
  std::uint64_t roster = 0;  ///< The `rosterSize` that it was last sent.
  std::uint64_t events = 0;
  std::uint64_t sounds = 0;
  std::uint64_t layers_version = 0;    ///< Of the scenery layers.
  std::optional<std::size_t> explain;  ///< A body's number.
  std::vector<std::string> layers;
};

/// The bytes of one frame.
std::string live_frame(Session& session, const FrameQuery& query);

}  // namespace maniple::cli
