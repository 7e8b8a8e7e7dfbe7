// What happens in a scene.
#include <algorithm>
#include <array>

#include "conformance/axes.hpp"
#include "soak/playwright.hpp"

namespace maniple::soak {

using namespace conformance;

Scene Playwright::write(int acts) && {
  for (int act = 0; act < acts; ++act) {
    act_begins_ = act * static_cast<double>(kAct);
    is_last_act_ = act + 1 == acts;
    write_act();
  }
  scene_.duration = acts * static_cast<double>(kAct) + 2;
  return std::move(scene_);
}

void Playwright::give(float seconds, Order order) {
  std::uint64_t tick = scene_.tick_at(act_begins_ + seconds);
  while (!ticks_.insert(tick).second) ++tick;
  order.time = static_cast<double>(tick) / scene_.tick_rate;
  scene_.orders.push_back(std::move(order));
}

void Playwright::write_act() {
  cast_squads();
  stage_scenery();
  if (act_begins_ > 0)
    give(0.1F, {.verb = "teleport", .who = "hero", .move = {grounds_.place_in_court(dice_, 1.5F)}});
  stage_formation("first", 0.3F, dice_.one_in(2));
  stage_formation("second", dice_.between(4, 16), false);
  stage_formation("third", dice_.between(16, 24), false);
  // Some acts leave things time to run their course.
  for (int left = dice_.one_of({2, 4, 8}); left > 0; --left) {
    command_squad();
    command_unit();
    command_player();
    meddle();
  }
  if (trap_dice_.one_in(12)) stage_trap();
  stage_traffic();
  write_ending();
}

void Playwright::write_ending() {
  for (const std::string& squad : squads_) {
    // A brain would go on giving orders for ever.
    give(kAct - 1, is_last_act_ ? Order{.verb = "tactics", .who = squad, .tactics_keys = {"brain"}}
                                : Order{.verb = "remove", .who = squad});
  }
  if (is_last_act_) return;
  for (const std::string& soldier : soldiers_) give(kAct - 2.5F, {.verb = "remove", .who = soldier});
  for (const std::string& prop : props_) give(kAct - 3.5F, {.verb = "remove", .who = prop});
  for (const std::string& unit : units_)
    give(dice_.between(kAct - 8, kAct - 4), {.verb = "stop", .who = unit});
  give(kAct - 4, {.verb = "release", .who = "crew"});
}

void Playwright::stage_scenery() {
  props_.clear();
  const auto add_prop = [&](PieceKind kind) -> Piece& {
    const float time = dice_.between(1, 18);
    Piece& piece = add_piece(kind, props_.emplace_back(coin("prop")), act_begins_ + time);
    if (dice_.one_in(2)) give(time + dice_.between(2, 8), {.verb = "remove", .who = piece.name});
    return piece;
  };
  const auto any_volume = [&] {
    return Volume{grounds_.anywhere(dice_), dice_.heading(), dice_.between(0.2F, 2), dice_.between(0.5F, 4)};
  };
  // Each is drawn before `add_prop` draws: with sanitizers, GCC works out the left of an assignment first.
  for (int i = 0; i < 2; ++i) {
    const ObstacleDef obstacle = {any_volume(), static_cast<Blocks>(dice_.below(3))};
    add_prop(PieceKind::obstacle).obstacle = obstacle;
  }
  Piece& area = add_prop(PieceKind::area);
  area.area = {any_volume(), dice_.between(0.5F, 9)};
  area.tags = {"wet"};
  const LinkDef link = {grounds_.open_place(dice_), grounds_.open_place(dice_), dice_.one_in(2),
                        dice_.between(3, 10)};
  add_prop(PieceKind::link).link = link;
  const SpotDef charger = {grounds_.open_place(dice_)};
  add_prop(PieceKind::charger).spot = charger;
  if (dice_.one_in(2)) {
    // A jetty, which may go from under those who are sent out on it, and a pillar.
    const Vec3 jetty = {dice_.between(-9, 5), 0, grounds_.half.z + 1};
    const Vec3 pillar = grounds_.open_place(dice_);
    add_prop(PieceKind::geometry).geometry.boxes = {
        {jetty - Vec3{2, 0.5F, 1.5F}, jetty + Vec3{2, 0, 2}},
        {pillar - Vec3{0.5F, 0, 0.3F}, pillar + Vec3{0.5F, 2.4F, 0.3F}}};
    give(static_cast<float>(scene_.pieces.back().time - act_begins_) + 0.2F,
         {.verb = dice_.one_of({"move", "teleport"}), .who = dice_.among(units_), .move = {jetty}});
  }
  const std::string door = "door" + std::to_string(dice_.below(2));
  const float shuts = dice_.between(1, 20);
  give(shuts, {.verb = "close", .who = door});
  give(shuts + dice_.between(1, 8), {.verb = "open", .who = door});
  if (dice_.one_in(3)) return;
  const Vec3 at = grounds_.anywhere(dice_);
  const Vec3 reach = {dice_.between(1, 5), 10, dice_.between(1, 5)};
  const float goes = dice_.between(3, 20);
  give(goes, {.verb = "unload", .region = {at - reach, at + reach}});
  if (!is_last_act_ || !dice_.one_in(4))
    give(goes + dice_.between(1, 8), {.verb = "load", .region = {at - reach, at + reach}});
}

/// A unit is put in a pen, which rubble then fills. Other obstacles nearly always leave a way out.
void Playwright::stage_trap() {
  constexpr float kInner = 0.9F;  // m from the middle to a wall
  constexpr float kOuter = 1.2F;
  constexpr float kHeight = 2.4F;
  const Vec3 at = grounds_.open_place(trap_dice_);
  const float time = trap_dice_.between(1, 18);
  const float lasts = trap_dice_.between(2, 6);
  const std::string unit = trap_dice_.among(units_);
  const std::string pen = coin("pen");
  const std::string rubble = coin("rubble");
  add_piece(PieceKind::geometry, pen, act_begins_ + time).geometry.boxes = {
      {at + Vec3{-kOuter, 0, -kOuter}, at + Vec3{-kInner, kHeight, kOuter}},
      {at + Vec3{kInner, 0, -kOuter}, at + Vec3{kOuter, kHeight, kOuter}},
      {at + Vec3{-kOuter, 0, -kOuter}, at + Vec3{kOuter, kHeight, -kInner}},
      {at + Vec3{-kOuter, 0, kInner}, at + Vec3{kOuter, kHeight, kOuter}}};
  give(time + 0.2F, {.verb = "teleport", .who = unit, .move = {at}});
  add_piece(PieceKind::obstacle, rubble, act_begins_ + time + 1).obstacle = {
      {at, {1, 0, 0}, 2 * kInner, 2 * kInner}};
  give(time + lasts, {.verb = "remove", .who = rubble});
  give(time + lasts + 0.5F, {.verb = "remove", .who = pen});
}

/// A set piece is a ring in which a Custodian has room, which few random ones are.
void Playwright::stage_formation(const std::string& name, float time, bool is_set_piece) {
  constexpr std::array kLeast = {4, 3, 6, 4, 6, 8, 3, 2, 4, 1, 1, 2, 3, 2, 6};
  Order order = {.verb = "form", .who = name, .target = dice_.one_in(4) && !is_set_piece ? "rogue" : "hero"};
  FormDef& form = order.form;
  const int pattern = dice_.below(kLeast.size());
  form = {.pattern = static_cast<Pattern>(pattern),
          .count = kLeast.at(pattern) + dice_.below(4),
          .facing = dice_.heading(),
          .purpose = dice_.one_in(10) ? FormationPurpose::display : FormationPurpose::containment,
          .assembly = static_cast<Assembly>(dice_.below(3)),
          .escape_time = dice_.between(0.5F, 3),
          .jump = dice_.one_of({0.0F, 0.0F, 0.0F, 1.2F}),
          .timeout = dice_.between(6, 20),
          .hold = dice_.between(3, 9)};
  if (can_close(form.pattern) && form.pattern != Pattern::airlock && dice_.one_in(2))
    form.escape = static_cast<Escape>(dice_.below(7));
  // A scene's file may not have one that does nothing.
  if (form.escape != Escape::delayed && form.escape != Escape::degrading)
    form.escape_time = FormDef{}.escape_time;
  if (is_set_piece) {
    form = {.count = 6 + dice_.below(3),
            .radius = dice_.between(2.2F, 2.6F),
            .facing = form.facing,
            .timeout = 15,
            .hold = 10};
  } else if (dice_.one_in(8)) {
    form.at = grounds_.open_place(dice_);
  }
  if (is_set_piece || dice_.one_in(3)) {
    const bool has_gate = is_set_piece || (can_close(form.pattern) && dice_.one_in(2));
    form.support = {.at = static_cast<SupportAt>(1 + dice_.below(3)),
                    .intent = dice_.one_in(5) ? SupportIntent::observe : SupportIntent::capture,
                    .gate = has_gate,
                    .concealed = has_gate && dice_.one_in(2),
                    .timeout = dice_.between(12, 25)};
  }
  give(time, order);
  if (dice_.one_in(6)) give(time + dice_.between(1, 5), {.verb = "release", .who = name});
}

MoveDef Playwright::any_move() {
  MoveDef move = {.to = dice_.one_in(2) ? grounds_.open_place(dice_) : grounds_.anywhere(dice_),
                  .snap = dice_.one_of({0.0F, 1.0F})};
  if (dice_.one_in(3)) move.facing = dice_.heading();
  if (dice_.one_in(5)) move.speed = dice_.between(1.5F, 4);
  move.partial = partial_dice_.one_in(3);
  // Few places of the grounds are out of reach, so some of these are sent off them.
  if (move.partial && partial_dice_.one_in(3)) move.to.x += partial_dice_.one_of({-60.0F, 60.0F});
  return move;
}

void Playwright::command_squad() {
  Order order = {.verb = "move", .who = dice_.among(squads_), .move = any_move()};
  switch (dice_.below(10)) {
    case 0:
      order = {.verb = "follow", .who = order.who, .target = dice_.one_of({"rogue", "pacifier"})};
      break;
    case 1:
      order = {.verb = "move_together", .move = order.move, .squads = {squads_[dice_.below(2)], squads_[2]}};
      break;
    case 2: order = {.verb = "teleport", .who = order.who, .move = {grounds_.open_place(dice_)}}; break;
    case 3:
    case 4: order.move.formation = static_cast<Shape>(dice_.below(3)); break;
    default: break;
  }
  give(order);
}

void Playwright::command_unit() {
  const std::string unit = dice_.among(units_);
  switch (dice_.below(10)) {
    case 0: give({.verb = "follow", .who = unit, .target = dice_.among(soldiers_)}); break;
    case 1: give({.verb = "teleport", .who = unit, .move = {grounds_.anywhere(dice_)}}); break;
    case 2: give({.verb = "stop", .who = unit}); break;
    case 3: give({.verb = "converse", .who = dice_.among(roamers_), .target = "custodian"}); break;
    case 4: {
      const float time = dice_.between(1, 20);
      give(time, {.verb = "reserve",
                  .who = "crew",
                  .move = {grounds_.anywhere(dice_)},
                  .count = 1 + dice_.below(3),
                  .group = "crew"});
      give(time + 1, {.verb = "move", .who = dice_.among(roamers_), .move = any_move(), .owner = "crew"});
      give(time + 6, {.verb = "release", .who = "crew"});
      break;
    }
    default: give({.verb = "move", .who = unit, .move = any_move()}); break;
  }
}

void Playwright::command_player() {
  const std::string player = dice_.one_in(3) ? "hero" : "rogue";
  switch (dice_.below(14)) {
    case 0: give({.verb = "teleport", .who = player, .move = {grounds_.anywhere(dice_)}}); break;
    case 1:
      give({.verb = "lock", .who = player, .seconds = dice_.between(1, 4), .axes = {true, dice_.one_in(2)}});
      break;
    case 2: give({.verb = "unlock", .who = player}); break;
    case 3: give({.verb = "controls", .who = player, .axes = {true, dice_.one_in(2)}}); break;
    case 4: give({.verb = "wake", .who = player, .grace = 1}); break;
    case 5:
      give({.verb = "camera", .who = player, .camera = {grounds_.court + Vec3{0, 2, 0}, dice_.heading()}});
      break;
    default: give({.verb = "walk", .who = player, .move = {grounds_.anywhere(dice_)}}); break;
  }
}

/// The standing cast is left whole until the last act.
void Playwright::meddle() {
  const std::string soldier = dice_.among(soldiers_);
  const std::string anyone = is_last_act_ && dice_.one_in(2) ? dice_.among(units_) : soldier;
  switch (dice_.below(10)) {
    case 0: give({.verb = "remove", .who = anyone}); break;
    case 1: give({.verb = "damage", .who = anyone, .amount = dice_.between(10, 150)}); break;
    case 2: give({.verb = "discharge", .who = soldier}); break;
    case 3: give({.verb = "enlist", .who = anyone, .squad = dice_.among(squads_)}); break;
    case 4: give({.verb = "teleport", .who = soldier, .move = {grounds_.anywhere(dice_)}}); break;
    case 5: give({.verb = "grace", .seconds = static_cast<float>(dice_.below(3))}); break;
    case 6:
      give({.verb = "conduct",
            .who = dice_.among(roamers_),
            .conduct = {.disposition = static_cast<Disposition>(dice_.below(2))},
            .keys = {"disposition"}});
      break;
    case 7:
      if (is_last_act_)
        give({.verb = "remove",
              .who = dice_.one_of<std::string>(
                  {"hero", "rogue", "zone", "crew", "wings", "ladder", "charger0", squads_[0]})});
      break;
    default: break;
  }
}

}  // namespace maniple::soak
