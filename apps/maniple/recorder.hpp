// The files that `maniple run` writes as it plays.
#pragma once

#include <cstdint>
#include <optional>

#include "commands.hpp"
#include "maniple/scene.hpp"
#include "output.hpp"
#include "replay.hpp"
#include "trace.hpp"

namespace maniple::cli {

/// An error if an output would overwrite the scene, its level or another output.
Status check_outputs(const RunFlags& flags, const Scene& scene);

class Recorder {
 public:
  /// Opens the files that the flags ask for. `replay` is for `--html`.
  Recorder(const RunFlags& flags, Replay replay);

  /// Call it for each state of the stage, that of tick 0 included.
  void record(const Stage& stage, bool is_last);
  void close();
  /// The first failure to open or to write.
  Status status() const;

 private:
  std::uint64_t trace_every_;
  std::optional<OutputFile> trace_file_;
  std::optional<OutputFile> events_file_;
  std::optional<OutputFile> replay_file_;
  Trace trace_;
  Replay replay_;
};

}  // namespace maniple::cli
