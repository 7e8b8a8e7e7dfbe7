#include "scene/verbs.hpp"

#include <algorithm>

#include "scene/battle_verbs.hpp"
#include "scene/encounter_verbs.hpp"
#include "scene/formation_verbs.hpp"
#include "scene/profile_keys.hpp"

namespace maniple::scene {
namespace {

Status give_move(const Call& call) {
  MoveDef def = call.order.move;
  def.owner = call.id(call.order.owner);
  return status_of(call.world.move(call.who, def));
}

void read_follow(Table& table, Order& order) {
  table.read("gap", order.gap);
  table.read("patience", order.move.patience);
}

void write_follow(Writer& out, const Order& order) {
  out.put_unless("gap", order.gap, FollowDef{}.gap);
  out.put("patience", order.move.patience);
}

Status give_follow(const Call& call) {
  const Order& order = call.order;
  return status_of(call.world.follow(call.who, {.target = call.id(order.target),
                                                .gap = order.gap,
                                                .patience = order.move.patience,
                                                .owner = call.id(order.owner)}));
}

void read_region(Table& table, Order& order) {
  Region region;
  const bool has_min = table.require("min", region.min);
  // Half a region would be a second mistake, of min beyond max.
  if (table.require("max", region.max) && has_min) order.region = region;
}

void write_region(Writer& out, const Order& order) {
  out.put("min", order.region.min);
  out.put("max", order.region.max);
}

void read_reserve(Table& table, Order& order) { table.read("count", order.count); }
void write_reserve(Writer& out, const Order& order) { out.put("count", order.count); }

Status give_reserve(const Call& call) {
  const Order& order = call.order;
  const Selection among = {.zone = call.id(order.zone), .group = call.id(order.group)};
  return status_of(
      call.world.reserve(call.who, {.count = order.count, .nearest_to = order.move.to, .among = among}));
}

void read_grace(Table& table, Order& order) { table.require("seconds", order.seconds); }
void write_grace(Writer& out, const Order& order) { out.put("seconds", order.seconds); }

void read_conduct(Table& table, Order& order) {
  table.read("profile", order.profile);
  for (const ProfileKey& entry : conduct_keys()) {
    if (table.read(entry, order.conduct)) order.keys.emplace_back(entry.key);
  }
  if (order.verb.empty()) return;
  constexpr std::string_view kWhy = "a unit keeps the body that it entered with";
  for (const ProfileKey& entry : body_keys()) table.forbid(entry.key, kWhy);
  for (const ProfileKey& entry : arms_keys())
    table.forbid(entry.key,
                 "a unit keeps the arms that it entered with, and a damage order changes its health");
  for (const FilterKey& entry : kFilterKeys) table.forbid(entry.key, kWhy);
}

void write_conduct(Writer& out, const Order& order) {
  out.put_unless("profile", order.profile, {});
  for (const ProfileKey& entry : conduct_keys()) {
    if (sets(order, entry)) out.put(entry, order.conduct);
  }
}

Status give_conduct_to(Id unit, const Call& call) {
  const Result<BodyInfo> body = call.world.body(unit);
  if (!body) return body.error();
  Profile profile = body->profile;
  const NamedProfile* named = find_profile(call.scene.profiles, call.order.profile);
  for (const ProfileKey& entry : conduct_keys()) {
    if (named != nullptr) entry.copy(named->profile, profile);
    if (sets(call.order, entry)) entry.copy(call.order.conduct, profile);
  }
  return call.world.set_conduct(unit, profile);
}

Status give_conduct(const Call& call) {
  for (const Id unit : call.units()) {
    if (Status given = give_conduct_to(unit, call); !given) return given;
  }
  return Done{};
}

std::vector<Verb> make_verbs() {
  using enum Noun;
  const auto who = [](std::vector<Noun> nouns) { return Mention{"who", &Order::who, std::move(nouns)}; };
  const auto place = [](std::string_view key) { return Mention{key, &Order::place, {marker, unit, player}}; };
  const Mention owner{"owner", &Order::owner, {group}, false};
  constexpr std::string_view kActsOnRegion = "it acts on all that lies between min and max";
  std::vector<Verb> all = {
      {"move", {who({unit, squad}), place("to"), owner}, give_move, read_move, write_move},
      {"follow",
       {who({unit, squad}), {"target", &Order::target, {unit, player}}, owner},
       give_follow,
       read_follow,
       write_follow},
      {"walk",
       {who({player}), place("to")},
       [](const Call& call) { return call.world.walk(call.who, call.order.move.to); }},
      {"stop",
       {who({unit, squad, player}), owner},
       [](const Call& call) { return call.world.stop(call.who, call.id(call.order.owner)); }},
      {"teleport",
       {who({unit, squad, player}), place("to")},
       [](const Call& call) { return call.world.teleport(call.who, call.order.move.to); }},
      {"remove", {who(all_nouns())}, [](const Call& call) { return call.world.remove(call.who); }},
      {"enlist",
       {who({unit}), {"squad", &Order::squad, {squad}}},
       [](const Call& call) { return call.world.enlist(call.id(call.order.squad), call.who); }},
      {"discharge", {who({unit})}, [](const Call& call) { return call.world.discharge(call.who); }},
      {"open", {who({door, obstacle})}, [](const Call& call) { return call.world.set_open(call.who, true); }},
      {"close",
       {who({door, obstacle})},
       [](const Call& call) { return call.world.set_open(call.who, false); }},
      {"unload",
       {},
       [](const Call& call) { return call.world.unload(call.order.region); },
       read_region,
       write_region,
       kActsOnRegion},
      {"load",
       {},
       [](const Call& call) { return call.world.load(call.order.region); },
       read_region,
       write_region,
       kActsOnRegion},
      {"reserve",
       {who({group}),
        place("nearest_to"),
        {"zone", &Order::zone, {zone}, false},
        {"group", &Order::group, {group}, false}},
       give_reserve,
       read_reserve,
       write_reserve},
      {.word = "release",
       .mentions = {{"name", &Order::who, {formation, group, unit}}},
       .give = [](const Call& call) { return call.world.release(call.who); },
       .instead_of_who = "say what to release with name"},
      {"grace",
       {},
       [](const Call& call) { return call.world.set_grace(call.order.seconds); },
       read_grace,
       write_grace,
       "a grace holds for every unit"},
      {"conduct", {who({unit, squad})}, give_conduct, read_conduct, write_conduct},
  };
  for (Verb& verb : formation_verbs()) all.push_back(std::move(verb));
  for (Verb& verb : encounter_verbs()) all.push_back(std::move(verb));
  for (Verb& verb : battle_verbs()) all.push_back(std::move(verb));
  return all;
}

}  // namespace

void read_move(Table& table, Order& order) {
  table.read("facing", order.move.facing);
  table.read("formation", order.move.formation);
  table.read("per_row", order.move.per_row);
  table.read("speed", order.move.speed);
  table.read("snap", order.move.snap);
  table.read("partial", order.move.partial);
  table.read("patience", order.move.patience);
}

void write_move(Writer& out, const Order& order) {
  out.put("facing", order.move.facing);
  out.put("formation", order.move.formation);
  out.put("per_row", order.move.per_row);
  out.put("speed", order.move.speed);
  out.put_unless("snap", order.move.snap, MoveDef{}.snap);
  out.put_unless("partial", order.move.partial, MoveDef{}.partial);
  out.put("patience", order.move.patience);
}

std::vector<Id> Call::units() const {
  const Result<SquadInfo> squad = world.squad(who);
  return squad ? squad->soldiers : std::vector{who};
}

const Mention* Verb::subject() const {
  const auto found = std::ranges::find_if(mentions, &Mention::is_subject);
  return found == mentions.end() ? nullptr : &*found;
}

std::span<const Verb> verbs() {
  static const std::vector<Verb> kVerbs = make_verbs();
  return kVerbs;
}

std::span<const std::string> verb_words() {
  static const std::vector<std::string> kWords = [] {
    std::vector<std::string> words;
    for (const Verb& verb : verbs()) words.emplace_back(verb.word);
    return words;
  }();
  return kWords;
}

const Verb* find_verb(std::string_view word) {
  const std::span<const Verb> all = verbs();
  const auto found = std::ranges::find(all, word, &Verb::word);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace maniple::scene
