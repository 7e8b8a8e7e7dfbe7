// The handwritten parts of the orders `move_together`, `damage` and `tactics`.
#include "scene/keys.g.hpp"
#include "scene/orders/orders.g.hpp"
#include "scene/teams.hpp"

namespace maniple::scene {

void read_move_together(Table& table, Order& order) {
  // Without `do`, `who` is read as the one name that most orders take.
  if (!order.verb.empty()) table.require("who", order.squads);
}

void write_move_together(Writer& out, const Order& order) { out.put("who", order.squads); }

Status give_move_together(const OrderCall& call) {
  std::vector<Id> squads;
  squads.reserve(call.order.squads.size());
  for (const std::string& name : call.order.squads) squads.push_back(call.id(name));
  return status_of(call.world.move_together(squads, move_together_def(call)));
}

Status give_damage(const OrderCall& call) {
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
  table.read_changes(kTacticsKeys, order.tactics, order.tactics_keys);
}

void write_tactics(Writer& out, const Order& order) {
  if (order.team == "") {
    out.put("team", false);
  } else {
    out.put("team", order.team);
  }
  for_each_change(kTacticsKeys, order.tactics, order.tactics_keys,
                  [&](const Key& key, const auto& value) { out.put(key.field.name, value); });
}

Status give_tactics(const OrderCall& call) {
  Result<Tactics> tactics = call.world.tactics(call.who);
  if (!tactics) return tactics.error();
  const Order& order = call.order;
  if (order.team) tactics->team = team_number(call.teams, *order.team);
  for_each_change(
      kTacticsKeys, order.tactics, order.tactics_keys,
      [](const Key&, const auto& from, auto& to) { to = from; }, *tactics);
  return call.world.set_tactics(call.who, *tactics);
}

}  // namespace maniple::scene
