// One start of the traffic benchmark: a scene in which friends are all ordered somewhere at once.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <utility>

#include "maniple/scene.hpp"

namespace maniple::traffic_kit {

struct Start {
  std::string name;     ///< Such as `doors-7`.
  std::string summary;  ///< What was drawn for it, in a few words.
  Scene scene = {};
  /// The level, unless the scene names a file. A scene's own boxes cannot be turned.
  Mesh mesh = {};
  Mover mover = Mover::simulated;
  double queueing = 0;  ///< s that its bodies may need to pass one by one, on top of their walks.
};

/// Returns the value, or throws the error. An error here is a fault of the benchmark, not a result.
template <class T>
T checked(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

Level make_level_of(const Start& start);

/// Adds an actor and names it. Without a `move` it stays parked.
void add_actor(Scene& scene, ActorKind kind, const SquadDef& def, const std::optional<MoveDef>& move);

/// Writes `NAME.toml`, and the mesh as `NAME.obj`, and returns the scene's path. No file holds the mover.
std::filesystem::path write_start(const Start& start, const std::filesystem::path& folder);

}  // namespace maniple::traffic_kit
