#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {
namespace {

// Each field is tried alone in a sound definition, so that one fault hides no other.
void check_ranges(const FormDef& def, const Values& values) {
  if (def.at) values.point("at", *def.at);
  for (const FormDef& part :
       {FormDef{.pattern = def.pattern, .count = def.count}, FormDef{.radius = def.radius},
        FormDef{.facing = def.facing}, FormDef{.slots = def.slots},
        FormDef{.purpose = def.purpose, .assembly = def.assembly, .escape = def.escape},
        FormDef{.escape_time = def.escape_time}, FormDef{.jump = def.jump}, FormDef{.timeout = def.timeout},
        FormDef{.hold = def.hold}})
    values.accept(check(part));
}

void check_form(const Order& order, const Values& values) {
  const FormDef& def = order.form;
  check_ranges(def, values);
  // After another mistake, what is missing is most likely there but misspelt.
  const bool is_sound = values.is_sound_so_far();
  if (is_sound && order.target.empty() && order.place.empty() && !def.at)
    values.reject("do", "this formation has no centre; give it a player with around, or a place with at");
  const auto replaced = [&](std::string_view key) {
    values.reject(key,
                  fmt::format("{} sizes the pattern's own slots, which slots replaces; leave it out", key));
  };
  if (!def.slots.empty() && def.count != 0) replaced("count");
  if (!def.slots.empty() && def.radius != 0) replaced("radius");
  if (is_sound && order.lines.has("escape_time") && def.escape != Escape::delayed &&
      def.escape != Escape::degrading) {
    values.reject(
        "escape_time",
        fmt::format("escape_time is for the escapes delayed and degrading, and this one is {}; leave it out",
                    name(def.escape)));
  }
}

/// Whether the scene forms the order's formation, and never so that it is among the `suited`.
bool never_suits(const Order& order, const Offers& offers, const Suited& suited) {
  return offers.formations.contains(order.who) && !suited.contains(order.who) && !suited.contains("");
}

}  // namespace

void check_formation_order(const Order& order, const Offers& offers, const Values& values) {
  if (order.verb == "form") check_form(order, values);
  values.accept(check(Profile{.speed = order.speed}));
  if (!values.is_sound_so_far()) return;
  if (order.verb == "advance" && never_suits(order, offers, offers.advancing)) {
    values.reject("name", fmt::format("{} cannot advance; form it as an escort_cage or a search_line",
                                      quote(order.who)));
  }
  if (order.verb == "open_way" && never_suits(order, offers, offers.opening)) {
    values.reject(
        "name", fmt::format("{} has no way to open; form it as an airlock, or with escape = \"conditional\"",
                            quote(order.who)));
  }
}

}  // namespace maniple::scene
