// The handwritten parts of the orders that do a game's share of an encounter.
#include "scene/orders/orders.g.hpp"
#include "scene/tags.hpp"

namespace maniple::scene {

Status give_answer(const OrderCall& call) {
  call.host.decisions.push_back({call.who, call.order.reply});
  return Done{};
}

Status give_lock(const OrderCall& call) {
  const Result<Serial> serial = call.world.lock(call.who, lock_def(call));
  if (!serial) return serial.error();
  call.host.tokens.push_back({*serial, call.who, call.order.token});
  return Done{};
}

Status give_unlock(const OrderCall& call) {
  if (call.host.unlock(call.who, call.order.token, call.world)) return Done{};
  return Error{ErrorCode::refused, {}};
}

Status give_wake(const OrderCall& call) {
  WakeDef def = wake_def(call);
  def.tags = TagBits(call.scene.pieces).of(call.order.tags);
  return status_of(call.world.wake(call.who, def));
}

Status give_forget(const OrderCall& call) {
  call.world.forget(call.order.who);
  return Done{};
}

}  // namespace maniple::scene
