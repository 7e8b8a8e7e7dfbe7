#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "scene/check/checks.hpp"
#include "scene/events.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

// A claim about a time that never comes would pass without ever being judged.
void check_time(std::string_view key, double time, const Scene& scene, const TableChecker& checker) {
  if (checker.in_range(key, time, 0, kLongestScene, "s") && scene.duration >= 0 && time > scene.duration) {
    checker.reject(key, fmt::format("{} is {} s, but the scene ends at {} s; lower it, or raise duration",
                                    key, time, scene.duration));
  }
}

// A claim that a misspelt name never occurs would also always pass.
void check_fields(const EventClaim& claim, const Lines& lines, const DeclaredNames& declared,
                  const TableChecker& checker) {
  const EventType* form = find_event_type(claim.event);
  if (form == nullptr) {
    checker.named("event", claim.event);
    if (claim.event.empty()) return;
    checker.reject("event", fmt::format("event cannot be {}{}", quote(claim.event),
                                        suggest_or_list(claim.event, event_names())));
    return;
  }
  for (const auto& [key, value] : claim.fields) {
    const auto field = std::ranges::find(form->fields, key, &EventField::key);
    if (field == form->fields.end() || !field->is_text()) {
      checker.reject(key, fmt::format("{} has no field {} that can be asked for", claim.event, quote(key)));
    } else if (field->words.empty()) {
      checker.named(key, value);
      declared.require(value, field->entity_kinds, key, lines.of(key));
    } else if (std::ranges::find(field->words, value) == field->words.end()) {
      checker.reject(
          key, fmt::format("{} cannot be {}{}", key, quote(value), suggest_or_list(value, field->words)));
    }
  }
}

}  // namespace

void check_event_claim(const EventClaim& claim, const Lines& lines, const DeclaredNames& declared,
                       Diagnostics& diagnostics) {
  const TableChecker checker(lines, diagnostics);
  check_fields(claim, lines, declared, checker);
  if (claim.count && *claim.count < 0)
    checker.reject("count", fmt::format("count must be 0 or more, not {}", *claim.count));
  if (claim.by && *claim.by >= 0 && claim.after > *claim.by) {
    checker.reject("after",
                   fmt::format("after ({} s) must not be later than by ({} s)", claim.after, *claim.by));
  }
}

void check_expectation(const Expectation& expectation, const Scene& scene, const DeclaredNames& declared,
                       Diagnostics& diagnostics) {
  const TableChecker checker(expectation.lines, diagnostics);
  if (const auto* place = std::get_if<PlaceClaim>(&expectation.claim)) {
    checker.named("who", place->who);
    declared.require(place->who, std::array{EntityKind::unit, EntityKind::squad, EntityKind::player}, "who",
                     expectation.lines.of("who"));
    checker.point("at", place->at);
    checker.in_range("within", place->within, 0, kWorldExtent, "m");
    if (place->time) check_time("time", *place->time, scene, checker);
  } else if (const auto* claim = std::get_if<EventClaim>(&expectation.claim)) {
    check_event_claim(*claim, expectation.lines, declared, diagnostics);
    check_time("after", claim->after, scene, checker);
    if (claim->by) check_time("by", *claim->by, scene, checker);
  }
}

}  // namespace maniple::scene
