#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "account.hpp"
#include "commands.hpp"
#include "json.hpp"
#include "maniple/scene.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "recorder.hpp"
#include "threads.hpp"

namespace maniple::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

Account play_through(Stage& stage, std::uint64_t last_tick, Recorder& recorder) {
  const Clock::time_point start = Clock::now();
  Account account;
  recorder.record(stage, last_tick == 0);
  while (stage.world().tick() < last_tick && recorder.status()) {
    stage.step();
    account.count(stage.events());
    recorder.record(stage, stage.world().tick() == last_tick);
  }
  recorder.close();
  account.verdicts = stage.verdicts();
  account.playing_seconds = seconds_since(start);
  return account;
}

Exit report(const Account& account, const Stage& stage, bool as_json) {
  for (const Verdict& verdict : account.verdicts) {
    if (verdict.state == Verdict::State::failed) complain(verdict.message);
  }
  fmt::print("{}", as_json ? json_line(account, stage) : describe(account, stage));
  return account.verdicts_that(Verdict::State::failed) > 0 ? Exit::expectation_failed : Exit::success;
}

}  // namespace

Exit run(const RunFlags& flags) {
  const Clock::time_point start = Clock::now();
  Result<Scene> scene = load_scene(flags.scene);
  if (!scene) return refuse(scene.error().message);
  scene->seed = flags.seed.value_or(scene->seed);
  const double duration = flags.duration.value_or(scene->duration);
  const std::uint64_t last_tick = scene->tick_at(duration);
  // A shorter run only stops early: what the scene expects of its own end is then undecided, not false.
  scene->duration = std::max(scene->duration, duration);

  const ParallelFor parallel_for = make_parallel_for(flags.threads);
  Result<Level> level = make_level(*scene, {.parallel_for = parallel_for, .progress = make_progress_bar()});
  if (!level) return refuse(level.error().message);

  // Before the bake, so that a mistyped folder is not found after minutes of waiting.
  if (const Status apart = check_outputs(flags, *scene); !apart) return refuse(apart.error().message);
  Result<Replay> replay = flags.html.empty() ? Replay() : make_replay(*scene, *level, last_tick);
  if (!replay) return refuse(replay.error().message);
  Recorder recorder(flags, *std::move(replay));
  if (!recorder.status()) return refuse(recorder.status().error().message);

  Result<Stage> stage = Stage::open(std::move(*scene), *level, {.parallel_for = parallel_for});
  if (!stage) return refuse(stage.error().message);
  const double loading_seconds = seconds_since(start);

  Account account = play_through(*stage, last_tick, recorder);
  if (!recorder.status()) return refuse(recorder.status().error().message);
  account.loading_seconds = loading_seconds;
  return report(account, *stage, flags.json);
}

}  // namespace maniple::cli
