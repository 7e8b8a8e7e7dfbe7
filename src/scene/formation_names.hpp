// The names of a scene's formations. A `form` order gives one, and a call for support takes its caller's.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// A `form` order. Several may have one name, since a formation can be formed again once it has ended.
struct FormOrder {
  const Order* order;
  std::string_view name;  ///< Empty if a reaction takes it from its event.
  double earliest;        ///< s
};

/// The timed `form` orders, and then those of the reactions.
std::vector<FormOrder> form_orders_in(const Scene& scene);

/// For `eye.support`, or `eye.support.2` and so on, the `eye`.
std::optional<std::string_view> caller_in(std::string_view name);

/// Names the formations that calls for support summoned in the last step. A number is added only while an
/// earlier one of the same caller stands.
void name_support(const World& world, Names& names);

}  // namespace maniple::scene
