#include "scene/verbs.hpp"

#include <algorithm>

namespace maniple::scene {
namespace {

Status status_of(const Result<Serial>& started) { return started ? Status(Done{}) : Status(started.error()); }

void read_nothing(Table& /*table*/, Order& /*order*/) {}

void read_point(Table& table, Order& order) { table.require("to", order.move.to); }

void read_move(Table& table, Order& order) {
  read_point(table, order);
  table.read("facing", order.move.facing);
  table.read("formation", order.move.formation);
  table.read("per_row", order.move.per_row);
  table.read("snap", order.move.snap);
  table.read("patience", order.move.patience);
}

void read_follow(Table& table, Order& order) {
  table.require("target", order.target);
  table.read("gap", order.gap);
  table.read("patience", order.move.patience);
}

void read_enlist(Table& table, Order& order) { table.require("squad", order.squad); }

void read_region(Table& table, Order& order) {
  Region region;
  const bool has_min = table.require("min", region.min);
  // Half a region would be a second mistake, of min beyond max.
  if (table.require("max", region.max) && has_min) order.region = region;
}

void write_nothing(Writer& /*out*/, const Order& /*order*/) {}

void write_point(Writer& out, const Order& order) { out.put("to", order.move.to); }

void write_move(Writer& out, const Order& order) {
  write_point(out, order);
  out.put("facing", order.move.facing);
  out.put("formation", order.move.formation);
  out.put("per_row", order.move.per_row);
  out.put_unless("snap", order.move.snap, MoveDef{}.snap);
  out.put("patience", order.move.patience);
}

void write_follow(Writer& out, const Order& order) {
  out.put("target", order.target);
  out.put_unless("gap", order.gap, FollowDef{}.gap);
  out.put("patience", order.move.patience);
}

void write_enlist(Writer& out, const Order& order) { out.put("squad", order.squad); }

void write_region(Writer& out, const Order& order) {
  out.put("min", order.region.min);
  out.put("max", order.region.max);
}

}  // namespace

std::span<const Verb> verbs() {
  using enum Role;
  static const std::vector<Verb> kVerbs = {
      {"move",
       {unit, squad},
       read_move,
       write_move,
       [](World& world, Id who, const Order& order, const Names&) {
         return status_of(world.move(who, order.move));
       }},
      {"follow",
       {unit, squad},
       read_follow,
       write_follow,
       [](World& world, Id who, const Order& order, const Names& names) {
         return status_of(world.follow(
             who, {.target = names.id_of(order.target), .gap = order.gap, .patience = order.move.patience}));
       }},
      {"walk",
       {player},
       read_point,
       write_point,
       [](World& world, Id who, const Order& order, const Names&) { return world.walk(who, order.move.to); }},
      {"stop",
       {unit, squad, player},
       read_nothing,
       write_nothing,
       [](World& world, Id who, const Order&, const Names&) { return world.stop(who); }},
      {"teleport",
       {unit, squad, player},
       read_point,
       write_point,
       [](World& world, Id who, const Order& order, const Names&) {
         return world.teleport(who, order.move.to);
       }},
      {"remove",
       {unit, squad, player, geometry, door, obstacle, area, link},
       read_nothing,
       write_nothing,
       [](World& world, Id who, const Order&, const Names&) { return world.remove(who); }},
      {"enlist",
       {unit},
       read_enlist,
       write_enlist,
       [](World& world, Id who, const Order& order, const Names& names) {
         return world.enlist(names.id_of(order.squad), who);
       }},
      {"discharge",
       {unit},
       read_nothing,
       write_nothing,
       [](World& world, Id who, const Order&, const Names&) { return world.discharge(who); }},
      {"open",
       {door, obstacle},
       read_nothing,
       write_nothing,
       [](World& world, Id who, const Order&, const Names&) { return world.set_open(who, true); }},
      {"close",
       {door, obstacle},
       read_nothing,
       write_nothing,
       [](World& world, Id who, const Order&, const Names&) { return world.set_open(who, false); }},
      {"unload",
       {},
       read_region,
       write_region,
       [](World& world, Id, const Order& order, const Names&) { return world.unload(order.region); }},
      {"load",
       {},
       read_region,
       write_region,
       [](World& world, Id, const Order& order, const Names&) { return world.load(order.region); }},
  };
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
