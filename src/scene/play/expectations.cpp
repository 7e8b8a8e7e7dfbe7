#include "scene/play/expectations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "scene/messages.hpp"
#include "scene/play/space_conversion.hpp"

namespace maniple::scene {
namespace {

float distance(Vec3 from, Vec3 to) {
  const Vec3 gap{to.x - from.x, to.y - from.y, to.z - from.z};
  return std::sqrt((gap.x * gap.x) + (gap.y * gap.y) + (gap.z * gap.z));
}

std::string with_fields(std::string_view event, const std::vector<std::string>& fields) {
  return fields.empty() ? std::string(event) : fmt::format("{} with {}", event, list(fields, "and"));
}

}  // namespace

std::string_view who_of(const EventClaim& claim) {
  for (const auto& [key, value] : claim.fields) {
    if (key == "who") return value;
  }
  return {};
}

bool has_fields(const SceneEvent& event, const EventClaim& claim) {
  return std::ranges::all_of(claim.fields,
                             [&event](const auto& field) { return event.text(field.first) == field.second; });
}

std::string placement_error(const PlaceClaim& claim, const World& world, const Names& names,
                            const Space& space) {
  const Id id = names.id_of(claim.who);
  if (!world.exists(id)) return id ? "it had been removed, or had died" : "it had not yet entered";
  const Result<SquadInfo> squad = world.squad(id);
  if (!squad && !world.body(id)) return "it was no body and no squad";
  const std::vector<Id> bodies = squad ? squad->soldiers : std::vector<Id>{id};
  if (bodies.empty()) return "it had no soldiers";
  const auto away = [&](Id body) { return distance(feet_position(space, *world.body(body)), claim.at); };
  const Id farthest = std::ranges::max(bodies, {}, away);
  if (away(farthest) <= claim.within) return {};
  const Vec3 at = feet_position(space, *world.body(farthest));
  return fmt::format("{} was {:.2f} m away, at [{:.2f}, {:.2f}, {:.2f}]", quote(names.name_of(farthest)),
                     away(farthest), at.x, at.y, at.z);
}

std::string times(std::size_t count) {
  if (count == 1) return "once";
  return count == 2 ? "twice" : fmt::format("{} times", count);
}

std::string describe(const EventClaim& claim) {
  std::vector<std::string> fields;
  fields.reserve(claim.fields.size());
  for (const auto& [key, value] : claim.fields) fields.push_back(fmt::format("{} = {}", key, quote(value)));
  std::string text = with_fields(claim.event, fields);
  if (claim.count) {
    text = *claim.count == 0 ? "no " + text : fmt::format("{} exactly {}", text, times(*claim.count));
  }
  if (claim.after > 0) text += fmt::format(" from {} s", claim.after);
  if (claim.by) text += fmt::format(" {} {} s", claim.after > 0 ? "to" : "by", *claim.by);
  return text;
}

std::string describe(const PlaceClaim& claim) {
  return fmt::format("{} within {} m of {} at {}", quote(claim.who), claim.within, spell(claim.at),
                     claim.time ? fmt::format("{} s", *claim.time) : "the end");
}

std::string describe(const SceneEvent& event, int tick_rate) {
  std::vector<std::string> fields;
  for (const auto& [key, value] : event.fields) {
    if (const auto* text = std::get_if<std::string>(&value))
      fields.push_back(fmt::format("{} = {}", key, quote(*text)));
  }
  return fmt::format("at {:.2f} s: {}", static_cast<double>(event.tick) / tick_rate,
                     with_fields(event.event, fields));
}

}  // namespace maniple::scene
