// Plays one scene with hosts, under a judge.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "conformance/host.hpp"
#include "conformance/judge.hpp"

namespace maniple::conformance {

struct Production {
  Space space = {};
  /// The actors are dealt to these in turn; a null one leaves its share simulated. So does one that navigates
  /// leave the players, whom a script pushes.
  std::vector<std::shared_ptr<Host>> hosts = {nullptr};
  bool has_own_terrain = false;
  unsigned seed = 0;
  /// Called when a step has been judged. It may play on and roll back to this tick, or load a save, and
  /// returns whether it has.
  std::function<bool(Stage&)> interlude = {};
};

struct Review {
  std::map<Serial, Story> stories;
  std::vector<std::string> faults;
  std::vector<Verdict> verdicts;  ///< Of the scene's own expectations, which hold only when it is simulated.
  std::vector<Muster> musters;
  std::string missions;
};

/// Goes on until the script is done and every order has ended, or should have.
Review play(const Scene& scene, Level& level, const Production& production);

}  // namespace maniple::conformance
