#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "commands/commands.hpp"
#include "commands/play/routes.hpp"
#include "io/output.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kWatchPeriod(100);
// Time lost beyond this is not made up, so that a hitch is not followed by a long rush.
constexpr std::chrono::milliseconds kLargestDebt(250);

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
  if (std::system(command.c_str()) != 0) complain("No browser would start; open the address yourself.");
}

// Takes the step that is due, and gives the time of the next one.
Clock::time_point keep_time(Game& game, Clock::time_point due) {
  const Clock::time_point now = Clock::now();
  if (game.paused || !game.stage) return now + kWatchPeriod;
  game.step();
  const std::chrono::duration<double> period(1 / (game.production.scene.tick_rate * game.speed));
  return std::max(due, now - kLargestDebt) + std::chrono::duration_cast<Clock::duration>(period);
}

void reload(Source& source, Game& game) {
  game.open(source.load());
  if (!game.error.empty()) complain(game.error);
  if (const Status available = speech_available(); game.production.scene.speech && !available)
    complain("warning: there will be subtitles and no sound, as " + available.error().message);
}

void simulate(SharedGame& shared, Source& source) {
  Clock::time_point next_step = Clock::now();
  Clock::time_point next_look = next_step;
  while (!interrupted) {
    if (Clock::now() >= next_look) {
      if (source.was_saved()) reload(source, *SharedGame::Turn(shared));
      next_look = Clock::now() + kWatchPeriod;
    }
    if (Clock::now() >= next_step) next_step = keep_time(*SharedGame::Turn(shared), next_step);
    std::this_thread::sleep_until(std::min(next_step, next_look));
  }
}

}  // namespace

Exit play(const PlayFlags& flags) {
  // From the date, so that a page left open from an earlier run takes nothing that it holds for current.
  const auto epoch = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
  Game game;
  game.revision = static_cast<std::uint64_t>(epoch);
  game.paused = flags.paused;
  game.parallel_for = make_parallel_for(flags.threads);
  Source source(flags, game.parallel_for);
  if (!source.is_level() && !flags.level_flag.empty()) {
    return refuse(fmt::format("maniple play: {} is for a bare level; a scene sets that in its [level]",
                              flags.level_flag));
  }
  reload(source, game);
  // A scene can be mended while its error is on the page. A wrong name or a bad level needs a new command.
  if (!game.stage && (source.is_level() || !std::filesystem::is_regular_file(flags.file)))
    return Exit::bad_input;

  SharedGame shared(std::move(game));
  Server server([&shared](const Request& request) { return answer(shared, request); });
  const Result<std::string> address = server.start(flags.port);
  if (!address) return refuse("maniple play: " + address.error().message);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
  fmt::print("Playing {} at {}\nCtrl+C ends it.\n", flags.file, *address);
  std::fflush(stdout);
  if (!flags.no_browser) open_browser(*address);
  simulate(shared, source);
  return Exit::success;
}

}  // namespace maniple::cli
