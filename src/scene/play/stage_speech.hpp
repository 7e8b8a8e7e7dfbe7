// Feeds a stage's events and speakers to a `Chorus`, which chooses the lines. It only reads the world.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// In a scene without speech it does nothing.
class StageSpeech {
 public:
  /// Reads the scene's catalogue. `space` is the world's.
  static Result<StageSpeech> open(const Scene& scene, const Space& space);

  /// Call it for each event of a step, and then `speak`.
  void add_event(const Event& event);
  void speak(const Scene& scene, const World& world, const Names& names);
  std::span<const Utterance> lines() const { return lines_; }

  ChorusMemory memory() const;
  void recall(ChorusMemory memory);

 private:
  void collect_muted(const Scene& scene);

  std::optional<Chorus> chorus_;
  std::vector<Event> events_;
  std::vector<Utterance> lines_;
  std::unordered_set<std::string> muted_;  // The bodies of the first `actors_seen_` actors that opt out.
  std::size_t actors_seen_ = 0;
};

}  // namespace maniple::scene
