#include "speech/lines/speakable_events.hpp"

#include <algorithm>

#include "speech/sound/text.hpp"

namespace maniple::speech {
namespace {

template <auto Member, class Enum = std::remove_cvref_t<decltype(Event{}.*Member)>>
ConditionKey of_event(std::string_view key, std::vector<std::string_view> words = names_of<Enum>()) {
  return {key, [](const Event& event, const Speaker&) { return name(event.*Member); }, std::move(words)};
}

std::vector<SpeakableEvent> make_speakable_events() {
  using enum EventKind;
  const ConditionKey purpose = of_event<&Event::purpose>("purpose");
  const ConditionKey pattern = of_event<&Event::pattern>("pattern");
  const ConditionKey conclusion = of_event<&Event::conclusion>("conclusion");
  const ConditionKey subject = {"subject",
                                [](const Event& event, const Speaker&) -> std::string_view {
                                  return event.target ? "somebody" : "nobody";
                                },
                                {"somebody", "nobody"}};
  const auto dismissal = [](Dismissal first, std::optional<Dismissal> end) {
    return of_event<&Event::dismissal>("reason", names_of(first, end));
  };
  std::vector<SpeakableEvent> all = {
      {move_started, EventGroup::move, {purpose}},
      {move_ended, EventGroup::move, {purpose, of_event<&Event::result>("result")}},
      {order_refused, EventGroup::order, {of_event<&Event::reason>("reason")}},
      {trapped, EventGroup::order, {}},
      {target_seen, EventGroup::sight, {}},
      {sight_lost, EventGroup::sight, {}},
      {support_called, EventGroup::sight, {}},
      {stunned, EventGroup::stun, {}},
      {stun_ended, EventGroup::stun, {}},
      {docked, EventGroup::charger, {}},
      {undocked, EventGroup::charger, {}},
      {conversation_started, EventGroup::conversation, {}},
      {conversation_beat, EventGroup::conversation, {}},
      {conversation_ended, EventGroup::conversation, {conclusion}},
      {captured, EventGroup::capture, {}},
      {formation_accepted, EventGroup::formation, {pattern, subject}},
      {formation_established, EventGroup::formation, {pattern, subject}},
      {formation_halted, EventGroup::formation, {pattern, subject}},
      {formation_failed, EventGroup::formation, {pattern, subject, dismissal(Dismissal::too_few, {})}},
      {formation_released, EventGroup::formation, {pattern, subject, dismissal({}, Dismissal::too_few)}},
      {containment_confirmed, EventGroup::containment, {pattern}},
      {containment_open,
       EventGroup::containment,
       {pattern, subject, of_event<&Event::opening>("reason", names_of(Opening::assembling))}},
      {support_requested,
       EventGroup::mission,
       {of_event<&Event::intent>("intent"), of_event<&Event::arrival>("arrival")}},
      {support_refused, EventGroup::mission, {}},
      {support_accepted,
       EventGroup::mission,
       {of_event<&Event::reply>("reply", names_of<Reply>({}, Reply::declined))}},
      {staging_ready, EventGroup::mission, {}},
      {gate_opened, EventGroup::mission, {}},
      {gate_crossed, EventGroup::mission, {}},
      {gate_sealed, EventGroup::mission, {}},
      {gate_abandoned, EventGroup::mission, {conclusion}},
      {support_ended, EventGroup::mission, {conclusion}},
  };
  for (SpeakableEvent& speakable_event : all) {
    speakable_event.condition_keys.push_back(
        {"role", [](const Event&, const Speaker& speaker) { return name(speaker.role); },
         names_of<Role>({}, Role::custodian)});
    speakable_event.condition_keys.push_back(
        {"disposition", [](const Event&, const Speaker& speaker) { return name(speaker.disposition); },
         names_of<Disposition>()});
  }
  return all;
}

}  // namespace

const ConditionKey* SpeakableEvent::condition_key(std::string_view key) const {
  const auto found = std::ranges::find(condition_keys, key, &ConditionKey::key);
  return found == condition_keys.end() ? nullptr : &*found;
}

std::span<const SpeakableEvent> speakable_events() {
  static const std::vector<SpeakableEvent> kEvents = make_speakable_events();
  return kEvents;
}

const SpeakableEvent* find_speakable(EventKind event) {
  const std::span<const SpeakableEvent> all = speakable_events();
  const auto found = std::ranges::find(all, event, &SpeakableEvent::event);
  return found == all.end() ? nullptr : &*found;
}

bool matches(const SpeechLine& line, const Event& event, const Speaker& speaker) {
  return line.event == event.kind && std::ranges::all_of(line.when, [&](const LineCondition& condition) {
           const std::string_view word =
               find_speakable(event.kind)->condition_key(condition.key)->word(event, speaker);
           return std::ranges::find(condition.words, word) != condition.words.end();
         });
}

bool supersedes(const Event& later, EventKind kind, Id subject) {
  if (later.who != subject) return false;
  if (later.kind == EventKind::formation_failed || later.kind == EventKind::formation_released) return true;
  // After a completed mission, the line about the sealed gate is still true.
  if (later.kind == EventKind::support_ended && later.conclusion == Conclusion::completed &&
      kind == EventKind::gate_sealed)
    return false;
  const SpeakableEvent* current = find_speakable(later.kind);
  const SpeakableEvent* old = find_speakable(kind);
  return current != nullptr && old != nullptr && current->group == old->group;
}

bool is_small_talk(const Event& event) {
  if (event.kind == EventKind::move_started || event.kind == EventKind::move_ended)
    return event.purpose == Purpose::roam || event.purpose == Purpose::dock ||
           event.purpose == Purpose::patrol;
  return event.kind == EventKind::docked || event.kind == EventKind::undocked;
}

std::string choice_of(std::span<const std::string_view> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) text += i + 1 == words.size() ? " or " : ", ";
    text += words[i];
  }
  return text;
}

std::string condition_error(const LineCondition& condition, const SpeakableEvent& speakable_event) {
  const std::string event(name(speakable_event.event));
  const ConditionKey* condition_key = speakable_event.condition_key(condition.key);
  if (condition_key == nullptr) {
    std::vector<std::string_view> keys(speakable_event.condition_keys.size());
    std::ranges::transform(speakable_event.condition_keys, keys.begin(), &ConditionKey::key);
    return "unknown key \"" + condition.key + "\"; a line on " + event + " can ask for " + choice_of(keys);
  }
  const std::string choice = "; use " + choice_of(condition_key->words);
  if (condition.words.empty()) return condition.key + " must not be empty" + choice;
  const auto unknown = std::ranges::find_if(condition.words, [&](const std::string& word) {
    return std::ranges::find(condition_key->words, word) == condition_key->words.end();
  });
  if (unknown == condition.words.end()) return {};
  return condition.key + " cannot be \"" + *unknown + "\" in " + event + choice;
}

std::string text_error(const SpeechLine& line) {
  if (line.text.empty()) return "a line's text must not be empty";
  const Result<std::string> plain = speakable(line.spoken.empty() ? line.text : line.spoken);
  if (plain) return {};
  return "this line cannot be said: " + plain.error().message +
         (line.spoken.empty() ? R"(. To keep its subtitle, write { text = "...", spoken = "..." })" : "");
}

}  // namespace maniple::speech

namespace maniple {

std::string_view name(Bank bank) {
  switch (bank) {
    case Bank::friendly: return "friendly";
    case Bank::machine_protocol: return "machine_protocol";
    case Bank::formation: return "formation";
    case Bank::custodian_arrival: return "custodian_arrival";
    case Bank::failure: return "failure";
  }
  return {};
}

}  // namespace maniple
