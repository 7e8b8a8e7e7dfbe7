// What `maniple run` has to tell when it is over.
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
#include "maniple/scene.hpp"

namespace maniple::cli {

struct Account {
  using Counts = std::map<std::string, std::size_t, std::less<>>;

  std::uint64_t first_tick = 0;     ///< Not 0 if the run was resumed, ...
  std::size_t inherited_moves = 0;  ///< ... with so many moves under way.
  std::size_t moves = 0;            ///< These two are of the moves that were ordered.
  Counts results;                   ///< How many ended in each way.
  Counts own_moves;                 ///< Those that units began by themselves, by purpose.
  Counts encounters;                ///< Sightings, captures and the like, by event ...
  std::vector<SceneEvent> firsts;   ///< ... and the first of each.
  Counts actions;                   ///< How many ended in each way.
  FormationAccount formations;
  BattleAccount battle;
  std::string save;              ///< What became of it, if there is one.
  std::size_t lines_spoken = 0;  ///< Each voice of a chant counts.
  std::size_t refusals = 0;
  std::size_t crossings = 0;  ///< Of a link, by one body.
  std::vector<SceneEvent>
      setbacks;  ///< The first few refusals, trapped bodies and moves that could not be made.
  std::size_t setbacks_left_out = 0;
  std::vector<Verdict> verdicts;
  double loading_seconds = 0;  ///< By the clock, the bake included.
  double playing_seconds = 0;

  void start_from(const Stage& stage);
  /// The events of its last step.
  void count(const Stage& stage);
  void note(const SceneEvent& event, int tick_rate);
  void note_setback(const SceneEvent& event);
  std::size_t unfinished_moves() const;
  std::size_t verdicts_that(Verdict::State state) const;
};

/// Sixteen hexadecimal digits.
std::string hash_text(const World& world);

/// A few lines for a person.
std::string describe(const Account& account, const Stage& stage);

}  // namespace maniple::cli
