#include "viewer/formations.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace maniple::cli {
namespace {

/// The ways that an `open_way` order may ask for. The world does not report a formation's `escape`, so it is
/// read from the scene's orders.
Json ways_json(const Stage& stage, std::string_view name, Pattern pattern) {
  if (pattern == Pattern::airlock) return Json::array({"front", "back", "none"});
  const Scene& scene = stage.scene();
  bool is_conditional = false;
  const auto take_escape = [&](const Order& order) {
    if (order.verb == "form" && order.who == name) is_conditional = order.form.escape == Escape::conditional;
  };
  for (const Reaction& reaction : scene.reactions) std::ranges::for_each(reaction.orders, take_escape);
  for (const Order& order : scene.orders) {
    if (scene.tick_at(order.time) < stage.world().tick()) take_escape(order);
  }
  return is_conditional ? Json::array({"front", "none"}) : Json::array();
}

Json formation_json(const Stage& stage, Id id) {
  const FormationInfo info = *stage.world().formation(id);
  Json shields = Json::array();
  for (const SlotInfo& slot : info.slots) {
    if (slot.shield > 0) shields.push_back(Json::array({stage.name_of(slot.who), shortest(slot.shield)}));
  }
  const std::string_view called = stage.name_of(id);
  // To a centimetre, so that a replay does not repeat the formations for every tremor.
  const double width = std::nearbyint(100.0 * info.containment.width) / 100;
  return {{"name", called},
          {"pattern", name(info.pattern)},
          {"state", name(info.state)},
          {"opening", name(info.containment.opening)},
          {"width", width},
          {"way", name(info.open_way)},
          {"ways", ways_json(stage, called, info.pattern)},
          {"shields", std::move(shields)}};
}

}  // namespace

Json formations_json(const Stage& stage) {
  Json formations = Json::array();
  for (const Id id : stage.world().all(Kind::formation)) formations.push_back(formation_json(stage, id));
  return formations;
}

}  // namespace maniple::cli
