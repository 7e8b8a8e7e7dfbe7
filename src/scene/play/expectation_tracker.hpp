// Checks a run against its scene's expectations, tick by tick.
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

/// Identifies an expectation in a snapshot, by what it asks of the ticks so far.
struct ExpectationKey {
  std::string event;                ///< Empty for a claim about a place.
  std::vector<std::string> fields;  ///< Each as `key=value`, sorted.
  std::string who;
  Vec3 at;
  float within = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;

  friend bool operator==(const ExpectationKey&, const ExpectationKey&) = default;
};

/// The evidence for one expectation. Snapshots store the members of both structs by name.
struct SavedEvidence {
  ExpectationKey question;
  std::size_t matches = 0;
  std::vector<std::string> matched;
  std::vector<std::string> near_misses;
  std::string misplacement;
};

/// A tick costs time in proportion to its events and to the expectations that concern it.
class ExpectationTracker {
 public:
  /// `scene` must be checked, and outlive the tracker with its expectations unchanged.
  ExpectationTracker(const Scene& scene, const Space& space);

  /// Call it for each state of the world, that of tick 0 included.
  void update(const World& world, const Names& names, std::span<const SceneEvent> events);
  std::vector<Verdict> verdicts(std::uint64_t tick) const;

  std::vector<SavedEvidence> save(std::uint64_t tick) const;
  /// Succeeds if the evidence saved at `tick` covers every expectation of this scene that looks back before
  /// then.
  Status check_saved(std::span<const SavedEvidence> saved, std::uint64_t tick) const;
  /// Replaces the evidence with the saved evidence, for a world that has just been restored.
  void resume(std::span<const SavedEvidence> saved, const World& world, const Names& names);

 private:
  struct Evidence {
    std::uint64_t first_tick = 0;
    std::uint64_t last_tick = 0;
    std::size_t matches = 0;
    std::vector<std::string> matched;      // The first few events that count ...
    std::vector<std::string> near_misses;  // ... and of the same kind and subject that do not.
    std::string misplacement;              // Why a claim about a place failed.
  };

  ExpectationKey key_of(std::size_t index, std::uint64_t tick) const;
  void match_event(const SceneEvent& event, std::string_view subject);
  Verdict::State state_of(std::size_t index, std::uint64_t tick) const;
  std::string explain(std::size_t index) const;

  const Scene* scene_;
  Space space_;                                                                // The world's.
  std::vector<Evidence> evidence_;                                             // One for each expectation.
  std::unordered_map<std::string_view, std::vector<std::size_t>> by_subject_;  // Under "" without a `who`.
  std::multimap<std::uint64_t, std::size_t> places_by_tick_;
};

}  // namespace maniple::scene
