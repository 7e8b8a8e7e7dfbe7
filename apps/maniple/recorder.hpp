// The files that `maniple run` writes as it plays.
#pragma once

#include <cstdint>
#include <optional>

#include "commands.hpp"
#include "maniple/scene.hpp"
#include "output.hpp"
#include "trace.hpp"

namespace maniple::cli {

/// An error if an output would overwrite the scene, its level or the other output.
Status check_outputs(const RunFlags& flags, const Scene& scene);

class Recorder {
 public:
  /// Opens the files that the flags ask for.
  explicit Recorder(const RunFlags& flags);

  /// Call it for each state of the stage, that of tick 0 included.
  void record(const Stage& stage, bool is_last);
  void close();
  /// The first failure to open or to write.
  Status status() const;

 private:
  std::uint64_t trace_every_;
  std::optional<OutputFile> trace_file_;
  std::optional<OutputFile> events_file_;
  Trace trace_;
};

}  // namespace maniple::cli
