#include "level/import/obj_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <system_error>

#include "level/import/bad_file.hpp"
#include "level/import/file.hpp"
#include "level/import/tally.hpp"

namespace maniple::importer {
namespace {

constexpr std::string_view kBlanks = " \t";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
  const std::string_view taken = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = take_until(text, "\r\n");
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return trimmed(line);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = take_until(text, kBlanks);
  text = trimmed(text);
  return word;
}

template <class Number>
bool parse(std::string_view word, Number& number) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  const char* const first = word.data();
  const auto [end, error] = std::from_chars(first, first + word.size(), number);
  return error == std::errc() && end == first + word.size();
}

void check_vertex(std::string_view words, std::size_t line) {
  for (int axis = 0; axis < 3; ++axis) {
    const std::string_view word = take_word(words);
    if (word.empty()) throw BadFile("a vertex needs three coordinates, as in \"v 1 0 2.5\"", line);
    double coordinate = 0;
    if (!parse(word, coordinate) || !std::isfinite(coordinate)) {
      throw BadFile(fmt::format("the coordinate \"{}\" is not a finite number; write it like -2.5", word),
                    line);
    }
  }
}

// Gives the number of its corners. Only their vertex numbers are kept: tinyobjloader would take a third slash
// for another corner.
std::size_t add_corners(std::string_view words, std::size_t line, std::string& statements) {
  if (words.empty()) throw BadFile("a face needs vertices, as in \"f 1 2 3\"", line);
  std::size_t corners = 0;
  for (; !words.empty(); ++corners) {
    const std::string_view word = take_word(words);
    int number = 0;
    const std::string_view vertex = word.substr(0, word.find('/'));
    if (!parse(vertex, number) || number == 0) {
      throw BadFile(fmt::format("\"{}\" is not a vertex number; they count from 1, or back from -1", word),
                    line);
    }
    statements.append(" ").append(vertex);
  }
  return corners;
}

// A copy that broke off leaves zeros, and what came before them would pass for the whole level.
void require_no_zeros(std::string_view text) {
  const std::size_t first = text.find('\0');
  if (first == std::string_view::npos) return;
  const std::size_t zeros = std::min(text.find_first_not_of('\0', first), text.size()) - first;
  std::size_t line = 0;
  for (std::string_view before = text.substr(0, first + 1); !before.empty(); ++line) take_line(before);
  throw BadFile(
      fmt::format("the text has {} zero {} from byte {} on; the file is damaged or is not UTF-8, so "
                  "copy or export it again",
                  with_commas(zeros), zeros == 1 ? "byte" : "bytes", with_commas(first)),
      line);
}

// A statement that is not known is passed over, but other bytes may hide one that is.
void require_text(std::string_view keyword, std::size_t line) {
  const std::string_view word = keyword.substr(0, keyword.find('#'));
  const auto is_odd = [](unsigned char byte) { return byte < ' ' || byte > '~'; };
  if (std::ranges::none_of(word, is_odd)) return;
  throw BadFile(
      fmt::format("the line's first word has the byte 0x{:02X}, which no statement has; delete that, "
                  "or if the file is damaged, copy or export it again",
                  static_cast<unsigned char>(*std::ranges::find_if(word, is_odd))),
      line);
}

struct Totals {
  Tally vertices = Tally::of_vertices();
  Tally triangles = Tally::of_triangles();
};

void add_statement(std::string_view words, std::size_t line, ObjText& clean, Totals& totals) {
  const std::string_view keyword = take_word(words);
  require_text(keyword, line);
  const bool is_name = keyword == "o" || keyword == "g";
  if (!is_name && keyword != "v" && keyword != "f") return;
  if (!is_name) words = trimmed(words.substr(0, words.find('#')));  // A name may be "Wall #2".
  if (keyword == "v") {
    check_vertex(words, line);
    totals.vertices.add(1);
  }
  clean.statements.append(keyword);
  if (keyword == "f") {
    totals.triangles.add(std::max<std::size_t>(add_corners(words, line, clean.statements), 3) - 2);
    clean.face_lines.push_back(line);
  } else {
    clean.statements.append(" ").append(words);
  }
  clean.statements.append("\n");
}

}  // namespace

ObjText clean_obj_text(std::string_view text) {
  // Some programs write a string's terminator too, and DOS ended a text with Ctrl-Z.
  if (text.ends_with(std::string_view("\n\0", 2)) || text.ends_with('\x1A')) text.remove_suffix(1);
  text = without_byte_order_mark(text);
  require_no_zeros(text);
  ObjText clean;
  Totals totals;
  std::string statement;
  for (std::size_t line = 1; !text.empty(); ++line) {
    const std::size_t first_line = line;
    // Files that were joined have a mark each.
    if (text.starts_with("\xEF\xBB\xBF")) text = without_byte_order_mark(text);
    std::string_view part = take_line(text);
    statement = part;
    // A comment that ends in a Windows folder must not swallow the next line.
    while (part.ends_with('\\') && part.find('#') == std::string_view::npos) {
      statement.back() = ' ';
      part = take_line(text);
      statement += part;
      ++line;
    }
    add_statement(trimmed(statement), first_line, clean, totals);
  }
  return clean;
}

}  // namespace maniple::importer
