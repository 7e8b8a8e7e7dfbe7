#include "scene/read/encoding.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace maniple::scene {
namespace {

/// Appends to `text` up to the first error, at which it throws.
void append_utf16(std::string_view bytes, bool is_big_endian, std::string& text) {
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    const auto high = static_cast<unsigned char>(bytes[is_big_endian ? at : at + 1]);
    const auto low = static_cast<unsigned char>(bytes[is_big_endian ? at + 1 : at]);
    units += static_cast<char16_t>((high << 8U) | low);
  }
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  if (bytes.size() % 2 != 0) throw utf8::not_enough_room();
}

}  // namespace

std::optional<std::string> decode(std::string_view bytes, Diagnostics& diagnostics) {
  if (bytes.starts_with("glTF\x02")) {
    diagnostics.add(0, "this is a level, not a scene; name it as the file of a scene's [level]");
    return std::nullopt;
  }
  std::string text;
  try {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
      append_utf16(bytes.substr(2), bytes[0] == '\xFE', text);
    } else {
      text = bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    }
  } catch (const utf8::exception&) {
    text += '\0';  // Reported below, on the line where the conversion stopped.
  }
  // A NUL is valid UTF-8, but in a text file it means UTF-16 without its byte order mark.
  const auto invalid = std::find(text.begin(), utf8::find_invalid(text.begin(), text.end()), '\0');
  if (invalid == text.end()) return text;
  diagnostics.add(1 + static_cast<int>(std::count(text.begin(), invalid, '\n')),
                  "this is not UTF-8 text, nor UTF-16 with a byte order mark; save the file as UTF-8");
  return std::nullopt;
}

}  // namespace maniple::scene
