// Work in a process of its own, so that the peak of memory is that work's alone.
#pragma once

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <optional>

#include "maniple/result.hpp"

namespace maniple::bench {

struct Cost {
  double seconds = 0;    ///< Of processor time, from the start of the process to its end.
  double megabytes = 0;  ///< Resident, at the peak.
};

inline bool succeeded(const Status& status) {
  if (!status) fmt::print(stderr, "{}\n", status.error().message);
  return static_cast<bool>(status);
}

/// Nothing if the work fails.
inline std::optional<Cost> run_in_child(const std::function<Status()>& work) {
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    const bool done = succeeded(work());
    std::fflush(stdout);
    std::_Exit(done ? 0 : 2);
  }
  int status = 0;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) return std::nullopt;
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return Cost{seconds(usage.ru_utime) + seconds(usage.ru_stime),
              static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

}  // namespace maniple::bench
