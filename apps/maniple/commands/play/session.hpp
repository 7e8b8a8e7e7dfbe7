// The state of `maniple play`. It knows no clock or socket, and waits for no thread.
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

struct Game {
  /// Plays a production from its start. If it is faulty, the last good one goes on and `error` says why.
  void open(Result<Production> next);
  /// Does nothing without a stage.
  void step();
  /// Call it after anything that may have baked a navmesh.
  void notice_bakes();
  /// Takes in the speech that has been synthesised since the last call.
  void notice_sounds();

  ParallelFor parallel_for;
  Production production;
  std::optional<Stage> stage;  ///< Empty until the file has been sound once.
  Fixtures fixtures;           ///< Of that stage, as of the last frame.
  Blows blows;
  std::string error;
  bool paused = false;
  double speed = 1;

  /// Rises with every change. The next two are its value when that thing last changed.
  std::uint64_t revision = 0;
  std::uint64_t take = 0;  ///< The stage started afresh.
  std::uint64_t scenery = 0;
  std::size_t level_layers = 0;

  std::deque<std::string> events;  ///< The latest of this take, as JSON.
  std::uint64_t event_count = 0;   ///< Forgotten ones included.

  Dubbing dubbing;
  std::vector<Sound> sounds;  ///< These two are as those of events.
  std::uint64_t sound_count = 0;
};

/// What a page has already, and what it wants.
struct FrameQuery {
  std::uint64_t revision = 0;
  std::uint64_t take = 0;
  std::uint64_t cast = 0;  ///< The `castSize` that it was last sent.
  std::uint64_t events = 0;
  std::uint64_t sounds = 0;
  std::uint64_t edition = 0;           ///< Of the fixtures.
  std::optional<std::size_t> explain;  ///< A body's number.
  std::vector<std::string> layers;
};

/// The bytes of one frame.
std::string live_frame(Game& game, const FrameQuery& query);

}  // namespace maniple::cli
