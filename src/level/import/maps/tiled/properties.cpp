#include "level/import/maps/tiled/properties.hpp"

#include <string>

#include "level/import/common/spelling.hpp"
#include "level/import/maps/tiled/json_fields.hpp"
#include "level/source/source.hpp"

namespace maniple::importer {
namespace {

bool bool_in(const Json& value, std::string_view name) {
  if (value.is_boolean()) return value.get<bool>();
  throw BadFile(fmt::format(R"(the property "{}" is not true or false; give it the type bool)", name));
}

float cost_in(const Json& value) {
  if (!value.is_number())
    throw BadFile(R"(the property "cost" is not a number; give it the type float or int)");
  const auto cost = value.get<double>();
  if (cost < 1 || cost > store::kMostFloorCost) {
    throw BadFile(fmt::format(
        R"(the property "cost" is {}; make it from 1, for the best ground, to {}, or set "blocked")", cost,
        store::kMostFloorCost));
  }
  return static_cast<float>(cost);
}

}  // namespace

TileProperties properties_of(const Json& owner) {
  TileProperties properties;
  for (const Json& property : list_in(owner, "properties")) {
    const std::string name = lower_case(property.at("name").get<std::string>());
    if (name == "blocked" || name == "collides")
      properties.blocked = bool_in(property.at("value"), name) || properties.blocked.value_or(false);
    if (name == "cost") properties.cost = cost_in(property.at("value"));
  }
  return properties;
}

}  // namespace maniple::importer
