// Plays the game's part in encounters, doors and links: it keeps the world's requests until it answers them,
// and keeps the tokens of its own locks. It answers only just after a step, because the world takes no answer
// between a restore and the step that repeats the request.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// Plain data, so that a stage's snapshot can hold it.
struct ScriptedHost {
  struct Asked {
    Id who;
    Serial serial = 0;
    Derived<std::uint32_t> epoch;
    std::uint64_t tick = 0;
  };

  struct Action {
    Asked asked;
    EventKind cue = {};
  };

  struct Mission {
    Asked asked;
    Id custodian;
  };

  /// A unit's request at a door or a link.
  struct Passage {
    Asked asked;
    Id piece;
  };

  struct Decision {
    Id custodian;
    Reply reply = {};
  };

  struct Token {
    Serial serial = 0;
    Id player;
    std::string word;
  };

  std::vector<Action> actions;
  std::vector<Mission> missions;
  std::vector<Decision> decisions;  ///< Of the `answer` orders of the step in hand.
  std::vector<Token> tokens;
  std::vector<Passage> passages;

  /// Call it with each event of each step. False for a request that is only repeated after a restore.
  bool on_event(const Event& event);
  /// Call this and `deliver_decisions` after the last `on_event` of a step.
  void acknowledge_those_due(const Scene& scene, const Names& names, World& world) const;
  /// Returns the Custodians for whom there was nothing to answer.
  std::vector<Id> deliver_decisions(World& world);
  /// False if there was nothing to unlock. An empty `word` stands for any.
  bool unlock(Id player, const std::string& word, World& world);
};

}  // namespace maniple::scene
