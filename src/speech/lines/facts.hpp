// The events that a machine can speak of, and what a line can ask of each.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/speech.hpp"

namespace maniple::speech {

/// A later event of the same story, about the same subject, makes an earlier one old news.
enum class Story : std::uint8_t { move, order, sight, stun, charger, talk, capture, shape, seal, mission };

struct Trait {
  std::string_view key;
  std::string_view (*word)(const Event&, const Speaker&);
  std::vector<std::string_view> words;  ///< All that it can be in that event.
};

struct Fact {
  EventKind event;
  Story story;
  std::vector<Trait> traits;

  /// Null if it has none of that key.
  const Trait* trait(std::string_view key) const;
};

std::span<const Fact> facts();
/// Null for an event that nobody speaks of.
const Fact* fact_of(EventKind event);

/// Whether the line is true of the event, in that mouth. The line must be sound.
bool suits(const SpeechLine& line, const Event& event, const Speaker& speaker);
/// Whether `later` makes old news of an event of that kind about `subject`.
bool overtakes(const Event& later, EventKind kind, Id subject);
/// Whether it is only a unit passing its time.
bool is_small_talk(const Event& event);

/// Each gives the cause and the fix, or nothing if all is well.
std::string fault_in(const LineCondition& condition, const Fact& fact);
std::string fault_in_text(const SpeechLine& line);
/// `a, b or c`
std::string choice_of(std::span<const std::string_view> words);

/// In the order of the enumerators, from `first` up to but not including `end`.
template <class Enum>
std::vector<std::string_view> names_of(Enum first = {}, std::optional<Enum> end = {}) {
  std::vector<std::string_view> words;
  while (true) {
    const auto value = static_cast<Enum>(static_cast<std::size_t>(first) + words.size());
    if (value == end || name(value).empty()) return words;
    words.push_back(name(value));
  }
}

}  // namespace maniple::speech
