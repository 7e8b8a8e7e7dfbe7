#include "scene/formation_names.hpp"

#include <fmt/core.h>

#include <string>

#include "scene/references.hpp"

namespace maniple::scene {
namespace {

constexpr std::string_view kSupport = ".support";

}  // namespace

std::vector<FormOrder> form_orders_in(const Scene& scene) {
  std::vector<FormOrder> found;
  for (const Order& order : scene.orders) {
    if (order.verb == "form") found.push_back({&order, order.who, order.time});
  }
  for (const Reaction& reaction : scene.reactions) {
    for (const Order& order : reaction.orders) {
      if (order.verb != "form") continue;
      const std::string_view name = order.who;
      found.push_back({&order, field_in(name) ? "" : name.substr(name.starts_with('$') ? 1 : 0), 0});
    }
  }
  return found;
}

std::optional<std::string_view> caller_in(std::string_view name) {
  const std::size_t dot = name.find_last_not_of("0123456789");
  if (dot != std::string_view::npos && dot + 1 < name.size() && name[dot] == '.') name = name.substr(0, dot);
  if (!name.ends_with(kSupport)) return std::nullopt;
  return name.substr(0, name.size() - kSupport.size());
}

void name_support(const World& world, Names& names) {
  for (const Event& event : world.events()) {
    const bool may_be_first =
        event.kind == EventKind::formation_accepted || event.kind == EventKind::formation_failed;
    if (!may_be_first || !event.owner || !names.name_of(event.who).empty()) continue;
    const std::string plain = fmt::format("{}{}", names.name_of(event.owner), kSupport);
    std::string name = plain;
    for (int number = 2; world.exists(names.id_of(name)); ++number)
      name = fmt::format("{}.{}", plain, number);
    names.add_formation(name, event.who);
  }
}

}  // namespace maniple::scene
