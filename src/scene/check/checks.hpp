// Ranges and names, judged on a Scene and not on its file, so that one made in code is held to the same
// rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/check/roster.hpp"
#include "scene/mistakes.hpp"

namespace maniple::scene {

/// The values of one table.
class Values {
 public:
  Values(const Lines& lines, Mistakes& mistakes) : lines_(&lines), mistakes_(&mistakes) {}

  void reject(std::string_view key, std::string message) const;
  /// Reports a failed `maniple::check` on the line of the field that it names.
  void accept(const Status& status) const;
  bool in_range(std::string_view key, double value, double low, double high, std::string_view unit) const;
  bool point(std::string_view key, Vec3 value) const;
  /// Reports a name that is absent from a scene made in code. In a file, its reader has done so.
  void named(std::string_view key, std::string_view value) const;
  bool has_many_mistakes() const { return mistakes_->are_many(); }
  bool is_sound_so_far() const { return mistakes_->empty(); }

 private:
  const Lines* lines_;
  Mistakes* mistakes_;
};

void check_scene(const Scene& scene, Mistakes& mistakes);
/// Whether they are within the limit.
bool check_profile_count(const Scene& scene, Mistakes& mistakes);
/// Units, soldiers and players, whenever they enter.
std::size_t bodies_in(const Scene& scene);
/// Words that differ only in case, where that would silently make two things of one.
void check_spellings(const Scene& scene, Mistakes& mistakes);
/// Whether it has a height map or a tile map.
bool has_maps(const SceneLevel& level);
/// Whether it has those, a file or boxes.
bool has_ground(const SceneLevel& level);
void check_maps(const SceneLevel& level, Mistakes& mistakes);
/// The file and the boxes of a level or of added geometry, which a message calls `what`.
void check_solids(const SceneLevel& level, std::string_view what, Mistakes& mistakes);
void check_pieces(const Scene& scene, Mistakes& mistakes);
/// The tags of the pieces, and the words that profiles and actors avoid and ignore.
void check_tags(const Scene& scene, Mistakes& mistakes);
/// All of them, where `maniple::check` gives the first.
std::vector<Error> faults_of(Profile profile);
/// The message for a profile's name that is not in the scene.
std::string unknown_profile(const std::string& name, const Scene& scene, const Values& values);
void check_actors(const Scene& scene, const Roster& roster, Mistakes& mistakes);
/// The values of an order that summons or steers a formation.
void check_formation_order(const Order& order, const Offers& offers, const Values& values);
/// The values of an order that does a game's share of an encounter, and a `form` order's request for support.
void check_encounter_order(const Order& order, const Offers& offers, const Values& values);
/// The teams and the tactics of the squads.
void check_teams(const Scene& scene, Mistakes& mistakes);
/// The values of an order that deals damage or changes tactics.
void check_battle_order(const Order& order, const Offers& offers, const Values& values);
/// The list of a `move_together`.
void check_squads(const Order& order, const Roster& roster, const Values& values);
void check_cues(const Scene& scene, Mistakes& mistakes);
void check_order(const Order& order, const Scene& scene, const Roster& roster, Mistakes& mistakes);
void check_reaction(const Reaction& reaction, const Scene& scene, const Roster& roster, Mistakes& mistakes);
/// All but the range of its times, which an expectation and a reaction bound differently.
void check_event_claim(const EventClaim& claim, const Lines& lines, const Roster& roster, Mistakes& mistakes);
void check_expectation(const Expectation& expectation, const Scene& scene, const Roster& roster,
                       Mistakes& mistakes);

}  // namespace maniple::scene
