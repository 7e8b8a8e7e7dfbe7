#include <fmt/core.h>

#include <filesystem>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "io/progress.hpp"
#include "level_files/level_flags.hpp"
#include "maniple/scene.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

struct Job {
  Level level;
  std::vector<Build> builds;
};

Error over_input(const BakeFlags& flags) {
  return {ErrorCode::invalid_argument,
          fmt::format("{}: the level is baked from this file; name another output", flags.output)};
}

Build build_of(const Profile& profile) {
  return {profile.radius, profile.height, profile.step, profile.slope};
}

std::vector<Build> default_builds() { return {build_of(UnitDef{}.profile), build_of(PlayerDef{}.profile)}; }

std::vector<Build> builds_in(const Scene& scene) {
  std::vector<Build> builds;
  builds.reserve(scene.profiles.size() + scene.actors.size());
  for (const NamedProfile& named : scene.profiles) builds.push_back(build_of(named.profile));
  for (const Actor& actor : scene.actors) builds.push_back(build_of(actor.def.profile));
  return builds.empty() ? default_builds() : builds;
}

Result<Job> scene_job(const BakeFlags& flags, const LevelDef& def) {
  if (!flags.level_flag.empty()) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: {} is for a bare level; a scene sets that in its [level] and its profiles",
                             flags.source, flags.level_flag)};
  }
  const Result<Scene> scene = load_scene(flags.source);
  if (!scene) return scene.error();
  for (const std::string& path : level_files(*scene)) {
    if (same_file(flags.output, path)) return over_input(flags);
  }
  Result<Level> level = load_scene_level(*scene, def);
  if (!level) return level.error();
  return Job{std::move(*level), builds_in(*scene)};
}

Result<Job> level_job(const BakeFlags& flags, const LevelDef& def) {
  Result<Level> level = load_bare_level(flags.source, flags.bare, def);
  if (!level) return level.error();
  // A baked file keeps what it has, so that builds can be added one at a time.
  std::vector<Build> builds = baked_builds(*level);
  const std::vector<Build> wanted = flags.has_build ? std::vector{flags.build} : default_builds();
  builds.insert(builds.end(), wanted.begin(), wanted.end());
  return Job{std::move(*level), builds};
}

}  // namespace

std::string describe_baked(const Level& level) {
  std::string text = fmt::format("  identity  {:016x}\n", level.identity());
  for (const Build& build : baked_builds(level)) {
    text += fmt::format("  baked for radius {} m, height {} m, step {} m, slope {} degrees\n", build.radius,
                        build.height, build.step, build.slope);
  }
  return text;
}

Exit bake(const BakeFlags& flags) {
  if (same_file(flags.output, flags.source)) return refuse(over_input(flags).message);
  LevelDef def;
  def.parallel_for = make_parallel_for(flags.threads);
  def.progress = make_progress_bar();
  const bool is_scene = is_named_as_scene(flags.source);
  const auto fail = [&](const Error& error) {
    return refuse(is_scene ? error.message : in_flags(error.message, flags.source));
  };
  Result<Job> job = is_scene ? scene_job(flags, def) : level_job(flags, def);
  if (!job) return fail(job.error());
  Draft draft(flags.output);
  if (draft.status()) draft.note(write_baked(job->level, job->builds, draft.path()));
  draft.flush();
  draft.commit();
  if (!draft.status()) return fail(draft.status().error());

  // The account is of what a game will find in the file.
  const Result<Level> baked = load_baked(flags.output);
  if (!baked) return refuse(baked.error().message);
  const std::uintmax_t bytes = std::filesystem::file_size(flags.output);
  const MeshSummary summary = summarise_level(job->level);
  fmt::print("{}", flags.json ? json_line(summary, *baked, bytes)
                              : fmt::format("{}: {} triangles in {} bytes\n{}", flags.output,
                                            summary.triangles, bytes, describe_baked(*baked)));
  return Exit::success;
}

}  // namespace maniple::cli
