#include "commands/audit/reproduction.hpp"

#include <fmt/core.h>

namespace maniple::cli::audit {
namespace {

constexpr double kRunOn = 2;  // s after the last thing of note

std::string_view phrase_for(WayOut direction) {
  switch (direction) {
    case WayOut::none: return "found no way out";
    case WayOut::gap: return "got through a gap";
    case WayOut::away: return "walked away";
    case WayOut::drop: return "reached a drop";
    case WayOut::low_wall: return "reached a wall that it can jump";
    case WayOut::link: return "reached a link";
  }
  return {};
}

EventClaim expectation_for(const Trial& trial, double answered) {
  switch (trial.verification.false_claim) {
    case FalseClaim::unsettled: return {.event = "formation_established", .count = 0, .by = answered};
    case FalseClaim::escaped: return {.event = "containment_confirmed", .count = 0};
    case FalseClaim::shut_gap:
      return {.event = "containment_open", .fields = {{"reason", "gap"}}, .count = 0, .by = answered};
    case FalseClaim::none: break;
  }
  return {.event = trial.result == TrialResult::failed ? "formation_established" : "containment_confirmed"};
}

}  // namespace

std::string file_of(const Trial& trial) {
  return fmt::format("{}/{}-{}-{}.toml", kTrialsFolder, trial.point, name(trial.pattern),
                     trial.subject_radius);
}

std::string describe(const Trial& trial) {
  const std::string_view player = phrase_for(trial.verification.attempt.way_out);
  switch (trial.verification.false_claim) {
    case FalseClaim::unsettled: return "It was called established before its units had settled.";
    case FalseClaim::escaped: return fmt::format("Containment was confirmed, but the player {}.", player);
    case FalseClaim::shut_gap:
      return fmt::format("A gap of {:.2f} m was reported, but the player {}.", trial.width, player);
    case FalseClaim::none: break;
  }
  switch (trial.result) {
    case TrialResult::sealed: return fmt::format("It seals. The player {}.", player);
    case TrialResult::established: return "It is established.";
    case TrialResult::leaks: return fmt::format("It leaks ({}). The player {}.", trial.reason, player);
    case TrialResult::failed: return fmt::format("It fails ({}).", trial.reason);
    case TrialResult::skipped: return fmt::format("It was not tried ({}).", trial.reason);
  }
  return {};
}

Result<std::string> reproduction_of(const Plan& plan, const Trial& trial, std::span<const Vec3> starts,
                                    const std::string& path) {
  std::optional<Scene> scene = scene_of(plan, trial, starts);
  if (!scene) return Error{ErrorCode::bad_file, fmt::format("{}: the units of this trial do not fit", path)};
  const auto seconds = [&](std::uint64_t tick) { return static_cast<double>(tick) / scene->tick_rate; };
  const EscapeAttempt& attempt = trial.verification.attempt;
  std::vector<Walk> walks = attempt.walks;
  if (trial.verification.false_claim == FalseClaim::shut_gap) {
    const Vec3 start = trial.flight.empty() ? plan.points[trial.point] : trial.flight.back();
    walks = {{trial.tick, moved(trial.way_out, direction_xz(start, trial.way_out), 2)}};
  }
  walks.insert(walks.begin(), trial.walks.begin(), trial.walks.end());
  for (const Walk& walk : walks) {
    scene->orders.push_back(
        {.time = seconds(walk.tick), .verb = "walk", .who = plan.subject.name, .move = {.to = walk.to}});
  }
  // A failure may take up to its timeout to be mended.
  const bool has_failed = trial.result == TrialResult::failed;
  scene->duration =
      std::ceil(has_failed ? FormDef{}.timeout : seconds(std::max(trial.tick, attempt.tick))) + kRunOn;
  scene->expectations = {{expectation_for(trial, seconds(trial.tick))}};
  return fmt::format("# From maniple audit. {}\n{}", describe(trial), format_scene(*scene, path));
}

}  // namespace maniple::cli::audit
