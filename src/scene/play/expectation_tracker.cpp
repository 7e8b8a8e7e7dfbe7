#include "scene/play/expectation_tracker.hpp"

#include <fmt/core.h>

#include "scene/messages.hpp"
#include "scene/play/expectations.hpp"

namespace maniple::scene {
namespace {

constexpr std::size_t kMostQuoted = 4;

}  // namespace

ExpectationTracker::ExpectationTracker(const Scene& scene, const Space& space)
    : scene_(&scene), space_(space), evidence_(scene.expectations.size()) {
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const auto& claim = scene.expectations[index].claim;
    Evidence& evidence = evidence_[index];
    if (const auto* place = std::get_if<PlaceClaim>(&claim)) {
      evidence.last_tick = scene.tick_at(place->time.value_or(scene.duration));
      places_by_tick_.emplace(evidence.last_tick, index);
    } else if (const auto* event = std::get_if<EventClaim>(&claim)) {
      evidence.first_tick = scene.tick_at(event->after);
      evidence.last_tick = scene.tick_at(event->by.value_or(scene.duration));
      by_subject_[who_of(*event)].push_back(index);
    }
  }
}

void ExpectationTracker::update(const World& world, const Names& names, std::span<const SceneEvent> events) {
  if (evidence_.empty()) return;
  for (const SceneEvent& event : events) {
    match_event(event, "");
    if (const std::string_view who = event.text("who"); !who.empty()) match_event(event, who);
  }
  const auto [first, end] = places_by_tick_.equal_range(world.tick());
  for (auto due = first; due != end; ++due) {
    const auto& claim = std::get<PlaceClaim>(scene_->expectations[due->second].claim);
    evidence_[due->second].misplacement = placement_error(claim, world, names, space_);
  }
}

void ExpectationTracker::match_event(const SceneEvent& event, std::string_view subject) {
  const auto found = by_subject_.find(subject);
  if (found == by_subject_.end()) return;
  for (const std::size_t index : found->second) {
    const auto& claim = std::get<EventClaim>(scene_->expectations[index].claim);
    if (claim.event != event.event) continue;
    Evidence& evidence = evidence_[index];
    const bool counts =
        event.tick >= evidence.first_tick && event.tick <= evidence.last_tick && has_fields(event, claim);
    if (counts) ++evidence.matches;
    std::vector<std::string>& quoted = counts ? evidence.matched : evidence.near_misses;
    if (quoted.size() < kMostQuoted) quoted.push_back(describe(event, scene_->tick_rate));
  }
}

Verdict::State ExpectationTracker::state_of(std::size_t index, std::uint64_t tick) const {
  using enum Verdict::State;
  const Evidence& evidence = evidence_[index];
  const bool is_over = tick >= evidence.last_tick;
  const auto* claim = std::get_if<EventClaim>(&scene_->expectations[index].claim);
  if (claim == nullptr) {
    if (!is_over) return undecided;
    return evidence.misplacement.empty() ? held : failed;
  }
  if (!claim->count) {
    if (evidence.matches > 0) return held;
    return is_over ? failed : undecided;
  }
  const auto wanted = static_cast<std::size_t>(*claim->count);
  if (evidence.matches > wanted) return failed;
  if (!is_over) return undecided;
  return evidence.matches == wanted ? held : failed;
}

std::string ExpectationTracker::explain(std::size_t index) const {
  const Evidence& evidence = evidence_[index];
  const auto& claim = scene_->expectations[index].claim;
  if (const auto* place = std::get_if<PlaceClaim>(&claim)) {
    return fmt::format("expected {}, but {}", describe(*place), evidence.misplacement);
  }
  std::string text = fmt::format("expected {}, but ", describe(std::get<EventClaim>(claim)));
  if (evidence.matches > 0) {
    text += "it happened " + times(evidence.matches);
  } else {
    text += evidence.near_misses.empty() ? "it did not happen" : "it did not happen; instead";
  }
  for (const std::string& event : evidence.matches > 0 ? evidence.matched : evidence.near_misses)
    text += "\n  " + event;
  return text;
}

std::vector<Verdict> ExpectationTracker::verdicts(std::uint64_t tick) const {
  std::vector<Verdict> result;
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    Verdict& verdict = result.emplace_back();
    verdict.state = state_of(index, tick);
    verdict.line = scene_->expectations[index].lines.table;
    if (verdict.state == Verdict::State::failed)
      verdict.message = located(scene_->path, verdict.line, explain(index));
  }
  return result;
}

}  // namespace maniple::scene
