// Plays one random scene under the conformance suite's judges, with hosts and rollbacks.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "soak/grounds.hpp"

namespace maniple::soak {

/// How often each thing has come about.
using Tally = std::map<std::string, std::uint64_t, std::less<>>;

/// This many seeds in a row share their grounds, and so their bakes.
inline constexpr unsigned kSeedsToALevel = 5;

struct Venue {
  explicit Venue(unsigned seed);

  Grounds grounds;
  Level level;
};

struct TrialDef {
  unsigned seed = 0;
  int acts = 1;
  std::function<void(Stage&)> after_step = {};
};

/// The faults.
std::vector<std::string> play_trial(Venue& venue, const TrialDef& def, Tally& tally);

/// Of all that so many scenes should have brought about, what is not in the tally.
std::vector<std::string> missing_from(const Tally& tally, unsigned scenes);

}  // namespace maniple::soak
