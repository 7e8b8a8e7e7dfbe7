// What each name in a scene stands for, before there is a world.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/check/scene_index.hpp"
#include "scene/diagnostics.hpp"
#include "scene/entity_kind.hpp"

namespace maniple::scene {

class DeclaredNames {
 public:
  /// Reports every name that is taken twice. The scene's names must outlive this object.
  DeclaredNames(const Scene& scene, Diagnostics& diagnostics);

  /// A name that is unknown is reported, unless it is empty.
  std::optional<EntityKind> look_up(const std::string& name, int line) const;
  /// Also reports a name that is of none of `entity_kinds`, as a wrong value of `key`.
  void require(const std::string& name, std::span<const EntityKind> entity_kinds, std::string_view key,
               int line) const;
  /// When it enters the world, in seconds; 0 for a name that is unknown.
  double entry_time(std::string_view name) const;
  const SceneIndex& scene_index() const { return scene_index_; }

 private:
  struct Entry {
    std::string_view name;
    EntityKind entity_kind;
    int line;
    double time;
    int soldiers;

    std::string describe() const;
  };

  const Entry* find(std::string_view name) const;
  /// The squad whose name is all of `name` before its last dot, or null.
  const Entry* squad_in(std::string_view name) const;
  bool is_soldier(std::string_view name) const;
  /// Whether it is the name of a formation that a unit's call for support summons.
  bool is_support(std::string_view name) const;
  std::string advise(std::string_view name) const;

  std::vector<Entry> entries_;  // In the order of the file.
  std::unordered_map<std::string_view, const Entry*> by_name_;
  SceneIndex scene_index_;
  Diagnostics* diagnostics_;
};

}  // namespace maniple::scene
