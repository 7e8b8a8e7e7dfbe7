// What each name in a scene stands for, before there is a world.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "maniple/scene.hpp"
#include "scene/mistakes.hpp"

namespace maniple::scene {

class Roster {
 public:
  /// Reports every name that is taken twice. `actors` must outlive the roster.
  Roster(std::span<const Actor> actors, Mistakes& mistakes);

  /// A soldier is a unit. A name that is unknown is reported, unless it is empty.
  std::optional<ActorKind> look_up(const std::string& name, int line) const;
  /// When it enters the world, in seconds; 0 for a name that is unknown.
  double entry_time(std::string_view name) const;

 private:
  /// The squad whose name is all of `name` before its last dot, or null.
  const Actor* squad_in(std::string_view name) const;
  bool is_soldier(std::string_view name) const;
  std::string advise(std::string_view name) const;

  std::span<const Actor> actors_;
  std::unordered_map<std::string_view, const Actor*> by_name_;
  Mistakes* mistakes_;
};

}  // namespace maniple::scene
