#include "scene/events.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/space.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

template <auto Member>
FieldForm word(std::string_view key) {
  using Enum = std::remove_cvref_t<decltype(Event{}.*Member)>;
  const FieldForm::Word source = [](const Event& event) { return maniple::name(event.*Member); };
  return {.key = key, .source = source, .words = words_of<Enum>()};
}

/// For an event that has only the values from `first` to `last`, so that nobody waits for another.
template <auto Member, class Enum>
FieldForm word(std::string_view key, Enum first, std::optional<Enum> last = {}) {
  FieldForm field = word<Member>(key);
  if (last) field.words.resize(static_cast<std::size_t>(*last) + 1);
  field.words.erase(field.words.begin(), field.words.begin() + static_cast<int>(first));
  return field;
}

FieldForm refusal_reason() {
  FieldForm reason = word<&Event::reason>("reason");
  for (const std::string& more : words_of<Rejection>()) reason.words.push_back(more);
  return reason;
}

std::vector<FieldForm> of_formation(std::initializer_list<FieldForm> more) {
  using enum Noun;
  std::vector<FieldForm> fields = {{"name", &Event::who, {formation}},
                                   word<&Event::pattern>("pattern"),
                                   {"target", &Event::target, {unit, player}},
                                   {"caller", &Event::owner, {unit}},
                                   {"destination", &Event::destination}};
  fields.insert(fields.end(), more);
  return fields;
}

std::vector<FieldForm> of_mission(std::initializer_list<FieldForm> more) {
  using enum Noun;
  std::vector<FieldForm> fields = {{"name", &Event::who, {formation}},
                                   {"target", &Event::target, {unit, player}},
                                   {"custodian", &Event::owner, {unit}},
                                   {"serial", &Event::serial}};
  fields.insert(fields.end(), more);
  return fields;
}

std::vector<FieldForm> of_action(FieldForm more) {
  using enum Noun;
  const FieldForm::Word cue = [](const Event& event) { return maniple::name(event.cue); };
  return {{"who", &Event::who, {formation, unit, player, marker}},
          {.key = "cue", .source = cue, .words = cue_words()},
          {"target", &Event::target, {unit, player}},
          {"serial", &Event::serial},
          {"destination", &Event::destination},
          std::move(more)};
}

FieldForm axis_state() {
  const FieldForm::Word state = [](const Event& event) -> std::string_view {
    return event.enabled ? "enabled" : "disabled";
  };
  return {.key = "state", .source = state, .words = {"enabled", "disabled"}};
}

// A switch without a default, so that a kind of event that has no fields here does not compile.
std::vector<FieldForm> fields_of(EventKind kind) {
  using enum Noun;
  const auto who = [](std::vector<Noun> nouns) { return FieldForm{"who", &Event::who, std::move(nouns)}; };
  const FieldForm mover = who({unit, squad});
  const FieldForm body = who({unit, player});
  const FieldForm machine = who({unit});
  const FieldForm serial{"serial", &Event::serial};
  const FieldForm destination{"destination", &Event::destination};
  const FieldForm purpose = word<&Event::purpose>("purpose");
  const FieldForm owner{"owner", &Event::owner, {group, formation}};
  const FieldForm quarry{"target", &Event::target, {unit, player}};
  const FieldForm aim{"target", &Event::target, {unit, squad, player}};
  const FieldForm target{"target", &Event::target, {player}};
  const FieldForm blocker{"blocker", &Event::blocker, {unit, squad, player, geometry, door, obstacle}};
  const FieldForm width{"width", &Event::width};
  const FieldForm gatekeeper{"unit", &Event::blocker, {unit}};
  const FieldForm conclusion = word<&Event::conclusion>("conclusion");
  const FieldForm axis = word<&Event::axis>("axis");
  const FieldForm partner{"target", &Event::target, {unit}};
  switch (kind) {
    case EventKind::move_started: return {mover, serial, purpose, destination, aim, owner};
    case EventKind::move_ended:
      return {mover, serial, purpose, destination, word<&Event::result>("result"), blocker, aim, owner};
    case EventKind::order_refused: return {who(all_nouns()), refusal_reason()};
    case EventKind::link_entered:
    case EventKind::link_left: return {body, {"link", &Event::link, {link}}, destination};
    case EventKind::trapped: return {body, blocker};
    case EventKind::path_requested: return {body, serial, destination, {"speed", &Event::speed}};
    case EventKind::path_withdrawn: return {body, serial};
    case EventKind::target_seen:
    case EventKind::sight_lost:
    case EventKind::support_called: return {machine, target, destination};
    case EventKind::stunned:
    case EventKind::stun_ended: return {machine, target};
    case EventKind::docked:
    case EventKind::undocked: return {machine, {"charger", &Event::target, {charger}}};
    case EventKind::unit_reserved:
    case EventKind::unit_released: return {machine, owner};
    case EventKind::zone_entered:
    case EventKind::zone_left: return {who({player}), {"zone", &Event::target, {zone}}};
    case EventKind::formation_accepted:
    case EventKind::formation_halted: return of_formation({});
    case EventKind::formation_established: return of_formation({{"slots", FieldForm::Slots{}}});
    case EventKind::formation_failed:
      return of_formation({word<&Event::dismissal>("reason", Dismissal::too_few)});
    case EventKind::formation_released:
      return of_formation(
          {word<&Event::dismissal>("reason", Dismissal::released, {Dismissal::subject_gone})});
    case EventKind::containment_confirmed: return of_formation({width});
    case EventKind::containment_open:
      return of_formation({word<&Event::opening>("reason", Opening::assembling), width});
    case EventKind::support_requested:
      return of_mission({word<&Event::intent>("intent"), word<&Event::arrival>("arrival"), destination});
    case EventKind::support_refused: return {{"name", &Event::who, {formation}}, quarry};
    case EventKind::support_accepted:
      return of_mission({word<&Event::reply>("reply", Reply::accepted, {Reply::adopted})});
    case EventKind::staged_unseen:
    case EventKind::staging_ready:
    case EventKind::gate_crossed: return of_mission({destination});
    case EventKind::support_ended: return of_mission({conclusion});
    case EventKind::gate_abandoned: return of_mission({gatekeeper, conclusion});
    case EventKind::gate_opened: return of_mission({gatekeeper, destination, width});
    case EventKind::gate_sealed: return of_mission({gatekeeper, destination});
    case EventKind::hunt_changed: return {machine, target, word<&Event::hunt>("hunt")};
    case EventKind::captured: return {machine, target, destination};
    case EventKind::woke: return {who({marker}), target, destination};
    case EventKind::action_requested: return of_action({"timeout", &Event::timeout});
    case EventKind::action_ended: return of_action(conclusion);
    case EventKind::control_locked: return {who({player}), axis};
    case EventKind::control_restored: return {who({player}), axis, axis_state()};
    case EventKind::conversation_started: return {machine, partner, serial};
    case EventKind::conversation_beat: return {machine, partner, serial, destination};
    case EventKind::conversation_ended: return {machine, partner, serial, conclusion};
    case EventKind::squad_state:
      return {who({squad}), word<&Event::stance>("state"), {"target", &Event::target, {squad}}};
    case EventKind::attack_started: return {machine, partner};
    case EventKind::hit: return {body, partner, {"damage", &Event::damage}, destination};
    case EventKind::unit_died:
      return {machine,
              {"squad", &Event::owner, {squad}},
              {"attacker", &Event::target, {unit, player}},
              destination};
  }
  return {};
}

/// In the order of `EventKind`, and then speech.
std::vector<EventForm> make_forms() {
  std::vector<EventForm> forms;
  for (EventKind kind{}; !maniple::name(kind).empty(); kind = static_cast<EventKind>(forms.size()))
    forms.push_back({maniple::name(kind), fields_of(kind)});
  forms.push_back(
      {kSpeechEvent, {{.key = "who", .nouns = {Noun::unit}}, {.key = "bank", .words = words_of<Bank>()}}});
  return forms;
}

struct Reading {
  using Value = std::optional<SceneEvent::Value>;

  const Event& event;
  const World& world;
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
  Value operator()(FieldForm::Slots /*tag*/) const {
    const Result<FormationInfo> formation = world.formation(event.who);
    if (!formation) return std::nullopt;
    std::vector<SceneSlot> slots;
    for (const SlotInfo& slot : formation->slots) {
      if (slot.who) slots.push_back({std::string(names.name_of(slot.who)), from_host(space, slot.at)});
    }
    return slots;
  }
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

std::vector<std::string> cue_words() {
  std::vector<std::string> words;
  for (int kind = 0; !maniple::name(static_cast<EventKind>(kind)).empty(); ++kind) {
    const auto cue = static_cast<EventKind>(kind);
    if (check(cue, CueDef{})) words.emplace_back(maniple::name(cue));
  }
  return words;
}

const EventForm* find_event_form(std::string_view event) {
  const std::span<const EventForm> all = event_forms();
  const auto found = std::ranges::find(all, event, &EventForm::event);
  return found == all.end() ? nullptr : &*found;
}

SceneEvent with_names(const Event& event, const World& world, const Names& names, const Space& space) {
  SceneEvent named{.tick = event.tick, .event = maniple::name(event.kind)};
  const std::vector<FieldForm>& fields = event_forms()[static_cast<std::size_t>(event.kind)].fields;
  named.fields.reserve(fields.size());
  for (const FieldForm& field : fields) {
    if (Reading::Value value = std::visit(Reading{event, world, names, space}, field.source))
      named.fields.emplace_back(field.key, *std::move(value));
  }
  return named;
}

SceneEvent with_names(const Utterance& line, const Names& names) {
  SceneEvent event = {.tick = line.tick,
                      .event = kSpeechEvent,
                      .fields = {{"who", std::string(names.name_of(line.who))},
                                 {"bank", std::string(maniple::name(line.bank))},
                                 {"text", line.text},
                                 {"seconds", line.seconds}}};
  if (line.interrupts) event.fields.emplace_back("interrupts", std::string(names.name_of(line.interrupts)));
  return event;
}

std::string_view name(Rejection rejection) {
  switch (rejection) {
    case Rejection::removed: return "removed";
    case Rejection::off_level: return "off_level";
    case Rejection::not_applicable: return "not_applicable";
    case Rejection::absent: return "absent";
    case Rejection::runaway: return "runaway";
    case Rejection::in_use: return "in_use";
    case Rejection::not_established: return "not_established";
    case Rejection::not_asked: return "not_asked";
    case Rejection::cannot_talk: return "cannot_talk";
    case Rejection::not_locked: return "not_locked";
    case Rejection::no_marker: return "no_marker";
  }
  return {};
}

Rejection rejection_for(ErrorCode code) {
  if (code == ErrorCode::stale_id) return Rejection::removed;
  return code == ErrorCode::off_level ? Rejection::off_level : Rejection::not_applicable;
}

SceneEvent refusal(std::uint64_t tick, const std::string& who, Rejection why, const std::string& detail) {
  SceneEvent event{.tick = tick, .event = maniple::name(EventKind::order_refused)};
  if (!who.empty()) event.fields.emplace_back("who", who);
  event.fields.emplace_back("reason", std::string(name(why)));
  if (!detail.empty()) event.fields.emplace_back("detail", detail);
  return event;
}

}  // namespace maniple::scene
