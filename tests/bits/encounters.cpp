// The scenarios of units that live by themselves, of formations, and of the Custodian.
#include <string>

#include "scenarios.hpp"

namespace maniple::bits {
namespace {

void muster(Trial& trial, const Yard& yard, int count, float shield = 0) {
  for (int i = 0; i < count; ++i) {
    const int file = i / 8;
    must(
        trial->add_unit({.at = yard.at(static_cast<float>(-10 - 2 * file), static_cast<float>(i % 8 * 2 - 7)),
                         .profile = {.operation = Operation::commanded, .shield = shield},
                         .identity = "machine " + std::to_string(i)}));
  }
}

/// Steps until a new formation is established, and says why it does not contain its subject.
Opening verdict_on(Trial& trial, const FormDef& def) {
  const Id formation = must(trial->form(def));
  trial.await(EventKind::formation_established, 30, trial.count(EventKind::formation_established) + 1);
  trial.run(0.2F);
  const Opening opening = must(trial->formation(formation)).containment.opening;
  must(trial->release(formation));
  return opening;
}

}  // namespace

/// A player is seen through glass, is lost behind a wall, and is then run down.
Pins ecosystem(const Manner& manner) {
  Yard yard;
  yard.walls = {{-4, -3.8F, -3, 3, true}, {-4, -3.8F, 3, 14}};
  Trial trial("ecosystem", yard, manner);
  const Id zone = must(trial->add_zone({{.at = {12, -1, 0}, .length = 24, .width = 24, .height = 8}}));
  must(trial->add_charger({.at = yard.at(12, -3)}));
  for (int i = 0; i < 10; ++i) {
    const Id unit = must(trial->add_unit(
        {.at = yard.at(static_cast<float>(6 + i), static_cast<float>(i % 4 * 2)),
         .profile = {.operation = Operation::roaming, .dock_weight = 4, .pause = 0.5F, .dock_time = 1}}));
    must(trial->set_zone(unit, zone));
  }
  must(trial->add_unit({.at = yard.at(2, 0),
                        .facing = {-1, 0, 0},
                        .profile = {.operation = Operation::stationary,
                                    .disposition = Disposition::hostile,
                                    .role = Role::spotter,
                                    .support_time = 0}}));
  const Id player = must(trial->add_player({.at = yard.at(-7, 0)}));
  trial.await(EventKind::target_seen, 2);
  trial.await(EventKind::support_called, 2);
  must(trial->walk(player, yard.at(-7, 16)));
  trial.await(EventKind::sight_lost, 5);
  trial.await(EventKind::docked, 30);
  trial.pin_snapshot();

  must(trial->teleport(player, yard.at(-2, -8)));
  must(trial->walk(player, yard.at(20, -8)));
  must(trial->add_unit(
      {.at = yard.at(-9, -6), .profile = {.disposition = Disposition::hostile, .role = Role::pacifier}}));
  trial.await(EventKind::zone_entered, 3);
  trial.await(EventKind::stunned, 10);
  trial.await(EventKind::undocked, 10);
  return trial.finish();
}

/// Every pattern in turn, a ring with a way out, and one that a wall completes.
Pins formations(const Manner& manner) {
  Yard yard;
  yard.walls = {{-12, 8, 16, 17}};
  Trial trial("formations", yard, manner);
  muster(trial, yard, 24);
  const Id player = must(trial->add_player({}));
  for (int i = 0; i < static_cast<int>(Pattern::cinematic); ++i) {
    const auto pattern = static_cast<Pattern>(i);
    const Opening opening =
        verdict_on(trial, {.pattern = pattern, .around = player, .facing = {3, 0, static_cast<float>(i)}});
    trial.require(can_close(pattern) || opening == Opening::open_pattern, "an open pattern that says so");
  }
  const FormDef leaking = {.around = player, .assembly = Assembly::ceremonial, .escape = Escape::funnel};
  trial.require(verdict_on(trial, leaking) == Opening::escape, "a ring with a way out");
  trial.pin_snapshot();
  must(trial->teleport(player, yard.at(-2, 15)));
  const FormDef at_the_wall = {.around = player, .count = 14, .radius = 2.6F, .assembly = Assembly::balanced};
  trial.require(verdict_on(trial, at_the_wall) == Opening::none, "a ring that is sealed at a wall");
  return trial.finish();
}

/// She comes in through a gate and captures the player, who wakes elsewhere; and the game is saved.
Pins gate(const Manner& manner) {
  Yard yard;
  yard.walls = {{6, 7, 2, 7}};
  Trial trial("gate", yard, manner);
  muster(trial, yard, 6, 2.2F);
  const Id player = must(trial->add_player({}));
  must(
      trial->add_unit({.at = yard.at(16, 9), .facing = {2, 0, 1}, .profile = kCustodian, .identity = "her"}));
  must(trial->add_marker({.at = yard.at(24, -20), .wake = true, .identity = "bed"}));
  must(trial->set_cue(EventKind::gate_opened, {.timeout = 0.5F, .locks = {.movement = true}}));
  must(trial->form(
      {.around = player, .count = 6, .radius = 2.4F, .support = {.at = SupportAt::contained, .gate = true}}));
  trial.await(EventKind::containment_confirmed, 15);
  for (const EventKind kind : {EventKind::gate_opened, EventKind::control_locked, EventKind::action_ended})
    trial.await(kind, 20);
  // Not sooner: a restore repeats the requests that are open, so the host would be told more.
  trial.pin_snapshot();
  for (const EventKind kind : {EventKind::gate_crossed, EventKind::gate_sealed, EventKind::captured})
    trial.await(kind, 10);
  must(trial->wake(player));
  trial.await(EventKind::woke, 1);
  const std::string save = trial->save();
  trial.pin_bytes("save", save);
  must(trial->load_save(save));
  trial.run(1);
  return trial.finish();
}

}  // namespace maniple::bits
