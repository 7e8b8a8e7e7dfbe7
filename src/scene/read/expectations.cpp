#include <fmt/core.h>

#include "scene/events.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

void read_fields(Table& table, const EventType& form, EventClaim& claim) {
  for (const EventField& field : form.fields) {
    if (!field.is_text() || table.asked_for(field.key)) continue;
    std::string value;
    if (field.words.empty() ? table.read(field.key, value) : table.read_word(field.key, field.words, value)) {
      claim.fields.emplace_back(field.key, value);
    }
  }
}

PlaceClaim read_place_claim(Table& table) {
  PlaceClaim claim;
  table.retitle("an expectation of a place");
  table.require("who", claim.who);
  table.require("at", claim.at);
  table.read("within", claim.within);
  table.read("time", claim.time);
  return claim;
}

}  // namespace

EventClaim read_event_claim(Table& table, std::string_view title) {
  EventClaim claim;
  table.read_word("event", event_names(), claim.event);
  table.require_only("event");
  if (const EventType* form = find_event_type(claim.event)) {
    table.retitle(fmt::format("{} {}", title, claim.event));
    read_fields(table, *form, claim);
  } else {
    // Without an event, only a key that no event has is known to be wrong.
    for (const EventType& any : event_types()) read_fields(table, any, claim);
  }
  table.read("count", claim.count);
  table.read("after", claim.after);
  table.read("by", claim.by);
  return claim;
}

Expectation read_expectation(Table& table) {
  Expectation expectation;
  if (!table.has("event") && (table.has("at") || table.has("within") || table.has("time"))) {
    expectation.claim = read_place_claim(table);
  } else {
    table.retitle("an expectation without \"at\"");
    expectation.claim = read_event_claim(table, "an expectation of");
  }
  expectation.lines = table.finish();
  return expectation;
}

}  // namespace maniple::scene
