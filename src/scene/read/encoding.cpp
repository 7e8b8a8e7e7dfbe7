#include "scene/read/encoding.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace maniple::scene {
namespace {

constexpr std::uint32_t kHighSurrogates = 0xD800;
constexpr std::uint32_t kLowSurrogates = 0xDC00;
constexpr std::uint32_t kSurrogatesEnd = 0xE000;
// The first code point that takes one, two, three and four bytes of UTF-8, and the first that is none.
constexpr std::array<std::uint32_t, 5> kFirstOfLength = {0, 0x80, 0x800, 0x10000, 0x110000};

std::uint32_t byte_at(std::string_view bytes, std::size_t at) {
  return static_cast<unsigned char>(bytes[at]);
}

void append_utf8(std::uint32_t code, std::string& text) {
  std::uint32_t following = 0;
  while (code >= kFirstOfLength.at(following + 1)) ++following;
  const std::uint32_t marker = following == 0 ? 0 : (0xFF80U >> following) & 0xFFU;
  text += static_cast<char>(marker | (code >> (6 * following)));
  while (following > 0) {
    --following;
    text += static_cast<char>(0x80U | ((code >> (6 * following)) & 0x3FU));
  }
}

// A lone surrogate or half a unit comes out as invalid UTF-8, which is then reported with its line.
std::string from_utf16(std::string_view bytes, std::endian order) {
  const std::size_t high = order == std::endian::big ? 0 : 1;
  const auto unit_at = [&](std::size_t at) {
    return at + 1 < bytes.size() ? (byte_at(bytes, at + high) << 8U) | byte_at(bytes, at + 1 - high)
                                 : kHighSurrogates;
  };
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    std::uint32_t code = unit_at(at);
    const std::uint32_t next = unit_at(at + 2);
    if (code >= kHighSurrogates && code < kLowSurrogates && next >= kLowSurrogates && next < kSurrogatesEnd) {
      code = kFirstOfLength[3] + ((code - kHighSurrogates) << 10U) + (next - kLowSurrogates);
      at += 2;
    }
    append_utf8(code, text);
  }
  return text;
}

// In bytes; 0 if `text` does not start with a character that a text file can hold.
std::size_t first_character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead == 0 ? 0 : 1;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  std::uint32_t code = lead & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte_at(text, at) & 0xC0U) != 0x80U) return 0;
    code = (code << 6U) | (byte_at(text, at) & 0x3FU);
  }
  const bool is_surrogate = code >= kHighSurrogates && code < kSurrogatesEnd;
  return code >= kFirstOfLength.at(length - 1) && code < kFirstOfLength.at(length) && !is_surrogate ? length
                                                                                                    : 0;
}

std::string without_mark(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return from_utf16(bytes.substr(2), std::endian::little);
  if (bytes.starts_with("\xFE\xFF")) return from_utf16(bytes.substr(2), std::endian::big);
  return std::string(bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes);
}

}  // namespace

std::optional<std::string> decode(std::string_view bytes, Mistakes& mistakes) {
  if (bytes.starts_with("glTF\x02")) {
    mistakes.add(0, "this is a level, not a scene; name it as the file of a scene's [level]");
    return std::nullopt;
  }
  std::string text = without_mark(bytes);
  int line = 1;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = first_character_length(rest);
    if (length == 0) {
      mistakes.add(line, "this is not UTF-8 text, nor UTF-16 with a byte order mark; save the file as UTF-8");
      return std::nullopt;
    }
    if (rest[0] == '\n') ++line;
    rest.remove_prefix(length);
  }
  return text;
}

}  // namespace maniple::scene
