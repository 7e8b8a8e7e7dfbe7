// Bodies that the host moves, and the host's own space.
#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <limits>

#include "base/vec.hpp"
#include "core/test_world.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr float kTick = 1.0F / 30;
constexpr Vec3 kGoal = {6, 0, 0};

MATCHER_P2(is_about, point, within, "") { return std::hypot(apart(arg, point), arg.y - point.y) <= within; }

class Hosted : public testing::Test {
 protected:
  void enter(Mover mover) { unit = *world.add_unit({.at = at, .profile = {.speed = 4}, .mover = mover}); }

  void step() {
    if (reports) {
      EXPECT_TRUE(world.report(unit, at));
    }
    world.step();
    log.insert(log.end(), world.events().begin(), world.events().end());
    at = at + flat(world.body(unit)->velocity) * (obedience * kTick);
  }

  void run(float seconds) {
    for (long left = std::lround(seconds / kTick); left > 0; --left) step();
  }

  std::vector<Event> all(EventKind kind) const {
    std::vector<Event> found;
    std::ranges::copy_if(log, std::back_inserter(found),
                         [&](const Event& event) { return event.kind == kind; });
    return found;
  }

  Request request() const {
    const std::vector<Event> made = all(EventKind::path_requested);
    return made.empty() ? Request{} : made.back().request();
  }

  /// Steps until a move ends, and returns its outcome. `host` is called before each step.
  std::string finish(float seconds, const std::function<void()>& host = [] {}) {
    const std::size_t ended = all(EventKind::move_ended).size();
    for (long left = std::lround(seconds / kTick); left > 0; --left) {
      host();
      step();
      if (all(EventKind::move_ended).size() > ended)
        return std::string(name(all(EventKind::move_ended).back().result));
    }
    return "unfinished";
  }

  Level level = field(10).level();
  World world{{.terrain = &level}};
  Id unit;
  Vec3 at;
  bool reports = true;
  float obedience = 0;
  std::vector<Event> log;
};

class HostCollides : public Hosted {
 protected:
  HostCollides() {
    enter(Mover::host_collides);
    obedience = 1;
    world.move(unit, {.to = kGoal});
  }
};

class HostNavigates : public Hosted {
 protected:
  HostNavigates() {
    enter(Mover::host_navigates);
    world.move(unit, {.to = kGoal, .patience = 4});
    step();
  }
};

TEST_F(HostCollides, ArrivesByTheVelocitiesThatItIsGiven) {
  EXPECT_EQ(finish(4), "arrived");
  EXPECT_THAT(at, is_about(kGoal, 0.12F));
  EXPECT_THAT(all(EventKind::path_requested), testing::IsEmpty());
}

TEST_F(HostCollides, ABodyThatTheHostHoldsBackIsBlocked) {
  obedience = 0;
  run(1);
  EXPECT_EQ(world.body(unit)->position, Vec3{});
  EXPECT_GT(world.body(unit)->velocity.x, 1);
  EXPECT_EQ(finish(20), "blocked");
}

TEST_F(HostCollides, ASilentHostNeverArrives) {
  reports = false;
  EXPECT_EQ(finish(20), "blocked");
}

TEST_F(HostCollides, OneReportOnTheGoalIsNoProofOfHavingSettled) {
  at = kGoal;
  step();
  reports = false;
  EXPECT_EQ(finish(20), "blocked");
}

TEST_F(HostCollides, GoesOnFromWhereverTheHostPutsIt) {
  run(0.5F);
  at = {-8, 0, 8};
  EXPECT_EQ(finish(7), "arrived");
  EXPECT_EQ(all(EventKind::move_started).size(), 1U);
}

TEST_F(HostCollides, HeldShortButWithinItsToleranceItArrivesAndRests) {
  EXPECT_EQ(finish(5, [&] { at.x = std::min(at.x, kGoal.x - 0.09F); }), "arrived");
  EXPECT_EQ(world.body(unit)->velocity, Vec3{});
}

TEST_F(HostCollides, ItArrivesThoughItCreepsWithinItsTolerance) {
  EXPECT_EQ(finish(5, [&] { at.z += 0.25F * kTick; }), "arrived");
  EXPECT_THAT(at, is_about(kGoal, 0.12F));
}

TEST_F(HostCollides, ItArrivesThoughItIsReportedOnlyNowAndThen) {
  EXPECT_EQ(finish(6, [&] { reports = world.tick() % 4 == 0; }), "arrived");
  EXPECT_THAT(at, is_about(kGoal, 0.12F));
}

TEST_F(Hosted, AMoveEndsThoughTheHostAlwaysKnocksItOffItsGoal) {
  unit = *world.add_unit({.profile = {.settle = 2}, .mover = Mover::host_collides});
  obedience = 1;
  world.move(unit, {.to = kGoal});
  const auto host = [&] { at.z += world.explain(unit)->activity == Activity::settling ? 0.4F : 0; };
  EXPECT_EQ(finish(60, host), "blocked");
}

TEST_F(HostCollides, AMoveEndsThoughTheHostAlwaysPutsItBack) {
  EXPECT_EQ(finish(60, [&] { at = at.x > 3 ? Vec3{} : at; }), "blocked");
}

TEST_F(HostCollides, OffTheLevelItIsAdriftAndItsMoveEnds) {
  run(0.5F);
  const Vec3 safe = world.body(unit)->position;
  at = {40, 0, 0};
  step();
  EXPECT_EQ(world.body(unit)->readiness, Readiness::adrift);
  EXPECT_THAT(world.body(unit)->safe_position, is_about(safe, 0.01F));
  EXPECT_EQ(finish(10), "trapped");
}

TEST_F(HostCollides, InTheAirItsGroundIsStillTheFloor) {
  at = {0, 0.8F, 0};
  step();
  const BodyInfo body = *world.body(unit);
  EXPECT_EQ(body.position, (Vec3{0, 0.8F, 0}));
  EXPECT_THAT(body.ground, is_about(Vec3{}, 1e-3F));
}

TEST_F(HostCollides, AMoveGoesOnThroughEveryChangeOfMover) {
  run(0.5F);
  ASSERT_TRUE(world.set_mover(unit, Mover::host_navigates));
  step();
  ASSERT_EQ(all(EventKind::path_requested).size(), 1U);
  ASSERT_TRUE(world.set_mover(unit, Mover::simulated));
  reports = false;
  EXPECT_EQ(finish(4), "arrived");
  EXPECT_EQ(all(EventKind::path_withdrawn).size(), 1U);
  EXPECT_FALSE(world.answer(request(), PathResult::failed));
}

TEST_F(HostCollides, BadInputIsRefusedAndChangesNothing) {
  const Id simulated = *world.add_unit({.at = {0, 0, 5}});
  const Id player = *world.add_player({.at = {0, 0, -5}, .mover = Mover::host_navigates});
  const Id crate = *world.add_obstacle({.volume = {.at = {-5, 0, 0}}});
  const std::uint64_t hash = world.hash();
  EXPECT_THAT(world.report(unit, {kNan, 0, 0}).error().message, HasSubstr("position"));
  EXPECT_THAT(world.report(unit, {1e9F, 0, 0}).error().message, HasSubstr("position"));
  EXPECT_THAT(world.report(unit, {}, {kNan, 0, 0}).error().message, HasSubstr("facing"));
  EXPECT_THAT(world.report(simulated, {}).error().message, HasSubstr("set_mover"));
  EXPECT_THAT(world.report(crate, {}).error().message, HasSubstr("obstacle"));
  EXPECT_EQ(world.report({99, 1}, {}).error().code, ErrorCode::stale_id);
  EXPECT_THAT(world.set_mover(crate, Mover::simulated).error().message, HasSubstr("obstacle"));
  EXPECT_THAT(world.walk(player, {}).error().message, HasSubstr("navigates"));
  EXPECT_FALSE(world.answer({}, PathResult::reached));
  EXPECT_FALSE(world.answer({unit, 1, 0}, PathResult::reached)) << "the serial is the move's own";
  EXPECT_EQ(world.hash(), hash);
}

TEST_F(HostNavigates, ArrivalNeedsPositionsAndNoAnswer) {
  ASSERT_EQ(all(EventKind::path_requested).size(), 1U);
  EXPECT_THAT(log.back().destination, is_about(kGoal, 1e-3F));
  at = kGoal;
  EXPECT_EQ(finish(0.2F), "unfinished");
  EXPECT_EQ(finish(0.2F), "arrived");
  ASSERT_EQ(all(EventKind::path_withdrawn).size(), 1U);
  EXPECT_EQ(all(EventKind::path_withdrawn).back().request(), request());
}

TEST_F(HostNavigates, OnASlotItTurnsAndRaisesItsShield) {
  world.stop(unit);
  world.set_conduct(unit, {.shield = 1});
  const Id wall = *world.form({.at = at, .slots = {{.heading = -90}}});
  run(2);
  EXPECT_THAT(world.body(unit)->facing, is_about(Vec3{0, 0, -1}, 1e-3F));
  EXPECT_EQ(world.formation(wall)->slots.front().shield, 1);
}

TEST_F(HostNavigates, SuccessOutsideTheToleranceIsNoArrival) {
  at = {5.5F, 0, 0};
  EXPECT_EQ(finish(10, [&] { world.answer(request(), PathResult::reached); }), "fell_short");
  EXPECT_EQ(all(EventKind::path_requested).size(), 4U);
}

TEST_F(HostNavigates, ASilentHostIsAskedAgainAndThenGivenUp) {
  EXPECT_EQ(finish(9), "blocked");
  EXPECT_EQ(all(EventKind::path_requested).size(), 3U);
  EXPECT_EQ(all(EventKind::path_withdrawn).size(), 1U);
}

TEST_F(HostNavigates, AFailedPathIsUnreachableAndOnlyOnce) {
  EXPECT_TRUE(world.answer(request(), PathResult::failed));
  EXPECT_FALSE(world.answer(request(), PathResult::failed));
  EXPECT_EQ(finish(1), "unreachable");
  EXPECT_THAT(all(EventKind::path_withdrawn), testing::IsEmpty());
}

TEST_F(HostNavigates, UnknownWaitsForTheMovesPatience) {
  const auto host = [&] { world.answer(request(), PathResult::unknown); };
  EXPECT_EQ(finish(3.5F, host), "unfinished");
  EXPECT_EQ(finish(1, host), "timed_out");
}

TEST_F(HostNavigates, LateResultCannotEndANewerMove) {
  const Request old = request();
  world.move(unit, {.to = {-6, 0, 0}});
  EXPECT_FALSE(world.answer(old, PathResult::failed));
  EXPECT_EQ(finish(1), "superseded");
  EXPECT_FALSE(world.answer(old, PathResult::failed));
  at = {-6, 0, 0};
  EXPECT_EQ(finish(1), "arrived");
}

TEST_F(HostNavigates, ARollbackMakesAnswersStaleAndAsksAgain) {
  const Request old = request();
  Snapshot snapshot;
  world.snapshot(snapshot);
  run(1);
  ASSERT_TRUE(world.restore(snapshot));
  EXPECT_FALSE(world.answer(old, PathResult::failed));
  step();
  EXPECT_EQ(request().serial, old.serial);
  EXPECT_FALSE(world.answer(old, PathResult::failed));
  EXPECT_TRUE(world.answer(request(), PathResult::failed));
}

TEST_F(Hosted, WaitingForALinkWithAStrandedBodyOnItEnds) {
  ASSERT_TRUE(world.add_obstacle({.volume = {.width = 30}}));
  ASSERT_TRUE(world.add_link({.from = {-6, 0, 0}, .to = {6, 0, 0}}));
  const Id climber = *world.add_unit({.at = {7, 0, 0}});
  at = {-8, 0, 3};
  enter(Mover::host_collides);
  obedience = 1;
  world.move(climber, {.to = {-8, 0, -3}, .patience = 1000});
  run(2);
  ASSERT_EQ(world.body(climber)->readiness, Readiness::on_link);
  ASSERT_TRUE(world.unload({{1, -5, -2}, {2, 5, 2}}));
  world.move(unit, {.to = {8, 0, 3}, .patience = 5});
  EXPECT_THAT(finish(30), testing::AnyOf("blocked", "timed_out"));
}

/// A host's axes, with the up and right vectors of a body that faces +X.
struct Convention {
  Up up;
  Handedness handedness;
  Vec3 upward;
  Vec3 rightward;
};

class HostSpace : public testing::TestWithParam<std::tuple<Convention, Pivot>> {
 protected:
  /// Converts metres ahead, up and to the right into the host's space.
  static Vec3 host(float ahead, float up, float right) {
    const auto [axis, hand, upward, rightward] = std::get<0>(GetParam());
    return {100 * ahead, 100 * (up * upward.y + right * rightward.y),
            100 * (up * upward.z + right * rightward.z)};
  }

  static Box box(Vec3 a, Vec3 b) {
    return {{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
            {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}};
  }

  Space space = {100, std::get<0>(GetParam()).up, std::get<0>(GetParam()).handedness, std::get<1>(GetParam()),
                 0.02F};
  float pivot = space.pivot == Pivot::centre ? 2.92F : 2;
  /// The floor is 2 m up, and lies wholly to the right of the origin.
  Level level =
      *make_level({}, {.boxes = {box(host(-6, 1, 1), host(6, 2, 9))}, .cell = 0.2F, .space = space});
  World world{{.terrain = &level, .space = space}};
};

TEST_P(HostSpace, GroundCapsuleBottomAndCentreAreToldApart) {
  const BodyInfo body = *world.body(*world.add_unit({.at = host(1, pivot, 3)}));
  EXPECT_THAT(body.position, is_about(host(1, pivot, 3), 0.1F));
  EXPECT_THAT(body.ground, is_about(host(1, 2, 3), 0.1F));
  EXPECT_THAT(body.capsule_bottom, is_about(host(1, 2.02F, 3), 0.1F));
  EXPECT_THAT(body.capsule_centre, is_about(host(1, 2.92F, 3), 0.1F));
  EXPECT_EQ(world.positions().front(), body.position);
  EXPECT_EQ(world.add_unit({.at = host(1, pivot, -3)}).error().code, ErrorCode::off_level);
}

TEST_P(HostSpace, AFormationIsNotMirrored) {
  const Id squad = *world.add_squad({.count = 2, .at = host(0, 2, 5), .formation = Shape::wedge});
  EXPECT_THAT(world.squad(squad)->slots.back(), is_about(host(-1.5F, 2, 4.25F), 0.1F));
}

TEST_P(HostSpace, VelocitiesReportsAndEventsAreAllInIt) {
  Vec3 at = host(0, pivot, 2);
  const Id unit = *world.add_unit({.at = at, .profile = {.speed = 3}, .mover = Mover::host_collides});
  ASSERT_TRUE(world.move(unit, {.to = host(0, 2, 8)}));
  for (int tick = 0; tick < 120 && (tick < 2 || world.events().empty()); ++tick) {
    ASSERT_TRUE(world.report(unit, at));
    world.step();
    const Vec3 velocity = world.velocities().front();
    at = {at.x + velocity.x * kTick, at.y + velocity.y * kTick, at.z + velocity.z * kTick};
    if (tick != 30) continue;
    EXPECT_THAT(velocity, is_about(host(0, 0, 3), 5.0F));
    EXPECT_THAT(world.facings().front(), is_about(std::get<0>(GetParam()).rightward, 0.01F));
  }
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events().front().result, Outcome::arrived);
  EXPECT_THAT(world.events().front().destination, is_about(host(0, 2, 8), 0.1F));
  EXPECT_THAT(at, is_about(host(0, pivot, 8), 12.0F));
}

INSTANTIATE_TEST_SUITE_P(
    Each, HostSpace,
    testing::Combine(testing::Values(Convention{Up::y, Handedness::right, {0, 1, 0}, {0, 0, 1}},
                                     Convention{Up::y, Handedness::left, {0, 1, 0}, {0, 0, -1}},
                                     Convention{Up::z, Handedness::right, {0, 0, 1}, {0, -1, 0}},
                                     Convention{Up::z, Handedness::left, {0, 0, 1}, {0, 1, 0}}),
                     testing::Values(Pivot::feet, Pivot::centre)));

TEST(BadSpace, IsReportedByTheFirstCall) {
  Level level = field(3).level();
  EXPECT_THAT(World({.terrain = &level, .space = {.units_per_metre = 0}}).add_unit({}).error().message,
              HasSubstr("units_per_metre"));
  EXPECT_THAT(World({.terrain = &level, .space = {.hover = -1}}).add_unit({}).error().message,
              HasSubstr("hover"));
}

}  // namespace
}  // namespace maniple::test
