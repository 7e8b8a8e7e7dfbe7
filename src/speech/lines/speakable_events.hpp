// The events that a machine can speak of, and the conditions that a line can set on each.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/speech.hpp"

namespace maniple::speech {

/// A later event of the same group, about the same subject, supersedes an earlier one.
enum class EventGroup : std::uint8_t {
  move,
  order,
  sight,
  stun,
  charger,
  conversation,
  capture,
  formation,
  containment,
  mission
};

struct ConditionKey {
  std::string_view key;
  std::string_view (*word)(const Event&, const Speaker&);
  std::vector<std::string_view> words;  ///< Every value that the key can have in that event.
};

struct SpeakableEvent {
  EventKind event;
  EventGroup group;
  std::vector<ConditionKey> condition_keys;

  /// Null if the event has no such key.
  const ConditionKey* condition_key(std::string_view key) const;
};

std::span<const SpeakableEvent> speakable_events();
/// Null for an event that nobody speaks of.
const SpeakableEvent* find_speakable(EventKind event);

/// Whether the line's conditions hold for the event and the speaker. The line must be valid.
bool matches(const SpeechLine& line, const Event& event, const Speaker& speaker);
/// Whether `later` supersedes an event of that kind about `subject`.
bool supersedes(const Event& later, EventKind kind, Id subject);
/// Whether the event is only of an idle unit roaming or docking.
bool is_small_talk(const Event& event);

/// Each gives the cause and the fix, or nothing if all is well.
std::string condition_error(const LineCondition& condition, const SpeakableEvent& speakable_event);
std::string text_error(const SpeechLine& line);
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
