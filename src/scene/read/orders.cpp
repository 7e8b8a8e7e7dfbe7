#include <fmt/core.h>

#include "scene/keys.g.hpp"
#include "scene/messages.hpp"
#include "scene/orders/order_type.hpp"
#include "scene/read/sections.hpp"
#include "scene/references.hpp"

namespace maniple::scene {
namespace {

void read_order_keys(Table& table, const OrderType& type, Order& order) {
  for (const NameKey& name_key : type.name_keys) {
    if (name_key.is_place()) {
      std::optional<Vec3> point;
      table.read_place(name_key.key, name_key.is_required, point, order.place);
      if (point) name_key.set_point(order, *point);
    } else if (order.verb.empty() && name_key.is_subject() && table.has_list(name_key.key)) {
      table.read(name_key.key, order.squads);
    } else if (order.verb == "move" && name_key.is_subject() && table.has_list("who")) {
      table.reject_read("who", R"(who must be one name; for a list of squads, write do = "move_together")");
    } else if (name_key.is_required) {
      table.require(name_key.key, order.*name_key.name);
    } else {
      table.read(name_key.key, order.*name_key.name);
    }
  }
  // Half a region would be a second mistake, of min beyond max.
  if (!table.read_keys(order_keys(type.name), order)) order.region = {};
  if (type.read_more != nullptr) type.read_more(table, order);
}

// The fields of events are fixed words, so they may be in any case.
Order with_plain_references(Order order) {
  const OrderType* type = find_order_type(order.verb);
  if (type == nullptr) return order;
  for (const NameKey& name_key : type->name_keys) {
    std::string& name = order.*name_key.name;
    if (field_in(name)) name = lower_case(name);
  }
  return order;
}

}  // namespace

Order read_order(Table& table, std::string_view time_key) {
  Order order;
  table.read(time_key, order.time);
  table.read_word("do", order_names(), order.verb);
  if (const OrderType* type = find_order_type(order.verb)) {
    table.retitle(fmt::format("the order {}", quote(order.verb)));
    if (!type->instead_of_who.empty()) table.forbid("who", type->instead_of_who);
    read_order_keys(table, *type, order);
  } else {
    // Without `do`, only a key that no order takes is known to be wrong.
    for (const OrderType& any : order_types()) read_order_keys(table, any, order);
    table.require_only("do");
  }
  order.lines = table.finish();
  return order;
}

Reaction read_reaction(Table& table, Diagnostics& diagnostics) {
  Reaction reaction{.when = read_event_claim(table, "a reaction to")};
  bool once = false;
  table.read("once", once);
  if (table.has("once") && table.has("count"))
    table.reject("once", "once and count both say how often it reacts; keep one of them");
  if (once) reaction.when.count = 1;
  table.read("delay", reaction.delay);
  table.forbid("do", R"(put its orders in a list, as in order = [{ do = "stop", who = "$who" }])");
  for (const Node* node : table.tables("order")) {
    Table order(*node, "[[on.order]]", diagnostics);
    order.forbid("time", "in a reaction, delay says how long after the event it is given");
    reaction.orders.push_back(with_plain_references(read_order(order, "delay")));
  }
  reaction.lines = table.finish();
  return reaction;
}

}  // namespace maniple::scene
