#include "commands/audit/audit.hpp"
#include "commands/audit/trial.hpp"
#include "commands/commands.hpp"

namespace maniple::cli {
namespace {

void add_audit_settings(CLI::App& command, audit::Settings& settings) {
  const auto add_list = [&](const char* flag, const auto& add, const std::string& help) {
    const auto add_each = [flag, add](const std::vector<std::string>& given) {
      for (const std::string& text : given) add(flag, text);
    };
    return command.add_option_function<std::vector<std::string>>(flag, add_each, help)
        ->delimiter(',')
        ->allow_extra_args(false);
  };
  add_list(
      "--patterns",
      [&settings](const std::string& flag, const std::string& text) {
        settings.patterns.push_back(to_word<Pattern>(flag, text));
      },
      "By default the six that can close")
      ->type_name("NAME,...");
  add_list(
      "--subject-radii",
      [&settings](const std::string& flag, const std::string& text) {
        settings.subject_radii.push_back(to_number(flag, text, 0.05F, 10.0F));
      },
      "By default those of the scene's players")
      ->type_name("METRES,...");
  add_number(command, "--spacing", settings.spacing, audit::kLeastSpacing, 1000.0F,
             "Between points; 4 by default")
      ->type_name("METRES");
  command.add_flag("--random", settings.random, "Try one random place in each square, for fair totals");
  command.add_option("--zone", settings.zone, "Only points in this zone of the scene")->type_name("NAME");
  command.add_option("--profile", settings.profile, "Give every unit this profile of the scene")
      ->type_name("NAME");
  add_number(command, "--count", settings.count, 1, 256, "Units; by default the pattern's own")
      ->type_name("N");
  add_number(command, "--radius", settings.radius, 0.1F, 100.0F, "Of the pattern; by default its own")
      ->type_name("METRES");
  add_number(command, "--jump", settings.jump, 0.0F, 30.0F, "How high the player can jump")
      ->type_name("METRES");
  command
      .add_option_function<std::string>(
          "--assembly",
          [&settings](const std::string& text) { settings.assembly = to_word<Assembly>("--assembly", text); },
          "rapid by default, balanced or ceremonial")
      ->type_name("NAME");
}

void add_chase_settings(CLI::App& command, audit::Settings& settings) {
  const auto store_subject = [&settings](const std::string& text) {
    settings.subject = to_word<audit::Behaviour>("--subject", text);
  };
  command.add_option_function<std::string>("--subject", store_subject, "stands by default, walks or flees")
      ->type_name("NAME");
  add_number(command, "--subject-speed", settings.subject_speed, 0.05F, 100.0F,
             "By default the player's own, or 1.4 for one who walks")
      ->type_name("M/S");
  command.add_flag("--track", settings.track, "Track a player who stands, as one who moves always is");
  add_number(command, "--spare", settings.spare, 0, 256, "Units beyond the pattern's, to choose among")
      ->type_name("N");
  const auto store_scatter = [&settings](const std::string& text) {
    const std::size_t comma = text.find(',');
    if (comma == std::string::npos)
      throw CLI::ValidationError(fmt::format("--scatter must be like 6,20, not \"{}\"", text));
    settings.scatter[1] = to_number("the FAR of --scatter NEAR,FAR", text.substr(comma + 1), 1.0F, 1000.0F);
    settings.scatter[0] =
        to_number("the NEAR of --scatter NEAR,FAR", text.substr(0, comma), 0.0F, settings.scatter[1]);
  };
  command
      .add_option_function<std::string>("--scatter", store_scatter,
                                        "Start the units at random, so many metres away on foot")
      ->type_name("NEAR,FAR");
}

}  // namespace

Command add_audit_command(CLI::App& app, const Examples& examples) {
  const auto flags = std::make_shared<AuditFlags>();
  CLI::App& command =
      *app.add_subcommand("audit", "Try formations all over a level, and test what they claim");
  add_input(command, "scene", flags->scene, examples, "A .toml file, or an example's name");
  add_file(command, "-o,--output", flags->output, "For the report, the map and the scenes; audit by default")
      ->type_name("FOLDER");
  command.add_flag("--json", flags->json, "Print the totals as one JSON object");
  add_threads(command, flags->threads);
  CLI::Option* merge =
      command.add_option("--merge", flags->shards, "Join these shards' folders, and try nothing")
          ->type_name("FOLDER");

  CLI::App& trying = *command.add_option_group("What to try");
  add_audit_settings(trying, flags->settings);
  add_chase_settings(trying, flags->settings);
  const auto store_shard = [flags](const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos)
      throw CLI::ValidationError(fmt::format("--shard must be like 2/8, not \"{}\"", text));
    flags->shard.of = to_number("the N of --shard I/N", text.substr(slash + 1), 1, audit::kMostShards);
    flags->shard.number = to_number("the I of --shard I/N", text.substr(0, slash), 1, flags->shard.of);
  };
  trying.add_option_function<std::string>("--shard", store_shard, "Only every Nth point, from the Ith")
      ->type_name("I/N");
  command.callback([&trying, merge] {
    for (const CLI::Option* option : trying.get_options()) {
      if (merge->count() > 0 && option->count() > 0)
        throw CLI::ValidationError(
            fmt::format("--merge takes its settings from the shards; leave out {}", option->get_name()));
    }
  });
  return {&command, [flags] { return run_audit(*flags); }};
}

}  // namespace maniple::cli
