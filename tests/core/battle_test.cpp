// Soldiers' three states, blows and deaths, ranks closing, and commanders' brains.
#include <gmock/gmock.h>

#include <algorithm>

#include "base/vec.hpp"
#include "core/rig.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;

constexpr Profile kHarmless = {.speed = 3.5F, .damage = 0};

class Battle : public testing::Test {
 protected:
  explicit Battle(std::vector<Box> walls = {}) : rig(site_with(std::move(walls))) {}

  static Site site_with(std::vector<Box> boxes) {
    boxes.push_back(slab(-60, 60, -30, 30));
    return {.boxes = std::move(boxes), .cell = 0.2F};
  }

  Id west(int count, Vec3 at, const Profile& profile = kHarmless, Tactics tactics = {}) {
    tactics.team = 1;
    return rig.squad(
        {.count = count, .at = at, .per_row = std::min(count, 8), .profile = profile, .tactics = tactics});
  }

  Id east(int count, Vec3 at, const Profile& profile = kHarmless, Tactics tactics = {}) {
    tactics.team = 2;
    return rig.squad({.count = count,
                      .at = at,
                      .facing = kWest,
                      .per_row = std::min(count, 8),
                      .profile = profile,
                      .tactics = tactics});
  }

  Id first(Id squad) { return rig->squad(squad)->soldiers.front(); }
  SoldierState state(Id soldier) { return rig->body(soldier)->state; }

  std::vector<Stance> stances(Id squad) const {
    std::vector<Stance> found;
    for (const Event& event : rig.heard(EventKind::squad_state)) {
      if (event.who == squad) found.push_back(event.stance);
    }
    return found;
  }

  void kill(Id squad, int count) {
    const std::vector<Id> soldiers = rig->squad(squad)->soldiers;
    for (int i = 0; i < count; ++i) ASSERT_TRUE(rig->damage(soldiers[i], 1000));
  }

  template <class Test>
  bool run_until(float seconds, const Test& test) {
    for (const float end = rig.seconds() + seconds; !test() && rig.seconds() < end;) rig.step();
    return test();
  }

  Rig rig;
};

constexpr Tactics kStandsFast = {.leash = 0};

TEST_F(Battle, AFighterThatADoorCutsOffFromItsSlotSetsOffFromWhereItStands) {
  const Id squad = west(1, {0, 0, 0});
  const Id enemy = first(east(1, {2.9F, 0, 0}, kHarmless, kStandsFast));
  rig.run(2);
  ASSERT_EQ(state(first(squad)), SoldierState::engage);
  ASSERT_GT(rig.at(first(squad)).x, 1.1F);
  ASSERT_TRUE(
      rig->add_obstacle({.volume = {.at = {0.6F, 0, 0}, .facing = kWest, .length = 0.1F, .width = 70}}));
  const Serial serial = rig.move(squad, {.to = {10, 0, 10}});
  rig.run(0.2F);
  ASSERT_TRUE(rig->remove(enemy));
  EXPECT_EQ(rig.finish(serial, 15), "arrived");
}

TEST_F(Battle, ASoldierEngagesKillsAndReturns) {
  const Id soldier = first(west(1, {0, 0, 0}, {.speed = 3.5F, .damage = 40}));
  const Id squad = east(1, {2.9F, 0, 0}, kHarmless, kStandsFast);
  const Id enemy = first(squad);
  ASSERT_TRUE(rig->set_user_data(enemy, 77));
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  rig.run(0.25F);
  EXPECT_EQ(state(soldier), SoldierState::engage);
  EXPECT_EQ(rig->body(soldier)->enemy, enemy);
  EXPECT_EQ(rig->explain(soldier)->waits_for, enemy);
  EXPECT_EQ(rig.activity(soldier), Activity::fighting);

  ASSERT_TRUE(run_until(4, [&] { return !rig->exists(enemy); }));
  const Event death = rig.heard(EventKind::unit_died).at(0);
  EXPECT_EQ(std::tie(death.who, death.target, death.owner), std::tie(enemy, soldier, squad));
  EXPECT_EQ(*rig->user_data(enemy), 77U);
  EXPECT_LE(apart(rig.at(soldier), death.destination), 1.8F);
  rig.run(0.25F);
  EXPECT_FALSE(rig->user_data(enemy));
  EXPECT_EQ(state(soldier), SoldierState::returning);
  rig.run(2);
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  EXPECT_LT(apart(rig.at(soldier), {}), 0.02F);
}

TEST_F(Battle, AttacksComeAtTheIntervalAndLandAfterTheWindUp) {
  const Id soldier = first(west(1, {}, {.damage = 7, .attack_interval = 0.5F, .wind_up = 0.2F}));
  const Id enemy = first(east(1, {1.5F, 0, 0}));
  rig.run(2);
  std::vector<Event> attacks = rig.heard(EventKind::attack_started);
  std::erase_if(attacks, [&](const Event& event) { return event.who != soldier; });
  const std::vector<Event> hits = rig.heard(EventKind::hit);
  ASSERT_EQ(hits.size(), 4U);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    EXPECT_EQ(attacks[i].tick, attacks[0].tick + 15 * i);
    EXPECT_EQ(hits[i].tick, attacks[i].tick + 6);
    EXPECT_EQ(std::tuple(hits[i].who, hits[i].target, hits[i].damage), std::tuple(soldier, enemy, 7));
  }
  EXPECT_EQ(rig->body(enemy)->health, 72);
  EXPECT_EQ(rig->body(soldier)->health, 100);
}

TEST_F(Battle, ABlowMissesOneWhoHasGone) {
  west(1, {}, {.wind_up = 1}, kStandsFast);
  const Id enemy = east(1, {1.5F, 0, 0});
  rig.run(0.5F);
  ASSERT_FALSE(rig.heard(EventKind::attack_started).empty());
  ASSERT_TRUE(rig->teleport(enemy, {9, 0, 0}));
  rig.run(2);
  EXPECT_TRUE(rig.heard(EventKind::hit).empty());
}

TEST_F(Battle, NobodyFightsAFriendANeutralOrAnEnemyOutOfRange) {
  west(1, {}, kSoldier);
  west(1, {1.5F, 0, 0}, kSoldier);
  rig.squad({.count = 1, .at = {0, 0, 1.5F}, .per_row = 1});
  east(1, {-3.1F, 0, 0}, kSoldier);
  EXPECT_EQ(rig.stir(3), 0);
  EXPECT_TRUE(rig.heard(EventKind::attack_started).empty());
}

TEST_F(Battle, AFightEndsWhenTheTeamsAreOne) {
  const Id soldier = first(west(1, {}));
  const Id other = east(1, {2.5F, 0, 0});
  rig.run(1);
  ASSERT_EQ(state(soldier), SoldierState::engage);
  ASSERT_TRUE(rig->set_tactics(other, {.team = 1}));
  rig.run(2);
  EXPECT_EQ(state(soldier), SoldierState::follow_slot);
  EXPECT_EQ(state(first(other)), SoldierState::follow_slot);
}

class BattleAmongWalls : public Battle {
 protected:
  BattleAmongWalls() : Battle({wall(-0.1F, 0.1F, -30, 30), slab(10, 20, -5, 5, 2.7F)}) {}
};

TEST_F(BattleAmongWalls, NoBlowGoesThroughAWallOrAFloor) {
  const Profile long_armed = {.attack_range = 3};
  west(1, {-0.7F, 0, 0}, long_armed);
  east(1, {0.7F, 0, 0}, long_armed);
  west(1, {15, 0, 0}, long_armed);
  east(1, {15.5F, 2.7F, 0}, long_armed);
  EXPECT_EQ(rig.stir(3), 0);
  EXPECT_TRUE(rig.heard(EventKind::attack_started).empty());
}

TEST_F(Battle, TheLeashKeepsASoldierFromBeingDrawnAway) {
  const Id soldier = first(west(1, {}, kHarmless, {.leash = 5}));
  rig.move(east(1, {2.5F, 0, 0}, kHarmless, {.engage_range = 0}), {.to = {40, 0, 0}, .speed = 1});
  rig.run(15);
  // It keeps a weapon's length behind the enemy, whom it lets go 5 m out.
  EXPECT_NEAR(std::ranges::max(rig.track(soldier), {}, &Vec3::x).x, 5 - 1.8, 0.4);
  EXPECT_LT(apart(rig.at(soldier), {}), 0.02F);
}

TEST_F(Battle, AReturningSoldierEngagesAgain) {
  const Id soldier = first(west(1, {}));
  const Id lure = east(1, {2.9F, 0, 0}, kHarmless, kStandsFast);
  rig.run(1);
  ASSERT_TRUE(rig->remove(lure));
  ASSERT_TRUE(run_until(1, [&] { return state(soldier) == SoldierState::returning; }));
  east(1, {1, 0, 2}, kHarmless, kStandsFast);
  rig.run(0.25F);
  EXPECT_EQ(state(soldier), SoldierState::engage);
}

TEST_F(Battle, AGameMayWoundHealAndKill) {
  const Id unit = rig.unit({}, {.health = 50});
  const Id player = rig.player({5, 0, 0});
  const Serial serial = rig.move(unit, {.to = {20, 0, 9}});
  ASSERT_TRUE(rig->damage(unit, 30, player));
  EXPECT_EQ(rig->body(unit)->health, 20);
  ASSERT_TRUE(rig->damage(unit, -1000));
  EXPECT_EQ(rig->body(unit)->health, 50);
  EXPECT_FALSE(rig->damage(player, 1));
  EXPECT_THAT(rig->damage(unit, kNan).error().message, testing::StartsWith("amount is"));
  ASSERT_TRUE(rig->damage(unit, 50, player));
  ASSERT_TRUE(rig->damage(unit, 50));
  EXPECT_EQ(rig.finish(serial, 0.1F), "removed");
  EXPECT_EQ(rig.heard(EventKind::hit).size(), 2U);
  ASSERT_EQ(rig.heard(EventKind::unit_died).size(), 1U);
  EXPECT_EQ(rig.heard(EventKind::unit_died)[0].target, player);
}

TEST_F(Battle, WrongTacticsAreRefusedByName) {
  const Id squad = west(1, {});
  EXPECT_THAT(rig->set_tactics(squad, {.team = 256}).error().message, testing::StartsWith("team is 256"));
  EXPECT_THAT(rig->set_tactics(squad, {.rally = Vec3{kNan}}).error().message,
              testing::StartsWith("rally is"));
  EXPECT_THAT(rig->add_squad({.profile = {.health = 0}}).error().message, testing::StartsWith("health is 0"));
  EXPECT_EQ(rig->squad(squad)->tactics, Tactics{.team = 1});
}

TEST_F(Battle, OnlyTheFileBehindACasualtyAndTheEndOfTheLastRankMove) {
  const Id squad = west(32, {});
  const std::vector<Id> soldiers = rig->squad(squad)->soldiers;
  ASSERT_TRUE(rig->damage(soldiers[5], 100));
  rig.run(4);
  std::vector<std::size_t> moved;
  for (std::size_t i = 0; i < soldiers.size(); ++i) {
    if (i == 5 || rig.walked(soldiers[i]) == 0) continue;
    moved.push_back(i);
    EXPECT_NEAR(rig.walked(soldiers[i]), 1.5, 0.2);
  }
  EXPECT_THAT(moved, ElementsAre(13, 21, 29, 30, 31));
  EXPECT_EQ(rig->squad(squad)->fallen, 1);
}

TEST_F(Battle, RanksCloseToTheLayoutWhoeverFalls) {
  for (const Shape shape : {Shape::line, Shape::column, Shape::wedge}) {
    const SquadDef def = {.count = 14, .formation = shape, .per_row = 5};
    const Id squad = rig.squad(def);
    const std::vector<Vec3> layout = rig->squad(squad)->slots;
    for (std::size_t left = 14; left > 1; --left) {
      ASSERT_TRUE(rig->damage(rig->squad(squad)->soldiers[left * 5 % 7 % left], 100));
      rig.step();
      EXPECT_THAT(rig->squad(squad)->slots, testing::UnorderedElementsAreArray(layout.data(), left - 1));
    }
    ASSERT_TRUE(rig->remove(squad));
  }
}

TEST_F(Battle, AnEnemyCannotPushThroughALineThatHolds) {
  // Neither side leaves its ranks, so only the bodies are in the way.
  const Tactics unengaged = {.engage_range = 0};
  const Id line = rig.squad({.count = 41,
                             .facing = kWest,
                             .per_row = 41,
                             .spacing = 1.45F,
                             .tactics = {.team = 2, .engage_range = 0}});
  const std::vector<Vec3> places = rig.soldiers(line);
  const Id ram = west(64, {-8, 0, 0}, kHarmless, unengaged);
  EXPECT_EQ(rig.finish(rig.move(ram, {.to = {25, 0, 0}}), 22), "blocked");
  EXPECT_EQ(rig.soldiers(line), places);
  for (const Vec3 at : rig.soldiers(ram)) EXPECT_LT(at.x, 0);
}

TEST_F(Battle, AnOrderThatIsFoughtToAStandEndsAsBlockedByTheEnemy) {
  const Id line = east(24, {});
  const Serial serial = rig.move(west(16, {-8, 0, 0}), {.to = {25, 0, 0}});
  ASSERT_EQ(rig.finish(serial, 21), "blocked");
  EXPECT_EQ(rig->body(rig.ending(serial)->blocker)->squad, line);
}

TEST_F(Battle, AnOrderGoesOnOnceItHasCutItsWayThrough) {
  east(8, {});
  EXPECT_EQ(rig.finish(rig.move(west(16, {-8, 0, 0}, kSoldier), {.to = {25, 0, 0}}), 30), "arrived");
  EXPECT_EQ(rig.heard(EventKind::unit_died).size(), 8U);
}

TEST_F(Battle, AnOrderToWithdrawTakesTheSoldiersOutOfTheFight) {
  const Id squad = west(16, {});
  east(16, {2, 0, 0});
  rig.run(2);
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = {-25, 0, 0}}), 20), "arrived");
  for (const Id id : rig->ids()) EXPECT_EQ(state(id), SoldierState::follow_slot);
}

constexpr Tactics kBrain = {.brain = true};

TEST_F(Battle, ABrainHoldsAdvancesAtAMarchChargesAtSpeedAndHoldsAgain) {
  const Id squad = west(16, {-30, 0, 0}, kSoldier, kBrain);
  EXPECT_EQ(rig.stir(1), 0);
  east(4, {50, 0, 20});
  const Id near = east(4, {});
  rig.run(4);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance));
  EXPECT_EQ(rig.heard(EventKind::squad_state)[0].target, near);
  EXPECT_NEAR(rig.speed(first(squad)), 0.6 * 3.5, 0.05);

  ASSERT_TRUE(run_until(10, [&] { return rig->squad(squad)->stance == Stance::charge; }));
  EXPECT_NEAR(rig->squad(squad)->commander.x, -7.7, 0.4);
  rig.run(1);
  EXPECT_GT(rig.speed(first(squad)), 3.1F);
  ASSERT_TRUE(run_until(120, [&] { return rig->squad(squad)->stance == Stance::hold; }));
  EXPECT_THAT(stances(squad),
              ElementsAre(Stance::advance, Stance::charge, Stance::advance, Stance::charge, Stance::hold));
  EXPECT_EQ(rig.heard(EventKind::unit_died).size(), 8U);
  EXPECT_EQ(rig.open_moves(), 0U);
}

TEST_F(Battle, ABrainRetreatsUnderItsShareAndBreaksOff) {
  const Id squad = west(10, {}, kHarmless, kBrain);
  east(8, {2, 0, 0});
  rig.run(2);
  kill(squad, 7);
  rig.run(2);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::charge));
  kill(squad, 1);
  rig.run(0.5F);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::charge, Stance::retreat));
  EXPECT_NE(state(first(squad)), SoldierState::engage);
  rig.run(14);
  for (const Vec3 at : rig.soldiers(squad))
    EXPECT_TRUE(at.x < -15 && apart(at, {}) > 25) << testing::PrintToString(at);
  EXPECT_EQ(rig.stir(2), 0);
}

TEST_F(Battle, EveryThresholdIsASettingAndARetreatGoesToTheRallyPoint) {
  const Vec3 rally = {-20, 0, 20};
  const Id squad =
      west(10, {-25, 0, 0}, kHarmless,
           {.brain = true, .march_pace = 0.3F, .charge_range = 20, .retreat_below = 0.95F, .rally = rally});
  east(8, {});
  rig.run(3);
  EXPECT_NEAR(rig.speed(first(squad)), 0.3 * 3.5, 0.05);
  ASSERT_TRUE(run_until(5, [&] { return rig->squad(squad)->stance == Stance::charge; }));
  EXPECT_NEAR(rig->squad(squad)->commander.x, -19.8, 0.3);
  kill(squad, 1);
  rig.run(15);
  EXPECT_EQ(rig->squad(squad)->stance, Stance::retreat);
  EXPECT_LT(apart(rig->squad(squad)->commander, rally), 0.01F);
  EXPECT_EQ(rig.open_moves(), 0U);
}

TEST_F(Battle, ASquadWithNowhereToRunStandsAndFights) {
  const Id squad = west(4, {-58, 0, 28}, kHarmless, {.brain = true, .retreat_below = 1});
  kill(squad, 3);
  east(1, {-56, 0, 25});
  rig.run(6);
  EXPECT_THAT(stances(squad), testing::Contains(Stance::retreat));
  EXPECT_LE(rig.heard(EventKind::move_started).size(), 2U);
  EXPECT_EQ(rig.open_moves(), 0U);
}

TEST_F(Battle, AnOrderOverridesTheBrainUntilItEnds) {
  const Id squad = west(8, {-30, 0, 0}, kHarmless, kBrain);
  east(8, {30, 0, 0});
  rig.run(2);
  ASSERT_EQ(rig.finish(rig.move(squad, {.to = {-40, 0, 15}}), 15), "arrived");
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance, Stance::hold));
  rig.run(0.25F);
  EXPECT_THAT(stances(squad), ElementsAre(Stance::advance, Stance::hold, Stance::advance));
  ASSERT_TRUE(rig->set_tactics(squad, {.team = 1}));
  rig.run(0.25F);
  EXPECT_EQ(rig->squad(squad)->stance, Stance::hold);
  EXPECT_EQ(rig.heard(EventKind::move_ended).back().result, Outcome::cancelled);
}

TEST_F(Battle, AReserveWaitsBehindTheBlockThatIsFighting) {
  const Id van = west(24, {-10, 0, 0}, kHarmless, kBrain);
  const Id reserve = west(24, {-22, 0, 0}, kHarmless, kBrain);
  east(24, {});
  rig.run(20);
  EXPECT_LT(std::ranges::max(rig.soldiers(reserve), {}, &Vec3::x).x,
            std::ranges::min(rig.soldiers(van), {}, &Vec3::x).x);
}

TEST_F(Battle, AChargeFindsTheSurvivorsOfABroadLineFarFromItsAnchor) {
  const Profile deadly = {.speed = 3.5F, .damage = 50};
  for (const int count : {1, 2, 24}) {
    const Id squad = rig.squad(
        {.count = count, .at = {-15, 0, 0}, .profile = deadly, .tactics = {.team = 1, .brain = true}});
    const Id line = rig.squad({.count = count == 24 ? 20 : 2,
                               .facing = kWest,
                               .per_row = 20,
                               .profile = kHarmless,
                               .tactics = {.team = 2}});
    EXPECT_TRUE(run_until(60, [&] { return rig->squad(line)->soldiers.empty(); })) << count;
    ASSERT_TRUE(rig->remove(squad) && rig->remove(line));
  }
}

TEST_F(Battle, TheVictorsDressTheirRanks) {
  const Id squad = west(16, {-10, 0, 0}, kSoldier, kBrain);
  east(2, {});
  rig.run(25);
  const SquadInfo info = *rig->squad(squad);
  ASSERT_EQ(info.stance, Stance::hold);
  for (const Vec3 at : rig.soldiers(squad)) {
    const float back = dot(between(at, info.anchor), flat(info.facing));
    EXPECT_LT(std::min(std::abs(back), std::abs(back - 1.5F)), 0.05F);
  }
}

TEST_F(BattleAmongWalls, ABrainPassesOverAFoeThatItCannotReach) {
  west(8, {-22, 0, 0}, kSoldier, kBrain);
  east(1, {14, 2.7F, 0});
  const Id far = east(1, {-58, 0, 25});
  EXPECT_TRUE(run_until(14, [&] { return rig.heard(EventKind::move_started).size() == 2; }));
  EXPECT_LT(apart(rig.heard(EventKind::move_started).back().destination, rig->squad(far)->anchor), 1);
}

TEST_F(BattleAmongWalls, ASquadThatCannotReachItsRallyPointFleesAnyway) {
  const Id squad =
      west(4, {-10, 0, 0}, kHarmless, {.brain = true, .retreat_below = 1, .rally = Vec3{40, 0, 0}});
  kill(squad, 1);
  east(4, {-6, 0, 0});
  rig.run(12);
  EXPECT_LT(rig->squad(squad)->commander.x, -30);
}

TEST_F(Battle, OrdersThatKeepFailingDoNotLengthenTheLeash) {
  const Id squad = west(1, {});
  const Id soldier = first(squad);
  rig.move(east(1, {2.5F, 0, 0}, kHarmless, {.engage_range = 0}), {.to = {40, 0, 0}, .speed = 1});
  for (int second = 0; second < 20; ++second) {
    rig.run(1);
    EXPECT_EQ(rig.finish(rig.move(squad, {.to = {500, 0, 0}}), 1), "unreachable");
  }
  EXPECT_LT(std::ranges::max(rig.track(soldier), {}, &Vec3::x).x, 6);
}

TEST_F(Battle, ASquadThatLosesManyAtAStrokeFormsAfreshAndGoesOn) {
  const Id squad = west(64, {-20, 0, 0});
  const Serial serial = rig.move(squad, {.to = {10, 0, 0}});
  rig.run(2);
  kill(squad, 40);
  ASSERT_EQ(rig.finish(serial, 15), "arrived");
  EXPECT_EQ(rig->squad(squad)->fallen, 40);
  for (const Event& death : rig.heard(EventKind::unit_died)) EXPECT_EQ(death.owner, squad);
  for (const Vec3 at : rig.soldiers(squad)) EXPECT_GT(at.x, 6.9F);
}

TEST_F(Battle, ItGoesTheSameWayFromASnapshotOfAnyMoment) {
  west(30, {-12, 0, 3}, {.speed = 3.5F, .damage = 35}, kBrain);
  west(12, {-20, 0, -9}, kSoldier, kBrain);
  east(40, {8, 0, 0}, {.speed = 3.5F, .damage = 25}, kBrain);
  Snapshot snapshot;
  for (int stretch = 0; stretch < 20; ++stretch) {
    rig->snapshot(snapshot);
    const Result<Snapshot> read = Snapshot::decode(snapshot.encode());
    ASSERT_TRUE(read) << read.error().message;
    for (int tick = 0; tick < 45; ++tick) rig->step();
    const std::uint64_t hash = rig->hash();
    ASSERT_TRUE(rig->restore(*read));
    rig.run(1.5F);
    ASSERT_EQ(rig->hash(), hash) << stretch;
  }
  EXPECT_GT(rig.heard(EventKind::unit_died).size(), 30U);
}

}  // namespace
}  // namespace maniple::test
