// The scenarios of squads, and of bodies that the host moves.
#include <algorithm>
#include <optional>

#include "scenarios.hpp"

namespace maniple::bits {
namespace {

constexpr Vec3 kWestward = {-1, 0, 0};

Vec3 along(Vec3 from, Vec3 way, float share) {
  return {from.x + way.x * share, from.y + way.y * share, from.z + way.z * share};
}

/// A game that moves bodies a little more slowly than it is asked to, and walks straight along any path.
struct Game {
  PinnedWorld& sim;
  float tick;  ///< s
  std::optional<Event> path = {};

  void operator()() {
    for (const Event& event : sim->events()) {
      if (event.kind == EventKind::path_requested) path = event;
    }
    for (const Id id : sim->all(Kind::unit)) {
      const BodyInfo body = must(sim->body(id));
      if (body.mover == Mover::host_collides)
        must(sim->report(id, along(body.position, body.velocity, 0.9F * tick)));
      if (body.mover == Mover::host_navigates) must(sim->report(id, walked(body)));
    }
  }

  Vec3 walked(const BodyInfo& body) {
    if (!path) return body.position;
    const Vec3 to = path->destination;
    const Vec3 way = along(to, body.ground, -1);
    const float share = 100 * path->speed * tick / std::max(apart(body.ground, to), 1.0F);
    if (share < 1) return along(body.position, way, share);
    sim.require(sim->answer(path->request(), PathResult::reached), "its answer taken");
    path.reset();
    return along(body.position, way, 1);
  }
};

}  // namespace

/// Enough bodies for two tasks, and a squad that is too large for an exact slot assignment.
Pins crossing(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{7, 8, -4, -3}};
  PinnedWorld sim("crossing", terrain, options);
  const Id host = must(sim->add_squad(
      {.count = 340, .at = terrain.at(14, 24), .per_row = 20, .spacing = 0.9F, .profile = {.radius = 0.3F}}));
  const Id east = must(sim->add_squad({.count = 96, .at = terrain.at(6, -12), .per_row = 16}));
  const Id west =
      must(sim->add_squad({.count = 96, .at = terrain.at(10, -12), .facing = kWestward, .per_row = 16}));
  const Serial march = must(sim->move(host, {.to = terrain.at(22, 26), .per_row = 17}));
  must(sim->move(east, {.to = terrain.at(34, -12)}));
  must(sim->move(west, {.to = terrain.at(-18, -12)}));
  must(sim->walk(must(sim->add_player({.at = {8, 3, -20}})), terrain.at(8, 0)));

  sim.until("a march in step", 3, [&] { return must(sim->squad(east)).is_in_step; });
  sim.run(1);
  sim.pin_snapshot();
  const auto rear_of = [&](Id squad) { return must(sim->body(must(sim->squad(squad)).soldiers.back())); };
  sim.until("blocks that pass", 15, [&] { return rear_of(east).position.x > rear_of(west).position.x; });
  sim.await_end(march, Outcome::arrived, 15);
  return sim.finish();
}

/// Both ways through the door of a room, which then shuts and leaves only a ladder.
Pins doors(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{0, 0.5F, -9, -1},
                   {0, 0.5F, 1, 9},
                   {-16, 0.5F, -9.5F, -9},
                   {-16, 0.5F, 9, 9.5F},
                   {-16.5F, -16, -9.5F, 9.5F}};
  terrain.ladder = {{1.5F, 0, 7}, {-1, 0, 7}};
  PinnedWorld sim("doors", terrain, options);
  const Id leaving = must(sim->add_squad({.count = 18, .at = terrain.at(-6, 1), .per_row = 6}));
  const Serial out = must(sim->move(leaving, {.to = terrain.at(18, -5), .formation = Shape::wedge}));
  std::vector<Serial> moves = {out};
  for (const float z : {-4.0F, -2.0F, 3.0F, 5.0F}) {
    const Id unit = must(sim->add_unit({.at = terrain.at(5, z), .profile = {.radius = 0.3F, .speed = 5}}));
    moves.push_back(must(sim->move(unit, {.to = terrain.at(-13, z)})));
  }
  sim.run(1.5F);
  sim.pin_snapshot();
  for (const Serial move : moves) sim.await_end(move, Outcome::arrived, 40);

  const Id late = must(sim->add_unit({.at = terrain.at(9, 6)}));
  const Id follower = must(sim->add_unit({.at = terrain.at(9, 9)}));
  const Serial in = must(sim->move(late, {.to = terrain.at(-5, 0)}));
  const Serial following = must(sim->follow(follower, {.target = late}));
  sim.run(0.3F);
  terrain.walls.push_back({0, 0.5F, -1, 1});
  must(sim->terrain_changed({{-1, -1, -2}, {2, 3, 2}}));
  sim.await(EventKind::link_entered, 10);
  sim.pin_snapshot();
  sim.await_end(in, Outcome::arrived, 15);
  must(sim->remove(late));
  sim.await_end(following, Outcome::target_lost, 1);
  sim.await_end(must(sim->move(follower, {.to = terrain.at(0.25F, 5)})), Outcome::unreachable, 2);
  return sim.finish();
}

/// Squads with brains fight on the ramp, at a tick rate that needs two substeps.
Pins battle(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{13, 14, -0.5F, 0.5F}};
  PinnedWorld sim("battle", terrain, options, 20);
  std::vector<Id> squads;
  for (const int team : {1, 2}) {
    for (const float z : {-6.0F, 5.0F}) {
      Profile soldier = kSoldier;
      soldier.damage = team == 1 ? 45 : 30;
      squads.push_back(
          must(sim->add_squad({.count = 15,
                               .at = team == 1 ? terrain.at(6, z) : terrain.at(20, z + 2),
                               .facing = {team == 1 ? 1.0F : -1.0F, 0, 0},
                               .per_row = 5,
                               .profile = soldier,
                               .tactics = {.team = team, .brain = true, .retreat_below = 0.6F}})));
    }
  }
  const auto any_in = [&](Stance stance) {
    return std::ranges::any_of(squads, [&](Id id) { return must(sim->squad(id)).stance == stance; });
  };
  sim.until("a charge", 10, [&] { return any_in(Stance::charge); });
  sim.await(EventKind::hit, 10, 10);
  sim.pin_snapshot();
  sim.await(EventKind::unit_died, 20, 6);
  sim.until("a retreat", 30, [&] { return any_in(Stance::retreat); });
  sim.run(2);
  return sim.finish();
}

/// In centimetres, Z up and left-handed, with pivots at the centres of capsules.
Pins hosted(const RunOptions& options) {
  ExactTerrain terrain;
  terrain.walls = {{-3, -2, -2, 1}};
  terrain.space = {100, Up::z, Handedness::left, Pivot::centre, 0.02F};
  PinnedWorld sim("hosted", terrain, options, 60);
  sim.after_step = Game{sim, 1.0F / 60};
  const Id squad = must(
      sim->add_squad({.count = 9, .at = terrain.at(-8, 0), .per_row = 3, .mover = Mover::host_collides}));
  const Id pawn = must(sim->add_unit({.at = terrain.at(3, -8), .mover = Mover::host_navigates}));
  const Id stray = must(sim->add_unit({.at = terrain.at(16, 1)}));
  const std::array moves = {must(sim->move(squad, {.to = terrain.at(7, 3), .facing = Vec3{0, 1, 0}})),
                            must(sim->move(pawn, {.to = terrain.at(-5, -6)})),
                            must(sim->move(stray, {.to = terrain.at(-9, -1)}))};
  sim.await(EventKind::path_requested, 1);
  sim.await_end(moves[1], Outcome::arrived, 10);
  sim.pin_snapshot();
  for (const Serial move : moves) sim.await_end(move, Outcome::arrived, 20);
  return sim.finish();
}

}  // namespace maniple::bits
