// Holds a run to its scene's expectations.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// What an expectation asks of the ticks so far.
struct Question {
  std::string event;                ///< Empty for a claim about a place.
  std::vector<std::string> fields;  ///< Each as `key=value`, sorted.
  std::string who;
  Vec3 at;
  float within = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;

  friend bool operator==(const Question&, const Question&) = default;
};

/// The evidence on one question, as a snapshot keeps it.
struct Finding {
  Question question;
  std::size_t matches = 0;
  std::vector<std::string> matched;
  std::vector<std::string> near_misses;
  std::string misplacement;
};

/// Its work in a tick is in proportion to the events and the claims that concern that tick.
class Judge {
 public:
  /// `scene` must be checked, and outlive the judge with its expectations unchanged.
  Judge(const Scene& scene, const Space& space);

  /// Call it for each state of the world, that of tick 0 included.
  void watch(const World& world, const Names& names, std::span<const SceneEvent> events);
  std::vector<Verdict> verdicts(std::uint64_t tick) const;

  std::vector<Finding> findings(std::uint64_t tick) const;
  /// Succeeds if the findings of a run that got to `tick` answer all that this scene asks of that time.
  Status check_findings(std::span<const Finding> findings, std::uint64_t tick) const;
  /// Takes up such findings in place of its own, for a world that has just been restored.
  void resume(std::span<const Finding> findings, const World& world, const Names& names);

 private:
  struct Evidence {
    std::uint64_t first_tick = 0;
    std::uint64_t last_tick = 0;
    std::size_t matches = 0;
    std::vector<std::string> matched;      // The first few events that count ...
    std::vector<std::string> near_misses;  // ... and of the same kind and subject that do not.
    std::string misplacement;              // Why a claim about a place failed.
  };

  Question question_of(std::size_t index, std::uint64_t tick) const;
  void weigh(const SceneEvent& event, std::string_view subject);
  Verdict::State state_of(std::size_t index, std::uint64_t tick) const;
  std::string explain(std::size_t index) const;

  const Scene* scene_;
  Space space_;                     // Of the world that it watches.
  std::vector<Evidence> evidence_;  // One for each expectation.
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_subject_;  // Under "" without a `who`.
  std::multimap<std::uint64_t, std::size_t> places_by_tick_;
};

}  // namespace maniple::scene
