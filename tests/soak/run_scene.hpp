// Plays one random scene under the conformance suite's judges, with hosts and rollbacks.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "soak/random_level.hpp"

namespace maniple::soak {

/// How often each thing has occurred.
using Tally = std::map<std::string, std::uint64_t, std::less<>>;

/// This many consecutive seeds share a level, and so its bakes.
inline constexpr unsigned kSeedsToALevel = 5;

struct SoakLevel {
  explicit SoakLevel(unsigned seed);

  RandomLevel layout;
  Level level;
};

struct RunDef {
  unsigned seed = 0;
  int rounds = 1;
  std::function<void(Stage&)> after_step = {};
};

/// Returns the faults.
std::vector<std::string> run_scene(SoakLevel& soak_level, const RunDef& def, Tally& tally);

/// What this many scenes should have shown, but is not in the tally.
std::vector<std::string> missing_from(const Tally& tally, unsigned scenes);

}  // namespace maniple::soak
