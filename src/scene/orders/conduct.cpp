// The `conduct` order, which changes only the keys that it gives.
#include "scene/orders/orders.g.hpp"
#include "scene/profile_keys.hpp"

namespace maniple::scene {
namespace {

Status give_conduct_to(Id unit, const OrderCall& call) {
  const Result<BodyInfo> body = call.world.body(unit);
  if (!body) return body.error();
  Profile profile = body->profile;
  if (const NamedProfile* named = find_profile(call.scene.profiles, call.order.profile))
    kConductKeys([](const Key&, auto& to, const auto& from) { to = from; }, profile, named->profile);
  for_each_change(
      kConductKeys, call.order.conduct, call.order.keys,
      [](const Key&, const auto& from, auto& to) { to = from; }, profile);
  return call.world.set_conduct(unit, profile);
}

}  // namespace

void read_conduct(Table& table, Order& order) {
  table.read("profile", order.profile);
  table.read_changes(kConductKeys, order.conduct, order.keys);
  if (order.verb.empty()) return;
  constexpr std::string_view kWhy = "a unit keeps the body that it entered with";
  table.forbid_keys(kBodyKeys, kWhy);
  table.forbid_keys(kArmsKeys,
                    "a unit keeps the arms that it entered with, and a damage order changes its health");
  for (const FilterKey& entry : kFilterKeys) table.forbid(entry.key, kWhy);
}

void write_conduct(Writer& out, const Order& order) {
  out.put_unless("profile", order.profile, {});
  for_each_change(kConductKeys, order.conduct, order.keys,
                  [&](const Key& key, const auto& value) { out.put(key.field.name, value); });
}

Status give_conduct(const OrderCall& call) {
  for (const Id unit : call.units()) {
    if (Status given = give_conduct_to(unit, call); !given) return given;
  }
  return Done{};
}

}  // namespace maniple::scene
