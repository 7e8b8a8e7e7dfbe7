// The events of a scene. Each is one case of the switch in events.cpp, which serves the log, the expectations
// and the reactions alike.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/nouns.hpp"

namespace maniple::scene {

struct FieldForm {
  using Word = std::string_view (*)(const Event&);
  /// Those of the formation that the event is about, which only the world has.
  struct Slots {};

  std::string_view key;
  /// Where its value is. An id that names nothing is left out of the event.
  std::variant<Id Event::*, Word, Vec3 Event::*, Serial Event::*, float Event::*, Slots> source;
  std::vector<Noun> nouns = {};         ///< For an id, what it can name.
  std::vector<std::string> words = {};  ///< For a word, all that it can be.

  /// Whether an expectation or a reaction can ask for a value of it.
  bool is_text() const { return !nouns.empty() || !words.empty(); }
  bool is_point() const { return std::holds_alternative<Vec3 Event::*>(source); }
};

/// The one event that is not the world's.
inline constexpr std::string_view kSpeechEvent = "speech";

struct EventForm {
  std::string_view event;
  std::vector<FieldForm> fields;
};

std::span<const EventForm> event_forms();
std::span<const std::string> event_words();
/// Of those that can be a cue.
std::vector<std::string> cue_words();
/// Null if there is no such event.
const EventForm* find_event_form(std::string_view event);

/// For an event of the world's last step. `space` is the world's. The result is in the scene's.
SceneEvent with_names(const Event& event, const World& world, const Names& names, const Space& space);

SceneEvent with_names(const Utterance& line, const Names& names);

/// The reasons for an `order_refused` that are the stage's own, since the world has no event for them.
enum class Rejection : std::uint8_t {
  removed,
  off_level,
  not_applicable,
  absent,
  runaway,
  in_use,
  not_established,
  not_asked,
  cannot_talk,
  not_locked,
  no_marker
};

std::string_view name(Rejection rejection);
Rejection rejection_for(ErrorCode code);
/// `who` and `detail` may be empty.
SceneEvent refusal(std::uint64_t tick, const std::string& who, Rejection why, const std::string& detail = {});

}  // namespace maniple::scene
