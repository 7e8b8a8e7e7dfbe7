#include "scene/events.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/space.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

template <auto kMember>
FieldForm word(std::string_view key) {
  using Enum = std::remove_cvref_t<decltype(Event{}.*kMember)>;
  const FieldForm::Word source = [](const Event& event) { return maniple::name(event.*kMember); };
  return {.key = key, .source = source, .words = words_of<Enum>()};
}

EventForm form(EventKind kind, std::vector<FieldForm> fields) {
  return {maniple::name(kind), std::move(fields)};
}

std::vector<EventForm> make_forms() {
  using enum Noun;
  const auto who = [](std::vector<Noun> nouns) { return FieldForm{"who", &Event::who, std::move(nouns)}; };
  const FieldForm mover = who({unit, squad});
  const FieldForm body = who({unit, player});
  const FieldForm machine = who({unit});
  const FieldForm serial{"serial", &Event::serial};
  const FieldForm destination{"destination", &Event::destination};
  const FieldForm purpose = word<&Event::purpose>("purpose");
  const FieldForm owner{"owner", &Event::owner, {group}};
  const FieldForm quarry{"target", &Event::target, {unit, player}};
  const FieldForm target{"target", &Event::target, {player}};
  const FieldForm blocker{"blocker", &Event::blocker, {unit, squad, player, geometry, door, obstacle}};
  const FieldForm way{"link", &Event::link, {link}};
  const FieldForm dock{"charger", &Event::target, {charger}};
  const FieldForm place{"zone", &Event::target, {zone}};
  FieldForm reason = word<&Event::reason>("reason");
  for (const std::string& more : words_of<Rejection>()) reason.words.push_back(more);
  return {
      form(EventKind::move_started, {mover, serial, purpose, destination, quarry, owner}),
      form(EventKind::move_ended,
           {mover, serial, purpose, destination, word<&Event::result>("result"), blocker, quarry, owner}),
      form(EventKind::order_refused, {who(all_nouns()), reason}),
      form(EventKind::link_entered, {body, way, destination}),
      form(EventKind::link_left, {body, way, destination}),
      form(EventKind::trapped, {body, blocker}),
      form(EventKind::path_requested, {body, serial, destination, {"speed", &Event::speed}}),
      form(EventKind::path_withdrawn, {body, serial}),
      form(EventKind::target_seen, {machine, target, destination}),
      form(EventKind::sight_lost, {machine, target, destination}),
      form(EventKind::support_called, {machine, target, destination}),
      form(EventKind::stunned, {machine, target}),
      form(EventKind::stun_ended, {machine, target}),
      form(EventKind::docked, {machine, dock}),
      form(EventKind::undocked, {machine, dock}),
      form(EventKind::unit_reserved, {machine, owner}),
      form(EventKind::unit_released, {machine, owner}),
      form(EventKind::zone_entered, {who({player}), place}),
      form(EventKind::zone_left, {who({player}), place}),
  };
}

struct Reading {
  using Value = std::optional<SceneEvent::Value>;

  const Event& event;
  const Names& names;
  const Space& space;

  Value operator()(Id Event::* member) const {
    const Id id = event.*member;
    // Most moves are the mover's own, which goes without saying.
    if (!id || (member == &Event::owner && id == event.who)) return std::nullopt;
    return std::string(names.name_of(id));
  }
  Value operator()(FieldForm::Word word) const { return std::string(word(event)); }
  Value operator()(Vec3 Event::* member) const { return from_host(space, event.*member); }
  Value operator()(Serial Event::* member) const { return event.*member; }
  Value operator()(float Event::* member) const { return event.*member; }
};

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
  SceneEvent named{.tick = event.tick, .event = maniple::name(event.kind)};
  for (const FieldForm& field : find_event_form(named.event)->fields) {
    if (Reading::Value value = std::visit(Reading{event, names, space}, field.source))
      named.fields.emplace_back(field.key, *std::move(value));
  }
  return named;
}

std::string_view name(Rejection rejection) {
  switch (rejection) {
    case Rejection::removed: return "removed";
    case Rejection::off_level: return "off_level";
    case Rejection::not_applicable: return "not_applicable";
    case Rejection::absent: return "absent";
    case Rejection::runaway: return "runaway";
  }
  return {};
}

Rejection rejection_for(ErrorCode code) {
  if (code == ErrorCode::stale_id) return Rejection::removed;
  return code == ErrorCode::off_level ? Rejection::off_level : Rejection::not_applicable;
}

SceneEvent refusal(std::uint64_t tick, const std::string& who, Rejection why) {
  SceneEvent event{.tick = tick, .event = maniple::name(EventKind::order_refused)};
  if (!who.empty()) event.fields.emplace_back("who", who);
  event.fields.emplace_back("reason", std::string(name(why)));
  return event;
}

}  // namespace maniple::scene
