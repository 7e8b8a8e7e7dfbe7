#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "scene/profile_keys.hpp"
#include "scene/read/sections.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

using ProfileIndex = std::unordered_map<std::string_view, const NamedProfile*>;

void read_profile_keys(Table& table, std::span<const ProfileKey> keys, Profile& profile, Filter& filter) {
  for (const ProfileKey& entry : keys) table.read(entry, profile);
  for (const FilterKey& entry : kFilterKeys) table.read(entry.key, filter.*entry.words);
}

// Only the keys that the profile gives, so that a player keeps its own defaults for the rest.
void inherit(const NamedProfile& named, std::span<const ProfileKey> keys, Profile& profile) {
  for (const ProfileKey& entry : keys) {
    if (named.lines.has(entry.key)) entry.copy(named.profile, profile);
  }
}

void read_haunts(Table& table, Actor& actor) {
  if (actor.kind == ActorKind::unit) {
    table.read("zone", actor.zone);
    table.read("group", actor.group);
    table.read("home", actor.home);
    return;
  }
  for (const std::string_view key : {"zone", "group", "home"}) table.forbid(key, "it is for a [[unit]]");
  if (actor.kind != ActorKind::player) return;
  for (const ProfileKey& entry : conduct_keys())
    table.forbid(entry.key, "a player does nothing by itself, so set it on a [[unit]] or a [[squad]]");
}

Actor read_actor(Table table, ActorKind kind, const ProfileIndex& profiles) {
  Actor actor{.kind = kind};
  table.require("name", actor.name);
  table.read("time", actor.time);
  table.require("at", actor.def.at);
  table.read("facing", actor.def.facing);
  if (kind == ActorKind::squad) {
    table.require("count", actor.def.count);
    table.read("formation", actor.def.formation);
    table.read("per_row", actor.def.per_row);
    table.read("spacing", actor.def.spacing);
  } else {
    for (const std::string_view key : {"count", "formation", "per_row", "spacing"})
      table.forbid(key, "it is for a [[squad]]");
  }
  read_haunts(table, actor);
  if (kind == ActorKind::player) actor.def.profile = PlayerDef{}.profile;
  table.read("profile", actor.profile);
  if (const auto named = profiles.find(actor.profile); named != profiles.end()) {
    inherit(*named->second, keys_of(kind), actor.def.profile);
    actor.filter = named->second->filter;
  }
  read_profile_keys(table, keys_of(kind), actor.def.profile, actor.filter);
  actor.lines = table.finish();
  return actor;
}

}  // namespace

std::vector<NamedProfile> read_profiles(Table& root, Mistakes& mistakes) {
  std::vector<NamedProfile> profiles;
  for (const Node* node : root.named_tables("profile")) {
    Table table(*node, "profile " + quote(node->key), mistakes);
    if (node->key.empty()) mistakes.add(node->line, "a profile's name must not be empty");
    NamedProfile named{.name = node->key};
    read_profile_keys(table, profile_keys(), named.profile, named.filter);
    named.lines = table.finish();
    profiles.push_back(std::move(named));
  }
  return profiles;
}

std::vector<Actor> read_actors(Table& root, const std::vector<NamedProfile>& profiles, Mistakes& mistakes) {
  ProfileIndex index;
  for (const NamedProfile& named : profiles) index.emplace(named.name, &named);
  std::vector<Actor> actors;
  for (const ActorKind kind : {ActorKind::unit, ActorKind::squad, ActorKind::player}) {
    const std::string title = fmt::format("[[{}]]", spell(kind));
    for (const Node* node : root.tables(spell(kind))) {
      actors.push_back(read_actor(Table(*node, title, mistakes), kind, index));
    }
  }
  std::ranges::stable_sort(actors, {}, [](const Actor& actor) { return actor.lines.table; });
  return actors;
}

}  // namespace maniple::scene
