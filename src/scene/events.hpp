// The events of a scene, for its log, expectations and reactions. api/events.toml describes each.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/entity_kind.hpp"
#include "scene/enums.g.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

struct EventField {
  using Word = std::string_view (*)(const Event&);
  /// The slots of the formation that the event is about, which only the world has.
  struct Slots {};

  std::string_view key;
  /// Where its value is. An id that names nothing is left out of the event.
  std::variant<Id Event::*, Word, Vec3 Event::*, Serial Event::*, float Event::*, Slots> source;
  std::vector<EntityKind> entity_kinds = {};  ///< For an id, what it can name.
  std::vector<std::string> words = {};        ///< For a word, all that it can be.

  /// Whether an expectation or a reaction can ask for a value of it.
  bool is_text() const { return !entity_kinds.empty() || !words.empty(); }
  bool is_point() const { return std::holds_alternative<Vec3 Event::*>(source); }
};

/// The one event that is not the world's.
inline constexpr std::string_view kSpeechEvent = "speech";

struct EventType {
  std::string_view event;
  std::vector<EventField> fields;
};

/// In the order of `EventKind`.
std::vector<EventType> world_event_types();
/// The same, and then speech.
std::span<const EventType> event_types();
std::span<const std::string> event_names();
/// The names of the events that can be a cue.
std::vector<std::string> cue_names();
/// Null if there is no such event.
const EventType* find_event_type(std::string_view event);

/// For an event of the world's last step. `space` is the world's. The result is in the scene's.
SceneEvent with_names(const Event& event, const World& world, const Names& names, const Space& space);

SceneEvent with_names(const Utterance& line, const Names& names);

/// A `Rejection` is a reason for `order_refused` that is the stage's own, since the world has no event for
/// it.
Rejection rejection_for(ErrorCode code);
/// `who` and `detail` may be empty.
SceneEvent refusal(std::uint64_t tick, const std::string& who, Rejection why, const std::string& detail = {});

}  // namespace maniple::scene
