#include "scene/events.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {

std::optional<SceneCue> read_cue(Table& table) {
  SceneCue cue;
  std::string event;
  table.read_word("event", cue_words(), event);
  table.require_only("event");
  table.read("timeout", cue.def.timeout);
  table.read("holds", cue.def.holds);
  table.read("locks", cue.def.locks);
  table.read("acknowledge", cue.acknowledge);
  table.read("succeeds", cue.succeeds);
  cue.lines = table.finish();
  const EventForm* form = find_event_form(event);
  if (form == nullptr) return std::nullopt;
  cue.event = static_cast<EventKind>(form - event_forms().data());
  return cue;
}

}  // namespace maniple::scene
