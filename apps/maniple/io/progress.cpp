#include "io/progress.hpp"

#include <fmt/core.h>

#include <chrono>
#include <iostream>
#include <string>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace maniple::cli {
namespace {

constexpr std::size_t kWidth = 30;
constexpr std::chrono::seconds kLogEvery{10};

bool stderr_is_terminal() {
#ifdef _WIN32
  return _isatty(2) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

Progress make_progress_bar(std::string doing) {
  if (!stderr_is_terminal()) return {};
  return [doing = std::move(doing), shown = std::string()](std::size_t done, std::size_t total) mutable {
    if (done >= total) {
      std::cerr << '\r' + std::string(shown.size(), ' ') + '\r';
      shown.clear();
      return;
    }
    const std::string line = fmt::format("{} [{:<{}}] {:3}%", doing, std::string(kWidth * done / total, '#'),
                                         kWidth, 100 * done / total);
    if (line != shown) std::cerr << '\r' + line;
    shown = line;
  };
}

Progress make_lasting_progress(std::string doing, std::string things) {
  if (Progress bar = make_progress_bar(doing)) return bar;
  return [doing = std::move(doing), things = std::move(things), last = std::chrono::steady_clock::now()](
             std::size_t done, std::size_t total) mutable {
    if (std::chrono::steady_clock::now() - last < kLogEvery) return;
    last = std::chrono::steady_clock::now();
    std::cerr << fmt::format("{}: {} of {} {}\n", doing, done, total, things);
  };
}

}  // namespace maniple::cli
