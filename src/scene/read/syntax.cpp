#include "scene/read/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace maniple::scene {
namespace {

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view line_in(std::string_view text, int line) {
  for (; line > 1 && contains(text, "\n"); --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

std::string_view after_blanks(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z'); }

std::string_view advise_on_value(std::string_view value) {
  if (value.empty()) return {};
  if (is_letter(value[0])) return "put words and names in double quotes";
  if (value[0] == '(') return "write a point in square brackets, as [1, 0, 2]";
  if (is_digit(value[0]) || value[0] == '-' || value[0] == '.') {
    return "write a number like 0.5, with no comma or unit, and a point like [1, 0, 2]";
  }
  return {};
}

std::string_view advise(std::string_view complaint, std::string_view line) {
  if (contains(complaint, "redefine")) {
    return "give each key once, and head each unit, squad, player, order or expect with [[double brackets]]";
  }
  line = after_blanks(line.substr(0, line.find('#')));
  if (contains(line, "\\")) return "write a path with forward slashes, or put it in 'single quotes'";
  if (contains(line, "\u201C") || contains(line, "\u201D")) return "use straight quotes, not curly ones";
  if (line.starts_with("//") || line.starts_with(';')) return "start a comment with #";
  if (line.starts_with("[profile."))
    return "quote a name that has blanks or accents, as [profile.\"night watch\"]";
  if (line.starts_with("v ") || line.starts_with("o ") || line.starts_with("mtllib ") ||
      line.starts_with('{')) {
    return "a scene is a TOML file; if this is a level, name it as the file of a scene's [level]";
  }
  const std::size_t equals = line.find('=');
  return equals == std::string_view::npos ? "" : advise_on_value(after_blanks(line.substr(equals + 1)));
}

}  // namespace

std::string explain_syntax(std::string_view complaint, std::string_view text, int line) {
  const std::string_view advice = advise(complaint, line_in(text, line));
  // The parser starts with "Error while parsing <what>: ", which adds nothing to the rest.
  const std::size_t colon = complaint.find(": ");
  if (colon != std::string_view::npos) complaint.remove_prefix(colon + 2);
  return fmt::format("not valid TOML: {}{}{}", complaint, advice.empty() ? "" : "; ", advice);
}

}  // namespace maniple::scene
