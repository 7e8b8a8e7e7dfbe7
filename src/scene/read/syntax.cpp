#include "scene/read/syntax.hpp"

#include <fmt/core.h>

#include <algorithm>
#include "scene/messages.hpp"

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
  const std::string word = lower_case(std::string(value.substr(0, value.find_first_of(" \t\r"))));
  if (word == "true" || word == "false") return "write true and false in lower case";
  if (is_letter(value[0])) return "put words and names in double quotes";
  if (value[0] == '(') return "write a point in square brackets, as [1, 0, 2]";
  if (is_digit(value[0]) || value[0] == '-' || value[0] == '.') {
    return "write a number like 0.5, with no comma or unit, and a point like [1, 0, 2]";
  }
  return {};
}

std::string_view advise(std::string_view message, std::string_view line) {
  if (contains(message, "redefine")) {
    return "give each key once, and head each unit, squad, player, order or expect with [[double brackets]]";
  }
  if (contains(message, R"(after '\r')")) return "save the file with LF or CRLF line endings";
  if (contains(message, R"(\u00A0)")) return "that is a no-break space; type an ordinary one";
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

bool is_balanced(std::string_view value) {
  const auto count = [value](char letter) { return std::ranges::count(value, letter); };
  return count('[') == count(']') && count('{') == count('}') && !contains(value, R"(""")") &&
         !contains(value, "'''");
}

bool is_key(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char letter) {
    return is_letter(letter) || is_digit(letter) || contains("_-. \t", {&letter, 1});
  });
}

std::string as_text(std::string_view value) {
  value = after_blanks(value.substr(0, value.find('#')));
  std::string text(value.substr(0, value.find_last_not_of(" \t\r") + 1));
  for (const std::string_view mark : {"\u201C", "\u201D"}) {
    if (const std::size_t at = text.find(mark); at != std::string::npos) text.erase(at, mark.size());
  }
  std::erase_if(text, [](char letter) {
    return letter == '"' || letter == '\'' || static_cast<unsigned char>(letter) < ' ';
  });
  return '\'' + text + '\'';
}

}  // namespace

Patch patch_line(std::string_view message, std::string& text, int line) {
  const std::string_view whole = line_in(text, line);
  const auto start = static_cast<std::size_t>(whole.data() - text.data());
  if (after_blanks(whole).starts_with("//") || after_blanks(whole).starts_with(';')) {
    text.erase(start, whole.size());
    return Patch::value;
  }
  const std::size_t equals = whole.find('=');
  if (equals == std::string_view::npos || !is_key(whole.substr(0, equals))) return Patch::none;
  const std::string_view value = whole.substr(equals + 1);
  if (!is_balanced(value)) return Patch::none;
  const bool has_tables = contains(value, "{");
  if (contains(message, "redefine")) {
    text.erase(start, whole.size());
    // Most likely a heading is missing.
    return Patch::tables;
  }
  text.replace(start + equals + 1, value.size(), as_text(value));
  return has_tables ? Patch::tables : Patch::value;
}

std::string explain_syntax(std::string_view message, std::string_view text, int line) {
  const std::string_view advice = advise(message, line_in(text, line));
  // The parser starts with "Error while parsing <what>: ", which adds nothing to the rest.
  const std::size_t colon = message.find(": ");
  if (colon != std::string_view::npos) message.remove_prefix(colon + 2);
  return fmt::format("not valid TOML: {}{}{}", message, advice.empty() ? "" : "; ", advice);
}

}  // namespace maniple::scene
