#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/messages.hpp"

namespace maniple::scene {
namespace {

void check_form(const Order& order, const TableChecker& checker) {
  const FormDef& def = order.form;
  // These are not checked with the other keys. Each is tried alone, so that one mistake hides no other.
  for (const FormDef& part : {FormDef{.pattern = def.pattern, .count = def.count},
                              FormDef{.facing = def.facing}, FormDef{.slots = def.slots}})
    checker.accept(check(part));
  // After another mistake, what is missing is most likely there but misspelt.
  const bool is_valid = checker.has_no_errors_yet();
  if (is_valid && order.target.empty() && order.place.empty() && !def.at)
    checker.reject("do", "this formation has no centre; give it a player with around, or a place with at");
  const auto replaced = [&](std::string_view key) {
    checker.reject(key,
                   fmt::format("{} sizes the pattern's own slots, which slots replaces; leave it out", key));
  };
  if (!def.slots.empty() && def.count != 0) replaced("count");
  if (!def.slots.empty() && def.radius != 0) replaced("radius");
  if (is_valid && order.lines.has("escape_time") && def.escape != Escape::delayed &&
      def.escape != Escape::degrading) {
    checker.reject(
        "escape_time",
        fmt::format("escape_time is for the escapes delayed and degrading, and this one is {}; leave it out",
                    name(def.escape)));
  }
}

/// Whether the scene forms the order's formation, and never so that it is among the `suited`.
bool never_suits(const Order& order, const SceneIndex& scene_index, const FormationSet& suited) {
  return scene_index.formations.contains(order.who) && !suited.contains(order.who) && !suited.contains("");
}

}  // namespace

void check_formation_order(const Order& order, const SceneIndex& scene_index, const TableChecker& checker) {
  if (order.verb == "form") check_form(order, checker);

  if (!checker.has_no_errors_yet()) return;
  if (order.verb == "advance" && never_suits(order, scene_index, scene_index.advancing)) {
    checker.reject("name", fmt::format("{} cannot advance; form it as an escort_cage or a search_line",
                                       quote(order.who)));
  }
  if (order.verb == "open_way" && never_suits(order, scene_index, scene_index.opening)) {
    checker.reject(
        "name", fmt::format("{} has no way to open; form it as an airlock, or with escape = \"conditional\"",
                            quote(order.who)));
  }
}

}  // namespace maniple::scene
