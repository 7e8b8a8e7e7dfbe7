#include <fmt/core.h>

#include "scene/read/sections.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

Order read_order(Table& table) {
  Order order;
  table.read("time", order.time);
  table.read_word("do", verb_words(), order.verb);
  table.require("who", order.who);
  if (const Verb* verb = find_verb(order.verb)) {
    table.retitle(fmt::format("the order {}", quote(order.verb)));
    verb->read(table, order);
  } else {
    // Without a verb, only a key that no verb takes is known to be wrong.
    for (const Verb& any : verbs()) any.read(table, order);
    table.require_only("do");
  }
  order.lines = table.finish();
  return order;
}

}  // namespace maniple::scene
