// One order for several squads.
#include <algorithm>

#include "nodes/squad.hpp"
#include "status.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;
using Squads = std::vector<std::shared_ptr<Squad>>;

/// What all the squads' nodes have for that part of their shape, or else MANIPLE_UNSET.
std::int32_t agreed(const Squads& squads, std::int32_t Squad::Shape::* part) {
  const auto differ = [&](const auto& one, const auto& next) {
    return one->shape().*part != next->shape().*part;
  };
  const bool is_agreed = !squads.empty() && std::ranges::adjacent_find(squads, differ) == squads.end();
  return is_agreed ? squads.front()->shape().*part : MANIPLE_UNSET;
}

}  // namespace

Variant World::move_together(const Variant& nodes, gd::Vec3 to, gd::Vec3 facing, float snap, float speed,
                             gd::Rest options) {
  Variant serials = Variant::empty(GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY);
  if (!is_ready_to("move_together")) return serials;
  Squads squads;
  std::vector<maniple_id> ids;
  for (std::int64_t i = 0; i < nodes.size(); ++i) {
    const auto squad = gd::instance_of<Squad>(nodes.at(i));
    if (!squad || registry_.with_id(squad->id()) != squad) {
      report_error("move_together: squads[" + std::to_string(i) +
                   "] is not a ManipleSquad that is in this world");
      return serials;
    }
    squads.push_back(squad);
    ids.push_back(squad->id());
  }

  maniple_move_def def = Actor::move_def(to, facing, snap, speed, options);
  def.formation = agreed(squads, &Squad::Shape::formation);
  def.per_row = agreed(squads, &Squad::Shape::per_row);
  // A new shape that this order cannot carry would otherwise be ordered in the step, and supersede it.
  for (const auto& squad : squads) squad->order_shape_unless_in(def);
  maniple_serial_list given = {};
  if (!succeeded(*this, "move_together",
                 maniple_world_move_together(handle_, {ids.data(), ids.size()}, &def, &given)))
    return serials;
  for (const auto& squad : squads) squad->note_shape_ordered();
  for (const maniple_serial serial : items(given)) serials.call("append", serial);
  return serials;
}

}  // namespace binding
