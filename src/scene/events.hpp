// The events of a scene: their fields, and the words that those can hold.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"
#include "scene/roles.hpp"

namespace maniple::scene {

/// A field that an expectation can ask about.
struct FieldForm {
  std::string_view key;
  std::vector<std::string> words = {};  ///< Empty if it holds a name.
  std::vector<Role> roles = {};         ///< What that can be the name of.
};

struct EventForm {
  std::string_view event;
  std::vector<FieldForm> fields;
};

std::span<const EventForm> event_forms();
std::span<const std::string> event_words();
/// Null if there is no such event.
const EventForm* find_event_form(std::string_view event);

/// `space` is the world's. The result is in the scene's.
SceneEvent with_names(const Event& event, const Names& names, const Space& space);

/// The `order_refused` for a call that the world rejected without an event of its own. `who` may be empty.
SceneEvent refusal(std::uint64_t tick, const std::string& who, ErrorCode code);

}  // namespace maniple::scene
