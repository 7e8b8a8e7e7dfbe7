#include "scene/formation_verbs.hpp"

#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

/// The keys that are plain fields of a `FormDef`. One line here has a key read and written.
template <class Visit>
void for_each_key(const Visit& visit) {
  visit("count", &FormDef::count);
  visit("radius", &FormDef::radius);
  visit("purpose", &FormDef::purpose);
  visit("assembly", &FormDef::assembly);
  visit("escape", &FormDef::escape);
  visit("escape_time", &FormDef::escape_time);
  visit("jump", &FormDef::jump);
  visit("timeout", &FormDef::timeout);
  visit("hold", &FormDef::hold);
}

/// Likewise those of its `SupportDef`.
template <class Visit>
void for_each_support_key(const Visit& visit) {
  visit("support", &SupportDef::at);
  visit("intent", &SupportDef::intent);
  visit("gate", &SupportDef::gate);
  visit("concealed", &SupportDef::concealed);
  visit("support_window", &SupportDef::window);
  visit("support_timeout", &SupportDef::timeout);
}

void read_form(Table& table, Order& order) {
  table.read("pattern", order.form.pattern);
  table.read("facing", order.move.facing);
  for_each_key([&](std::string_view key, auto field) { table.read(key, order.form.*field); });
  for_each_support_key([&](std::string_view key, auto field) { table.read(key, order.form.support.*field); });
  table.read("alternatives", order.form.alternatives);
  read_slots(table, order);
}

void write_form(Writer& out, const Order& order) {
  const FormDef usual;
  out.put("pattern", order.form.pattern);
  out.put("facing", order.move.facing);
  if (!order.move.facing) out.put_unless("facing", order.form.facing, usual.facing);
  for_each_key(
      [&](std::string_view key, auto field) { out.put_unless(key, order.form.*field, usual.*field); });
  for_each_support_key([&](std::string_view key, auto field) {
    out.put_unless(key, order.form.support.*field, usual.support.*field);
  });
  out.put_list<Pattern>("alternatives", order.form.alternatives);
  out.put_list<SlotDef>("slots", order.form.slots);
}

Status give_form(const Call& call) {
  if (call.world.exists(call.who)) return Error{ErrorCode::refused, {}};
  const Order& order = call.order;
  FormDef def = order.form;
  def.around = call.id(order.target);
  def.facing = order.move.facing.value_or(def.facing);
  def.among = {.zone = call.id(order.zone), .group = call.id(order.group)};
  def.support.marker = call.id(order.marker);
  const Result<Id> id = call.world.form(def);
  if (!id) return id.error();
  call.names.add_formation(order.who, *id);
  return Done{};
}

}  // namespace

std::vector<Verb> formation_verbs() {
  using enum Noun;
  const Mention name{"name", &Order::who, {formation}};
  constexpr std::string_view kTakesName = "say which formation with name";
  return {
      {.word = "form",
       .mentions = {{.key = "name", .name = &Order::who, .nouns = {formation}, .is_coined = true},
                    {"around", &Order::target, {player, unit}, false},
                    {"at", &Order::place, {marker, unit, player}, false},
                    {"zone", &Order::zone, {zone}, false},
                    {"group", &Order::group, {group}, false},
                    {"marker", &Order::marker, {marker}, false}},
       .give = give_form,
       .read = read_form,
       .write = write_form,
       .instead_of_who = "it takes whichever units are free; limit them with zone or group",
       .refusal = Rejection::in_use},
      {.word = "advance",
       .mentions = {name, {"to", &Order::place, {marker, unit, player}}},
       .give =
           [](const Call& call) {
             return call.world.advance(call.who, call.order.move.to, call.order.speed);
           },
       .read = [](Table& table, Order& order) { table.read("speed", order.speed); },
       .write = [](Writer& out, const Order& order) { out.put_unless("speed", order.speed, Order{}.speed); },
       .instead_of_who = kTakesName,
       .refusal = Rejection::not_established},
      {.word = "open_way",
       .mentions = {name},
       .give = [](const Call& call) { return call.world.open_way(call.who, call.order.way); },
       .read = [](Table& table, Order& order) { table.read("way", order.way); },
       .write = [](Writer& out, const Order& order) { out.put("way", order.way); },
       .instead_of_who = kTakesName},
  };
}

}  // namespace maniple::scene
