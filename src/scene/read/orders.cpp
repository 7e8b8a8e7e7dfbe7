#include <fmt/core.h>

#include "scene/read/sections.hpp"
#include "scene/verbs.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

Order read_order(Table& table) {
  Order order;
  table.read("time", order.time);
  table.read_word("do", verb_words(), order.verb);
  if (const Verb* verb = find_verb(order.verb)) {
    table.retitle(fmt::format("the order {}", quote(order.verb)));
    if (verb->subjects.empty()) {
      table.forbid("who", "it acts on all that lies between min and max");
    } else {
      table.require("who", order.who);
    }
    verb->read(table, order);
  } else {
    // Without a verb, only a key that no verb takes is known to be wrong.
    table.read("who", order.who);
    for (const Verb& any : verbs()) any.read(table, order);
    table.require_only("do");
  }
  order.lines = table.finish();
  return order;
}

}  // namespace maniple::scene
