// The subcommands, apart from the parsing of their flags.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "commands/audit/settings.hpp"
#include "level_files/bare_level.hpp"
#include "maniple/level.hpp"

namespace maniple::cli {

enum class Exit : std::uint8_t { success = 0, expectation_failed = 1, bad_input = 2 };

struct RunFlags {
  std::string scene;
  bool json = false;
  std::string trace;
  std::uint64_t trace_every = 1;
  std::string events;
  std::string html;
  std::string audio;
  int threads = 0;  ///< 0 for one on each core.
  std::optional<std::uint64_t> seed;
  std::optional<double> duration;
  std::string snapshot;
  double snapshot_at = 0;  ///< s
  std::string resume;
  std::string save;
};

struct CheckFlags {
  std::vector<std::string> scenes;
  int threads = 0;
  bool json = false;
};

struct PlayFlags {
  std::string file;  ///< A scene or a level.
  LevelFlags bare;
  std::string level_flag;  ///< One of its flags, if any was given.
  int port = 0;            ///< 0 for any that is free.
  int threads = 0;
  bool paused = false;
  bool no_browser = false;
};

struct InspectFlags {
  std::string level;
  LevelFlags bare;
  float slope = 45;
  bool json = false;
};

struct BakeFlags {
  std::string source;  ///< A scene or a level.
  std::string output;
  LevelFlags bare;  ///< These two are for a level.
  Build build;
  bool has_build = false;  ///< Whether any flag has named a part of it.
  std::string level_flag;  ///< One of their flags, if any was given.
  int threads = 0;
  bool json = false;
};

struct PatternsFlags {
  std::string svg;
  bool json = false;
};

struct LinesFlags {
  std::string catalogue;  ///< Empty for the built-in one.
  bool json = false;
};

struct SayFlags {
  std::string text;
  std::string as = "machine";  ///< A unit's name.
  bool plain = false;
  std::string output = "say.wav";
};

struct AuditFlags {
  std::string scene;
  std::string output = "audit";  ///< A folder.
  audit::Settings settings;
  audit::Shard shard;
  std::vector<std::string> shards;  ///< If there are any, they are merged, and nothing is tried.
  int threads = 0;
  bool json = false;
};

/// Indented lines on what a baked file holds.
std::string describe_baked(const Level& level);

Exit make_new(const std::string& path);
Exit check_scenes(const CheckFlags& flags);
Exit run(const RunFlags& flags);
Exit play(const PlayFlags& flags);
Exit bake(const BakeFlags& flags);
Exit inspect(const InspectFlags& flags);
Exit list_patterns(const PatternsFlags& flags);
Exit list_lines(const LinesFlags& flags);
Exit say(const SayFlags& flags);
Exit run_audit(const AuditFlags& flags);

}  // namespace maniple::cli
