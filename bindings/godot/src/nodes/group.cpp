#include "nodes/group.hpp"

#include "api.g.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "world/world.hpp"

namespace binding {

using gd::Variant;

bool Group::add(maniple_id& id) {
  return is_added(maniple_world_add_group(handle(), &id)) &&
         is_added(maniple_world_set_user_data(handle(), id, key()));
}

Variant Group::reserve(int count, gd::Vec3 nearest_to, const Variant& zone, const Variant& group) {
  const auto within = is_ready_to("reserve") ? id_of("reserve", zone) : std::nullopt;
  const auto among = within.has_value() ? id_of("reserve", group) : std::nullopt;
  maniple_id_list taken = {};
  if (within.has_value() && among.has_value()) {
    const maniple_reserve_def def = {sizeof def, count, nearest_to, {*within, *among}};
    run("reserve", maniple_world_reserve, &def, &taken);
  }
  return nodes_of(taken);
}

Variant Group::nodes_of(maniple_id_list units) const {
  Variant array = Variant::array_of("ManipleUnit");
  for (const maniple_id unit : items(units)) {
    if (const Variant node = world()->node_of(unit); node.is_a("ManipleUnit")) array.call("append", node);
  }
  return array;
}

void Group::register_class() {
  const gd::Class<Group> type("ManipleGroup", "ManipleNode");
  const gd::Type units = gd::array_of("ManipleUnit");
  type.method(
      "reserve", &Group::reserve,
      {"count", "nearest_to", {"zone", gd::node("ManipleZone"), {}}, {"group", gd::node("ManipleGroup"), {}}},
      units);

  type.method(
      "get_reserved",
      [](Group& group) { return group.nodes_of(group.ask_now(maniple_world_group).reserved); }, {}, units);
  add_generated_members(type);
}

}  // namespace binding
