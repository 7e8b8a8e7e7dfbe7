// One pattern, round one size of player, at one point.
#pragma once

#include "commands/audit/start_positions.hpp"
#include "commands/audit/verify.hpp"

namespace maniple::cli::audit {

enum class TrialResult : std::uint8_t {
  sealed,
  established,  ///< Of a pattern that cannot close.
  leaks,
  failed,
  skipped,  ///< The player or the units have no room to start.
};

std::string_view name(TrialResult result);
std::string_view name(FalseClaim claim);
std::string_view name(WayOut direction);
std::string_view name(Behaviour behaviour);
using maniple::name;

struct Trial {
  std::size_t point = 0;
  Pattern pattern = Pattern::ring;
  float subject_radius = 0;

  TrialResult result = TrialResult::skipped;
  std::string reason = {};  ///< Why it leaks, failed or was skipped.
  std::uint64_t tick = 0;   ///< At which the result was known.
  Vec3 way_out = {};        ///< These two are as in `Containment`.
  float width = 0;
  std::vector<Vec3> units = {};  ///< Where the units stood at that tick.
  Verification verification = {};
  std::vector<Vec3> flight = {};  ///< The way that a moving player went, up to that tick.
  std::vector<Walk> walks = {};   ///< The orders that took it that way, if the trial needs a scene.

  bool is_false() const { return verification.false_claim != FalseClaim::none; }
  bool needs_a_scene() const {
    return is_false() || result == TrialResult::leaks || result == TrialResult::failed;
  }
};

/// The trials of one point, not yet run.
std::vector<Trial> trials_at(const Plan& plan, std::size_t point);

/// The bodies and the `form` order. Nothing if there are too few starts.
std::optional<Scene> scene_of(const Plan& plan, const Trial& trial, std::span<const Vec3> starts);

/// Plays the trial, and fills in what came of it.
Status run_trial(const Plan& plan, Level& level, std::span<const Vec3> starts, Trial& trial);

}  // namespace maniple::cli::audit
