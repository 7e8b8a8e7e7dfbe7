// The summary that `maniple run` prints when it is over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "commands/run/battle_summary.hpp"
#include "commands/run/formation_summary.hpp"
#include "io/json.hpp"
#include "maniple/scene.hpp"

namespace maniple::cli {

struct RunSummary {
  using Counts = std::map<std::string, std::size_t, std::less<>>;

  std::uint64_t first_tick = 0;              ///< Not 0 if the run was resumed, ...
  std::size_t inherited_moves = 0;           ///< ... with so many moves under way.
  std::size_t moves = 0;                     ///< Moves that were ordered.
  Counts results;                            ///< The ordered moves that ended, by result.
  Counts own_moves;                          ///< Moves that units began by themselves, by purpose.
  Counts encounters;                         ///< Sightings, captures and the like, by event ...
  std::vector<SceneEvent> first_encounters;  ///< ... and the first of each.
  Counts actions;                            ///< Actions that ended, by conclusion.
  FormationSummary formations;
  BattleSummary battle;
  std::string save;              ///< What became of the save, if there is one.
  std::size_t lines_spoken = 0;  ///< Each voice of a chant counts.
  std::size_t refusals = 0;
  std::size_t crossings = 0;  ///< Of a link, by one body.
  std::vector<SceneEvent>
      failures;  ///< The first few refusals, trapped bodies and moves that could not be made.
  std::size_t failures_left_out = 0;
  std::vector<Verdict> verdicts;
  double loading_seconds = 0;  ///< By the clock, the bake included.
  double playing_seconds = 0;

  void start_from(const Stage& stage);
  /// Counts the events of the stage's last step.
  void count(const Stage& stage);
  void count_event(const SceneEvent& event, int tick_rate);
  void add_failure(const SceneEvent& event);
  std::size_t unfinished_moves() const;
  std::size_t count_verdicts(Verdict::State state) const;
};

/// A few lines for a person.
std::string describe(const RunSummary& summary, const Stage& stage);

/// For `--json`.
Json summary_json(const RunSummary& summary, const Stage& stage);

}  // namespace maniple::cli
