// The scenarios of autonomous units, of formations, and of the Custodian.
#include <string>

#include "scenarios.hpp"

namespace maniple::bits {
namespace {

void add_units(PinnedWorld& sim, const ExactTerrain& terrain, int count, float shield = 0) {
  for (int i = 0; i < count; ++i) {
    const int file = i / 8;
    must(sim->add_unit(
        {.at = terrain.at(static_cast<float>(-10 - 2 * file), static_cast<float>(i % 8 * 2 - 7)),
         .profile = {.operation = Operation::commanded, .shield = shield},
         .identity = "machine " + std::to_string(i)}));
  }
}

/// Steps until a new formation is established, and returns why it does not contain its subject.
Opening verdict_on(PinnedWorld& sim, const FormDef& def) {
  const Id formation = must(sim->form(def));
  sim.await(EventKind::formation_established, 30, sim.count(EventKind::formation_established) + 1);
  sim.run(0.2F);
  const Opening opening = must(sim->formation(formation)).containment.opening;
  must(sim->release(formation));
  return opening;
}

}  // namespace

/// A player is seen through glass, is lost behind a wall, and is then run down.
Pins ecosystem(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{-4, -3.8F, -3, 3, true}, {-4, -3.8F, 3, 14}};
  PinnedWorld sim("ecosystem", terrain, options);
  const Id zone = must(sim->add_zone({{.at = {12, -1, 0}, .length = 24, .width = 24, .height = 8}}));
  must(sim->add_charger({.at = terrain.at(12, -3)}));
  for (int i = 0; i < 10; ++i) {
    const Id unit = must(sim->add_unit(
        {.at = terrain.at(static_cast<float>(6 + i), static_cast<float>(i % 4 * 2)),
         .profile = {.operation = Operation::roaming, .dock_weight = 4, .pause = 0.5F, .dock_time = 1}}));
    must(sim->set_zone(unit, zone));
  }
  must(sim->add_unit({.at = terrain.at(2, 0),
                      .facing = {-1, 0, 0},
                      .profile = {.operation = Operation::stationary,
                                  .disposition = Disposition::hostile,
                                  .role = Role::spotter,
                                  .support_time = 0}}));
  const Id player = must(sim->add_player({.at = terrain.at(-7, 0)}));
  sim.await(EventKind::target_seen, 2);
  sim.await(EventKind::support_called, 2);
  must(sim->walk(player, terrain.at(-7, 16)));
  sim.await(EventKind::sight_lost, 5);
  sim.await(EventKind::docked, 30);
  sim.pin_snapshot();

  must(sim->teleport(player, terrain.at(-2, -8)));
  must(sim->walk(player, terrain.at(20, -8)));
  must(sim->add_unit(
      {.at = terrain.at(-9, -6), .profile = {.disposition = Disposition::hostile, .role = Role::pacifier}}));
  sim.await(EventKind::zone_entered, 3);
  sim.await(EventKind::stunned, 10);
  sim.await(EventKind::undocked, 10);
  return sim.finish();
}

/// Every pattern in turn, a ring with a way out, and one that a wall completes.
Pins formations(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{-12, 8, 16, 17}};
  PinnedWorld sim("formations", terrain, options);
  add_units(sim, terrain, 24);
  const Id player = must(sim->add_player({}));
  for (int i = 0; i < static_cast<int>(Pattern::cinematic); ++i) {
    const auto pattern = static_cast<Pattern>(i);
    const Opening opening =
        verdict_on(sim, {.pattern = pattern, .around = player, .facing = {3, 0, static_cast<float>(i)}});
    sim.require(can_close(pattern) || opening == Opening::open_pattern, "an open pattern that says so");
  }
  const FormDef leaking = {.around = player, .assembly = Assembly::ceremonial, .escape = Escape::funnel};
  sim.require(verdict_on(sim, leaking) == Opening::escape, "a ring with a way out");
  sim.pin_snapshot();
  must(sim->teleport(player, terrain.at(-2, 15)));
  const FormDef at_the_wall = {.around = player, .count = 14, .radius = 2.6F, .assembly = Assembly::balanced};
  sim.require(verdict_on(sim, at_the_wall) == Opening::none, "a ring that is sealed at a wall");
  return sim.finish();
}

/// The Custodian enters by a gate and captures the player, who wakes elsewhere. Then the game is saved.
Pins gate(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{6, 7, 2, 7}};
  PinnedWorld sim("gate", terrain, options);
  add_units(sim, terrain, 6, 2.2F);
  const Id player = must(sim->add_player({}));
  must(sim->add_unit(
      {.at = terrain.at(16, 9), .facing = {2, 0, 1}, .profile = kCustodian, .identity = "her"}));
  must(sim->add_marker({.at = terrain.at(24, -20), .wake = true, .identity = "bed"}));
  must(sim->set_cue(EventKind::gate_opened, {.timeout = 0.5F, .locks = {.movement = true}}));
  must(sim->form(
      {.around = player, .count = 6, .radius = 2.4F, .support = {.at = SupportAt::contained, .gate = true}}));
  sim.await(EventKind::containment_confirmed, 15);
  for (const EventKind kind : {EventKind::gate_opened, EventKind::control_locked, EventKind::action_ended})
    sim.await(kind, 20);
  // Not sooner: a restore repeats the open requests, which would add events.
  sim.pin_snapshot();
  for (const EventKind kind : {EventKind::gate_crossed, EventKind::gate_sealed, EventKind::captured})
    sim.await(kind, 10);
  must(sim->wake(player));
  sim.await(EventKind::woke, 1);
  const std::string save = sim->save();
  sim.pin_bytes("save", save);
  must(sim->load_save(save));
  sim.run(1);
  return sim.finish();
}

}  // namespace maniple::bits
