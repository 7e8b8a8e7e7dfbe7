#include "scene/play/space_conversion.hpp"

#include <algorithm>
#include <utility>

#include "base/space.hpp"
#include "scene/keys.g.hpp"

namespace maniple::scene {
namespace {

// An axis may be turned round, which swaps its two ends.
Region to_host_space(const Space& space, const Region& region) {
  const Vec3 a = to_host(space, region.min);
  const Vec3 b = to_host(space, region.max);
  return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
          {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
}

/// Converts the value of a key, if it holds points or directions.
template <class Value>
void convert_key(const Space& space, FieldRule rule, Value& value) {
  if constexpr (std::is_same_v<Value, Vec3>) {
    if (rule == FieldRule::point) value = to_host(space, value);
    if (rule == FieldRule::direction) value = direction_to_host(space, value);
  } else if constexpr (std::is_same_v<Value, std::optional<Vec3>>) {
    if (value) convert_key(space, rule, *value);
  } else if constexpr (std::is_same_v<Value, std::vector<Vec3>>) {
    for (Vec3& each : value) convert_key(space, rule, each);
  }
}

}  // namespace

Vec3 pivot_position(const Space& space, Vec3 feet, float height) {
  if (space.pivot != Pivot::feet) feet.y += pivot_height(space, height);
  return to_host(space, feet);
}

Vec3 feet_position(const Space& space, const BodyInfo& body) {
  Vec3 feet = from_host(space, body.position);
  feet.y -= pivot_height(space, body.profile.height);
  return feet;
}

Volume to_host_space(const Space& space, Volume volume) {
  volume.at = to_host(space, volume.at);
  volume.facing = direction_to_host(space, volume.facing);
  return volume;
}

PatrolDef to_host_space(const Space& space, PatrolDef patrol) {
  for (PatrolPoint& point : patrol.points) {
    point.at = to_host(space, point.at);
    point.facing = direction_to_host(space, point.facing);
  }
  return patrol;
}

Order to_host_space(const Space& space, Order order, const World& world, Id who) {
  Vec3& to = order.move.to;
  // A body is teleported by its pivot. Any other `to`, a squad's anchor too, is on the ground.
  const Result<BodyInfo> body = order.verb == "teleport" ? world.body(who) : Error{};
  to = body ? pivot_position(space, to, body->profile.height) : to_host(space, to);
  const auto convert = [&](const Key& key, auto& value) { convert_key(space, key.field.rule, value); };
  order_keys(order.verb)(convert, order);
  kTacticsKeys(convert, order.tactics);
  if (order.form.at) order.form.at = to_host(space, *order.form.at);
  order.form.facing = direction_to_host(space, order.form.facing);

  order.region = to_host_space(space, order.region);
  order.patrol = to_host_space(space, std::move(order.patrol));
  return order;
}

}  // namespace maniple::scene
