// `maniple lines` and `maniple say`.
#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/output.hpp"

namespace maniple::cli {
namespace {

std::string occasion_of(const SpeechLine& line) {
  std::string text = fmt::format("{}: {}", name(line.bank), name(line.event));
  for (const LineCondition& condition : line.when)
    text += fmt::format(", {} {}", condition.key, fmt::join(condition.words, " or "));
  return line.chant ? text + ", chanted" : text;
}

std::string script_of(const Catalogue& catalogue) {
  std::string text;
  std::string heading;
  for (const SpeechLine& line : catalogue) {
    if (std::string occasion = occasion_of(line); occasion != heading) {
      heading = std::move(occasion);
      text += heading + '\n';
    }
    text += fmt::format("  {}\n", printable(line.text));
  }
  return text + fmt::format("{} {}\n", catalogue.size(), catalogue.size() == 1 ? "line" : "lines");
}

Status write_mono(const std::string& path, const Samples& samples) {
  Draft draft(path);
  Result<WavFile> file = WavFile::create(draft.path(), 1);
  draft.note(file ? file->write(samples) : file.error());
  if (draft.status()) draft.note(file->close());
  draft.flush();
  draft.commit();
  return draft.status();
}

}  // namespace

Exit list_lines(const LinesFlags& flags) {
  const Result<Catalogue> catalogue =
      flags.catalogue.empty() ? built_in_catalogue() : load_catalogue(flags.catalogue);
  if (!catalogue) return refuse(catalogue.error().message);
  fmt::print("{}", flags.json ? json_line(*catalogue) : script_of(*catalogue));
  return Exit::success;
}

Exit say(const SayFlags& flags) {
  if (const Status available = speech_available(); !available)
    return refuse("maniple say: " + available.error().message);
  const Result<Samples> samples =
      synthesise(flags.text, flags.plain ? std::nullopt : std::optional(voice_of(flags.as)));
  if (!samples) return refuse("maniple say: the text cannot be said: " + samples.error().message);
  if (const Status written = write_mono(flags.output, *samples); !written)
    return refuse(written.error().message);
  fmt::print("{}: {:.2f} s in {}\n", flags.output, static_cast<double>(samples->size()) / kSpeechRate,
             flags.plain ? "Flite's own voice" : "the voice of " + json_text(flags.as));
  return Exit::success;
}

}  // namespace maniple::cli
