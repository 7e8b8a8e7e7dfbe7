#include "scene/events.hpp"

#include <algorithm>

#include "base/space.hpp"

namespace maniple::scene {
namespace {

constexpr std::string_view kRemoved = "removed";
constexpr std::string_view kOffLevel = "off_level";
constexpr std::string_view kNotApplicable = "not_applicable";

// `name` gives nothing past the last enumerator, so a new one is picked up without a change here.
template <class Enum>
std::vector<std::string> words_of() {
  std::vector<std::string> words;
  while (true) {
    const std::string_view word = name(static_cast<Enum>(words.size()));
    if (word.empty()) return words;
    words.emplace_back(word);
  }
}

std::vector<EventForm> make_forms() {
  using enum Role;
  const FieldForm who{.key = "who", .roles = {unit, squad}};
  const FieldForm body{.key = "who", .roles = {unit, player}};
  const FieldForm anything{.key = "who",
                           .roles = {unit, squad, player, geometry, door, obstacle, area, link}};
  const FieldForm blocker{.key = "blocker", .roles = {unit, squad, player, geometry, door, obstacle}};
  const FieldForm way{.key = "link", .roles = {link}};
  const FieldForm purpose{"purpose", words_of<Purpose>()};
  const FieldForm result{"result", words_of<Outcome>()};
  FieldForm reason{"reason", words_of<Refusal>()};
  for (const std::string_view word : {kRemoved, kOffLevel, kNotApplicable}) reason.words.emplace_back(word);
  return {{name(EventKind::move_started), {who, purpose}},
          {name(EventKind::move_ended), {who, purpose, result, blocker}},
          {name(EventKind::order_refused), {anything, reason}},
          {name(EventKind::link_entered), {body, way}},
          {name(EventKind::link_left), {body, way}},
          {name(EventKind::trapped), {body, blocker}},
          {name(EventKind::path_requested), {body}},
          {name(EventKind::path_withdrawn), {body}}};
}

}  // namespace

std::span<const EventForm> event_forms() {
  static const std::vector<EventForm> kForms = make_forms();
  return kForms;
}

std::span<const std::string> event_words() {
  static const std::vector<std::string> kWords = [] {
    std::vector<std::string> words;
    for (const EventForm& form : event_forms()) words.emplace_back(form.event);
    return words;
  }();
  return kWords;
}

const EventForm* find_event_form(std::string_view event) {
  const std::span<const EventForm> all = event_forms();
  const auto found = std::ranges::find(all, event, &EventForm::event);
  return found == all.end() ? nullptr : &*found;
}

SceneEvent with_names(const Event& event, const Names& names, const Space& space) {
  SceneEvent named{.tick = event.tick, .event = name(event.kind)};
  const auto add_text = [&named](std::string_view key, std::string_view text) {
    named.fields.emplace_back(key, std::string(text));
  };
  const auto add_serial = [&] { named.fields.emplace_back("serial", event.serial); };
  const auto add_destination = [&] {
    named.fields.emplace_back("destination", from_host(space, event.destination));
  };
  const auto add_move = [&] {
    add_serial();
    add_text("purpose", name(event.purpose));
    add_destination();
  };
  add_text("who", names.name_of(event.who));
  switch (event.kind) {
    case EventKind::move_started: add_move(); break;
    case EventKind::move_ended:
      add_move();
      add_text("result", name(event.result));
      break;
    case EventKind::order_refused: add_text("reason", name(event.reason)); break;
    case EventKind::link_entered:
    case EventKind::link_left:
      add_text("link", names.name_of(event.link));
      add_destination();
      break;
    case EventKind::trapped: break;
    case EventKind::path_requested:
      add_serial();
      add_destination();
      break;
    case EventKind::path_withdrawn: add_serial(); break;
  }
  if (event.blocker) add_text("blocker", names.name_of(event.blocker));
  return named;
}

SceneEvent refusal(std::uint64_t tick, const std::string& who, ErrorCode code) {
  std::string_view reason = kNotApplicable;
  if (code == ErrorCode::stale_id) reason = kRemoved;
  if (code == ErrorCode::off_level) reason = kOffLevel;
  SceneEvent event{.tick = tick, .event = name(EventKind::order_refused)};
  if (!who.empty()) event.fields.emplace_back("who", who);
  event.fields.emplace_back("reason", std::string(reason));
  return event;
}

}  // namespace maniple::scene
