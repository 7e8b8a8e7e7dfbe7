#include "speech/sound/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/random.hpp"

namespace maniple::speech {
namespace {

constexpr std::size_t kLongestLine = 200;  // characters

// What word processors put in place of the plain marks, in UTF-8.
constexpr auto kTypography = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"\xe2\x80\x98", "'"},
    {"\xe2\x80\x99", "'"},
    {"\xe2\x80\x9c", "\""},
    {"\xe2\x80\x9d", "\""},
    {"\xe2\x80\x93", ", "},
    {"\xe2\x80\x94", ", "},
    {"\xe2\x80\xa6", "..."},
    {"\xc2\xa0", " "},
    {"\t", " "},
    {"\r", " "},
    {"\n", " "},
});

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_letter(char letter) { return is_capital(letter) || (letter >= 'a' && letter <= 'z'); }

Error unspeakable(std::string cause) { return {ErrorCode::invalid_argument, std::move(cause)}; }

/// s at Flite's own pace, fitted to the built-in lines.
float seconds_of(char letter, char before) {
  if (is_digit(letter)) return 0.7F;
  // Capitals in a row may be spelt out.
  if (is_capital(letter) && is_capital(before)) return 0.3F;
  if (is_letter(letter) || letter == ' ' || letter == '\'' || letter == '-') return 0.056F;
  return std::string_view(".,:;?!\"()").find(letter) == std::string_view::npos ? 0.6F : 0.5F;
}

}  // namespace

// FNV-1a
std::uint64_t fingerprint(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
  return hash;
}

Result<std::string> speakable(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const auto* mark = std::ranges::find_if(
        kTypography, [text](const auto& entry) { return text.starts_with(entry.first); });
    if (mark != kTypography.end()) {
      plain += mark->second;
      text.remove_prefix(mark->first.size());
    } else if (text.front() >= ' ' && text.front() <= '~') {
      plain += text.front();
      text.remove_prefix(1);
    } else {
      return unspeakable("character " + std::to_string(plain.size() + 1) +
                         " is one that Flite cannot say; spell the word as it sounds, in the letters a to z");
    }
  }
  if (std::ranges::none_of(plain, [](char letter) { return is_letter(letter) || is_digit(letter); }))
    return unspeakable("there is no word to say; write one at least");
  if (plain.size() > kLongestLine) {
    return unspeakable("it has " + std::to_string(plain.size()) + " characters; shorten it to " +
                       std::to_string(kLongestLine));
  }
  return plain;
}

float seconds_for(std::string_view text, const Voice& voice) {
  float seconds = 0.4F;
  char before = ' ';
  for (const char letter : text) seconds += seconds_of(letter, std::exchange(before, letter));
  return seconds * voice.drawl / voice.depth;
}

}  // namespace maniple::speech

namespace maniple {

Voice voice_of(std::string_view identity) {
  const auto between = [seed = speech::fingerprint(identity)](std::uint64_t trait, float low, float high) {
    return low + (high - low) * random01(seed, trait, 0);
  };
  return {.depth = between(0, 0.74F, 0.88F),
          .drawl = between(1, 0.94F, 1.04F),
          .ring = between(2, 0.0015F, 0.004F)};
}

}  // namespace maniple
