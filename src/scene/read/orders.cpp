#include <fmt/core.h>

#include "scene/read/sections.hpp"
#include "scene/references.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

void read_keys(Table& table, const Verb& verb, Order& order) {
  for (const Mention& mention : verb.mentions) {
    if (mention.is_place()) {
      std::optional<Vec3> point;
      table.read_place(mention.key, mention.is_required, point, order.place);
      if (point) mention.set_point(order, *point);
    } else if (order.verb.empty() && mention.is_subject() && table.has_list(mention.key)) {
      table.read(mention.key, order.squads);
    } else if (order.verb == "move" && mention.is_subject() && table.has_list("who")) {
      table.reject_read("who", R"(who must be one name; for a list of squads, write do = "move_together")");
    } else if (mention.is_required) {
      table.require(mention.key, order.*mention.name);
    } else {
      table.read(mention.key, order.*mention.name);
    }
  }
  if (verb.read != nullptr) verb.read(table, order);
}

// The fields of events are fixed words, so they may be in any case.
Order with_plain_references(Order order) {
  const Verb* verb = find_verb(order.verb);
  if (verb == nullptr) return order;
  for (const Mention& mention : verb->mentions) {
    std::string& name = order.*mention.name;
    if (field_in(name)) name = lower_case(name);
  }
  return order;
}

}  // namespace

Order read_order(Table& table, std::string_view time_key) {
  Order order;
  table.read(time_key, order.time);
  table.read_word("do", verb_words(), order.verb);
  if (const Verb* verb = find_verb(order.verb)) {
    table.retitle(fmt::format("the order {}", quote(order.verb)));
    if (!verb->instead_of_who.empty()) table.forbid("who", verb->instead_of_who);
    read_keys(table, *verb, order);
  } else {
    // Without a verb, only a key that no verb takes is known to be wrong.
    for (const Verb& any : verbs()) read_keys(table, any, order);
    table.require_only("do");
  }
  order.lines = table.finish();
  return order;
}

Reaction read_reaction(Table& table, Mistakes& mistakes) {
  Reaction reaction{.when = read_event_claim(table, "a reaction to")};
  bool once = false;
  table.read("once", once);
  if (table.has("once") && table.has("count"))
    table.reject("once", "once and count both say how often it reacts; keep one of them");
  if (once) reaction.when.count = 1;
  table.read("delay", reaction.delay);
  table.forbid("do", R"(put its orders in a list, as in order = [{ do = "stop", who = "$who" }])");
  for (const Node* node : table.tables("order")) {
    Table order(*node, "[[on.order]]", mistakes);
    order.forbid("time", "in a reaction, delay says how long after the event it is given");
    reaction.orders.push_back(with_plain_references(read_order(order, "delay")));
  }
  reaction.lines = table.finish();
  return reaction;
}

}  // namespace maniple::scene
