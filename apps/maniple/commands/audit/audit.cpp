#include <fmt/core.h>

#include <filesystem>
#include <mutex>

#include "commands/audit/audit.hpp"
#include "commands/audit/output_folder.hpp"
#include "commands/audit/reproduction.hpp"
#include "io/progress.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli::audit {
namespace {

constexpr int kMostListed = 20;

/// Runs the bakes, and then the points, in parallel. A bake within a trial runs serially: otherwise the
/// waiting thread would start another trial while the level is locked.
class Workers {
 public:
  explicit Workers(int threads) : pool_(make_parallel_for(threads)) {}

  void run(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (!pool_ || is_busy_) {
      for (std::size_t index = 0; index < count; ++index) task(index);
      return;
    }
    is_busy_ = true;
    pool_(count, task);
    is_busy_ = false;
  }

 private:
  ParallelFor pool_;
  bool is_busy_ = false;
};

Result<std::vector<Trial>> try_point(const Plan& plan, Level& level, std::size_t point) {
  const Result<std::vector<Vec3>> starts = find_start_positions(plan, level, point);
  if (!starts) return starts.error();
  std::vector<Trial> trials = trials_at(plan, point);
  for (Trial& trial : trials) {
    if (const Status ran = run_trial(plan, level, *starts, trial); !ran) return ran.error();
    if (!trial.needs_a_scene()) trial.walks = {};
  }
  return trials;
}

Result<std::vector<Trial>> try_shard(const Plan& plan, Level& level, Shard shard, Workers& workers) {
  std::vector<std::size_t> points;
  for (std::size_t point = 0; point < plan.points.size(); ++point) {
    if (shard.has(point)) points.push_back(point);
  }
  std::vector<Result<std::vector<Trial>>> results(points.size(), std::vector<Trial>());
  const Progress progress = make_lasting_progress("auditing", "points");
  std::mutex mutex;
  std::size_t done = 0;
  workers.run(points.size(), [&](std::size_t index) {
    results[index] = try_point(plan, level, points[index]);
    const std::scoped_lock lock(mutex);
    progress(++done, points.size());
  });
  std::vector<Trial> trials;
  for (Result<std::vector<Trial>>& result : results) {
    if (!result) return result.error();
    std::ranges::move(*result, std::back_inserter(trials));
  }
  return trials;
}

Exit print_report(const Report& report, const AuditFlags& flags) {
  int false_claims = 0;
  for (const Trial& trial : report.trials) {
    if (trial.is_false() && ++false_claims <= kMostListed)
      print_error(fmt::format("{}/{}: false claim. {}", flags.output, file_of(trial), describe(trial)));
  }
  if (false_claims > kMostListed) print_error(fmt::format("... and {} more", false_claims - kMostListed));
  fmt::print("{}", flags.json
                       ? summary_json(report)
                       : fmt::format("{}  map      {}/{}\n", summary_text(report), flags.output, kMapFile));
  return false_claims > 0 ? Exit::expectation_failed : Exit::success;
}

Result<Report> make_report(const AuditFlags& flags) {
  const Result<Scene> scene = load_scene(flags.scene);
  if (!scene) return scene.error();
  const bool merges = !flags.shards.empty();
  Result<Report> report =
      merges ? merge(flags.shards) : Report{.settings = flags.settings, .shard = flags.shard};
  if (!report) return report;
  Result<Plan> plan = make_plan(*scene, report->settings);
  if (!plan) return plan.error();

  Workers workers(flags.threads);
  Result<Level> level = load_scene_level(
      *scene, {.parallel_for = std::bind_front(&Workers::run, &workers), .progress = make_progress_bar()});
  if (!level) return level.error();
  if (const Status ready = prepare_folder(flags.output, *scene, flags.shards); !ready) return ready.error();
  if (const Status whole = complete_plan(*plan, *scene, *level); !whole) return whole.error();
  if (merges && (report->fingerprint != plan->fingerprint || report->points != plan->points)) {
    return Error{
        ErrorCode::invalid_argument,
        fmt::format("{}: its level, scenery or bodies are not those that {} was made from; give that "
                    "scene, or run the shards again",
                    flags.scene, flags.shards.front())};
  }
  report->scene = std::filesystem::path(flags.scene).filename().string();
  report->fingerprint = plan->fingerprint;
  report->settings = plan->settings;
  report->points = plan->points;
  if (!merges) {
    Result<std::vector<Trial>> trials = try_shard(*plan, *level, flags.shard, workers);
    if (!trials) return trials.error();
    report->trials = *std::move(trials);
  }
  if (const Status written = write_folder(flags.output, *plan, *report, *level); !written)
    return written.error();
  return report;
}

}  // namespace
}  // namespace maniple::cli::audit

namespace maniple::cli {

Exit run_audit(const AuditFlags& flags) {
  const Result<audit::Report> report = audit::make_report(flags);
  return report ? audit::print_report(*report, flags) : exit_with_error(report.error().message);
}

}  // namespace maniple::cli
