// Saves and restores the tracker's evidence. Evidence is found by what an expectation asks, and not by its
// index, so the expectations may be reordered or edited between the snapshot and the resume.
#include <fmt/core.h>

#include <algorithm>

#include "scene/diagnostics.hpp"
#include "scene/play/expectation_tracker.hpp"

namespace maniple::scene {
namespace {

const SavedEvidence* find_saved(const ExpectationKey& question, std::span<const SavedEvidence> saved) {
  const auto found = std::ranges::find(saved, question, &SavedEvidence::question);
  return found == saved.end() ? nullptr : &*found;
}

}  // namespace

ExpectationKey ExpectationTracker::key_of(std::size_t index, std::uint64_t tick) const {
  const Evidence& evidence = evidence_[index];
  const auto& claim = scene_->expectations[index].claim;
  if (const auto* place = std::get_if<PlaceClaim>(&claim))
    return {.who = place->who, .at = place->at, .within = place->within, .last_tick = evidence.last_tick};
  const auto& event = std::get<EventClaim>(claim);
  ExpectationKey question{.event = event.event,
                          .first_tick = evidence.first_tick,
                          .last_tick = std::min(evidence.last_tick, tick)};
  for (const auto& [key, value] : event.fields) question.fields.push_back(fmt::format("{}={}", key, value));
  std::ranges::sort(question.fields);
  return question;
}

std::vector<SavedEvidence> ExpectationTracker::save(std::uint64_t tick) const {
  std::vector<SavedEvidence> result;
  result.reserve(evidence_.size());
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const Evidence& evidence = evidence_[index];
    result.push_back({key_of(index, tick), evidence.matches, evidence.matched, evidence.near_misses,
                      evidence.misplacement});
  }
  return result;
}

Status ExpectationTracker::check_saved(std::span<const SavedEvidence> saved, std::uint64_t tick) const {
  Diagnostics diagnostics(scene_->path);
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const Expectation& expectation = scene_->expectations[index];
    const bool is_of_place = std::holds_alternative<PlaceClaim>(expectation.claim);
    const bool needs_earlier_ticks =
        is_of_place ? evidence_[index].last_tick < tick : tick > 0 && evidence_[index].first_tick <= tick;
    if (!needs_earlier_ticks || find_saved(key_of(index, tick), saved) != nullptr) continue;
    diagnostics.add(
        expectation.lines.table,
        fmt::format("this expectation looks back before the snapshot, whose run did not watch for it; "
                    "give it {} later than {:g} s, or take the snapshot again",
                    is_of_place ? "a \"time\"" : "an \"after\"",
                    static_cast<double>(tick) / scene_->tick_rate));
  }
  if (diagnostics.empty()) return Done{};
  return Error{ErrorCode::invalid_argument,
               "the snapshot cannot settle all the expectations\n" + diagnostics.error().message};
}

void ExpectationTracker::resume(std::span<const SavedEvidence> saved, const World& world,
                                const Names& names) {
  for (Evidence& evidence : evidence_) evidence = {evidence.first_tick, evidence.last_tick};
  update(world, names, {});  // For a new claim about where a body is at this very tick.
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const SavedEvidence* found = find_saved(key_of(index, world.tick()), saved);
    if (found == nullptr) continue;
    Evidence& evidence = evidence_[index];
    evidence.matches = found->matches;
    evidence.matched = found->matched;
    evidence.near_misses = found->near_misses;
    evidence.misplacement = found->misplacement;
  }
}

}  // namespace maniple::scene
