// Has a player play a script, in a process of its own, and reads what it measured.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "script.hpp"

namespace maniple::bench {

struct Cost {
  std::string row;
  int laps = 0;
  double mean = 0;   ///< s
  double worst = 0;  ///< s
};

struct Run {
  int size = 0;
  std::string excuse = {};  ///< Why there are no figures, if there are none.
  bool has_failed = false;  ///< That is a fault, unlike a call that the interface does not offer.
  std::vector<Cost> costs = {};
  double megabytes = 0;
  std::string hash = {};
  std::string evidence = {};
};

struct RunSettings {
  std::filesystem::path folder;
  bool needs_evidence = true;  ///< A run without its workload's event has failed.
  int repeats = 1;
  int patience = 60;  ///< s
};

/// As one word of a shell's command.
std::string quoted_for_shell(std::string_view word);

/// `player` is a shell's command, to which the script's path is added.
Run run_script(const Script& script, const std::string& player, const RunSettings& settings);

}  // namespace maniple::bench
