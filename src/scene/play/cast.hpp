// Puts a scene's scenery and actors into a world.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/mistakes.hpp"
#include "scene/names.hpp"
#include "scene/tags.hpp"

namespace maniple::scene {

/// All that it holds follows from the scene and the stage's definition, and nothing from the play so far.
class Cast {
 public:
  /// An actor or a piece that could not be added.
  struct Absence {
    std::string name;
    int line = 0;
    Error error;
  };

  /// `scene` must be checked, and outlive the cast. `meshes` are from `load_geometry`.
  Cast(const Scene& scene, StageDef def, std::vector<Mesh> meshes);

  /// Sets the cues, adds and names those of tick 0, and tries the later ones in `rehearsal`, a spare world on
  /// the same terrain. Every one that is off the level is a mistake, and the result is the last one's kind.
  std::optional<ErrorCode> open(World& world, Names& names, World& rehearsal, Mistakes& mistakes) const;
  /// Adds and names those of one tick. Actors come last, as one that is added between two steps does.
  std::vector<Absence> admit(std::uint64_t tick, World& world, Names& names) const;
  /// Adds one actor and names it.
  Status add(const Actor& actor, World& world, Names& names) const;
  /// Has one of the scene's actors enter at its time: for one that was added live, should the stage go back.
  void book(std::size_t actor);

 private:
  struct Entrance {
    bool is_actor = false;
    std::size_t index = 0;
  };

  int team_of(const Actor& actor) const;
  Result<Id> add_piece(std::size_t index, World& world) const;
  Result<Id> add_actor(const Actor& actor, World& world) const;
  std::optional<Absence> enter(Entrance entrance, World& world, Names& names) const;
  void rehearse(World& world, std::vector<Absence>& absences) const;

  const Scene* scene_;
  StageDef def_;
  std::vector<Mesh> meshes_;
  TagBits tags_;
  std::vector<std::string> teams_;  // `Scene::teams`, which is too slow to ask for each squad.
  std::multimap<std::uint64_t, Entrance> entrances_;  // By tick. Equal keys keep the order of entry.
};

}  // namespace maniple::scene
