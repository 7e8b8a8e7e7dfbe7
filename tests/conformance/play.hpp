// Plays one scene with hosts, under a judge.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "conformance/host.hpp"
#include "conformance/judge.hpp"

namespace maniple::conformance {

struct PlayDef {
  Space space = {};
  /// Actors are assigned to these hosts in turn, and a null host leaves its actors simulated. A host that
  /// navigates leaves its players simulated too, since a script walks those.
  std::vector<std::shared_ptr<Host>> hosts = {nullptr};
  bool has_own_terrain = false;
  unsigned seed = 0;
  /// Called after each step has been judged. It may play on and roll back to this tick, or load a save, and
  /// returns whether it did.
  std::function<bool(Stage&)> after_step = {};
};

struct PlayResult {
  std::map<Serial, MoveRecord> move_records;
  std::vector<std::string> faults;
  std::vector<Verdict> verdicts;  ///< Of the scene's `expect` tables; they hold only when simulated.
  std::vector<FormationRecord> formation_records;
  std::string missions;
};

/// Plays until the script is done and every order has ended, or has run out of time.
PlayResult play(const Scene& scene, Level& level, const PlayDef& play_def);

}  // namespace maniple::conformance
