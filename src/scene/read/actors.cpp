#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "scene/profile_keys.hpp"
#include "scene/read/sections.hpp"

#include "scene/messages.hpp"
#include "scene/tags.hpp"

namespace maniple::scene {
namespace {

void read_profile_keys(Table& table, ActorKind kind, Profile& profile, Filter& filter) {
  table.read_keys(profile_keys(kind), profile);
  for (const FilterKey& entry : kFilterKeys) {
    std::vector<std::string>& words = filter.*entry.words;
    if (!table.read(entry.key, words) || words.size() <= TagBits::kMost) continue;
    table.reject(entry.key,
                 fmt::format("{} lists more than the {} tags that a scene can have; list each once",
                             entry.key, TagBits::kMost));
    words.clear();
  }
}

void read_roaming(Table& table, Actor& actor) {
  if (actor.kind == ActorKind::unit) {
    table.read("zone", actor.zone);
    table.read("group", actor.group);
    table.read("home", actor.home);
    table.read("patrol", actor.patrol.points);
    table.read("patrol_mode", actor.patrol.mode);
    table.read("patrol_start", actor.patrol.start);
    return;
  }
  for (const std::string_view key : {"zone", "group", "home", "patrol", "patrol_mode", "patrol_start"})
    table.forbid(key, "it is for a [[unit]]");
  if (actor.kind != ActorKind::player) return;
  table.forbid_keys(kConductKeys, "a player does nothing by itself, so set it on a [[unit]] or a [[squad]]");
}

void read_tactics(Table& table, Actor& actor) {
  if (actor.kind == ActorKind::squad) {
    table.read("team", actor.team);
    table.read_keys(kTacticsKeys, actor.def.tactics);
    return;
  }
  constexpr std::string_view kWhy = "only a [[squad]] fights, though it may have count = 1";
  table.forbid("team", kWhy);
  table.forbid_keys(kTacticsKeys, kWhy);
  if (actor.kind != ActorKind::player) return;
  table.forbid_keys(kArmsKeys,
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
    table.read_keys(kSquadShapeKeys, actor.def);
  } else {
    table.forbid_keys(kSquadShapeKeys, "it is for a [[squad]]");
  }
  read_roaming(table, actor);
  read_tactics(table, actor);
  table.read("profile", actor.profile);
  if (const NamedProfile* named = find_profile(profiles, actor.profile)) {
    inherit(*named, kind, actor.def.profile);
    actor.filter = named->filter;
    actor.speaks = named->speaks || kind == ActorKind::player;
  }
  if (kind == ActorKind::player) {
    table.forbid("speaks", "only machines speak, so set it on a [[unit]] or a [[squad]]");
  } else {
    table.read("speaks", actor.speaks);
  }
  read_profile_keys(table, kind, actor.def.profile, actor.filter);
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

std::vector<NamedProfile> read_profiles(Table& root, Diagnostics& diagnostics) {
  std::vector<NamedProfile> profiles;
  for (const Node* node : root.named_tables("profile")) {
    Table table(*node, "profile " + quote(node->key), diagnostics);
    if (node->key.empty()) diagnostics.add(node->line, "a profile's name must not be empty");
    NamedProfile named{.name = node->key};
    read_profile_keys(table, ActorKind::unit, named.profile, named.filter);
    table.read("speaks", named.speaks);
    constexpr std::string_view kWhy = "it is a squad's own, so set it on each [[squad]]";
    table.forbid("team", kWhy);
    table.forbid_keys(kTacticsKeys, kWhy);
    named.lines = table.finish();
    profiles.push_back(std::move(named));
  }
  return profiles;
}

std::vector<Actor> read_actors(Table& root, const std::vector<NamedProfile>& profiles,
                               Diagnostics& diagnostics) {
  std::vector<Actor> actors;
  for (const Heading& heading : {Heading{"unit", ActorKind::unit, {}}, Heading{"squad", ActorKind::squad, {}},
                                 Heading{"player", ActorKind::player, PlayerDef{}.profile},
                                 Heading{"custodian", ActorKind::unit, kCustodian}}) {
    const std::string title = fmt::format("[[{}]]", heading.word);
    for (const Node* node : root.tables(heading.word)) {
      actors.push_back(read_actor(Table(*node, title, diagnostics), heading, profiles));
    }
  }
  std::ranges::stable_sort(actors, {}, [](const Actor& actor) { return actor.lines.table; });
  return actors;
}

}  // namespace maniple::scene
