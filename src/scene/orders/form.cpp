// The handwritten parts of the `form` order.
#include "scene/orders/orders.g.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {

void read_form(Table& table, Order& order) {
  table.read("alternatives", order.form.alternatives);
  read_slots(table, order);
}

void write_form(Writer& out, const Order& order) {
  if (!order.move.facing) out.put_unless("facing", order.form.facing, FormDef{}.facing);
  out.put_list<Pattern>("alternatives", order.form.alternatives);
  out.put_list<SlotDef>("slots", order.form.slots);
}

Status give_form(const OrderCall& call) {
  if (call.world.exists(call.who)) return Error{ErrorCode::refused, {}};
  const Result<Id> id = call.world.form(form_def(call));
  if (!id) return id.error();
  call.names.add_formation(call.order.who, *id);
  return Done{};
}

}  // namespace maniple::scene
