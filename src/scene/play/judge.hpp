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

/// Its work in a tick is in proportion to the events and the claims that concern that tick.
class Judge {
 public:
  /// `scene` must be checked, and outlive the judge with its expectations unchanged.
  Judge(const Scene& scene, const Space& space);

  /// Call it for each state of the world, that of tick 0 included.
  void watch(const World& world, const Names& names, std::span<const SceneEvent> events);
  std::vector<Verdict> verdicts(std::uint64_t tick) const;

 private:
  struct Evidence {
    std::uint64_t first_tick = 0;
    std::uint64_t last_tick = 0;
    std::size_t matches = 0;
    std::vector<std::string> matched;      // The first few events that count ...
    std::vector<std::string> near_misses;  // ... and of the same kind and subject that do not.
    std::string misplacement;              // Why a claim about a place failed.
  };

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
