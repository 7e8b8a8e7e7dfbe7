#include "level/import/obj/checked_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <system_error>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/read_file.hpp"

namespace maniple::importer {
namespace {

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

// An interrupted copy leaves zeros, and the text before them would pass for the whole level.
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

// Unknown statements are skipped, but bytes that are not text may hide a known statement.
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

}  // namespace

CheckedObjText::CheckedObjText(std::string_view text) : rest_(without_marks(text)) {
  require_no_zeros(rest_);
}

std::string_view CheckedObjText::next_statement() {
  // Files that were concatenated have a byte order mark each.
  if (rest_.starts_with("\xEF\xBB\xBF")) rest_ = without_byte_order_mark(rest_);
  line_ = ++lines_read_;
  std::string_view part = take_line(rest_);
  joined_ = part;
  // A comment that ends in a Windows folder must not swallow the next line.
  while (part.ends_with('\\') && part.find('#') == std::string_view::npos) {
    joined_.back() = ' ';
    part = take_line(rest_);
    joined_ += part;
    ++lines_read_;
  }
  return trimmed(joined_);
}

// Only the vertex numbers are passed on: tinyobjloader would take a third slash for another corner.
void CheckedObjText::append_corners(std::string_view words) {
  if (words.empty()) throw BadFile("a face needs vertices, as in \"f 1 2 3\"", line_);
  std::size_t corners = 0;
  for (; !words.empty(); ++corners) {
    const std::string_view word = take_word(words);
    const std::string_view vertex = word.substr(0, word.find('/'));
    int number = 0;
    if (!parse(vertex, number) || number == 0) {
      throw BadFile(fmt::format("\"{}\" is not a vertex number; they count from 1, or back from -1", word),
                    line_);
    }
    statement_.append(" ").append(vertex);
  }
  triangles_.add(std::max<std::size_t>(corners, 3) - 2);
}

CheckedObjText::int_type CheckedObjText::underflow() {
  while (!rest_.empty()) {
    std::string_view words = next_statement();
    const std::string_view keyword = take_word(words);
    require_text(keyword, line_);
    // A name may be "Wall #2", so only vertices and faces have trailing comments.
    const bool is_name = keyword == "o" || keyword == "g";
    if (!is_name && keyword != "v" && keyword != "f") continue;
    if (!is_name) words = trimmed(words.substr(0, words.find('#')));
    if (keyword == "v") {
      check_vertex(words, line_);
      vertices_.add(1);
    }
    statement_ = keyword;
    if (keyword == "f") {
      append_corners(words);
    } else {
      statement_.append(" ").append(words);
    }
    statement_ += '\n';
    setg(statement_.data(), statement_.data(), statement_.data() + statement_.size());
    return traits_type::to_int_type(statement_.front());
  }
  return traits_type::eof();
}

}  // namespace maniple::importer
