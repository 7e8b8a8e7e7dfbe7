#include "viewer/formations.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "io/json.hpp"
#include "viewer/packet.hpp"

namespace maniple::cli {
namespace {

/// Those that an `open_way` order may ask for. The world does not tell a formation's escape, so the scene
/// must.
std::string_view ways_json(const Stage& stage, std::string_view name, Pattern pattern) {
  if (pattern == Pattern::airlock) return R"(["front","back","none"])";
  const Scene& scene = stage.scene();
  bool is_conditional = false;
  const auto note = [&](const Order& order) {
    if (order.verb == "form" && order.who == name) is_conditional = order.form.escape == Escape::conditional;
  };
  for (const Reaction& reaction : scene.reactions) std::ranges::for_each(reaction.orders, note);
  for (const Order& order : scene.orders) {
    if (scene.tick_at(order.time) < stage.world().tick()) note(order);
  }
  return is_conditional ? R"(["front","none"])" : "[]";
}

std::string formation_json(const Stage& stage, Id id) {
  const FormationInfo info = *stage.world().formation(id);
  std::vector<std::string> shields;
  for (const SlotInfo& slot : info.slots) {
    if (slot.shield > 0)
      shields.push_back(fmt::format("[{},{}]", json_text(stage.name_of(slot.who)), slot.shield));
  }
  const std::string_view called = stage.name_of(id);
  return fmt::format(
      R"({{"name":{},"pattern":"{}","state":"{}","opening":"{}","width":{:.2f},"way":"{}","ways":{},"shields":{}}})",
      json_text(called), name(info.pattern), name(info.state), name(info.containment.opening),
      info.containment.width, name(info.open_way), ways_json(stage, called, info.pattern),
      json_list(shields, std::identity()));
}

/// While the game is paused, that may hang on orders that are not yet given.
bool will_stand(const Stage& stage, const std::string& name) {
  const Scene& scene = stage.scene();
  bool stands = stage.world().exists(stage.id_of(name));
  for (const Order& order : scene.orders) {
    if (order.who != name || scene.tick_at(order.time) != stage.world().tick()) continue;
    if (order.verb == "form" || order.verb == "release") stands = order.verb == "form";
  }
  return stands;
}

}  // namespace

std::string formations_json(const Stage& stage) {
  return json_list(stage.world().all(Kind::formation), [&stage](Id id) { return formation_json(stage, id); });
}

std::vector<Order> summons_for(const Stage& stage, Order form) {
  form.verb = "form";
  form.who = form.target + ".formation";
  std::vector<Order> orders;
  if (will_stand(stage, form.who)) orders.push_back({.verb = "release", .who = form.who});
  orders.push_back(std::move(form));
  return orders;
}

}  // namespace maniple::cli
