// The block on the march. The rig also holds every soldier to its speed, off walls and off other bodies.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/angle.hpp"
#include "core/rig.hpp"

namespace maniple::test {
namespace {

constexpr Profile kMarcher = {.speed = 3.5F};
constexpr Vec3 kSouth = {0, 0, 1};

Site ground(std::vector<Box> walls = {}, float half = 45) {
  walls.push_back(slab(-half, half, -half, half));
  return {.boxes = std::move(walls), .cell = 0.2F};
}

Site wall_with_gap(float gap) {
  return ground({wall(-0.3F, 0.3F, -45, -gap / 2), wall(-0.3F, 0.3F, gap / 2, 45)});
}

std::vector<Id> members(Rig& rig, Id squad) { return rig->squad(squad)->soldiers; }

/// The most by which the distance between any two differs from what it was.
float distortion(const std::vector<Vec3>& was, const std::vector<Vec3>& now) {
  float most = 0;
  for (std::size_t i = 0; i < was.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      most = std::max(most, std::abs(apart(was[i], was[j]) - apart(now[i], now[j])));
  }
  return most;
}

/// Calls `look` after each step until the move ends, and gives its outcome.
template <class Look>
std::string watch(Rig& rig, Serial serial, float seconds, const Look& look) {
  for (const float end = rig.seconds() + seconds; rig.seconds() < end && !rig.ending(serial); look())
    rig.step();
  return rig.finish(serial, 0);
}

/// Where each soldier passed x = 0, from left to right.
std::vector<float> crossings(Rig& rig, Id squad) {
  std::vector<float> found;
  for (const Id soldier : members(rig, squad))
    found.push_back(std::ranges::find_if(rig.track(soldier), [](Vec3 at) { return at.x >= 0; })->z);
  std::ranges::sort(found);
  return found;
}

int files_among(const std::vector<float>& crossings) {
  int files = 1;
  for (std::size_t i = 1; i < crossings.size(); ++i) files += crossings[i] - crossings[i - 1] > 0.4F ? 1 : 0;
  return files;
}

class MarchAtAnAngle : public testing::TestWithParam<int> {};

TEST_P(MarchAtAnAngle, KeepsEveryShapeAndWheelsItWhole) {
  const Vec2 way = rotation(radians(static_cast<float>(GetParam())));
  for (const Shape shape : {Shape::line, Shape::column, Shape::wedge}) {
    Rig rig(ground({}, 60));
    const Id squad = rig.squad({.count = 15, .formation = shape, .per_row = 5, .profile = kMarcher});
    const std::vector<Vec3> start = rig.soldiers(squad);
    float worst = 0;
    EXPECT_EQ(watch(rig, rig.move(squad, {.to = raised(way * 40), .facing = raised(way)}), 25,
                    [&] { worst = std::max(worst, distortion(start, rig.soldiers(squad))); }),
              "arrived");
    EXPECT_LT(worst, 0.5F) << static_cast<int>(shape);
  }
}

INSTANTIATE_TEST_SUITE_P(Degrees, MarchAtAnAngle, testing::Values(0, 23, -58, 88));

TEST(March, GoesAtItsSlowestSoldiersPace) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 7, .at = {-30, 0, 0}, .per_row = 4});
  ASSERT_TRUE(rig->enlist(squad, rig.unit({-31.5F, 0, 2.25F}, {.speed = 2})));
  rig.run(1);
  const std::vector<Vec3> start = rig.soldiers(squad);
  rig.move(squad, {.to = {30, 0, 0}, .facing = kEast});
  rig.run(10);
  EXPECT_LT(distortion(start, rig.soldiers(squad)), 0.4F);
  for (const Id soldier : members(rig, squad)) EXPECT_NEAR(rig.speed(soldier), 2, 0.1);
}

TEST(March, GoesNoFasterThanItsOrderSays) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 8, .at = {-30, 0, 0}});
  const Id unit = rig.unit({-30, 0, 20});
  rig.move(squad, {.to = {30, 0, 0}, .speed = 1.5F});
  rig.move(unit, {.to = {30, 0, 20}, .speed = 1.5F});
  rig.run(10);
  EXPECT_NEAR(rig->squad(squad)->commander.x, -15, 0.3);
  EXPECT_NEAR(rig.at(unit).x, -15, 0.4);
}

TEST(March, WheelsRoundACornerWithNobodyWalkingBackwards) {
  for (const float side : {1.0F, -1.0F}) {
    Rig rig(ground({wall(-45, 0, std::min(0.0F, 45 * side), std::max(0.0F, 45 * side))}));
    const Id squad = rig.squad({.count = 32, .at = {-28, 0, -8 * side}, .profile = kMarcher});
    const std::vector<Id> soldiers = members(rig, squad);
    float slowest = 1;
    float widest = 0;
    const auto look = [&] {
      // Each rank's own forward, from its two ends.
      for (std::size_t i = 0; i < soldiers.size(); ++i) {
        const Vec2 rank = between(rig.at(soldiers[i / 8 * 8]), rig.at(soldiers[i / 8 * 8 + 7]));
        widest = std::max(widest, std::abs(length(rank) - 10.5F));
        if (const float x = rig.at(soldiers[i]).x; x > -15 && side * rig.at(soldiers[i]).z < 15)
          slowest =
              std::min(slowest, dot(flat(rig->body(soldiers[i])->velocity), -right_of(direction(rank))));
      }
    };
    EXPECT_EQ(watch(rig, rig.move(squad, {.to = {8, 0, 35 * side}, .facing = Vec3{0, 0, side}}), 35, look),
              "arrived");
    EXPECT_GT(slowest, 0.1F);
    EXPECT_LT(widest, 1);
  }
}

TEST(March, AnAboutFaceTurnsTheSoldiersAndNotTheBlock) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 24, .at = {10, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = rig.soldiers(squad);
  const Serial serial = rig.move(squad, {.to = {-20, 0, 0}});
  rig.run(2);
  for (const Vec3 facing : rig->facings()) EXPECT_LT(apart(facing, kWest), 0.01F);
  ASSERT_EQ(rig.finish(serial, 10), "arrived");
  const std::vector<Vec3> end = rig.soldiers(squad);
  for (std::size_t i = 0; i < start.size(); ++i) EXPECT_LT(apart(start[i] + Vec2{-27, 0}, end[i]), 0.05F);
}

struct Narrowing {
  float gap;
  int least_files;
};

class MarchThroughAGap : public testing::TestWithParam<Narrowing> {};

TEST_P(MarchThroughAGap, DropsOnlyTheFilesThatItMustAndFormsAgain) {
  Rig rig(wall_with_gap(GetParam().gap));
  const Id squad = rig.squad({.count = 48, .at = {-22, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = rig.soldiers(squad);
  bool has_formed = false;
  const auto look = [&] {
    const SquadInfo info = *rig->squad(squad);
    if (info.commander.x < 28 || info.commander.x > 30) return;
    has_formed = info.is_in_step && distortion(start, rig.soldiers(squad)) < 0.5F;
  };
  ASSERT_EQ(watch(rig, rig.move(squad, {.to = {40, 0, 0}, .facing = kEast}), 45, look), "arrived");
  EXPECT_GE(files_among(crossings(rig, squad)), GetParam().least_files);
  EXPECT_TRUE(has_formed);
  // No flicker: each goes in once and out once.
  for (const Id soldier : members(rig, squad)) {
    const std::vector<Vec3>& track = rig.track(soldier);
    float sideways = 0;
    float furthest = 0;
    for (std::size_t i = 1; i < track.size(); ++i) {
      sideways += std::abs(track[i].z - track[i - 1].z);
      furthest = std::max(furthest, std::abs(track[i].z - track[0].z));
    }
    EXPECT_LT(sideways, 2 * furthest + 2);
  }
}

INSTANTIATE_TEST_SUITE_P(Metres, MarchThroughAGap,
                         testing::Values(Narrowing{12, 8}, Narrowing{8, 8}, Narrowing{6, 6}, Narrowing{4, 4},
                                         Narrowing{2.2F, 2}, Narrowing{1.2F, 1}));

TEST(March, AFastBlockSlowsForADoorAndKeepsItsRanks) {
  for (const float speed : {8.0F, 20.0F}) {
    Rig rig(wall_with_gap(2));
    const Id squad = rig.squad({.count = 24, .at = {-15, 0, 0}, .per_row = 6, .profile = {.speed = speed}});
    const Serial serial = rig.move(squad, {.to = {25, 0, 0}});
    while (rig->squad(squad)->commander.x < 24 && !rig.ending(serial)) {
      rig.step();
      ASSERT_TRUE(rig->squad(squad)->is_in_step) << speed;
    }
    EXPECT_EQ(rig.finish(serial, 3), "arrived");
  }
}

TEST(March, ItsFacingFollowsTheOrderAndNotTheShoving) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 16, .at = {-10, 0, 0}, .profile = kMarcher});
  for (const float z : {-2.1F, 0.9F, 3.6F}) rig.unit({0, 0, z}, {.radius = 0.3F});
  float least = 1;
  float shoved = 0;
  const auto look = [&] {
    for (const Id soldier : members(rig, squad)) {
      least = std::min(least, rig->body(soldier)->facing.x);
      shoved = std::max(shoved, std::abs(rig->body(soldier)->velocity.z));
    }
  };
  ASSERT_EQ(watch(rig, rig.move(squad, {.to = {15, 0, 0}}), 15, look), "arrived");
  EXPECT_GT(shoved, 0.3F);
  EXPECT_GT(least, 0.999F);
}

TEST(March, AStragglerFindsItsOwnWayBackIntoTheRanks) {
  Rig rig(ground({wall(-36, -24, 8, 8.5F)}));
  const Id squad = rig.squad({.count = 23, .at = {-28, 0, 0}, .profile = kMarcher});
  const Id straggler = rig.unit({-30, 0, 14}, kMarcher);
  ASSERT_TRUE(rig->enlist(squad, straggler));
  const Serial serial = rig.move(squad, {.to = {42, 0, 0}, .facing = kEast});
  rig.run(19);
  const SquadInfo info = *rig->squad(squad);
  ASSERT_TRUE(info.is_in_step);
  EXPECT_LT(apart(rig.at(straggler) + between(info.commander, info.anchor), info.slots.back()), 0.6F);
  EXPECT_EQ(rig.finish(serial, 10), "arrived");
}

TEST(March, ASoldierThatIsPutElsewhereWalksBackToAnIdleSquad) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 6, .per_row = 3});
  ASSERT_TRUE(rig->teleport(members(rig, squad).back(), {-20, 0, 9}));
  rig.run(6);
  for (const Vec3 at : rig.soldiers(squad)) EXPECT_LT(apart(at, {}), 2.2F);
}

TEST(March, ASlowOneSetsOffAtOnceAtAHighTickRate) {
  Rig rig(ground({}, 10), {.tick_rate = 1000});
  const Id squad = rig.squad({.count = 2, .per_row = 2});
  rig.move(squad, {.to = {8, 0, 0}, .speed = 0.5F});
  rig.run(1);
  EXPECT_NEAR(rig.soldiers(squad).front().x, 0.45, 0.07);
}

TEST(March, OneHeldUpByAPlayerGoesRoundAndCatchesUp) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 12, .at = {-20, 0, 0}, .per_row = 4, .profile = kMarcher});
  for (const float z : {0.4F, 1.1F}) rig.player({-10, 0, z});
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = {20, 0, 0}}), 20), "arrived");
}

TEST(March, FriendsOpenRanksAndPassWithoutATouch) {
  for (const bool both_march : {true, false}) {
    for (const float aside : {0.0F, 0.6F, 1.5F, 4.1F}) {
      SCOPED_TRACE(aside);
      Rig rig(ground());
      const Id red = rig.squad(
          {.count = 40, .at = {-8, 0, aside}, .spacing = aside > 4 ? 1.2F : 1.5F, .profile = kMarcher});
      const Id blue =
          rig.squad({.count = 45, .at = {2, 0, 0}, .facing = kWest, .per_row = 9, .profile = kMarcher});
      const std::vector<Vec3> places = rig.soldiers(blue);
      if (both_march) rig.move(blue, {.to = {-28, 0, 0}});
      float nearest = 9;
      const auto look = [&] {
        for (const Vec3 one : rig.soldiers(red)) {
          for (const Vec3 other : rig.soldiers(blue)) nearest = std::min(nearest, apart(one, other));
        }
      };
      EXPECT_EQ(watch(rig, rig.move(red, {.to = {22, 0, aside}}), 10.5F, look), "arrived");
      EXPECT_GT(nearest, 0.85F);
      rig.run(2);
      EXPECT_LT(distortion(places, rig.soldiers(blue)), 0.1F);
    }
  }
}

TEST(March, ASoldierThatIsOnlyBrushedOffItsSlotStepsBack) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 16});
  const std::vector<Vec3> places = rig.soldiers(squad);
  rig.run(1);
  ASSERT_EQ(rig.finish(rig.move(rig.unit({-9, 0, 0}, {.radius = 0.55F, .speed = 2}), {.to = {9, 0, 0}}), 15),
            "arrived");
  EXPECT_GT(rig.walked(members(rig, squad)[3]), 0.1F);
  for (std::size_t i = 0; i < places.size(); ++i) EXPECT_LT(apart(rig.soldiers(squad)[i], places[i]), 0.05F);
}

TEST(March, FriendsGetThroughEachOtherAtAnyAngle) {
  for (const float degrees : {20.0F, 90.0F, 150.0F}) {
    Rig rig(ground());
    const Vec2 way = rotation(radians(degrees));
    const Id red = rig.squad({.count = 40, .at = {-30, 0, 0}, .profile = kMarcher});
    const Id blue = rig.squad({.count = 40,
                               .at = raised(way * -34 + Vec2{0, degrees < 30 ? -2.0F : 0}),
                               .facing = raised(way),
                               .profile = kMarcher});
    const Serial other = rig.move(blue, {.to = raised(way * 38)});
    EXPECT_EQ(rig.finish(rig.move(red, {.to = {35, 0, -2}}), 40), "arrived") << degrees;
    EXPECT_EQ(rig.finish(other, 10), "arrived") << degrees;
  }
}

TEST(March, TwoThatWouldFillOneStreetBreakRanksBeforeTheyMeet) {
  Rig rig(ground({wall(-15, 15, -45, -4), wall(-15, 15, 4, 45)}));
  const Id red = rig.squad({.count = 60, .at = {-25, 0, 0}, .per_row = 10, .profile = kMarcher});
  const Id blue =
      rig.squad({.count = 60, .at = {25, 0, 0}, .facing = kWest, .per_row = 10, .profile = kMarcher});
  const Serial east = rig.move(red, {.to = {40, 0, 0}});
  const Serial west = rig.move(blue, {.to = {-40, 0, 0}});
  for (rig.run(1); rig->squad(red)->is_in_step && rig.seconds() < 20;) rig.step();
  EXPECT_GT(apart(rig->squad(red)->commander, rig->squad(blue)->commander), 15);
  EXPECT_EQ(rig.finish(east, 50), "arrived");
  EXPECT_EQ(rig.finish(west, 20), "arrived");
}

TEST(March, ABlockWaitsItsTurnAtAGateInItsRanks) {
  Rig rig(wall_with_gap(3));
  const Id first = rig.squad({.count = 48, .at = {-16, 0, 0}, .profile = kMarcher});
  const Id second = rig.squad({.count = 48, .at = {-28, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = rig.soldiers(second);
  const Serial ahead = rig.move(first, {.to = {40, 0, 0}});
  const Serial behind = rig.move(second, {.to = {28, 0, 0}});
  rig.run(8);
  EXPECT_LT(distortion(start, rig.soldiers(second)), 1);
  EXPECT_LT(std::ranges::max(rig.soldiers(second), {}, &Vec3::x).x,
            std::ranges::min(rig.soldiers(first), {}, &Vec3::x).x);
  EXPECT_EQ(rig.finish(ahead, 25), "arrived");
  EXPECT_EQ(rig.finish(behind, 25), "arrived");
}

TEST(March, TakesAnotherWayWhenItsOwnIsShut) {
  Rig rig(ground());
  const Id squad = rig.squad({.count = 16, .at = {-30, 0, 0}, .profile = kMarcher});
  const Serial serial = rig.move(squad, {.to = {30, 0, 0}, .facing = kEast});
  rig.run(2);
  ASSERT_TRUE(rig->add_obstacle({{.at = {0, 0, 0}, .length = 1, .width = 14}}));
  rig.run(5);
  EXPECT_TRUE(rig->squad(squad)->is_in_step);
  EXPECT_EQ(rig.finish(serial, 25), "arrived");
}

TEST(March, ALargeSquadsSlotsAreGivenOutOverSeveralTicks) {
  Level level = ground().level();
  World world({.terrain = &level});
  const Id squad = *world.add_squad({.count = 1500, .at = {10, 0, 0}, .per_row = 50, .spacing = 1});
  ASSERT_TRUE(world.move(squad, {.to = {0, 0, 20}, .facing = kSouth, .per_row = 40}));
  int planning = 0;
  for (world.step(); world.explain(squad)->activity == Activity::planning && planning < 30; world.step())
    ++planning;
  EXPECT_GE(planning, 1);
  EXPECT_LT(planning, 10);
  std::set<std::pair<float, float>> slots;
  for (const SquadInfo info = *world.squad(squad); const Vec3 slot : info.slots)
    slots.emplace(slot.x, slot.z);
  EXPECT_EQ(slots.size(), 1500U);
  EXPECT_EQ(slots.begin()->first, -19.5F);
}

class Army : public testing::Test {
 protected:
  Army() {
    for (const Vec3 at : {Vec3{-25, 0, -12}, {-25, 0, 12}, {-35, 0, 0}})
      squads.push_back(
          rig.squad({.count = 12, .at = at, .per_row = 6, .profile = {.speed = at.z < 0 ? 3.0F : 12.0F}}));
  }

  std::vector<Vec3> commanders() {
    std::vector<Vec3> places;
    places.reserve(squads.size());
    for (const Id squad : squads) places.push_back(rig->squad(squad)->commander);
    return places;
  }

  void expect_arrival(const std::vector<Serial>& serials, const std::vector<Vec3>& places) {
    for (const Serial serial : serials) EXPECT_EQ(rig.finish(serial, 30), "arrived");
    for (std::size_t i = 0; i < places.size(); ++i) EXPECT_LT(apart(commanders()[i], places[i]), 0.01F) << i;
  }

  Rig rig{ground(), {.path_budget = 300}};
  std::vector<Id> squads;
};

TEST_F(Army, KeepsItsArrangementAllTheWayThoughItIsPlannedForOverManyTicks) {
  const std::vector<Vec3> start = commanders();
  const std::vector<Serial> serials = *rig->move_together(squads, {.to = {20, 0, 0}});
  rig.step();
  EXPECT_EQ(rig.activity(squads.back()), Activity::planning);
  for (int second = 0; second < 12; ++second) {
    rig.run(1);
    EXPECT_LT(distortion(start, commanders()), 0.4F);
  }
  expect_arrival(serials, {{20, 0, -12}, {20, 0, 12}, {10, 0, 0}});
}

TEST_F(Army, TurnsAsAWhole) {
  expect_arrival(*rig->move_together(squads, {.to = {10, 0, 30}, .facing = kSouth}),
                 {{22, 0, 30}, {-2, 0, 30}, {10, 0, 20}});
}

TEST_F(Army, FacesAboutWithNoSquadCrossingAnother) {
  expect_arrival(*rig->move_together(squads, {.to = {-43, 0, 0}}),
                 {{-33, 0, -12}, {-33, 0, 12}, {-43, 0, 0}});
}

TEST_F(Army, GoesNowhereIfOneOfItCannot) {
  const std::uint64_t hash = rig->hash();
  squads.push_back(squads.front());
  EXPECT_EQ(rig->move_together(squads, {}).error().message, "squads names one squad twice; list each once");
  squads.back() = Id{};
  EXPECT_TRUE(rig->move_together(squads, {}).error().message.starts_with("squads[3]: "));
  EXPECT_EQ(rig->hash(), hash);
}

}  // namespace
}  // namespace maniple::test
