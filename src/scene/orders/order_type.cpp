#include "scene/orders/order_type.hpp"

#include <algorithm>

namespace maniple::scene {

std::vector<Id> OrderCall::units() const {
  const Result<Kind> kind = world.kind(who);
  return kind && *kind == Kind::squad ? world.squad(who)->soldiers : std::vector{who};
}

const NameKey* OrderType::subject() const {
  const auto found = std::ranges::find_if(name_keys, &NameKey::is_subject);
  return found == name_keys.end() ? nullptr : &*found;
}

std::span<const std::string> order_names() {
  static const std::vector<std::string> kNames = [] {
    std::vector<std::string> names;
    for (const OrderType& type : order_types()) names.emplace_back(type.name);
    return names;
  }();
  return kNames;
}

const OrderType* find_order_type(std::string_view name) {
  const std::span<const OrderType> all = order_types();
  const auto found = std::ranges::find(all, name, &OrderType::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace maniple::scene
