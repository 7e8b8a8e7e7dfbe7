// Soldiers' three states, attacks and deaths, closing ranks, and squads' brains.
#include <gmock/gmock.h>

#include <algorithm>

#include "base/vec.hpp"
#include "core/test_world.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;

constexpr Profile kHarmless = {.speed = 3.5F, .damage = 0};

class Battle : public testing::Test {
 protected:
  explicit Battle(std::vector<Box> walls = {}) : sim(level_with(std::move(walls))) {}

  static TestLevel level_with(std::vector<Box> boxes) {
    boxes.push_back(slab(-60, 60, -30, 30));
    return {.boxes = std::move(boxes), .cell = 0.2F};
  }

  Id west(int count, Vec3 at, const Profile& profile = kHarmless, Tactics tactics = {}) {
    tactics.team = 1;
    return sim.squad(
        {.count = count, .at = at, .per_row = std::min(count, 8), .profile = profile, .tactics = tactics});
  }

  Id east(int count, Vec3 at, const Profile& profile = kHarmless, Tactics tactics = {}) {
    tactics.team = 2;
    return sim.squad({.count = count,
                      .at = at,
                      .facing = kWest,
                      .per_row = std::min(count, 8),
                      .profile = profile,
                      .tactics = tactics});
  }

  Id first(Id squad) { return sim->squad(squad)->soldiers.front(); }
  SoldierState state(Id soldier) { return sim->body(soldier)->state; }

  std::vector<Stance> stances(Id squad) const {
    std::vector<Stance> found;
    for (const Event& event : sim.events_of(EventKind::squad_state)) {
      if (event.who == squad) found.push_back(event.stance);
    }
    return found;
  }

  void kill(Id squad, int count) {
    const std::vector<Id> soldiers = sim->squad(squad)->soldiers;
    for (int i = 0; i < count; ++i) ASSERT_TRUE(sim->damage(soldiers[i], 1000));
  }

  template <class Test>
  bool run_until(float seconds, const Test& test) {
    for (const float end = sim.seconds() + seconds; !test() && sim.seconds() < end;) sim.step();
    return test();
  }

  TestWorld sim;
};

constexpr Tactics kStandsFast = {.leash = 0};

TEST_F(Battle, AFighterThatADoorCutsOffFromItsSlotSetsOffFromWhereItStands) {
  const Id squad = west(1, {0, 0, 0});
  const Id enemy = first(east(1, {2.9F, 0, 0}, kHarmless, kStandsFast));
  sim.run(2);
  ASSERT_EQ(state(first(squad)), SoldierState::engage);
  ASSERT_GT(sim.at(first(squad)).x, 1.1F);
  ASSERT_TRUE(
      sim->add_obstacle({.volume = {.at = {0.6F, 0, 0}, .facing = kWest, .length = 0.1F, .width = 70}}));
  const Serial serial = sim.move(squad, {.to = {10, 0, 10}});
  sim.run(0.2F);
  ASSERT_TRUE(sim->remove(enemy));
  EXPECT_EQ(sim.finish(serial, 15), "arrived");
}

TEST_F(Battle, ASoldierEngagesKillsAndReturns) {
  const Id soldier = first(west(1, {0, 0, 0}, {.speed = 3.5F, .damage = 40}));
  const Id squad = east(1, {2.9F, 0, 0}, kHarmless, kStandsFast);
  const Id enemy = first(squad);
  ASSERT_TRUE(sim->set_user_data(enemy, 77));
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  sim.run(0.25F);
  EXPECT_EQ(state(soldier), SoldierState::engage);
  EXPECT_EQ(sim->body(soldier)->enemy, enemy);
  EXPECT_EQ(sim->explain(soldier)->waits_for, enemy);
  EXPECT_EQ(sim.activity(soldier), Activity::fighting);

  ASSERT_TRUE(run_until(4, [&] { return !sim->exists(enemy); }));
  const Event death = sim.events_of(EventKind::unit_died).at(0);
  EXPECT_EQ(std::tie(death.who, death.target, death.owner), std::tie(enemy, soldier, squad));
  EXPECT_EQ(*sim->user_data(enemy), 77U);
  EXPECT_LE(apart(sim.at(soldier), death.destination), 1.8F);
  sim.run(0.25F);
  EXPECT_FALSE(sim->user_data(enemy));
  EXPECT_EQ(state(soldier), SoldierState::returning);
  sim.run(2);
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  EXPECT_LT(apart(sim.at(soldier), {}), 0.02F);
}

TEST_F(Battle, AttacksComeAtTheIntervalAndLandAfterTheWindUp) {
  const Id soldier = first(west(1, {}, {.damage = 7, .attack_interval = 0.5F, .wind_up = 0.2F}));
  const Id enemy = first(east(1, {1.5F, 0, 0}));
  sim.run(2);
  std::vector<Event> attacks = sim.events_of(EventKind::attack_started);
  std::erase_if(attacks, [&](const Event& event) { return event.who != soldier; });
  const std::vector<Event> hits = sim.events_of(EventKind::hit);
  ASSERT_EQ(hits.size(), 4U);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    EXPECT_EQ(attacks[i].tick, attacks[0].tick + 15 * i);
    EXPECT_EQ(hits[i].tick, attacks[i].tick + 6);
    EXPECT_EQ(std::tuple(hits[i].who, hits[i].target, hits[i].damage), std::tuple(soldier, enemy, 7));
  }
  EXPECT_EQ(sim->body(enemy)->health, 72);
  EXPECT_EQ(sim->body(soldier)->health, 100);
}

TEST_F(Battle, AnAttackMissesAnEnemyThatHasLeft) {
  west(1, {}, {.wind_up = 1}, kStandsFast);
  const Id enemy = east(1, {1.5F, 0, 0});
  sim.run(0.5F);
  ASSERT_FALSE(sim.events_of(EventKind::attack_started).empty());
  ASSERT_TRUE(sim->teleport(enemy, {9, 0, 0}));
  sim.run(2);
  EXPECT_TRUE(sim.events_of(EventKind::hit).empty());
}

TEST_F(Battle, NobodyFightsAFriendANeutralOrAnEnemyOutOfRange) {
  west(1, {}, kSoldier);
  west(1, {1.5F, 0, 0}, kSoldier);
  sim.squad({.count = 1, .at = {0, 0, 1.5F}, .per_row = 1});
  east(1, {-3.1F, 0, 0}, kSoldier);
  EXPECT_EQ(sim.motion_over(3), 0);
  EXPECT_TRUE(sim.events_of(EventKind::attack_started).empty());
}

TEST_F(Battle, AFightEndsWhenBothJoinOneTeam) {
  const Id soldier = first(west(1, {}));
  const Id other = east(1, {2.5F, 0, 0});
  sim.run(1);
  ASSERT_EQ(state(soldier), SoldierState::engage);
  ASSERT_TRUE(sim->set_tactics(other, {.team = 1}));
  sim.run(2);
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  EXPECT_EQ(state(first(other)), SoldierState::follow_slot);
}

TEST_F(Battle, ASoldierThatTheHostMovesChasesKillsAndReturns) {
  const Id squad = west(1, {}, {.speed = 3.5F, .damage = 40});
  const Id soldier = first(squad);
  const Id enemy = first(east(1, {2.9F, 0, 0}, kHarmless, kStandsFast));
  ASSERT_TRUE(sim->set_mover(squad, Mover::host_collides));
  const auto run_host = [&](int ticks, float velocity_share) {
    for (; ticks > 0; --ticks) {
      const BodyInfo body = *sim->body(soldier);
      ASSERT_TRUE(sim->report(soldier, body.position + flat(body.velocity) * (velocity_share / 30)));
      sim.step();
    }
  };

  // While the host holds the soldier back, the world only asks for a velocity, and nothing is in range.
  run_host(30, 0);
  EXPECT_EQ(state(soldier), SoldierState::engage);
  EXPECT_GT(sim->body(soldier)->velocity.x, 0);
  EXPECT_EQ(sim.at(soldier), Vec3{});
  EXPECT_EQ(sim->body(enemy)->health, 100);

  run_host(240, 1);
  ASSERT_FALSE(sim->exists(enemy));
  EXPECT_EQ(sim.events_of(EventKind::unit_died).at(0).target, soldier);
  EXPECT_GT(std::ranges::max(sim.track(soldier), {}, &Vec3::x).x, 1);
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  EXPECT_LT(apart(sim.at(soldier), {}), 0.12F);
}

TEST_F(Battle, ASoldierThatTheHostNavigatesDoesNotChaseButFightsWithinItsRange) {
  const Id squad = west(1, {}, {.speed = 3.5F, .damage = 40});
  const Id soldier = first(squad);
  const Id enemies = east(1, {2.9F, 0, 0}, {.damage = 10}, kStandsFast);
  const Id enemy = first(enemies);
  ASSERT_TRUE(sim->set_mover(squad, Mover::host_navigates));
  sim.run(2);
  EXPECT_TRUE(sim.events_of(EventKind::path_requested).empty());
  EXPECT_TRUE(sim.events_of(EventKind::attack_started).empty());

  ASSERT_TRUE(sim->teleport(enemies, {1.5F, 0, 0}));
  ASSERT_TRUE(run_until(5, [&] { return !sim->exists(enemy); }));
  EXPECT_EQ(sim.events_of(EventKind::unit_died).at(0).target, soldier);
  EXPECT_LT(sim->body(soldier)->health, 100);
  EXPECT_TRUE(sim.events_of(EventKind::path_requested).empty());
}

class BattleAmongWalls : public Battle {
 protected:
  BattleAmongWalls() : Battle({wall(-0.1F, 0.1F, -30, 30), slab(10, 20, -5, 5, 2.7F)}) {}
};

TEST_F(BattleAmongWalls, NoAttackGoesThroughAWallOrAFloor) {
  const Profile long_armed = {.attack_range = 3};
  west(1, {-0.7F, 0, 0}, long_armed);
  east(1, {0.7F, 0, 0}, long_armed);
  west(1, {15, 0, 0}, long_armed);
  east(1, {15.5F, 2.7F, 0}, long_armed);
  EXPECT_EQ(sim.motion_over(3), 0);
  EXPECT_TRUE(sim.events_of(EventKind::attack_started).empty());
}

TEST_F(Battle, TheLeashKeepsASoldierFromBeingDrawnAway) {
  const Id soldier = first(west(1, {}, kHarmless, {.leash = 5}));
  sim.move(east(1, {2.5F, 0, 0}, kHarmless, {.engage_range = 0}), {.to = {40, 0, 0}, .speed = 1});
  sim.run(15);
  // The soldier stays a weapon's length behind the enemy, and gives up the chase 5 m out.
  EXPECT_NEAR(std::ranges::max(sim.track(soldier), {}, &Vec3::x).x, 5 - 1.8, 0.4);
  EXPECT_LT(apart(sim.at(soldier), {}), 0.02F);
}

TEST_F(Battle, AReturningSoldierEngagesAgain) {
  const Id soldier = first(west(1, {}));
  const Id lure = east(1, {2.9F, 0, 0}, kHarmless, kStandsFast);
  sim.run(1);
  ASSERT_TRUE(sim->remove(lure));
  ASSERT_TRUE(run_until(1, [&] { return state(soldier) == SoldierState::returning; }));
  east(1, {1, 0, 2}, kHarmless, kStandsFast);
  sim.run(0.25F);
  EXPECT_EQ(state(soldier), SoldierState::engage);
}

TEST_F(Battle, AGameMayWoundHealAndKill) {
  const Id unit = sim.unit({}, {.health = 50});
  const Id player = sim.player({5, 0, 0});
  const Serial serial = sim.move(unit, {.to = {20, 0, 9}});
  ASSERT_TRUE(sim->damage(unit, 30, player));
  EXPECT_EQ(sim->body(unit)->health, 20);
  ASSERT_TRUE(sim->damage(unit, -1000));
  EXPECT_EQ(sim->body(unit)->health, 50);
  EXPECT_FALSE(sim->damage(player, 1));
  EXPECT_THAT(sim->damage(unit, kNan).error().message, testing::StartsWith("amount is"));
  ASSERT_TRUE(sim->damage(unit, 50, player));
  ASSERT_TRUE(sim->damage(unit, 50));
  EXPECT_EQ(sim.finish(serial, 0.1F), "removed");
  EXPECT_EQ(sim.events_of(EventKind::hit).size(), 2U);
  ASSERT_EQ(sim.events_of(EventKind::unit_died).size(), 1U);
  EXPECT_EQ(sim.events_of(EventKind::unit_died)[0].target, player);
}

TEST_F(Battle, WrongTacticsAreRefusedByName) {
  const Id squad = west(1, {});
  EXPECT_THAT(sim->set_tactics(squad, {.team = 256}).error().message, testing::StartsWith("team is 256"));
  EXPECT_THAT(sim->set_tactics(squad, {.rally = Vec3{kNan}}).error().message,
              testing::StartsWith("rally is"));
  EXPECT_THAT(sim->add_squad({.profile = {.health = 0}}).error().message, testing::StartsWith("health is 0"));
  EXPECT_EQ(sim->squad(squad)->tactics, Tactics{.team = 1});
}

TEST_F(Battle, OnlyTheFileBehindACasualtyAndTheEndOfTheLastRankMove) {
  const Id squad = west(32, {});
  const std::vector<Id> soldiers = sim->squad(squad)->soldiers;
  ASSERT_TRUE(sim->damage(soldiers[5], 100));
  sim.run(4);
  std::vector<std::size_t> moved;
  for (std::size_t i = 0; i < soldiers.size(); ++i) {
    if (i == 5 || sim.walked(soldiers[i]) == 0) continue;
    moved.push_back(i);
    EXPECT_NEAR(sim.walked(soldiers[i]), 1.5, 0.2);
  }
  EXPECT_THAT(moved, ElementsAre(13, 21, 29, 30, 31));
  EXPECT_EQ(sim->squad(squad)->fallen, 1);
}

TEST_F(Battle, RanksCloseToTheLayoutWhoeverFalls) {
  for (const Shape shape : {Shape::line, Shape::column, Shape::wedge}) {
    const SquadDef def = {.count = 14, .formation = shape, .per_row = 5};
    const Id squad = sim.squad(def);
    const std::vector<Vec3> layout = sim->squad(squad)->slots;
    for (std::size_t left = 14; left > 1; --left) {
      ASSERT_TRUE(sim->damage(sim->squad(squad)->soldiers[left * 5 % 7 % left], 100));
      sim.step();
      EXPECT_THAT(sim->squad(squad)->slots, testing::UnorderedElementsAreArray(layout.data(), left - 1));
    }
    ASSERT_TRUE(sim->remove(squad));
  }
}

TEST_F(Battle, AnEnemyCannotPushThroughALineThatHolds) {
  // Neither side leaves its ranks, so only the bodies are in the way.
  const Tactics unengaged = {.engage_range = 0};
  const Id line = sim.squad({.count = 41,
                             .facing = kWest,
                             .per_row = 41,
                             .spacing = 1.45F,
                             .tactics = {.team = 2, .engage_range = 0}});
  const std::vector<Vec3> places = sim.soldiers(line);
  const Id ram = west(64, {-8, 0, 0}, kHarmless, unengaged);
  EXPECT_EQ(sim.finish(sim.move(ram, {.to = {25, 0, 0}}), 22), "blocked");
  EXPECT_EQ(sim.soldiers(line), places);
  for (const Vec3 at : sim.soldiers(ram)) EXPECT_LT(at.x, 0);
}

TEST_F(Battle, AnOrderThatAFightStopsEndsAsBlockedByTheEnemy) {
  const Id line = east(24, {});
  const Serial serial = sim.move(west(16, {-8, 0, 0}), {.to = {25, 0, 0}});
  ASSERT_EQ(sim.finish(serial, 21), "blocked");
  EXPECT_EQ(sim->body(sim.ending(serial)->blocker)->squad, line);
}

TEST_F(Battle, AnOrderGoesOnOnceItHasCutItsWayThrough) {
  east(8, {});
  EXPECT_EQ(sim.finish(sim.move(west(16, {-8, 0, 0}, kSoldier), {.to = {25, 0, 0}}), 30), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::unit_died).size(), 8U);
}

TEST_F(Battle, AnOrderToWithdrawTakesTheSoldiersOutOfTheFight) {
  const Id squad = west(16, {});
  east(16, {2, 0, 0});
  sim.run(2);
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {-25, 0, 0}}), 20), "arrived");
  for (const Id id : sim->ids()) EXPECT_EQ(state(id), SoldierState::follow_slot);
}

constexpr Tactics kBrain = {.brain = true};

TEST_F(Battle, ABrainHoldsAdvancesAtAMarchChargesAtSpeedAndHoldsAgain) {
  const Id squad = west(16, {-30, 0, 0}, kSoldier, kBrain);
  EXPECT_EQ(sim.motion_over(1), 0);
  east(4, {50, 0, 20});
  const Id near = east(4, {});
  sim.run(4);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance));
  EXPECT_EQ(sim.events_of(EventKind::squad_state)[0].target, near);
  EXPECT_NEAR(sim.speed(first(squad)), 0.6 * 3.5, 0.05);

  ASSERT_TRUE(run_until(10, [&] { return sim->squad(squad)->stance == Stance::charge; }));
  EXPECT_NEAR(sim->squad(squad)->commander.x, -7.7, 0.4);
  sim.run(1);
  EXPECT_GT(sim.speed(first(squad)), 3.1F);
  ASSERT_TRUE(run_until(120, [&] { return sim->squad(squad)->stance == Stance::hold; }));
  EXPECT_THAT(stances(squad),
              ElementsAre(Stance::advance, Stance::charge, Stance::advance, Stance::charge, Stance::hold));
  EXPECT_EQ(sim.events_of(EventKind::unit_died).size(), 8U);
  EXPECT_EQ(sim.open_moves(), 0U);
}

TEST_F(Battle, ABrainRetreatsUnderItsShareAndBreaksOff) {
  const Id squad = west(10, {}, kHarmless, kBrain);
  east(8, {2, 0, 0});
  sim.run(2);
  kill(squad, 7);
  sim.run(2);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::charge));
  kill(squad, 1);
  sim.run(0.5F);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::charge, Stance::retreat));
  EXPECT_NE(state(first(squad)), SoldierState::engage);
  sim.run(14);
  for (const Vec3 at : sim.soldiers(squad))
    EXPECT_TRUE(at.x < -15 && apart(at, {}) > 25) << testing::PrintToString(at);
  EXPECT_EQ(sim.motion_over(2), 0);
}

TEST_F(Battle, EveryThresholdIsASettingAndARetreatGoesToTheRallyPoint) {
  const Vec3 rally = {-20, 0, 20};
  const Id squad =
      west(10, {-25, 0, 0}, kHarmless,
           {.brain = true, .march_pace = 0.3F, .charge_range = 20, .retreat_below = 0.95F, .rally = rally});
  east(8, {});
  sim.run(3);
  EXPECT_NEAR(sim.speed(first(squad)), 0.3 * 3.5, 0.05);
  ASSERT_TRUE(run_until(5, [&] { return sim->squad(squad)->stance == Stance::charge; }));
  EXPECT_NEAR(sim->squad(squad)->commander.x, -19.8, 0.3);
  kill(squad, 1);
  sim.run(15);
  EXPECT_EQ(sim->squad(squad)->stance, Stance::retreat);
  EXPECT_LT(apart(sim->squad(squad)->commander, rally), 0.01F);
  EXPECT_EQ(sim.open_moves(), 0U);
}

TEST_F(Battle, ASquadWithNowhereToRunStandsAndFights) {
  const Id squad = west(4, {-58, 0, 28}, kHarmless, {.brain = true, .retreat_below = 1});
  kill(squad, 3);
  east(1, {-56, 0, 25});
  sim.run(6);
  EXPECT_THAT(stances(squad), testing::Contains(Stance::retreat));
  EXPECT_LE(sim.events_of(EventKind::move_started).size(), 2U);
  EXPECT_EQ(sim.open_moves(), 0U);
}

TEST_F(Battle, AnOrderOverridesTheBrainUntilItEnds) {
  const Id squad = west(8, {-30, 0, 0}, kHarmless, kBrain);
  east(8, {30, 0, 0});
  sim.run(2);
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {-40, 0, 15}}), 15), "arrived");
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance, Stance::hold));
  sim.run(0.25F);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance, Stance::hold, Stance::advance));
  ASSERT_TRUE(sim->set_tactics(squad, {.team = 1}));
  sim.run(0.25F);
  EXPECT_EQ(sim->squad(squad)->stance, Stance::hold);
  EXPECT_EQ(sim.events_of(EventKind::move_ended).back().result, Outcome::cancelled);
}

TEST_F(Battle, AReserveWaitsBehindTheBlockThatIsFighting) {
  const Id van = west(24, {-10, 0, 0}, kHarmless, kBrain);
  const Id reserve = west(24, {-22, 0, 0}, kHarmless, kBrain);
  east(24, {});
  sim.run(20);
  EXPECT_LT(std::ranges::max(sim.soldiers(reserve), {}, &Vec3::x).x,
            std::ranges::min(sim.soldiers(van), {}, &Vec3::x).x);
}

TEST_F(Battle, AChargeFindsTheSurvivorsOfABroadLineFarFromItsAnchor) {
  const Profile deadly = {.speed = 3.5F, .damage = 50};
  for (const int count : {1, 2, 24}) {
    const Id squad = sim.squad(
        {.count = count, .at = {-15, 0, 0}, .profile = deadly, .tactics = {.team = 1, .brain = true}});
    const Id line = sim.squad({.count = count == 24 ? 20 : 2,
                               .facing = kWest,
                               .per_row = 20,
                               .profile = kHarmless,
                               .tactics = {.team = 2}});
    EXPECT_TRUE(run_until(60, [&] { return sim->squad(line)->soldiers.empty(); })) << count;
    ASSERT_TRUE(sim->remove(squad) && sim->remove(line));
  }
}

TEST_F(Battle, TheWinnersFormRanksAgain) {
  const Id squad = west(16, {-10, 0, 0}, kSoldier, kBrain);
  east(2, {});
  sim.run(25);
  const SquadInfo info = *sim->squad(squad);
  ASSERT_EQ(info.stance, Stance::hold);
  for (const Vec3 at : sim.soldiers(squad)) {
    const float back = dot(offset_xz(at, info.anchor), flat(info.facing));
    EXPECT_LT(std::min(std::abs(back), std::abs(back - 1.5F)), 0.05F);
  }
}

TEST_F(BattleAmongWalls, ABrainIgnoresAnEnemyThatItCannotReach) {
  west(8, {-22, 0, 0}, kSoldier, kBrain);
  east(1, {14, 2.7F, 0});
  const Id far = east(1, {-58, 0, 25});
  EXPECT_TRUE(run_until(14, [&] { return sim.events_of(EventKind::move_started).size() == 2; }));
  EXPECT_LT(apart(sim.events_of(EventKind::move_started).back().destination, sim->squad(far)->anchor), 1);
}

TEST_F(BattleAmongWalls, ASquadThatCannotReachItsRallyPointFleesAnyway) {
  const Id squad =
      west(4, {-10, 0, 0}, kHarmless, {.brain = true, .retreat_below = 1, .rally = Vec3{40, 0, 0}});
  kill(squad, 1);
  east(4, {-6, 0, 0});
  sim.run(12);
  EXPECT_LT(sim->squad(squad)->commander.x, -30);
}

TEST_F(Battle, OrdersThatKeepFailingDoNotLengthenTheLeash) {
  const Id squad = west(1, {});
  const Id soldier = first(squad);
  sim.move(east(1, {2.5F, 0, 0}, kHarmless, {.engage_range = 0}), {.to = {40, 0, 0}, .speed = 1});
  for (int second = 0; second < 20; ++second) {
    sim.run(1);
    EXPECT_EQ(sim.finish(sim.move(squad, {.to = {500, 0, 0}}), 1), "unreachable");
  }
  EXPECT_LT(std::ranges::max(sim.track(soldier), {}, &Vec3::x).x, 6);
}

TEST_F(Battle, ASquadThatLosesManyAtOnceReformsAndGoesOn) {
  const Id squad = west(64, {-20, 0, 0});
  const Serial serial = sim.move(squad, {.to = {10, 0, 0}});
  sim.run(2);
  kill(squad, 40);
  ASSERT_EQ(sim.finish(serial, 15), "arrived");
  EXPECT_EQ(sim->squad(squad)->fallen, 40);
  for (const Event& death : sim.events_of(EventKind::unit_died)) EXPECT_EQ(death.owner, squad);
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_GT(at.x, 6.9F);
}

TEST_F(Battle, ABattleRepeatsFromASnapshotOfAnyMoment) {
  west(30, {-12, 0, 3}, {.speed = 3.5F, .damage = 35}, kBrain);
  west(12, {-20, 0, -9}, kSoldier, kBrain);
  east(40, {8, 0, 0}, {.speed = 3.5F, .damage = 25}, kBrain);
  Snapshot snapshot;
  for (int stretch = 0; stretch < 20; ++stretch) {
    sim->snapshot(snapshot);
    const Result<Snapshot> read = Snapshot::decode(snapshot.encode());
    ASSERT_TRUE(read) << read.error().message;
    for (int tick = 0; tick < 45; ++tick) sim->step();
    const std::uint64_t hash = sim->hash();
    ASSERT_TRUE(sim->restore(*read));
    sim.run(1.5F);
    ASSERT_EQ(sim->hash(), hash) << stretch;
  }
  EXPECT_GT(sim.events_of(EventKind::unit_died).size(), 30U);
}

}  // namespace
}  // namespace maniple::test
