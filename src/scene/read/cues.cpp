#include "scene/events.hpp"
#include "scene/keys.g.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {

std::optional<SceneCue> read_cue(Table& table) {
  SceneCue cue;
  std::string event;
  table.read_word("event", cue_names(), event);
  table.require_only("event");
  table.read_keys(kCueKeys, cue);
  cue.lines = table.finish();
  const EventType* form = find_event_type(event);
  if (form == nullptr) return std::nullopt;
  cue.event = static_cast<EventKind>(form - event_types().data());
  return cue;
}

}  // namespace maniple::scene
