#include "io/json.hpp"

#include <fmt/core.h>

#include <cmath>

namespace maniple::cli {
namespace {

Json field_json(Vec3 point) { return point_json(point); }
Json field_json(const std::string& text) { return text; }
Json field_json(std::uint64_t number) { return number; }
Json field_json(float number) { return rounded(number); }

Json field_json(const std::vector<SceneSlot>& slots) {
  Json list = Json::array();
  for (const SceneSlot& slot : slots) list.push_back({{"who", slot.who}, {"at", point_json(slot.at)}});
  return list;
}

}  // namespace

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print_json(const Json& value) { fmt::print("{}\n", json_text(value)); }

// Adding 0 turns -0 into 0.
double rounded(double value) { return (std::round(value * 1e4) / 1e4) + 0.0; }

Json shortest(float value) { return Json::parse(fmt::format("{}", value)); }

Json point_json(Vec3 point) { return Json::array({rounded(point.x), rounded(point.y), rounded(point.z)}); }

Json event_json(const SceneEvent& event) {
  Json object = {{"tick", event.tick}, {"event", event.event}};
  for (const auto& [key, value] : event.fields)
    object[std::string(key)] = std::visit([](const auto& held) { return field_json(held); }, value);
  return object;
}

}  // namespace maniple::cli
