// `maniple run`: plays a scene at full speed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/console.hpp"

namespace maniple::cli {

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

Exit run(const RunFlags& flags);

}  // namespace maniple::cli
