#include "speech/lines/facts.hpp"

#include <algorithm>

#include "speech/sound/text.hpp"

namespace maniple::speech {
namespace {

template <auto Member, class Enum = std::remove_cvref_t<decltype(Event{}.*Member)>>
Trait of_event(std::string_view key, std::vector<std::string_view> words = names_of<Enum>()) {
  return {key, [](const Event& event, const Speaker&) { return name(event.*Member); }, std::move(words)};
}

std::vector<Fact> make_facts() {
  using enum EventKind;
  const Trait purpose = of_event<&Event::purpose>("purpose");
  const Trait pattern = of_event<&Event::pattern>("pattern");
  const Trait conclusion = of_event<&Event::conclusion>("conclusion");
  const Trait subject = {"subject",
                         [](const Event& event, const Speaker&) -> std::string_view {
                           return event.target ? "somebody" : "nobody";
                         },
                         {"somebody", "nobody"}};
  const auto dismissal = [](Dismissal first, std::optional<Dismissal> end) {
    return of_event<&Event::dismissal>("reason", names_of(first, end));
  };
  std::vector<Fact> all = {
      {move_started, Story::move, {purpose}},
      {move_ended, Story::move, {purpose, of_event<&Event::result>("result")}},
      {order_refused, Story::order, {of_event<&Event::reason>("reason")}},
      {trapped, Story::order, {}},
      {target_seen, Story::sight, {}},
      {sight_lost, Story::sight, {}},
      {support_called, Story::sight, {}},
      {stunned, Story::stun, {}},
      {stun_ended, Story::stun, {}},
      {docked, Story::charger, {}},
      {undocked, Story::charger, {}},
      {conversation_started, Story::talk, {}},
      {conversation_beat, Story::talk, {}},
      {conversation_ended, Story::talk, {conclusion}},
      {captured, Story::capture, {}},
      {formation_accepted, Story::shape, {pattern, subject}},
      {formation_established, Story::shape, {pattern, subject}},
      {formation_halted, Story::shape, {pattern, subject}},
      {formation_failed, Story::shape, {pattern, subject, dismissal(Dismissal::too_few, {})}},
      {formation_released, Story::shape, {pattern, subject, dismissal({}, Dismissal::too_few)}},
      {containment_confirmed, Story::seal, {pattern}},
      {containment_open,
       Story::seal,
       {pattern, subject, of_event<&Event::opening>("reason", names_of(Opening::assembling))}},
      {support_requested,
       Story::mission,
       {of_event<&Event::intent>("intent"), of_event<&Event::arrival>("arrival")}},
      {support_refused, Story::mission, {}},
      {support_accepted,
       Story::mission,
       {of_event<&Event::reply>("reply", names_of<Reply>({}, Reply::declined))}},
      {staging_ready, Story::mission, {}},
      {gate_opened, Story::mission, {}},
      {gate_crossed, Story::mission, {}},
      {gate_sealed, Story::mission, {}},
      {gate_abandoned, Story::mission, {conclusion}},
      {support_ended, Story::mission, {conclusion}},
  };
  for (Fact& fact : all) {
    fact.traits.push_back({"role", [](const Event&, const Speaker& speaker) { return name(speaker.role); },
                           names_of<Role>({}, Role::custodian)});
    fact.traits.push_back({"disposition",
                           [](const Event&, const Speaker& speaker) { return name(speaker.disposition); },
                           names_of<Disposition>()});
  }
  return all;
}

}  // namespace

const Trait* Fact::trait(std::string_view key) const {
  const auto found = std::ranges::find(traits, key, &Trait::key);
  return found == traits.end() ? nullptr : &*found;
}

std::span<const Fact> facts() {
  static const std::vector<Fact> kFacts = make_facts();
  return kFacts;
}

const Fact* fact_of(EventKind event) {
  const std::span<const Fact> all = facts();
  const auto found = std::ranges::find(all, event, &Fact::event);
  return found == all.end() ? nullptr : &*found;
}

bool suits(const SpeechLine& line, const Event& event, const Speaker& speaker) {
  return line.event == event.kind && std::ranges::all_of(line.when, [&](const LineCondition& condition) {
           const std::string_view word = fact_of(event.kind)->trait(condition.key)->word(event, speaker);
           return std::ranges::find(condition.words, word) != condition.words.end();
         });
}

bool overtakes(const Event& later, EventKind kind, Id subject) {
  if (later.who != subject) return false;
  if (later.kind == EventKind::formation_failed || later.kind == EventKind::formation_released) return true;
  // A mission that has done its work undoes nothing that it did.
  if (later.kind == EventKind::support_ended && later.conclusion == Conclusion::completed &&
      kind == EventKind::gate_sealed)
    return false;
  const Fact* news = fact_of(later.kind);
  const Fact* old = fact_of(kind);
  return news != nullptr && old != nullptr && news->story == old->story;
}

bool is_small_talk(const Event& event) {
  if (event.kind == EventKind::move_started || event.kind == EventKind::move_ended)
    return event.purpose == Purpose::roam || event.purpose == Purpose::dock;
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

std::string fault_in(const LineCondition& condition, const Fact& fact) {
  const std::string event(name(fact.event));
  const Trait* trait = fact.trait(condition.key);
  if (trait == nullptr) {
    std::vector<std::string_view> keys(fact.traits.size());
    std::ranges::transform(fact.traits, keys.begin(), &Trait::key);
    return "unknown key \"" + condition.key + "\"; a line on " + event + " can ask for " + choice_of(keys);
  }
  const std::string choice = "; use " + choice_of(trait->words);
  if (condition.words.empty()) return condition.key + " must not be empty" + choice;
  const auto stranger = std::ranges::find_if(condition.words, [&](const std::string& word) {
    return std::ranges::find(trait->words, word) == trait->words.end();
  });
  if (stranger == condition.words.end()) return {};
  return condition.key + " cannot be \"" + *stranger + "\" in " + event + choice;
}

std::string fault_in_text(const SpeechLine& line) {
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
