// A reader for each kind of table in a scene. They judge keys, types and fixed words; check/ judges the rest.
#pragma once

#include <optional>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/diagnostics.hpp"
#include "scene/read/table.hpp"

namespace maniple::scene {

/// Reads and checks all of it. With mistakes, it is as much as could be read, or nothing.
std::optional<Scene> read_scene(const Node& document, Diagnostics& diagnostics);
/// The name of a file, with forward slashes.
bool read_path(Table& table, std::string_view key, std::string& file);
/// The keys that `[level]` and `[[geometry]]` share. The table is left unfinished.
SceneLevel read_solids(Table& table, Diagnostics& diagnostics);
SceneLevel read_level(Table& table, Diagnostics& diagnostics);
/// Scenery of all kinds together, in the order of the file.
std::vector<Piece> read_pieces(Table& root, Diagnostics& diagnostics);
std::vector<NamedProfile> read_profiles(Table& root, Diagnostics& diagnostics);
/// Units, Custodians, squads and players together, in the order of the file.
std::vector<Actor> read_actors(Table& root, const std::vector<NamedProfile>& profiles,
                               Diagnostics& diagnostics);
/// Nothing if its event is wrong.
std::optional<SceneCue> read_cue(Table& table);
Order read_order(Table& table, std::string_view time_key = "time");
/// The key `slots` of a form order: a list, or the name of a file, which is read now.
void read_slots(Table& table, Order& order);
Reaction read_reaction(Table& table, Diagnostics& diagnostics);
/// The keys that an expectation and a reaction share. The table is retitled `title` and the event's name,
/// and left unfinished.
EventClaim read_event_claim(Table& table, std::string_view title);
Expectation read_expectation(Table& table);

}  // namespace maniple::scene
