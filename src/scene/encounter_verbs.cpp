#include "scene/encounter_verbs.hpp"

#include "scene/tags.hpp"

namespace maniple::scene {
namespace {

Status give_answer(const Call& call) {
  call.stand_in.decisions.push_back({call.who, call.order.reply});
  return Done{};
}

void read_lock(Table& table, Order& order) {
  table.read("axes", order.axes);
  table.read("seconds", order.seconds);
  table.read("token", order.token);
}

void write_lock(Writer& out, const Order& order) {
  out.put_unless("axes", order.axes, Order{}.axes);
  out.put_unless("seconds", order.seconds, {});
  out.put_unless("token", order.token, {});
}

Status give_lock(const Call& call) {
  const Order& order = call.order;
  const Result<Serial> serial = call.world.lock(
      call.who, {.axes = order.axes, .owner = call.id(order.owner), .seconds = order.seconds});
  if (!serial) return serial.error();
  call.stand_in.tokens.push_back({*serial, call.who, order.token});
  return Done{};
}

Status give_unlock(const Call& call) {
  if (call.stand_in.unlock(call.who, call.order.token, call.world)) return Done{};
  return Error{ErrorCode::refused, {}};
}

void read_camera(Table& table, Order& order) {
  table.require("at", order.camera.at);
  table.read("facing", order.camera.facing);
  table.read("field_of_view", order.camera.field_of_view);
}

void write_camera(Writer& out, const Order& order) {
  out.put("at", order.camera.at);
  out.put_unless("facing", order.camera.facing, CameraDef{}.facing);
  out.put_unless("field_of_view", order.camera.field_of_view, CameraDef{}.field_of_view);
}

void read_wake(Table& table, Order& order) {
  table.read("tags", order.tags);
  table.read("grace", order.grace);
}

void write_wake(Writer& out, const Order& order) {
  out.put_unless("tags", order.tags, {});
  out.put_unless("grace", order.grace, Order{}.grace);
}

Status give_wake(const Call& call) {
  const Tags tags = TagBits(call.scene.pieces).of(call.order.tags);
  return status_of(call.world.wake(call.who, {.tags = tags, .grace = call.order.grace}));
}

}  // namespace

std::vector<Verb> encounter_verbs() {
  using enum Noun;
  const Mention machine{"who", &Order::who, {unit}};
  const Mention subject{"who", &Order::who, {player}};
  return {
      {.word = "answer",
       .mentions = {machine},
       .give = give_answer,
       .read = [](Table& table, Order& order) { table.read("reply", order.reply); },
       .write = [](Writer& out, const Order& order) { out.put("reply", order.reply); }},
      {.word = "converse",
       .mentions = {machine, {"with", &Order::target, {unit}}},
       .give = [](const Call& call) { return call.world.converse(call.who, call.id(call.order.target)); },
       .refusal = Rejection::cannot_talk},
      {.word = "lock",
       .mentions = {subject, {"owner", &Order::owner, all_nouns(), false}},
       .give = give_lock,
       .read = read_lock,
       .write = write_lock},
      {.word = "unlock",
       .mentions = {subject},
       .give = give_unlock,
       .read = [](Table& table, Order& order) { table.read("token", order.token); },
       .write = [](Writer& out, const Order& order) { out.put_unless("token", order.token, {}); },
       .refusal = Rejection::not_locked},
      {.word = "controls",
       .mentions = {subject},
       .give = [](const Call& call) { return call.world.set_controls(call.who, call.order.axes); },
       .read = [](Table& table, Order& order) { table.require("enabled", order.axes); },
       .write = [](Writer& out, const Order& order) { out.put("enabled", order.axes); }},
      {.word = "camera",
       .mentions = {subject},
       .give = [](const Call& call) { return call.world.set_camera(call.who, call.order.camera); },
       .read = read_camera,
       .write = write_camera},
      {.word = "wake",
       .mentions = {subject},
       .give = give_wake,
       .read = read_wake,
       .write = write_wake,
       .refusal = Rejection::no_marker},
  };
}

}  // namespace maniple::scene
