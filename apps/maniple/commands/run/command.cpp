#include <limits>

#include "commands/commands.hpp"
#include "commands/run/run.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

Command add_run_command(CLI::App& app, const Examples& examples) {
  const auto flags = std::make_shared<RunFlags>();
  // The largest that a scene file can hold.
  constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
  CLI::App& command = *app.add_subcommand("run", "Play a scene at full speed and check its expectations");
  add_input(command, "scene", flags->scene, examples, "A .toml file, or an example's name");
  command.add_flag("--json", flags->json, "Print the account as one JSON object");
  CLI::Option* trace = add_file(command, "--trace", flags->trace, "Write each body's pose to a CSV file");
  add_number<std::uint64_t>(command, "--trace-every", flags->trace_every, 1, kLargest,
                            "Trace one tick in N, and the last")
      ->type_name("N")
      ->needs(trace);
  add_file(command, "--events", flags->events, "Write the events to a JSON Lines file");
  add_file(command, "--html", flags->html, "Write a replay that a browser opens offline");
  add_file(command, "--audio", flags->audio, "Write the speech, as the first player hears it, to a WAV file");
  add_threads(command, flags->threads);
  add_number<std::uint64_t>(command, "--seed", flags->seed, 0, kLargest, "Use this seed, not the scene's")
      ->type_name("N");
  add_number(command, "--duration", flags->duration, 0.0, kLongestScene,
             "Play this long; 0 only loads the scene")
      ->type_name("SECONDS");
  CLI::Option* snapshot = add_file(command, "--snapshot", flags->snapshot, "Write the exact state to a file");
  snapshot->needs(add_number(command, "--snapshot-at", flags->snapshot_at, 0.0, kLongestScene,
                             "The scene's time at which to write it")
                      ->type_name("SECONDS")
                      ->needs(snapshot));
  add_file(command, "--resume", flags->resume, "Start from a snapshot, not from the beginning");
  add_file(command, "--save", flags->save, "A game's save: read first if it exists, and written at the end");
  return {&command, [flags] { return run(*flags); }};
}

}  // namespace maniple::cli
