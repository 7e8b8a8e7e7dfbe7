// The part of the judge that carries its evidence through a snapshot. Evidence is filed under the question
// that it answers, so the expectations may have been reordered or edited meanwhile.
#include <fmt/core.h>

#include <algorithm>

#include "scene/mistakes.hpp"
#include "scene/play/claims.hpp"
#include "scene/play/judge.hpp"

namespace maniple::scene {
namespace {

const Finding* answer_to(const Question& question, std::span<const Finding> findings) {
  const auto found = std::ranges::find(findings, question, &Finding::question);
  return found == findings.end() ? nullptr : &*found;
}

}  // namespace

Question Judge::question_of(std::size_t index, std::uint64_t tick) const {
  const Evidence& evidence = evidence_[index];
  const auto& claim = scene_->expectations[index].claim;
  if (const auto* place = std::get_if<PlaceClaim>(&claim))
    return {.who = place->who, .at = place->at, .within = place->within, .last_tick = evidence.last_tick};
  const auto& event = std::get<EventClaim>(claim);
  Question question{.event = event.event,
                    .first_tick = evidence.first_tick,
                    .last_tick = std::min(evidence.last_tick, tick)};
  for (const auto& [key, value] : event.fields) question.fields.push_back(fmt::format("{}={}", key, value));
  std::ranges::sort(question.fields);
  return question;
}

std::vector<Finding> Judge::findings(std::uint64_t tick) const {
  std::vector<Finding> result;
  result.reserve(evidence_.size());
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const Evidence& evidence = evidence_[index];
    result.push_back({question_of(index, tick), evidence.matches, evidence.matched, evidence.near_misses,
                      evidence.misplacement});
  }
  return result;
}

Status Judge::check_findings(std::span<const Finding> findings, std::uint64_t tick) const {
  Mistakes mistakes(scene_->path);
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const Expectation& expectation = scene_->expectations[index];
    const bool is_of_place = std::holds_alternative<PlaceClaim>(expectation.claim);
    const bool needs_the_past =
        is_of_place ? evidence_[index].last_tick < tick : tick > 0 && evidence_[index].first_tick <= tick;
    if (!needs_the_past || answer_to(question_of(index, tick), findings) != nullptr) continue;
    mistakes.add(
        expectation.lines.table,
        fmt::format("this expectation looks back before the snapshot, whose run did not watch for it; "
                    "give it {} later than {:g} s, or take the snapshot again",
                    is_of_place ? "a \"time\"" : "an \"after\"",
                    static_cast<double>(tick) / scene_->tick_rate));
  }
  if (mistakes.empty()) return Done{};
  return Error{ErrorCode::invalid_argument,
               "the snapshot cannot settle all the expectations\n" + mistakes.error().message};
}

void Judge::resume(std::span<const Finding> findings, const World& world, const Names& names) {
  for (Evidence& evidence : evidence_) evidence = {evidence.first_tick, evidence.last_tick};
  watch(world, names, {});  // For a new claim about where a body is at this very tick.
  for (std::size_t index = 0; index < evidence_.size(); ++index) {
    const Finding* found = answer_to(question_of(index, world.tick()), findings);
    if (found == nullptr) continue;
    Evidence& evidence = evidence_[index];
    evidence.matches = found->matches;
    evidence.matched = found->matched;
    evidence.near_misses = found->near_misses;
    evidence.misplacement = found->misplacement;
  }
}

}  // namespace maniple::scene
