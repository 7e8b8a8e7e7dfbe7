#include "scene/battle_verbs.hpp"

#include "scene/tactics_keys.hpp"

namespace maniple::scene {
namespace {

void read_together(Table& table, Order& order) {
  // Without a verb, `who` is read as the one name that most orders take.
  if (!order.verb.empty()) table.require("who", order.squads);
  read_move(table, order);
}

void write_together(Writer& out, const Order& order) {
  out.put("who", order.squads);
  write_move(out, order);
}

Status give_together(const Call& call) {
  std::vector<Id> squads;
  squads.reserve(call.order.squads.size());
  for (const std::string& name : call.order.squads) squads.push_back(call.id(name));
  return status_of(call.world.move_together(squads, call.order.move));
}

Status give_damage(const Call& call) {
  for (const Id unit : call.units()) {
    if (Status dealt = call.world.damage(unit, call.order.amount, call.id(call.order.target)); !dealt)
      return dealt;
  }
  return Done{};
}

void read_tactics(Table& table, Order& order) {
  if (table.has_false("team")) {
    bool has_team = false;
    table.read("team", has_team);
    order.team.emplace();
  } else {
    table.read("team", order.team);
  }
  for_each_tactics_key([&](std::string_view key, auto field) {
    if (table.read(key, order.tactics.*field)) order.tactics_keys.emplace_back(key);
  });
}

void write_tactics(Writer& out, const Order& order) {
  if (order.team == "") {
    out.put("team", false);
  } else {
    out.put("team", order.team);
  }
  for_each_tactics_key(order, [&](std::string_view key, auto field) { out.put(key, order.tactics.*field); });
}

Status give_tactics(const Call& call) {
  const Result<SquadInfo> squad = call.world.squad(call.who);
  if (!squad) return squad.error();
  const Order& order = call.order;
  Tactics tactics = squad->tactics;
  if (order.team) tactics.team = team_number(call.scene, *order.team);
  for_each_tactics_key(order, [&](std::string_view, auto field) { tactics.*field = order.tactics.*field; });
  return call.world.set_tactics(call.who, tactics);
}

}  // namespace

std::vector<Verb> battle_verbs() {
  using enum Noun;
  return {
      {"move_together",
       {{"to", &Order::place, {marker, unit, player}}},
       give_together,
       read_together,
       write_together},
      {"damage",
       {{"who", &Order::who, {unit, squad}}, {"attacker", &Order::target, {unit, player}, false}},
       give_damage,
       [](Table& table, Order& order) { table.require("amount", order.amount); },
       [](Writer& out, const Order& order) { out.put("amount", order.amount); }},
      {"tactics", {{"who", &Order::who, {squad}}}, give_tactics, read_tactics, write_tactics},
  };
}

}  // namespace maniple::scene
