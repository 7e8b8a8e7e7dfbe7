#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// A claim about a time that never comes would pass without ever being judged.
void check_time(std::string_view key, double time, const Scene& scene, const Values& values) {
  if (values.in_range(key, time, 0, kLongestScene, "s") && scene.duration >= 0 && time > scene.duration) {
    values.reject(key, fmt::format("{} is {} s, but the scene ends at {} s; lower it, or raise duration", key,
                                   time, scene.duration));
  }
}

// Likewise a claim that a misspelt thing never happens.
void check_fields(const EventClaim& claim, const Lines& lines, const Roster& roster, const Values& values) {
  const EventForm* form = find_event_form(claim.event);
  if (form == nullptr) {
    values.named("event", claim.event);
    if (claim.event.empty()) return;
    values.reject("event", fmt::format("event cannot be {}{}", quote(claim.event),
                                       suggest_or_list(claim.event, event_words())));
    return;
  }
  for (const auto& [key, value] : claim.fields) {
    const auto field = std::ranges::find(form->fields, key, &FieldForm::key);
    if (field == form->fields.end() || !field->is_text()) {
      values.reject(key, fmt::format("{} has no field {} that can be asked for", claim.event, quote(key)));
    } else if (field->words.empty()) {
      values.named(key, value);
      roster.require(value, field->nouns, key, lines.of(key));
    } else if (std::ranges::find(field->words, value) == field->words.end()) {
      values.reject(
          key, fmt::format("{} cannot be {}{}", key, quote(value), suggest_or_list(value, field->words)));
    }
  }
}

}  // namespace

void check_event_claim(const EventClaim& claim, const Lines& lines, const Roster& roster,
                       Mistakes& mistakes) {
  const Values values(lines, mistakes);
  check_fields(claim, lines, roster, values);
  if (claim.count && *claim.count < 0)
    values.reject("count", fmt::format("count must be 0 or more, not {}", *claim.count));
  if (claim.by && *claim.by >= 0 && claim.after > *claim.by) {
    values.reject("after",
                  fmt::format("after ({} s) must not be later than by ({} s)", claim.after, *claim.by));
  }
}

void check_expectation(const Expectation& expectation, const Scene& scene, const Roster& roster,
                       Mistakes& mistakes) {
  const Values values(expectation.lines, mistakes);
  if (const auto* place = std::get_if<PlaceClaim>(&expectation.claim)) {
    values.named("who", place->who);
    roster.require(place->who, std::array{Noun::unit, Noun::squad, Noun::player}, "who",
                   expectation.lines.of("who"));
    values.point("at", place->at);
    values.in_range("within", place->within, 0, kWorldExtent, "m");
    if (place->time) check_time("time", *place->time, scene, values);
  } else if (const auto* claim = std::get_if<EventClaim>(&expectation.claim)) {
    check_event_claim(*claim, expectation.lines, roster, mistakes);
    check_time("after", claim->after, scene, values);
    if (claim->by) check_time("by", *claim->by, scene, values);
  }
}

}  // namespace maniple::scene
