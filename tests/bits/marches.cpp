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
  Trial& trial;
  float tick;  ///< s
  std::optional<Event> path = {};

  void operator()() {
    for (const Event& event : trial->events()) {
      if (event.kind == EventKind::path_requested) path = event;
    }
    for (const Id id : trial->all(Kind::unit)) {
      const BodyInfo body = must(trial->body(id));
      if (body.mover == Mover::host_collides)
        must(trial->report(id, along(body.position, body.velocity, 0.9F * tick)));
      if (body.mover == Mover::host_navigates) must(trial->report(id, walked(body)));
    }
  }

  Vec3 walked(const BodyInfo& body) {
    if (!path) return body.position;
    const Vec3 to = path->destination;
    const Vec3 way = along(to, body.ground, -1);
    const float share = 100 * path->speed * tick / std::max(apart(body.ground, to), 1.0F);
    if (share < 1) return along(body.position, way, share);
    trial.require(trial->answer(path->request(), PathResult::reached), "its answer taken");
    path.reset();
    return along(body.position, way, 1);
  }
};

}  // namespace

/// Enough bodies for two tasks, and a squad that is too large to be given its slots exactly.
Pins crossing(const Manner& manner) {
  Yard yard;
  yard.walls = {{7, 8, -4, -3}};
  Trial trial("crossing", yard, manner);
  const Id host = must(trial->add_squad(
      {.count = 340, .at = yard.at(14, 24), .per_row = 20, .spacing = 0.9F, .profile = {.radius = 0.3F}}));
  const Id east = must(trial->add_squad({.count = 96, .at = yard.at(6, -12), .per_row = 16}));
  const Id west =
      must(trial->add_squad({.count = 96, .at = yard.at(10, -12), .facing = kWestward, .per_row = 16}));
  const Serial march = must(trial->move(host, {.to = yard.at(22, 26), .per_row = 17}));
  must(trial->move(east, {.to = yard.at(34, -12)}));
  must(trial->move(west, {.to = yard.at(-18, -12)}));
  must(trial->walk(must(trial->add_player({.at = {8, 3, -20}})), yard.at(8, 0)));

  trial.until("a march in step", 3, [&] { return must(trial->squad(east)).is_in_step; });
  trial.run(1);
  trial.pin_snapshot();
  const auto rear_of = [&](Id squad) { return must(trial->body(must(trial->squad(squad)).soldiers.back())); };
  trial.until("blocks that pass", 15, [&] { return rear_of(east).position.x > rear_of(west).position.x; });
  trial.await_end(march, Outcome::arrived, 15);
  return trial.finish();
}

/// Both ways through the door of a room, which then shuts and leaves only a ladder.
Pins doors(const Manner& manner) {
  Yard yard;
  yard.walls = {{0, 0.5F, -9, -1},
                {0, 0.5F, 1, 9},
                {-16, 0.5F, -9.5F, -9},
                {-16, 0.5F, 9, 9.5F},
                {-16.5F, -16, -9.5F, 9.5F}};
  yard.ladder = {{1.5F, 0, 7}, {-1, 0, 7}};
  Trial trial("doors", yard, manner);
  const Id leaving = must(trial->add_squad({.count = 18, .at = yard.at(-6, 1), .per_row = 6}));
  const Serial out = must(trial->move(leaving, {.to = yard.at(18, -5), .formation = Shape::wedge}));
  std::vector<Serial> moves = {out};
  for (const float z : {-4.0F, -2.0F, 3.0F, 5.0F}) {
    const Id unit = must(trial->add_unit({.at = yard.at(5, z), .profile = {.radius = 0.3F, .speed = 5}}));
    moves.push_back(must(trial->move(unit, {.to = yard.at(-13, z)})));
  }
  trial.run(1.5F);
  trial.pin_snapshot();
  for (const Serial move : moves) trial.await_end(move, Outcome::arrived, 40);

  const Id late = must(trial->add_unit({.at = yard.at(9, 6)}));
  const Id follower = must(trial->add_unit({.at = yard.at(9, 9)}));
  const Serial in = must(trial->move(late, {.to = yard.at(-5, 0)}));
  const Serial following = must(trial->follow(follower, {.target = late}));
  trial.run(0.3F);
  yard.walls.push_back({0, 0.5F, -1, 1});
  must(trial->terrain_changed({{-1, -1, -2}, {2, 3, 2}}));
  trial.await(EventKind::link_entered, 10);
  trial.pin_snapshot();
  trial.await_end(in, Outcome::arrived, 15);
  must(trial->remove(late));
  trial.await_end(following, Outcome::target_lost, 1);
  trial.await_end(must(trial->move(follower, {.to = yard.at(0.25F, 5)})), Outcome::unreachable, 2);
  return trial.finish();
}

/// Commanders fight it out on the ramp, at a tick rate that needs two beats.
Pins battle(const Manner& manner) {
  Yard yard;
  yard.walls = {{13, 14, -0.5F, 0.5F}};
  Trial trial("battle", yard, manner, 20);
  std::vector<Id> squads;
  for (const int team : {1, 2}) {
    for (const float z : {-6.0F, 5.0F}) {
      Profile soldier = kSoldier;
      soldier.damage = team == 1 ? 45 : 30;
      squads.push_back(
          must(trial->add_squad({.count = 15,
                                 .at = team == 1 ? yard.at(6, z) : yard.at(20, z + 2),
                                 .facing = {team == 1 ? 1.0F : -1.0F, 0, 0},
                                 .per_row = 5,
                                 .profile = soldier,
                                 .tactics = {.team = team, .brain = true, .retreat_below = 0.6F}})));
    }
  }
  const auto any_in = [&](Stance stance) {
    return std::ranges::any_of(squads, [&](Id id) { return must(trial->squad(id)).stance == stance; });
  };
  trial.until("a charge", 10, [&] { return any_in(Stance::charge); });
  trial.await(EventKind::hit, 10, 10);
  trial.pin_snapshot();
  trial.await(EventKind::unit_died, 20, 6);
  trial.until("a retreat", 30, [&] { return any_in(Stance::retreat); });
  trial.run(2);
  return trial.finish();
}

/// In centimetres, Z up and left-handed, with pivots at the centres of capsules.
Pins hosted(const Manner& manner) {
  Yard yard;
  yard.walls = {{-3, -2, -2, 1}};
  yard.space = {100, Up::z, Handedness::left, Pivot::centre, 0.02F};
  Trial trial("hosted", yard, manner, 60);
  trial.after_step = Game{trial, 1.0F / 60};
  const Id squad =
      must(trial->add_squad({.count = 9, .at = yard.at(-8, 0), .per_row = 3, .mover = Mover::host_collides}));
  const Id pawn = must(trial->add_unit({.at = yard.at(3, -8), .mover = Mover::host_navigates}));
  const Id stray = must(trial->add_unit({.at = yard.at(16, 1)}));
  const std::array moves = {must(trial->move(squad, {.to = yard.at(7, 3), .facing = Vec3{0, 1, 0}})),
                            must(trial->move(pawn, {.to = yard.at(-5, -6)})),
                            must(trial->move(stray, {.to = yard.at(-9, -1)}))};
  trial.await(EventKind::path_requested, 1);
  trial.await_end(moves[1], Outcome::arrived, 10);
  trial.pin_snapshot();
  for (const Serial move : moves) trial.await_end(move, Outcome::arrived, 20);
  return trial.finish();
}

}  // namespace maniple::bits
