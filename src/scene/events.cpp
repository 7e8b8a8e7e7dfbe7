#include "scene/events.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/space.hpp"

namespace maniple::scene {
namespace {

std::vector<std::string> bank_names() {
  std::vector<std::string> names;
  for (Bank bank{}; !name(bank).empty(); bank = static_cast<Bank>(names.size()))
    names.emplace_back(name(bank));
  return names;
}

std::vector<EventType> make_event_types() {
  std::vector<EventType> types = world_event_types();
  types.push_back(
      {kSpeechEvent,
       {{.key = "who", .entity_kinds = {EntityKind::unit}}, {.key = "bank", .words = bank_names()}}});
  return types;
}

struct FieldReader {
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
  Value operator()(EventField::Word word) const { return std::string(word(event)); }
  Value operator()(Vec3 Event::* member) const { return from_host(space, event.*member); }
  Value operator()(Serial Event::* member) const { return event.*member; }
  Value operator()(float Event::* member) const { return event.*member; }
  Value operator()(EventField::Slots /*tag*/) const {
    const Result<FormationInfo> formation = world.formation(event.who);
    if (!formation) return std::nullopt;
    std::vector<SceneSlot> slots;
    for (const SlotInfo& slot : formation->slots) {
      const bool stands_by = !slot.required && slot.is_moved;
      if (slot.who && !stands_by)
        slots.push_back({std::string(names.name_of(slot.who)), from_host(space, slot.at)});
    }
    return slots;
  }
};

}  // namespace

std::span<const EventType> event_types() {
  static const std::vector<EventType> kTypes = make_event_types();
  return kTypes;
}

std::span<const std::string> event_names() {
  static const std::vector<std::string> kWords = [] {
    std::vector<std::string> words;
    for (const EventType& form : event_types()) words.emplace_back(form.event);
    return words;
  }();
  return kWords;
}

std::vector<std::string> cue_names() {
  std::vector<std::string> words;
  for (int kind = 0; !maniple::name(static_cast<EventKind>(kind)).empty(); ++kind) {
    const auto cue = static_cast<EventKind>(kind);
    if (can_be_cue(cue)) words.emplace_back(maniple::name(cue));
  }
  return words;
}

const EventType* find_event_type(std::string_view event) {
  const std::span<const EventType> all = event_types();
  const auto found = std::ranges::find(all, event, &EventType::event);
  return found == all.end() ? nullptr : &*found;
}

SceneEvent with_names(const Event& event, const World& world, const Names& names, const Space& space) {
  SceneEvent named{.tick = event.tick, .event = maniple::name(event.kind)};
  const std::vector<EventField>& fields = event_types()[static_cast<std::size_t>(event.kind)].fields;
  named.fields.reserve(fields.size());
  for (const EventField& field : fields) {
    if (FieldReader::Value value = std::visit(FieldReader{event, world, names, space}, field.source))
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

Rejection rejection_for(ErrorCode code) {
  if (code == ErrorCode::stale_id) return Rejection::removed;
  return code == ErrorCode::off_level ? Rejection::off_level : Rejection::not_applicable;
}

SceneEvent refusal(std::uint64_t tick, const std::string& who, Rejection why, const std::string& detail) {
  SceneEvent event{.tick = tick, .event = maniple::name(EventKind::order_refused)};
  if (!who.empty()) event.fields.emplace_back("who", who);
  event.fields.emplace_back("reason", std::string(spelling(why)));
  if (!detail.empty()) event.fields.emplace_back("detail", detail);
  return event;
}

}  // namespace maniple::scene
