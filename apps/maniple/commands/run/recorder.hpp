// The files that `maniple run` writes as it plays.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "commands/run/run.hpp"
#include "commands/run/soundtrack.hpp"
#include "commands/run/trace.hpp"
#include "io/output.hpp"
#include "maniple/scene.hpp"
#include "viewer/replay.hpp"

namespace maniple::cli {

/// An error if an output would overwrite an input or another output.
Status check_outputs(const RunFlags& flags, const Scene& scene);

class Recorder {
 public:
  /// Opens the files that the flags ask for. `replay` is for `--html`.
  Recorder(const RunFlags& flags, Replay replay);

  /// Call it for each state of the stage, the one that it starts in included.
  void record(const Stage& stage, bool is_last);
  void close();
  /// Call it after `close`. Gives the files their final names, unless any has failed.
  Status keep();
  /// The first failure to open or to write.
  Status status() const;

 private:
  std::uint64_t trace_every_;
  bool is_first_ = true;
  std::string snapshot_path_;
  double snapshot_at_;  // s
  Status snapshot_status_ = Done{};
  std::optional<OutputFile> trace_file_;
  std::optional<OutputFile> events_file_;
  std::optional<OutputFile> replay_file_;
  std::optional<Soundtrack> soundtrack_;
  std::vector<Draft*> drafts_;  // Of the four outputs above.
  Trace trace_;
  Replay replay_;
};

}  // namespace maniple::cli
