#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <string>

#include "commands/run/game_save.hpp"
#include "commands/run/import_advice.hpp"
#include "commands/run/recorder.hpp"
#include "commands/run/run.hpp"
#include "commands/run/summary.hpp"
#include "files/input_file.hpp"
#include "io/json.hpp"
#include "io/progress.hpp"
#include "maniple/scene.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

constexpr std::uint64_t kMostSnapshotBytes = 2048 * files::kMebibyte;

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

RunSummary play_through(Stage& stage, std::uint64_t last_tick, Recorder& recorder) {
  const Clock::time_point start = Clock::now();
  RunSummary summary;
  summary.start_from(stage);
  recorder.record(stage, stage.world().tick() == last_tick);
  while (stage.world().tick() < last_tick && recorder.status()) {
    stage.step();
    summary.count(stage);
    recorder.record(stage, stage.world().tick() == last_tick);
  }
  recorder.close();
  summary.verdicts = stage.verdicts();
  summary.playing_seconds = seconds_since(start);
  return summary;
}

Exit report(const RunSummary& summary, const Stage& stage, bool as_json) {
  for (const Verdict& verdict : summary.verdicts) {
    if (verdict.state == Verdict::State::failed) print_error(verdict.message);
  }
  if (as_json) {
    print_json(summary_json(summary, stage));
  } else {
    fmt::print("{}", describe(summary, stage));
  }
  return summary.count_verdicts(Verdict::State::failed) > 0 ? Exit::expectation_failed : Exit::success;
}

double seconds_at(const Scene& scene, std::uint64_t tick) {
  return static_cast<double>(tick) / scene.tick_rate;
}

Status check_snapshot_time(const RunFlags& flags, const Scene& scene, std::uint64_t last_tick) {
  if (flags.snapshot.empty() || scene.tick_at(flags.snapshot_at) <= last_tick) return Done{};
  return Error{
      ErrorCode::invalid_argument,
      fmt::format("{}: --snapshot-at {:g} is after the run's end at {:g} s; give an earlier time, or a "
                  "longer --duration",
                  scene.path, flags.snapshot_at, seconds_at(scene, last_tick))};
}

/// An error if this build cannot make sound for `--audio`. A warning if an output will be silent for another
/// reason.
Status check_speech(const RunFlags& flags, const Scene& scene) {
  const Status available = speech_available();
  if (!flags.audio.empty() && !available)
    return Error{available.error().code, "maniple run --audio: " + available.error().message};
  if (!flags.audio.empty() && !scene.speech) {
    print_error(fmt::format("{}: warning: {} will be silent; put speech = true at the top of the scene",
                            scene.path, flags.audio));
  }
  if (!flags.html.empty() && scene.speech && !available)
    print_error("warning: the replay will have subtitles and no sound, as " + available.error().message);
  return Done{};
}

Status resume(Stage& stage, std::string_view bytes, const RunFlags& flags, std::uint64_t last_tick) {
  const auto failure = [&](std::string_view cause) {
    return Error{ErrorCode::bad_file, fmt::format("{}: {}", flags.resume, cause)};
  };
  if (const Status resumed = stage.resume(bytes); !resumed) return failure(resumed.error().message);
  const Scene& scene = stage.scene();
  const std::uint64_t tick = stage.world().tick();
  const std::string taken = fmt::format("the snapshot was taken at {:g} s", seconds_at(scene, tick));
  if (tick > last_tick) {
    return failure(fmt::format("{}, after this run's end at {:g} s; give a longer --duration", taken,
                               seconds_at(scene, last_tick)));
  }
  if (!flags.snapshot.empty() && scene.tick_at(flags.snapshot_at) < tick)
    return failure(fmt::format("{}, after --snapshot-at {:g}; give a later time", taken, flags.snapshot_at));
  return Done{};
}

}  // namespace

Exit run(const RunFlags& flags) {
  const Clock::time_point start = Clock::now();
  Result<Scene> scene = load_scene(flags.scene);
  if (!scene) return exit_with_error(scene.error().message);
  scene->seed = flags.seed.value_or(scene->seed);
  const double duration = flags.duration.value_or(scene->duration);
  const std::uint64_t last_tick = scene->tick_at(duration);
  // A shorter run only stops early: what the scene expects of its own end is then undecided, not false.
  scene->duration = std::max(scene->duration, duration);

  if (const Status in_time = check_snapshot_time(flags, *scene, last_tick); !in_time)
    return exit_with_error(in_time.error().message);
  if (const Status speech = check_speech(flags, *scene); !speech)
    return exit_with_error(speech.error().message);
  const bool resumes = !flags.resume.empty();
  const Result<std::string> snapshot =
      resumes ? files::read_file(flags.resume, "the snapshot", kMostSnapshotBytes) : std::string();
  if (!snapshot) return exit_with_error(snapshot.error().message);

  const ParallelFor parallel_for = make_parallel_for(flags.threads);
  Result<Level> level =
      load_scene_level(*scene, {.parallel_for = parallel_for, .progress = make_progress_bar()});
  if (!level) return exit_with_error(level.error().message);

  // Before the bake, so that a mistyped folder is not found after minutes of waiting.
  if (const Status writable = check_outputs(flags, *scene); !writable)
    return exit_with_error(writable.error().message);
  Result<Replay> replay = flags.html.empty() ? Replay() : make_replay(*scene, *level, last_tick);
  if (!replay) return exit_with_error(replay.error().message);

  Result<Stage> stage = Stage::open(*scene, *level, {.parallel_for = parallel_for});
  if (!stage) return exit_with_error(stage.error().message + import_advice(*scene, level->mesh()));
  if (resumes) {
    if (const Status done = resume(*stage, *snapshot, flags, last_tick); !done)
      return exit_with_error(done.error().message);
  }
  const Result<bool> had_save = flags.save.empty() ? false : read_save(flags.save, *stage, *level, resumes);
  if (!had_save) return exit_with_error(had_save.error().message);
  Recorder recorder(flags, *replay);
  const double loading_seconds = seconds_since(start);

  RunSummary summary = play_through(*stage, last_tick, recorder);
  if (const Status kept = recorder.keep(); !kept) return exit_with_error(kept.error().message);
  if (!flags.save.empty()) {
    if (const Status written = replace_file(flags.save, stage->world().save()); !written)
      return exit_with_error(written.error().message);
    summary.save = fmt::format("{}, {}", flags.save, *had_save ? "read and written" : "new");
  }
  summary.loading_seconds = loading_seconds;
  return report(summary, *stage, flags.json);
}

}  // namespace maniple::cli
