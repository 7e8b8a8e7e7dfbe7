#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>
#include <cstdio>
#include <exception>
#include <limits>

#include "commands/commands.hpp"
#include "commands/examples/examples.hpp"
#include "io/interrupts.hpp"
#include "io/output.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {
namespace {

constexpr int kMostThreads = 256;

// CLI11's own conversions let "nan" through a range, wrap "-1" round and read "010" as octal.
template <class Number>
Number to_number(const std::string& flag, const std::string& text, Number low, Number high) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !(value >= low && value <= high)) {
    throw CLI::ValidationError(fmt::format("{} must be a {}number from {} to {}, not \"{}\"", flag,
                                           std::is_integral_v<Number> ? "whole " : "", low, high, text));
  }
  return value;
}

template <class Enum>
Enum to_word(const std::string& flag, const std::string& text) {
  std::string known;
  for (int value = 0; !name(static_cast<Enum>(value)).empty(); ++value) {
    const std::string_view word = name(static_cast<Enum>(value));
    if (word == CLI::detail::to_lower(text)) return static_cast<Enum>(value);
    known += fmt::format("{}{}", known.empty() ? "" : ", ", word);
  }
  throw CLI::ValidationError(fmt::format("{} cannot be \"{}\"; use {}", flag, text, known));
}

template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number low, Number high,
                        const std::string& help) {
  const CLI::callback_t store = [&target, flag, low, high](const CLI::results_t& given) {
    target = to_number(flag, given.front(), low, high);
    return true;
  };
  return command.add_option(flag, store, help);
}

CLI::Option* add_file(CLI::App& command, const std::string& flag, std::string& path,
                      const std::string& help) {
  // CLI11 would take the "--json" of "--trace --json" for the file's name.
  const auto is_file_name = [](const std::string& text) {
    return text.empty() || text.starts_with('-') ? fmt::format("needs a file's name, not \"{}\"", text) : "";
  };
  return command.add_option(flag, path, help)->type_name("FILE")->check(is_file_name);
}

void add_threads(CLI::App& command, int& threads) {
  add_number(command, "--threads", threads, 1, kMostThreads, "Threads to use; by default one for each core")
      ->type_name("N");
}

CLI::Option* add_names(CLI::App& command, const std::string& flag, std::vector<std::string>& names,
                       const std::string& help) {
  return command.add_option(flag, names, help + "; takes * and ?, and may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
}

/// Keeps the name of any of the options that is given.
void note_given(std::initializer_list<CLI::Option*> options, std::string& given) {
  for (CLI::Option* option : options)
    option->each([option, &given](const std::string& /*value*/) { given = option->get_name(); });
}

void add_mesh_flags(CLI::App& command, LevelFlags& flags) {
  ImportDef& import = flags.import;
  const CLI::callback_t store_up = [&import](const CLI::results_t& given) {
    const std::string& axis = given.front();
    if (axis != "y" && axis != "Y" && axis != "z" && axis != "Z") {
      throw CLI::ValidationError(fmt::format("--up must be y or z, not \"{}\"", axis));
    }
    import.up = axis == "z" || axis == "Z" ? Up::z : Up::y;
    return true;
  };
  note_given(
      {add_number(command, "--scale", import.scale, 1e-6F, 1e6F, "Metres in one unit of the file")
           ->type_name("K"),
       command.add_option("--up", store_up, "The file's up axis")->type_name("y|z"),
       add_names(command, "--only", import.only, "Keep only this node or object"),
       add_names(command, "--see-through", import.see_through, "This node or object blocks only bodies"),
       add_names(command, "--walk-through", import.walk_through, "This node or object blocks only sight")},
      flags.mesh_flag);
  note_given({add_names(command, "--leave-out", import.leave_out, "Drop this node, object or layer"),
              command.add_flag("--outside-files", import.outside_files,
                               "Let a file read buffers or tilesets outside its own folder")},
             flags.parts_flag);
}

CLI::Option* add_metres(CLI::App& command, const std::string& flag, float& metres, float low, float high,
                        const std::string& help) {
  return add_number(command, flag, metres, low, high, help)->type_name("METRES");
}

void add_height_map_flags(CLI::App& command, LevelFlags& flags) {
  HeightMapDef& map = flags.height_map;
  note_given(
      {add_metres(command, "--lowest", map.lowest, -kWorldExtent, kWorldExtent,
                  "A height map's black; 0 by default"),
       add_metres(command, "--highest", map.highest, -kWorldExtent, kWorldExtent,
                  "Its white, which must be given"),
       add_metres(command, "--spacing", map.spacing, 0.01F, 10'000, "Between its heights; 1 by default"),
       command.add_flag("--flip-columns", map.flip_columns, "Take each of its rows from the end"),
       command.add_flag("--flip-rows", map.flip_rows, "Take its last row first"),
       add_number<std::uint32_t>(command, "--columns", map.columns, 2, 1'000'000,
                                 "The width of a RAW one that is not square")
           ->type_name("N"),
       command.add_flag("--big-endian", map.big_endian, "A RAW one has the byte order that Unity calls Mac")},
      flags.height_map_flag);
}

void add_tile_map_flags(CLI::App& command, LevelFlags& flags) {
  TileMapDef& map = flags.tile_map;
  note_given({add_metres(command, "--tile-size", map.tile_size, 0.01F, 10'000,
                         "The side of a map's tile; 1 by default"),
              add_metres(command, "--wall-height", map.wall_height, 0, kWorldExtent,
                         "Of its blocked tiles; 3 by default"),
              add_names(command, "--blocked-layer", map.blocked_layers, "Each tile of this layer is a wall"),
              command.add_flag("--empty-is-open", map.empty_is_open,
                               "A cell with no tile is floor, and not a wall")},
             flags.tile_map_flag);
}

void add_import(CLI::App& command, LevelFlags& flags) {
  add_mesh_flags(command, flags);
  add_height_map_flags(command, flags);
  add_tile_map_flags(command, flags);
}

/// A group of flags. The name of one that is given is kept, so that a scene can refuse it.
CLI::App& add_bare_level(CLI::App& command, LevelFlags& flags, std::string& given) {
  CLI::App& bare = *command.add_option_group("For a bare level");
  add_import(bare, flags);
  add_metres(bare, "--cell", flags.cell, 0.01F, 2,
             "Voxel size, where the bake needs any; by default from the radius");
  command.callback([&bare, &given] {
    for (const CLI::Option* option : bare.get_options()) {
      if (option->count() > 0) given = option->get_name();
    }
  });
  return bare;
}

CLI::App* add_check(CLI::App& app, CheckFlags& flags) {
  CLI::App& command =
      *app.add_subcommand("check", "List all that is wrong with scenes, without playing them");
  command.add_option("scenes", flags.scenes, ".toml files, or examples' names")
      ->type_name("FILE")
      ->required();
  command.add_flag("--json", flags.json, "Print the errors as one JSON object");
  add_threads(command, flags.threads);
  return &command;
}

CLI::App* add_run(CLI::App& app, RunFlags& flags) {
  // The largest that a scene file can hold.
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
  CLI::App& command = *app.add_subcommand("run", "Play a scene at full speed and check its expectations");
  command.add_option("scene", flags.scene, "A .toml file, or an example's name")
      ->type_name("FILE")
      ->required();
  command.add_flag("--json", flags.json, "Print the account as one JSON object");
  CLI::Option* trace = add_file(command, "--trace", flags.trace, "Write each body's pose to a CSV file");
  add_number<std::uint64_t>(command, "--trace-every", flags.trace_every, 1, kLargest,
                            "Trace one tick in N, and the last")
      ->type_name("N")
      ->needs(trace);
  add_file(command, "--events", flags.events, "Write the events to a JSON Lines file");
  add_file(command, "--html", flags.html, "Write a replay that a browser opens offline");
  add_file(command, "--audio", flags.audio, "Write the speech, as the first player hears it, to a WAV file");
  add_threads(command, flags.threads);
  add_number<std::uint64_t>(command, "--seed", flags.seed, 0, kLargest, "Use this seed, not the scene's")
      ->type_name("N");
  add_number(command, "--duration", flags.duration, 0.0, kLongestScene,
             "Play this long; 0 only loads the scene")
      ->type_name("SECONDS");
  CLI::Option* snapshot = add_file(command, "--snapshot", flags.snapshot, "Write the exact state to a file");
  snapshot->needs(add_number(command, "--snapshot-at", flags.snapshot_at, 0.0, kLongestScene,
                             "The scene's time at which to write it")
                      ->type_name("SECONDS")
                      ->needs(snapshot));
  add_file(command, "--resume", flags.resume, "Start from a snapshot, not from the beginning");
  add_file(command, "--save", flags.save, "A game's save: read first if it exists, and written at the end");
  return &command;
}

CLI::App* add_play(CLI::App& app, PlayFlags& flags) {
  CLI::App& command = *app.add_subcommand("play", "Watch and command a scene or a level in the browser");
  command
      .add_option("file", flags.file,
                  "A .toml scene, an example's name, a mesh, a height map, a tile map or an .mlevel")
      ->type_name("FILE")
      ->required();
  add_number(command, "--port", flags.port, 0, 65535, "The port on 127.0.0.1; by default any that is free")
      ->type_name("N");
  command.add_flag("--paused", flags.paused, "Start paused");
  command.add_flag("--no-browser", flags.no_browser, "Only print the address");
  add_threads(command, flags.threads);
  add_bare_level(command, flags.bare, flags.level_flag);
  return &command;
}

CLI::App* add_bake(CLI::App& app, BakeFlags& flags) {
  CLI::App& command =
      *app.add_subcommand("bake", "Write a level and its navmeshes to a file that loads quickly");
  command
      .add_option("source", flags.source,
                  "A .toml scene, an example's name, a mesh, a height map, a tile map or an .mlevel")
      ->type_name("FILE")
      ->required();
  add_file(command, "-o,--output", flags.output, "The .mlevel file to write")->required();
  command.add_flag("--json", flags.json, "Print the figures as one JSON object");
  add_threads(command, flags.threads);

  CLI::App& bare = add_bare_level(command, flags.bare, flags.level_flag);
  const auto note_build = [&flags](const std::string& /*value*/) { flags.has_build = true; };
  const auto add_length = [&](const std::string& flag, float& metres, float low, float high,
                              const std::string& help) {
    add_metres(bare, flag, metres, low, high, help)->each(note_build);
  };
  add_length("--radius", flags.build.radius, 0.05F, 10, "Of the body; 0.4 by default");
  add_length("--height", flags.build.height, 0.2F, 30, "Of the body; 1.8 by default");
  add_length("--step", flags.build.step, 0, 10, "The highest that it climbs; 0.45 by default");
  add_number(bare, "--slope", flags.build.slope, 0.0F, 85.0F, "The steepest that it walks; 45 by default")
      ->type_name("DEGREES")
      ->each(note_build);
  return &command;
}

void add_inspect(CLI::App& app, InspectFlags& flags) {
  CLI::App& command = *app.add_subcommand("inspect", "Measure a level without baking it");
  command.add_option("level", flags.level, "A mesh, a height map, a tile map or an .mlevel")
      ->type_name("FILE")
      ->required();
  add_import(command, flags.bare);
  add_number(command, "--slope", flags.slope, 0.0F, 85.0F,
             "The steepest that counts as walkable; 45 by default")
      ->type_name("DEGREES");
  command.add_flag("--json", flags.json, "Print the figures as one JSON object");
}

CLI::App* add_patterns(CLI::App& app, PatternsFlags& flags) {
  CLI::App& command = *app.add_subcommand("patterns", "Summon each formation pattern, and list or draw them");
  add_file(command, "--svg", flags.svg, "Draw them from above in an SVG file");
  command.add_flag("--json", flags.json, "Print them and their slots as one JSON list");
  return &command;
}

CLI::App* add_lines(CLI::App& app, LinesFlags& flags) {
  CLI::App& command = *app.add_subcommand("lines", "List what the machines can say, or check your own lines");
  add_file(command, "catalogue", flags.catalogue, "A .toml file; by default the built-in catalogue");
  command.add_flag("--json", flags.json, "Print the lines as one JSON list");
  return &command;
}

CLI::App* add_say(CLI::App& app, SayFlags& flags) {
  CLI::App& command = *app.add_subcommand("say", "Write a text, in a machine's voice, to a WAV file");
  command.add_option("text", flags.text, "English, in quotes")->type_name("TEXT")->required();
  CLI::Option* as = command.add_option("--as", flags.as, "The unit whose voice it is")->type_name("NAME");
  command.add_flag("--plain", flags.plain, "Leave Flite's own voice as it is")->excludes(as);
  add_file(command, "-o,--output", flags.output, "say.wav by default");
  return &command;
}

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

CLI::App* add_audit(CLI::App& app, AuditFlags& flags) {
  CLI::App& command =
      *app.add_subcommand("audit", "Try formations all over a level, and test what they claim");
  command.add_option("scene", flags.scene, "A .toml file, or an example's name")
      ->type_name("FILE")
      ->required();
  add_file(command, "-o,--output", flags.output, "For the report, the map and the scenes; audit by default")
      ->type_name("FOLDER");
  command.add_flag("--json", flags.json, "Print the totals as one JSON object");
  add_threads(command, flags.threads);
  CLI::Option* merge =
      command.add_option("--merge", flags.shards, "Join these shards' folders, and try nothing")
          ->type_name("FOLDER");

  CLI::App& trying = *command.add_option_group("What to try");
  add_audit_settings(trying, flags.settings);
  const auto store_shard = [&flags](const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos)
      throw CLI::ValidationError(fmt::format("--shard must be like 2/8, not \"{}\"", text));
    flags.shard.of = to_number("the N of --shard I/N", text.substr(slash + 1), 1, audit::kMostShards);
    flags.shard.number = to_number("the I of --shard I/N", text.substr(0, slash), 1, flags.shard.of);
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
  return &command;
}

CLI::App* add_new(CLI::App& app, std::string& path) {
  CLI::App& command = *app.add_subcommand("new", "Write a commented scene to start from");
  add_file(command, "file", path, "The .toml file, which must not exist; scene.toml by default");
  return &command;
}

Exit dispatch(int count, char** words) {
  CLI::App app("Moves crowds and squads through 3D levels.", "maniple");
  app.set_version_flag("--version", "maniple " MANIPLE_VERSION);
  app.require_subcommand(0, 1);
  CheckFlags check_flags;
  RunFlags run_flags;
  PlayFlags play_flags;
  BakeFlags bake_flags;
  InspectFlags inspect_flags;
  PatternsFlags patterns_flags;
  LinesFlags lines_flags;
  SayFlags say_flags;
  AuditFlags audit_flags;
  std::string new_path = "scene.toml";
  const CLI::App* new_command = add_new(app, new_path);
  const CLI::App* examples_command = app.add_subcommand("examples", "List the scenes that come with Maniple");
  const CLI::App* check_command = add_check(app, check_flags);
  const CLI::App* run_command = add_run(app, run_flags);
  const CLI::App* play_command = add_play(app, play_flags);
  const CLI::App* bake_command = add_bake(app, bake_flags);
  add_inspect(app, inspect_flags);
  const CLI::App* patterns_command = add_patterns(app, patterns_flags);
  const CLI::App* lines_command = add_lines(app, lines_flags);
  const CLI::App* say_command = add_say(app, say_flags);
  const CLI::App* audit_command = add_audit(app, audit_flags);
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const std::string command = chosen.empty() ? "maniple" : "maniple " + chosen.front()->get_name();
    return refuse(fmt::format("{0}: {1}\nSee \"{0} --help\".", command, error.what()));
  }
  if (app.get_subcommands().empty()) return refuse(app.help());
  const Examples examples(count > 0 ? words[0] : "");
  for (std::string* scene : {&run_flags.scene, &play_flags.file, &bake_flags.source, &audit_flags.scene})
    *scene = examples.file_for(*scene);
  for (std::string& scene : check_flags.scenes) scene = examples.file_for(scene);
  // It ends in its own way, once any file in hand is written.
  if (play_command->parsed()) return play(play_flags);
  tidy_when_interrupted();
  if (check_command->parsed()) return check_scenes(check_flags);
  if (examples_command->parsed()) return examples.list();
  if (new_command->parsed()) return make_new(new_path);
  if (bake_command->parsed()) return bake(bake_flags);
  if (patterns_command->parsed()) return list_patterns(patterns_flags);
  if (lines_command->parsed()) return list_lines(lines_flags);
  if (say_command->parsed()) return say(say_flags);
  if (audit_command->parsed()) return run_audit(audit_flags);
  return run_command->parsed() ? run(run_flags) : inspect(inspect_flags);
}

}  // namespace
}  // namespace maniple::cli

int main(int count, char** words) {
  using maniple::cli::Exit;
  try {
    const Exit status = maniple::cli::dispatch(count, words);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(status);
    std::perror("maniple: cannot write to standard output");
  } catch (const std::exception& error) {
    // Above all for memory: an abort would look like neither of the documented failures.
    maniple::cli::complain(std::string("maniple: ") + error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
