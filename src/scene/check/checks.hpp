// Ranges and names, judged on a Scene and not on its file, so that one made in code is held to the same
// rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/check/declared_names.hpp"
#include "scene/diagnostics.hpp"
#include "scene/key.hpp"

namespace maniple::scene {

/// Checks the values of one table, and reports each mistake on the line of its key.
class TableChecker {
 public:
  TableChecker(const Lines& lines, Diagnostics& diagnostics) : lines_(&lines), diagnostics_(&diagnostics) {}

  void reject(std::string_view key, std::string message) const;
  /// Reports a failed `maniple::check` on the line of the field that it names.
  bool accept(const Status& status) const;
  /// Checks each key of a key list by itself, so that one mistake hides no other. False if any is wrong.
  bool check_keys(const auto& keys, const auto& values) const {
    bool is_valid = true;
    keys(
        [&](const Key& key, const auto& value) {
          if (!key.is_checked_by_hand && !check_key(key, value)) is_valid = false;
        },
        values);
    return is_valid;
  }
  bool in_range(std::string_view key, double value, double low, double high, std::string_view unit) const;
  bool point(std::string_view key, Vec3 value) const;
  /// Reports a name that is absent from a scene made in code. In a file, its reader has done so.
  void named(std::string_view key, std::string_view value) const;
  bool has_many_errors() const { return diagnostics_->are_many(); }
  bool has_no_errors_yet() const { return diagnostics_->empty(); }

 private:
  template <class Value>
  bool check_key(const Key& key, const Value& value) const {
    const FieldSpec& field = key.field;
    if constexpr (requires { value.has_value(); }) {
      return !value || check_key(key, *value);
    } else {
      if constexpr (std::is_same_v<Value, Vec3>) {
        if (field.rule == FieldRule::point) return point(field.name, value);
      } else if constexpr (std::is_arithmetic_v<Value>) {
        if (key.is_scene_only) return check_own_number(key, static_cast<double>(value));
      }
      return accept(check_field(field, value));
    }
  }
  bool check_own_number(const Key& key, double value) const;

  const Lines* lines_;
  Diagnostics* diagnostics_;
};

void check_scene(const Scene& scene, Diagnostics& diagnostics);
/// Whether the number of profiles is within the limit.
bool check_profile_count(const Scene& scene, Diagnostics& diagnostics);
/// Units, soldiers and players, whenever they enter.
std::size_t bodies_in(const Scene& scene);
/// Reports names that differ only in case, where that would silently make two things of one.
void check_name_case(const Scene& scene, Diagnostics& diagnostics);
/// Whether the level has a height map or a tile map.
bool has_maps(const SceneLevel& level);
/// Whether the level has a map, a file or boxes.
bool has_ground(const SceneLevel& level);
void check_maps(const SceneLevel& level, Diagnostics& diagnostics);
/// The file and the boxes of a level or of added geometry, which a message calls `what`.
void check_solids(const SceneLevel& level, std::string_view what, Diagnostics& diagnostics);
void check_pieces(const Scene& scene, Diagnostics& diagnostics);
/// The tags of the pieces, and the words that profiles and actors avoid and ignore.
void check_tags(const Scene& scene, Diagnostics& diagnostics);
/// Every error in the profile, where `maniple::check` gives only the first.
std::vector<Error> errors_of(Profile profile);
/// The message for a profile's name that is not in the scene.
std::string unknown_profile(const std::string& name, const Scene& scene, const TableChecker& checker);
/// Reports a mistake under the key that has the points or the start.
void check_patrol(const PatrolDef& patrol, std::string_view points_key, std::string_view start_key,
                  const TableChecker& checker);
void check_actors(const Scene& scene, const DeclaredNames& declared, Diagnostics& diagnostics);
/// The values of an order that summons or steers a formation.
void check_formation_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker);
/// The values of an order that does a game's share of an encounter, and a `form` order's request for support.
void check_encounter_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker);
/// The teams and the tactics of the squads.
void check_teams(const Scene& scene, Diagnostics& diagnostics);
/// The values of an order that deals damage or changes tactics.
void check_battle_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker);
/// The list of a `move_together`.
void check_squads(const Order& order, const DeclaredNames& declared, const TableChecker& checker);
void check_cues(const Scene& scene, Diagnostics& diagnostics);
void check_order(const Order& order, const Scene& scene, const DeclaredNames& declared,
                 Diagnostics& diagnostics);
void check_reaction(const Reaction& reaction, const Scene& scene, const DeclaredNames& declared,
                    Diagnostics& diagnostics);
/// Checks all of a claim but the range of its times, which an expectation and a reaction bound differently.
void check_event_claim(const EventClaim& claim, const Lines& lines, const DeclaredNames& declared,
                       Diagnostics& diagnostics);
void check_expectation(const Expectation& expectation, const Scene& scene, const DeclaredNames& declared,
                       Diagnostics& diagnostics);

}  // namespace maniple::scene
