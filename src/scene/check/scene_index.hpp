// What a scene has for an order to rely on, gathered once so that no order searches the whole scene.
#pragma once

#include <set>
#include <string>
#include <unordered_set>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The names of the formations that are formed so as to suit one type of order. An empty name stands for any.
using FormationSet = std::unordered_set<std::string>;

struct SceneIndex {
  explicit SceneIndex(const Scene& scene);

  std::set<std::string> teams;
  std::unordered_set<std::string> tokens;
  bool has_wake_marker = false;
  std::set<std::string> wake_tags;
  std::unordered_set<std::string> formations;
  FormationSet advancing;
  FormationSet opening;
};

}  // namespace maniple::scene
