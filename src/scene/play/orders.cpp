#include "scene/play/orders.hpp"

#include <algorithm>
#include <utility>

#include "base/space.hpp"
#include "scene/orders/order_type.hpp"
#include "scene/play/space_conversion.hpp"

namespace maniple::scene {
namespace {

// The world takes a null id for a key that was left out, so it would not refuse the name of a missing thing.
bool names_missing_thing(const Order& order, const OrderType& type, const Names& names, Id who) {
  return std::ranges::any_of(type.name_keys, [&](const NameKey& name_key) {
    const std::string& name = order.*name_key.name;
    return !name_key.declares_name && !name.empty() && !(name_key.is_subject() ? who : names.id_of(name));
  });
}

bool lists_missing_squad(const Order& order, const Scene& scene, const Names& names) {
  const auto has_entered = [&](const std::string& name) { return static_cast<bool>(names.id_of(name)); };
  if (!std::ranges::all_of(order.squads, has_entered)) return true;
  // A team's number is settled only once its first squad is there.
  return order.team && !order.team->empty() && std::ranges::none_of(scene.actors, [&](const Actor& actor) {
           return actor.team == *order.team && has_entered(actor.name);
         });
}

Status look_up_place(Order& order, const OrderType& type, const Names& names, const Space& space,
                     const World& world) {
  const auto place = std::ranges::find_if(type.name_keys, &NameKey::is_place);
  if (order.place.empty() || place == type.name_keys.end()) return Done{};
  const Id id = names.id_of(order.place);
  if (const Result<BodyInfo> body = world.body(id)) {
    place->set_point(order, from_host(space, body->ground));
    return Done{};
  }
  const Result<SpotInfo> spot = world.spot(id);
  if (!spot) return spot.error();
  place->set_point(order, from_host(space, spot->at));
  if (!order.move.facing) order.move.facing = direction_from_host(space, spot->facing);
  return Done{};
}

/// `call` has the order as the scene has it. An order is large, so it is copied only if it must be changed.
Status give_in_space(const OrderType& type, const OrderCall& call, const Space& space) {
  if (call.order.place.empty() && is_native_space(space) && space.pivot == Pivot::feet)
    return type.give(call);
  Order placed = call.order;
  if (Status found = look_up_place(placed, type, call.names, space, call.world); !found) return found;
  return type.give({call.world, call.scene, call.teams, call.names, call.host,
                    to_host_space(space, std::move(placed), call.world, call.who), call.who});
}

}  // namespace

std::optional<SceneEvent> give_order(const Order& order, const Scene& scene,
                                     std::span<const std::string> teams, Names& names, ScriptedHost& host,
                                     const Space& space, World& world) {
  const OrderType& type = *find_order_type(order.verb);
  const std::uint64_t tick = world.tick() + 1;
  const Id who = names.id_of(order.who);
  if (names_missing_thing(order, type, names, who) || lists_missing_squad(order, scene, names))
    return refusal(tick, order.who, Rejection::absent);
  const Status given = give_in_space(type, {world, scene, teams, names, host, order, who}, space);
  if (given) return std::nullopt;
  const Error& error = given.error();
  if (error.code != ErrorCode::refused) return refusal(tick, order.who, rejection_for(error.code));
  if (!type.refusal) return std::nullopt;
  return refusal(tick, order.who, *type.refusal, error.message);
}

}  // namespace maniple::scene
