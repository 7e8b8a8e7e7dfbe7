#include <fmt/format.h>

#include "commands/commands.hpp"
#include "io/json.hpp"

namespace maniple::cli {
namespace {

struct LinesFlags {
  std::string catalogue;  ///< Empty for the built-in one.
  bool json = false;
};

Json catalogue_json(const Catalogue& catalogue) {
  Json list = Json::array();
  for (const SpeechLine& line : catalogue) {
    Json when = Json::object();
    for (const LineCondition& condition : line.when) when[condition.key] = condition.words;
    list.push_back({{"bank", name(line.bank)},
                    {"text", line.text},
                    {"spoken", line.spoken.empty() ? line.text : line.spoken},
                    {"event", name(line.event)},
                    {"when", when},
                    {"chant", line.chant}});
  }
  return list;
}

std::string heading_of(const SpeechLine& line) {
  std::string text = fmt::format("{}: {}", name(line.bank), name(line.event));
  for (const LineCondition& condition : line.when)
    text += fmt::format(", {} {}", condition.key, fmt::join(condition.words, " or "));
  return line.chant ? text + ", chanted" : text;
}

std::string describe_catalogue(const Catalogue& catalogue) {
  std::string text;
  std::string heading;
  for (const SpeechLine& line : catalogue) {
    if (std::string next = heading_of(line); next != heading) {
      heading = std::move(next);
      text += heading + '\n';
    }
    text += fmt::format("  {}\n", printable(line.text));
  }
  return text + fmt::format("{} {}\n", catalogue.size(), catalogue.size() == 1 ? "line" : "lines");
}

Exit list_lines(const LinesFlags& flags) {
  const Result<Catalogue> catalogue =
      flags.catalogue.empty() ? built_in_catalogue() : load_catalogue(flags.catalogue);
  if (!catalogue) return exit_with_error(catalogue.error().message);
  if (flags.json) {
    print_json(catalogue_json(*catalogue));
  } else {
    fmt::print("{}", describe_catalogue(*catalogue));
  }
  return Exit::success;
}

}  // namespace

Command add_lines_command(CLI::App& app) {
  const auto flags = std::make_shared<LinesFlags>();
  CLI::App& command = *app.add_subcommand("lines", "List what the machines can say, or check your own lines");
  add_file(command, "catalogue", flags->catalogue, "A .toml file; by default the built-in catalogue");
  command.add_flag("--json", flags->json, "Print the lines as one JSON list");
  return {&command, [flags] { return list_lines(*flags); }};
}

}  // namespace maniple::cli
