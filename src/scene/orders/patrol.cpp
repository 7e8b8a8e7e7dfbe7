// The handwritten parts of the `patrol` order.
#include "scene/orders/orders.g.hpp"

namespace maniple::scene {

void read_patrol(Table& table, Order& order) { table.require("points", order.patrol.points); }

void write_patrol(Writer& out, const Order& order) { out.put("points", order.patrol.points); }

Status give_patrol(const OrderCall& call) { return call.world.set_patrol(call.who, patrol_def(call)); }

}  // namespace maniple::scene
