// Puts a scene's scenery and actors into a world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/diagnostics.hpp"
#include "scene/names.hpp"
#include "scene/tags.hpp"

namespace maniple::scene {

/// Holds only what follows from the scene and the `StageDef`, so a snapshot need not keep it.
class Spawner {
 public:
  /// An actor or a piece that could not be added.
  struct Failure {
    std::string name;
    int line = 0;
    Error error;
  };

  /// `scene` must be checked, and outlive the spawner. `meshes` are from `load_geometry`.
  Spawner(const Scene& scene, StageDef def, std::vector<Mesh> meshes);

  /// Sets the cues and spawns the pieces and actors of tick 0. Later spawns are tried in `scratch`, a spare
  /// world on the same terrain. Each failure is added to `diagnostics`, and the result is the last failure's
  /// code.
  std::optional<ErrorCode> open(World& world, Names& names, World& scratch, Diagnostics& diagnostics) const;
  /// Adds and names the pieces and actors of one tick. Actors come last, like an actor added between two
  /// steps.
  std::vector<Failure> spawn_due(std::uint64_t tick, World& world, Names& names) const;
  /// Adds one actor and names it.
  Status add(const Actor& actor, World& world, Names& names) const;
  /// Schedules an actor that was added live, so that it spawns again if the stage resumes from before its
  /// time.
  void schedule(std::size_t actor);
  std::span<const std::string> teams() const { return teams_; }

 private:
  struct Spawn {
    bool is_actor = false;
    std::size_t index = 0;
  };

  int team_of(const Actor& actor) const;
  Result<Id> add_piece(std::size_t index, World& world) const;
  Result<Id> add_actor(const Actor& actor, World& world) const;
  std::optional<Failure> try_spawn(Spawn spawn, World& world, Names& names) const;
  void try_later_spawns(World& world, std::vector<Failure>& failures) const;

  const Scene* scene_;
  StageDef def_;
  std::vector<Mesh> meshes_;
  TagBits tags_;
  std::vector<std::string> teams_;              // `Scene::teams`, which is too slow to ask for each squad.
  std::multimap<std::uint64_t, Spawn> spawns_;  // By tick. Equal keys keep the order of entry.
};

}  // namespace maniple::scene
