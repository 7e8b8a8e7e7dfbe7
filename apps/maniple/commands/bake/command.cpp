#include <fmt/core.h>

#include <filesystem>

#include "commands/commands.hpp"
#include "io/interrupts.hpp"
#include "io/paths.hpp"
#include "io/progress.hpp"
#include "level_files/level_flags.hpp"
#include "level_files/level_report.hpp"
#include "maniple/scene.hpp"
#include "options/level_options.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

struct BakeFlags {
  std::string source;  ///< A scene or a level.
  std::string output;
  LevelFlags bare;  ///< `bare` and `build` apply only to a bare level.
  Build build;
  bool has_build = false;  ///< Whether any flag has set a part of `build`.
  std::string level_flag;  ///< The name of a flag for a bare level, if any was given.
  int threads = 0;
  bool json = false;
};

struct BakeJob {
  Level level;
  std::vector<Build> builds;
};

Error overwrites_input(const BakeFlags& flags) {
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

Result<BakeJob> scene_job(const BakeFlags& flags, const LevelDef& def) {
  if (!flags.level_flag.empty()) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: {} is for a bare level; a scene sets that in its [level] and its profiles",
                             flags.source, flags.level_flag)};
  }
  const Result<Scene> scene = load_scene(flags.source);
  if (!scene) return scene.error();
  for (const std::string& path : level_files(*scene)) {
    if (same_file(flags.output, path)) return overwrites_input(flags);
  }
  Result<Level> level = load_scene_level(*scene, def);
  if (!level) return level.error();
  return BakeJob{std::move(*level), builds_in(*scene)};
}

Result<BakeJob> level_job(const BakeFlags& flags, const LevelDef& def) {
  Result<Level> level = load_bare_level(flags.source, flags.bare, def);
  if (!level) return level.error();
  // A baked file keeps what it has, so that builds can be added one at a time.
  std::vector<Build> builds = baked_builds(*level);
  const std::vector<Build> wanted = flags.has_build ? std::vector{flags.build} : default_builds();
  builds.insert(builds.end(), wanted.begin(), wanted.end());
  return BakeJob{std::move(*level), builds};
}

Exit bake(const BakeFlags& flags) {
  if (same_file(flags.output, flags.source)) return exit_with_error(overwrites_input(flags).message);
  LevelDef def;
  def.parallel_for = make_parallel_for(flags.threads);
  def.progress = make_progress_bar();
  const bool is_scene = is_named_as_scene(flags.source);
  const auto fail = [&](const Error& error) {
    return exit_with_error(is_scene ? error.message : in_flags(error, flags.source));
  };
  Result<BakeJob> job = is_scene ? scene_job(flags, def) : level_job(flags, def);
  if (!job) return fail(job.error());
  Draft draft(flags.output);
  if (draft.status()) draft.note(write_baked(job->level, job->builds, draft.path()));
  draft.flush();
  draft.commit();
  if (!draft.status()) return fail(draft.status().error());

  // Read back, so that the report is of what a game will find in the file.
  const Result<Level> baked = load_baked(flags.output);
  if (!baked) return exit_with_error(baked.error().message);
  const std::uintmax_t bytes = std::filesystem::file_size(flags.output);
  const MeshSummary summary = summarise_level(job->level);
  if (flags.json) {
    print_json(baked_json(summary, *baked, bytes));
  } else {
    fmt::print("{}: {} triangles in {} bytes\n{}", flags.output, summary.triangles, bytes,
               describe_baked(*baked));
  }
  return Exit::success;
}

}  // namespace

Command add_bake_command(CLI::App& app, const Examples& examples) {
  const auto flags = std::make_shared<BakeFlags>();
  CLI::App& command =
      *app.add_subcommand("bake", "Write a level and its navmeshes to a file that loads quickly");
  add_input(command, "source", flags->source, examples,
            "A .toml scene, an example's name, a mesh, a height map, a tile map or an .mlevel");
  add_file(command, "-o,--output", flags->output, "The .mlevel file to write")->required();
  command.add_flag("--json", flags->json, "Print the figures as one JSON object");
  add_threads(command, flags->threads);

  CLI::App& bare = add_bare_level(command, flags->bare, flags->level_flag);
  const auto note_build = [flags](const std::string& /*value*/) { flags->has_build = true; };
  const auto add_length = [&](const std::string& flag, float& metres, float low, float high,
                              const std::string& help) {
    add_metres(bare, flag, metres, low, high, help)->each(note_build);
  };
  add_length("--radius", flags->build.radius, 0.05F, 10, "Of the body; 0.4 by default");
  add_length("--height", flags->build.height, 0.2F, 30, "Of the body; 1.8 by default");
  add_length("--step", flags->build.step, 0, 10, "The highest that it climbs; 0.45 by default");
  add_number(bare, "--slope", flags->build.slope, 0.0F, 85.0F, "The steepest that it walks; 45 by default")
      ->type_name("DEGREES")
      ->each(note_build);
  return {&command, [flags] { return bake(*flags); }};
}

}  // namespace maniple::cli
