#include "level/import/obj/obj_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <system_error>
#include <utility>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/limit_counter.hpp"
#include "level/import/common/read_file.hpp"

namespace maniple::importer {
namespace {

constexpr std::size_t kPartSize = 1U << 16U;  // bytes

// These are called for every byte, and are several times quicker than `find_first_of`.
constexpr auto kIsBlank = [](char byte) { return byte == ' ' || byte == '\t'; };
constexpr auto kEndsLine = [](char byte) { return byte == '\r' || byte == '\n'; };

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && kIsBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && kIsBlank(text.back())) text.remove_suffix(1);
  return text;
}

template <class Test>
std::string_view take_until(std::string_view& text, Test is_separator) {
  const std::string_view taken(text.begin(), std::ranges::find_if(text, is_separator));
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = take_until(text, kEndsLine);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return trimmed(line);
}

std::string_view take_word(std::string_view& text) {
  const std::string_view word = take_until(text, kIsBlank);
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

std::string_view vertex_in(std::string_view corner) { return corner.substr(0, corner.find('/')); }

// Gives the number of its corners.
std::size_t check_corners(std::string_view words, std::size_t line) {
  if (words.empty()) throw BadFile("a face needs vertices, as in \"f 1 2 3\"", line);
  std::size_t corners = 0;
  for (; !words.empty(); ++corners) {
    const std::string_view word = take_word(words);
    int number = 0;
    if (!parse(vertex_in(word), number) || number == 0) {
      throw BadFile(fmt::format("\"{}\" is not a vertex number; they count from 1, or back from -1", word),
                    line);
    }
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

std::string_view without_marks(std::string_view text) {
  // Some programs write a string's terminator too, and DOS ended a text with Ctrl-Z.
  if (text.ends_with(std::string_view("\n\0", 2)) || text.ends_with('\x1A')) text.remove_suffix(1);
  return without_byte_order_mark(text);
}

// Calls `action` with the keyword, the other words and the line of each v, f, o and g statement.
template <class Action>
void for_statements(std::string_view text, const Action& action) {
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
    std::string_view words = trimmed(statement);
    const std::string_view keyword = take_word(words);
    require_text(keyword, first_line);
    // A name may be "Wall #2".
    if (keyword == "o" || keyword == "g") action(keyword, words, first_line);
    if (keyword == "v" || keyword == "f")
      action(keyword, trimmed(words.substr(0, words.find('#'))), first_line);
  }
}

}  // namespace

ObjSize check_obj_text(std::string_view text) {
  text = without_marks(text);
  require_no_zeros(text);
  Tally vertices = Tally::of_vertices();
  Tally triangles = Tally::of_triangles();
  for_statements(text, [&](std::string_view keyword, std::string_view words, std::size_t line) {
    if (keyword == "f") triangles.add(std::max<std::size_t>(check_corners(words, line), 3) - 2);
    if (keyword != "v") return;
    check_vertex(words, line);
    vertices.add(1);
  });
  return {static_cast<std::size_t>(vertices.total()), static_cast<std::size_t>(triangles.total())};
}

void clean_obj_text(std::string_view text, const std::function<void(const ObjText&)>& take_part) {
  ObjText part;
  for_statements(without_marks(text),
                 [&](std::string_view keyword, std::string_view words, std::size_t line) {
                   part.statements.append(keyword);
                   if (keyword == "f") {
                     // Only the vertex numbers are kept: tinyobjloader would take a third slash for another
                     // corner.
                     while (!words.empty()) part.statements.append(" ").append(vertex_in(take_word(words)));
                     part.face_lines.push_back(line);
                   } else {
                     part.statements.append(" ").append(words);
                   }
                   part.statements.append("\n");
                   if (part.statements.size() >= kPartSize) take_part(std::exchange(part, {}));
                 });
  take_part(part);
}

}  // namespace maniple::importer
