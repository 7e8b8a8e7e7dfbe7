#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/interrupts.hpp"
#include "io/json.hpp"

namespace maniple::cli {
namespace {

struct SayFlags {
  std::string text;
  std::string as = "machine";  ///< A unit's name.
  bool plain = false;
  std::string output = "say.wav";
};

Status write_mono(const std::string& path, const Samples& samples) {
  Draft draft(path);
  Result<WavFile> file = WavFile::create(draft.path(), 1);
  draft.note(file ? file->write(samples) : file.error());
  if (draft.status()) draft.note(file->close());
  draft.flush();
  draft.commit();
  return draft.status();
}

Exit say(const SayFlags& flags) {
  if (const Status available = speech_available(); !available)
    return exit_with_error("maniple say: " + available.error().message);
  const Result<Samples> samples =
      synthesise(flags.text, flags.plain ? std::nullopt : std::optional(voice_of(flags.as)));
  if (!samples) return exit_with_error("maniple say: the text cannot be said: " + samples.error().message);
  if (const Status written = write_mono(flags.output, *samples); !written)
    return exit_with_error(written.error().message);
  fmt::print("{}: {:.2f} s in {}\n", flags.output, static_cast<double>(samples->size()) / kSpeechRate,
             flags.plain ? "Flite's own voice" : "the voice of " + json_text(flags.as));
  return Exit::success;
}

}  // namespace

Command add_say_command(CLI::App& app) {
  const auto flags = std::make_shared<SayFlags>();
  CLI::App& command = *app.add_subcommand("say", "Write a text, in a machine's voice, to a WAV file");
  command.add_option("text", flags->text, "English, in quotes")->type_name("TEXT")->required();
  CLI::Option* as = command.add_option("--as", flags->as, "The unit whose voice it is")->type_name("NAME");
  command.add_flag("--plain", flags->plain, "Leave Flite's own voice as it is")->excludes(as);
  add_file(command, "-o,--output", flags->output, "say.wav by default");
  return {&command, [flags] { return say(*flags); }};
}

}  // namespace maniple::cli
