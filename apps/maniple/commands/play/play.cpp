#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "commands/play/play.hpp"
#include "commands/play/routes.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPollPeriod(100);
// Time lost beyond this is not made up, so that a hitch is not followed by a long rush.
constexpr std::chrono::milliseconds kLongestCatchUp(250);

std::atomic<bool> interrupted = false;

void open_browser(const std::string& address) {
#if defined(_WIN32)
  const std::string command = "start " + address;
#elif defined(__APPLE__)
  const std::string command = "open " + address;
#else
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return;
  const std::string command = "xdg-open " + address + " >/dev/null 2>&1 &";
#endif
  if (std::system(command.c_str()) != 0) print_error("No browser would start; open the address yourself.");
}

// Takes the step that is due, and gives the time of the next one.
Clock::time_point step_and_schedule(Session& session, Clock::time_point due) {
  const Clock::time_point now = Clock::now();
  if (session.paused || !session.stage) return now + kPollPeriod;
  session.step();
  const std::chrono::duration<double> period(1 / (session.loaded.scene.tick_rate * session.speed));
  return std::max(due, now - kLongestCatchUp) + std::chrono::duration_cast<Clock::duration>(period);
}

void reload(WatchedFile& file, Session& session) {
  session.open(file.load());
  if (!session.error.empty()) print_error(session.error);
  if (const Status available = speech_available(); session.loaded.scene.speech && !available)
    print_error("warning: there will be subtitles and no sound, as " + available.error().message);
}

void simulate(SharedSession& shared, WatchedFile& file) {
  Clock::time_point next_step = Clock::now();
  Clock::time_point next_poll = next_step;
  while (!interrupted) {
    if (Clock::now() >= next_poll) {
      if (file.was_saved()) reload(file, *SharedSession::Lock(shared));
      next_poll = Clock::now() + kPollPeriod;
    }
    if (Clock::now() >= next_step) next_step = step_and_schedule(*SharedSession::Lock(shared), next_step);
    std::this_thread::sleep_until(std::min(next_step, next_poll));
  }
}

}  // namespace

Exit play(const PlayFlags& flags) {
  // From the date, so that a page left open from an earlier process never mistakes its old data for current.
  const auto epoch = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
  Session session;
  session.revision = static_cast<std::uint64_t>(epoch);
  session.paused = flags.paused;
  session.parallel_for = make_parallel_for(flags.threads);
  WatchedFile file(flags, session.parallel_for);
  if (!file.is_level() && !flags.level_flag.empty()) {
    return exit_with_error(fmt::format(
        "maniple play: {} is for a bare level; a scene sets that in its [level]", flags.level_flag));
  }
  reload(file, session);
  // A scene can be mended while its error is on the page. A wrong name or a bad level needs a new command.
  if (!session.stage && (file.is_level() || !std::filesystem::is_regular_file(flags.file)))
    return Exit::bad_input;

  SharedSession shared(std::move(session));
  Server server([&shared](const Request& request) { return route(shared, request); });
  const Result<std::string> address = server.start(flags.port);
  if (!address) return exit_with_error("maniple play: " + address.error().message);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
  fmt::print("Playing {} at {}\nCtrl+C ends it.\n", flags.file, *address);
  std::fflush(stdout);
  if (!flags.no_browser) open_browser(*address);
  simulate(shared, file);
  return Exit::success;
}

}  // namespace maniple::cli
