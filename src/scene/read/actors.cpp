#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scene/profile_keys.hpp"
#include "scene/read/sections.hpp"
#include "scene/tactics_keys.hpp"
#include "scene/tags.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

void read_profile_keys(Table& table, std::span<const ProfileKey> keys, Profile& profile, Filter& filter) {
  for (const ProfileKey& entry : keys) table.read(entry, profile);
  for (const FilterKey& entry : kFilterKeys) {
    std::vector<std::string>& words = filter.*entry.words;
    if (!table.read(entry.key, words) || words.size() <= TagBits::kMost) continue;
    table.reject(entry.key,
                 fmt::format("{} lists more than the {} tags that a scene can have; list each once",
                             entry.key, TagBits::kMost));
    words.clear();
  }
}

// Only the keys that the profile gives, so that a player or a Custodian keeps its own defaults for the rest.
void inherit(const NamedProfile& named, std::span<const ProfileKey> keys, Profile& profile) {
  for (const ProfileKey& entry : keys) {
    if (gives(named, entry)) entry.copy(named.profile, profile);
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

void read_tactics(Table& table, Actor& actor) {
  if (actor.kind == ActorKind::squad) {
    table.read("team", actor.team);
    for_each_tactics_key(
        [&](std::string_view key, auto field) { table.read(key, actor.def.tactics.*field); });
    return;
  }
  constexpr std::string_view kWhy = "only a [[squad]] fights, though it may have count = 1";
  table.forbid("team", kWhy);
  for_each_tactics_key([&](std::string_view key, auto) { table.forbid(key, kWhy); });
  if (actor.kind != ActorKind::player) return;
  for (const ProfileKey& entry : arms_keys())
    table.forbid(entry.key,
                 "a player's wounds and blows are the game's, so set it on a [[unit]] or a [[squad]]");
}

struct Heading {
  std::string_view word;
  ActorKind kind;
  Profile profile;
};

Actor read_actor(Table table, const Heading& heading, std::span<const NamedProfile> profiles) {
  const ActorKind kind = heading.kind;
  Actor actor{.kind = kind, .def = {.profile = heading.profile}};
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
  read_tactics(table, actor);
  table.read("profile", actor.profile);
  if (const NamedProfile* named = find_profile(profiles, actor.profile)) {
    inherit(*named, keys_of(kind), actor.def.profile);
    actor.filter = named->filter;
    actor.speaks = named->speaks || kind == ActorKind::player;
  }
  if (kind == ActorKind::player) {
    table.forbid("speaks", "only machines speak, so set it on a [[unit]] or a [[squad]]");
  } else {
    table.read("speaks", actor.speaks);
  }
  read_profile_keys(table, keys_of(kind), actor.def.profile, actor.filter);
  if (heading.profile.role == Role::custodian && actor.def.profile.role != Role::custodian) {
    table.reject(
        table.has("role") ? "role" : "profile",
        fmt::format(
            "a [[custodian]] cannot have the role {}; make it a [[unit]], or give it role = \"custodian\"",
            quote(name(actor.def.profile.role))));
  }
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
    table.read("speaks", named.speaks);
    constexpr std::string_view kWhy = "it is a squad's own, so set it on each [[squad]]";
    table.forbid("team", kWhy);
    for_each_tactics_key([&](std::string_view key, auto) { table.forbid(key, kWhy); });
    named.lines = table.finish();
    profiles.push_back(std::move(named));
  }
  return profiles;
}

std::vector<Actor> read_actors(Table& root, const std::vector<NamedProfile>& profiles, Mistakes& mistakes) {
  std::vector<Actor> actors;
  for (const Heading& heading : {Heading{"unit", ActorKind::unit, {}}, Heading{"squad", ActorKind::squad, {}},
                                 Heading{"player", ActorKind::player, PlayerDef{}.profile},
                                 Heading{"custodian", ActorKind::unit, kCustodian}}) {
    const std::string title = fmt::format("[[{}]]", heading.word);
    for (const Node* node : root.tables(heading.word)) {
      actors.push_back(read_actor(Table(*node, title, mistakes), heading, profiles));
    }
  }
  std::ranges::stable_sort(actors, {}, [](const Actor& actor) { return actor.lines.table; });
  return actors;
}

}  // namespace maniple::scene
