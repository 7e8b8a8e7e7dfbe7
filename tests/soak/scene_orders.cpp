// Generates the rounds of a scene: their scenery, formations and orders.
#include <algorithm>
#include <array>

#include "conformance/axes.hpp"
#include "soak/scene_generator.hpp"

namespace maniple::soak {

using namespace conformance;

Scene SceneGenerator::generate(int rounds) && {
  for (int round = 0; round < rounds; ++round) {
    round_begins_ = round * static_cast<double>(kRound);
    is_last_round_ = round + 1 == rounds;
    add_round();
  }
  scene_.duration = rounds * static_cast<double>(kRound) + 2;
  return std::move(scene_);
}

void SceneGenerator::add_order(float seconds, Order order) {
  std::uint64_t tick = scene_.tick_at(round_begins_ + seconds);
  while (!ticks_.insert(tick).second) ++tick;
  order.time = static_cast<double>(tick) / scene_.tick_rate;
  scene_.orders.push_back(std::move(order));
}

void SceneGenerator::add_round() {
  add_squads();
  add_scenery();
  if (round_begins_ > 0)
    add_order(0.1F, {.verb = "teleport", .who = "hero", .move = {layout_.place_in_court(rng_, 1.5F)}});
  add_formation("first", 0.3F, rng_.one_in(2));
  add_formation("second", rng_.between(4, 16), false);
  add_formation("third", rng_.between(16, 24), false);
  // Some rounds have few orders, so that moves have time to finish.
  for (int left = rng_.one_of({2, 4, 8}); left > 0; --left) {
    command_squad();
    command_unit();
    command_player();
    change_something();
  }
  if (pen_rng_.one_in(12)) add_pen();
  add_traffic();
  add_errands();
  add_cleanup();
  add_stealth();
}

void SceneGenerator::add_cleanup() {
  for (const std::string& squad : squads_) {
    // A brain would go on giving orders for ever.
    add_order(kRound - 1, is_last_round_ ? Order{.verb = "tactics", .who = squad, .tactics_keys = {"brain"}}
                                         : Order{.verb = "remove", .who = squad});
  }
  if (is_last_round_) return;
  for (const std::string& soldier : soldiers_) add_order(kRound - 2.5F, {.verb = "remove", .who = soldier});
  for (const std::string& prop : props_) add_order(kRound - 3.5F, {.verb = "remove", .who = prop});
  for (const std::string& unit : units_)
    add_order(rng_.between(kRound - 8, kRound - 4), {.verb = "stop", .who = unit});
  add_order(kRound - 4, {.verb = "release", .who = "crew"});
}

void SceneGenerator::add_scenery() {
  props_.clear();
  const auto add_prop = [&](PieceKind kind) -> Piece& {
    const float time = rng_.between(1, 18);
    Piece& piece = add_piece(kind, props_.emplace_back(unique_name("prop")), round_begins_ + time);
    if (rng_.one_in(2)) add_order(time + rng_.between(2, 8), {.verb = "remove", .who = piece.name});
    return piece;
  };
  const auto any_volume = [&] {
    return Volume{layout_.anywhere(rng_), rng_.heading(), rng_.between(0.2F, 2), rng_.between(0.5F, 4)};
  };
  // Each value is drawn before `add_prop` draws: with sanitizers, GCC evaluates an assignment's left first.
  for (int i = 0; i < 2; ++i) {
    const ObstacleDef obstacle = {any_volume(), static_cast<Blocks>(rng_.below(3))};
    add_prop(PieceKind::obstacle).obstacle = obstacle;
  }
  Piece& area = add_prop(PieceKind::area);
  area.area = {any_volume(), rng_.between(0.5F, 9)};
  area.tags = {"wet"};
  const LinkDef link = {layout_.open_place(rng_), layout_.open_place(rng_), rng_.one_in(2),
                        rng_.between(3, 10)};
  add_prop(PieceKind::link).link = link;
  const SpotDef charger = {layout_.open_place(rng_)};
  add_prop(PieceKind::charger).spot = charger;
  if (rng_.one_in(2)) {
    // A pillar, and a jetty that may be removed from under the unit that is sent out on it.
    const Vec3 jetty = {rng_.between(-9, 5), 0, layout_.half.z + 1};
    const Vec3 pillar = layout_.open_place(rng_);
    add_prop(PieceKind::geometry).geometry.boxes = {
        {jetty - Vec3{2, 0.5F, 1.5F}, jetty + Vec3{2, 0, 2}},
        {pillar - Vec3{0.5F, 0, 0.3F}, pillar + Vec3{0.5F, 2.4F, 0.3F}}};
    add_order(static_cast<float>(scene_.pieces.back().time - round_begins_) + 0.2F,
              {.verb = rng_.one_of({"move", "teleport"}), .who = rng_.among(units_), .move = {jetty}});
  }
  const std::string door = "door" + std::to_string(rng_.below(2));
  const float shuts = rng_.between(1, 20);
  add_order(shuts, {.verb = "close", .who = door});
  add_order(shuts + rng_.between(1, 8), {.verb = "open", .who = door});
  if (rng_.one_in(3)) return;
  const Vec3 at = layout_.anywhere(rng_);
  const Vec3 reach = {rng_.between(1, 5), 10, rng_.between(1, 5)};
  const float goes = rng_.between(3, 20);
  add_order(goes, {.verb = "unload", .region = {at - reach, at + reach}});
  if (!is_last_round_ || !rng_.one_in(4))
    add_order(goes + rng_.between(1, 8), {.verb = "load", .region = {at - reach, at + reach}});
}

/// Puts a unit in a pen, and then fills the pen with an obstacle. Other obstacles nearly always leave a way
/// out.
void SceneGenerator::add_pen() {
  constexpr float kInner = 0.9F;  // m from the middle to a wall
  constexpr float kOuter = 1.2F;
  constexpr float kHeight = 2.4F;
  const Vec3 at = layout_.open_place(pen_rng_);
  const float time = pen_rng_.between(1, 18);
  const float lasts = pen_rng_.between(2, 6);
  const std::string unit = pen_rng_.among(units_);
  const std::string pen = unique_name("pen");
  const std::string rubble = unique_name("rubble");
  add_piece(PieceKind::geometry, pen, round_begins_ + time).geometry.boxes = {
      {at + Vec3{-kOuter, 0, -kOuter}, at + Vec3{-kInner, kHeight, kOuter}},
      {at + Vec3{kInner, 0, -kOuter}, at + Vec3{kOuter, kHeight, kOuter}},
      {at + Vec3{-kOuter, 0, -kOuter}, at + Vec3{kOuter, kHeight, -kInner}},
      {at + Vec3{-kOuter, 0, kInner}, at + Vec3{kOuter, kHeight, kOuter}}};
  add_order(time + 0.2F, {.verb = "teleport", .who = unit, .move = {at}});
  add_piece(PieceKind::obstacle, rubble, round_begins_ + time + 1).obstacle = {
      {at, {1, 0, 0}, 2 * kInner, 2 * kInner}};
  add_order(time + lasts, {.verb = "remove", .who = rubble});
  add_order(time + lasts + 0.5F, {.verb = "remove", .who = pen});
}

/// `fits_custodian` asks for a ring in which a Custodian has room, as few random formations do.
void SceneGenerator::add_formation(const std::string& name, float time, bool fits_custodian) {
  constexpr std::array kLeast = {4, 3, 6, 4, 6, 8, 3, 2, 4, 1, 1, 2, 3, 2, 6};
  Order order = {.verb = "form", .who = name, .target = rng_.one_in(4) && !fits_custodian ? "rogue" : "hero"};
  FormDef& form = order.form;
  const int pattern = rng_.below(kLeast.size());
  form = {.pattern = static_cast<Pattern>(pattern),
          .count = kLeast.at(pattern) + rng_.below(4),
          .facing = rng_.heading(),
          .purpose = rng_.one_in(10) ? FormationPurpose::display : FormationPurpose::containment,
          .assembly = static_cast<Assembly>(rng_.below(3)),
          .escape_time = rng_.between(0.5F, 3),
          .jump = rng_.one_of({0.0F, 0.0F, 0.0F, 1.2F}),
          .timeout = rng_.between(6, 20),
          .hold = rng_.between(3, 9)};
  if (can_close(form.pattern) && form.pattern != Pattern::airlock && rng_.one_in(2))
    form.escape = static_cast<Escape>(rng_.below(7));
  // A scene file may not set an `escape_time` that has no effect.
  if (form.escape != Escape::delayed && form.escape != Escape::degrading)
    form.escape_time = FormDef{}.escape_time;
  if (fits_custodian) {
    form = {.count = 6 + rng_.below(3),
            .radius = rng_.between(2.2F, 2.6F),
            .facing = form.facing,
            .timeout = 15,
            .hold = 10};
  } else if (rng_.one_in(8)) {
    form.at = layout_.open_place(rng_);
  }
  if (fits_custodian || rng_.one_in(3)) {
    const bool has_gate = fits_custodian || (can_close(form.pattern) && rng_.one_in(2));
    form.support = {.at = static_cast<SupportAt>(1 + rng_.below(3)),
                    .intent = rng_.one_in(5) ? SupportIntent::observe : SupportIntent::capture,
                    .gate = has_gate,
                    .concealed = has_gate && rng_.one_in(2),
                    .timeout = rng_.between(12, 25)};
  }
  form.track = !form.at && form.assembly != Assembly::ceremonial && chase_rng_.one_in(3);
  add_order(time, order);
  if (rng_.one_in(6)) add_order(time + rng_.between(1, 5), {.verb = "release", .who = name});
}

MoveDef SceneGenerator::any_move() {
  MoveDef move = {.to = rng_.one_in(2) ? layout_.open_place(rng_) : layout_.anywhere(rng_),
                  .snap = rng_.one_of({0.0F, 1.0F})};
  if (rng_.one_in(3)) move.facing = rng_.heading();
  if (rng_.one_in(5)) move.speed = rng_.between(1.5F, 4);
  move.partial = partial_rng_.one_in(3);
  // Few places on the level are out of reach, so some partial moves are sent off it.
  if (move.partial && partial_rng_.one_in(3)) move.to.x += partial_rng_.one_of({-60.0F, 60.0F});
  return move;
}

void SceneGenerator::command_squad() {
  Order order = {.verb = "move", .who = rng_.among(squads_), .move = any_move()};
  switch (rng_.below(10)) {
    case 0: order = {.verb = "follow", .who = order.who, .target = rng_.one_of({"rogue", "pacifier"})}; break;
    case 1:
      order = {.verb = "move_together", .move = order.move, .squads = {squads_[rng_.below(2)], squads_[2]}};
      break;
    case 2: order = {.verb = "teleport", .who = order.who, .move = {layout_.open_place(rng_)}}; break;
    case 3:
    case 4: order.move.formation = static_cast<Shape>(rng_.below(3)); break;
    default: break;
  }
  add_order(order);
}

void SceneGenerator::command_unit() {
  const std::string unit = rng_.among(units_);
  switch (rng_.below(10)) {
    case 0: add_order({.verb = "follow", .who = unit, .target = rng_.among(soldiers_)}); break;
    case 1: add_order({.verb = "teleport", .who = unit, .move = {layout_.anywhere(rng_)}}); break;
    case 2: add_order({.verb = "stop", .who = unit}); break;
    case 3: add_order({.verb = "converse", .who = rng_.among(roamers_), .target = "custodian"}); break;
    case 4: {
      const float time = rng_.between(1, 20);
      add_order(time, {.verb = "reserve",
                       .who = "crew",
                       .move = {layout_.anywhere(rng_)},
                       .count = 1 + rng_.below(3),
                       .group = "crew"});
      add_order(time + 1, {.verb = "move", .who = rng_.among(roamers_), .move = any_move(), .owner = "crew"});
      add_order(time + 6, {.verb = "release", .who = "crew"});
      break;
    }
    default: add_order({.verb = "move", .who = unit, .move = any_move()}); break;
  }
}

void SceneGenerator::command_player() {
  const std::string player = rng_.one_in(3) ? "hero" : "rogue";
  switch (rng_.below(14)) {
    case 0: add_order({.verb = "teleport", .who = player, .move = {layout_.anywhere(rng_)}}); break;
    case 1:
      add_order(
          {.verb = "lock", .who = player, .seconds = rng_.between(1, 4), .axes = {true, rng_.one_in(2)}});
      break;
    case 2: add_order({.verb = "unlock", .who = player}); break;
    case 3: add_order({.verb = "controls", .who = player, .axes = {true, rng_.one_in(2)}}); break;
    case 4: add_order({.verb = "wake", .who = player, .grace = 1}); break;
    case 5:
      add_order({.verb = "camera", .who = player, .camera = {layout_.court + Vec3{0, 2, 0}, rng_.heading()}});
      break;
    default: add_order({.verb = "walk", .who = player, .move = {layout_.anywhere(rng_)}}); break;
  }
}

/// Removes, damages, enlists or changes something. The permanent actors are spared until the last round.
void SceneGenerator::change_something() {
  const std::string soldier = rng_.among(soldiers_);
  const std::string anyone = is_last_round_ && rng_.one_in(2) ? rng_.among(units_) : soldier;
  switch (rng_.below(10)) {
    case 0: add_order({.verb = "remove", .who = anyone}); break;
    case 1: add_order({.verb = "damage", .who = anyone, .amount = rng_.between(10, 150)}); break;
    case 2: add_order({.verb = "discharge", .who = soldier}); break;
    case 3: add_order({.verb = "enlist", .who = anyone, .squad = rng_.among(squads_)}); break;
    case 4: add_order({.verb = "teleport", .who = soldier, .move = {layout_.anywhere(rng_)}}); break;
    case 5: add_order({.verb = "grace", .seconds = static_cast<float>(rng_.below(3))}); break;
    case 6:
      add_order({.verb = "conduct",
                 .who = rng_.among(roamers_),
                 .conduct = {.disposition = static_cast<Disposition>(rng_.below(2))},
                 .keys = {"disposition"}});
      break;
    case 7:
      if (is_last_round_)
        add_order({.verb = "remove",
                   .who = rng_.one_of<std::string>(
                       {"hero", "rogue", "zone", "crew", "wings", "ladder", "charger0", squads_[0]})});
      break;
    default: break;
  }
}

}  // namespace maniple::soak
