#include "progress.hpp"

#include <fmt/core.h>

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

bool stderr_is_terminal() {
#ifdef _WIN32
  return _isatty(2) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace

std::function<void(std::size_t, std::size_t)> make_progress_bar() {
  if (!stderr_is_terminal()) return {};
  return [shown = std::string()](std::size_t done, std::size_t total) mutable {
    if (done >= total) {
      std::cerr << '\r' + std::string(shown.size(), ' ') + '\r';
      shown.clear();
      return;
    }
    const std::string line = fmt::format("baking [{:<{}}] {:3}%", std::string(kWidth * done / total, '#'),
                                         kWidth, 100 * done / total);
    if (line != shown) std::cerr << '\r' + line;
    shown = line;
  };
}

}  // namespace maniple::cli
