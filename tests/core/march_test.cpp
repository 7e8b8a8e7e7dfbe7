// Squads that march as a block. `TestWorld` also checks each soldier's speed, wall clearance and overlap.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "base/angle.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr Profile kMarcher = {.speed = 3.5F};
constexpr Vec3 kSouth = {0, 0, 1};

TestLevel ground(std::vector<Box> walls = {}, float half = 45) {
  walls.push_back(slab(-half, half, -half, half));
  return {.boxes = std::move(walls), .cell = 0.2F};
}

TestLevel wall_with_gap(float gap) {
  return ground({wall(-0.3F, 0.3F, -45, -gap / 2), wall(-0.3F, 0.3F, gap / 2, 45)});
}

std::vector<Id> members(TestWorld& sim, Id squad) { return sim->squad(squad)->soldiers; }

/// The largest change in the distance between any two of the points.
float distortion(const std::vector<Vec3>& was, const std::vector<Vec3>& now) {
  float most = 0;
  for (std::size_t i = 0; i < was.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      most = std::max(most, std::abs(apart(was[i], was[j]) - apart(now[i], now[j])));
  }
  return most;
}

/// Calls `look` after each step until the move ends, and returns its outcome.
template <class Look>
std::string watch(TestWorld& sim, Serial serial, float seconds, const Look& look) {
  for (const float end = sim.seconds() + seconds; sim.seconds() < end && !sim.ending(serial); look())
    sim.step();
  return sim.finish(serial, 0);
}

/// Where each soldier passed x = 0, from left to right.
std::vector<float> crossings(TestWorld& sim, Id squad) {
  std::vector<float> found;
  for (const Id soldier : members(sim, squad))
    found.push_back(std::ranges::find_if(sim.track(soldier), [](Vec3 at) { return at.x >= 0; })->z);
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
    TestWorld sim(ground({}, 60));
    const Id squad = sim.squad({.count = 15, .formation = shape, .per_row = 5, .profile = kMarcher});
    const std::vector<Vec3> start = sim.soldiers(squad);
    float worst = 0;
    EXPECT_EQ(watch(sim, sim.move(squad, {.to = with_y(way * 40), .facing = with_y(way)}), 25,
                    [&] { worst = std::max(worst, distortion(start, sim.soldiers(squad))); }),
              "arrived");
    EXPECT_LT(worst, 0.5F) << static_cast<int>(shape);
  }
}

INSTANTIATE_TEST_SUITE_P(Degrees, MarchAtAnAngle, testing::Values(0, 23, -58, 88));

TEST(March, GoesAtItsSlowestSoldiersPace) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 7, .at = {-30, 0, 0}, .per_row = 4});
  ASSERT_TRUE(sim->enlist(squad, sim.unit({-31.5F, 0, 2.25F}, {.speed = 2})));
  sim.run(1);
  const std::vector<Vec3> start = sim.soldiers(squad);
  sim.move(squad, {.to = {30, 0, 0}, .facing = kEast});
  sim.run(10);
  EXPECT_LT(distortion(start, sim.soldiers(squad)), 0.4F);
  for (const Id soldier : members(sim, squad)) EXPECT_NEAR(sim.speed(soldier), 2, 0.1);
}

TEST(March, GoesNoFasterThanItsOrderSays) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 8, .at = {-30, 0, 0}});
  const Id unit = sim.unit({-30, 0, 20});
  sim.move(squad, {.to = {30, 0, 0}, .speed = 1.5F});
  sim.move(unit, {.to = {30, 0, 20}, .speed = 1.5F});
  sim.run(10);
  EXPECT_NEAR(sim->squad(squad)->commander.x, -15, 0.3);
  EXPECT_NEAR(sim.at(unit).x, -15, 0.4);
}

TEST(March, WheelsRoundACornerWithNobodyWalkingBackwards) {
  for (const float side : {1.0F, -1.0F}) {
    TestWorld sim(ground({wall(-45, 0, std::min(0.0F, 45 * side), std::max(0.0F, 45 * side))}));
    const Id squad = sim.squad({.count = 32, .at = {-28, 0, -8 * side}, .profile = kMarcher});
    const std::vector<Id> soldiers = members(sim, squad);
    float slowest = 1;
    float widest = 0;
    const auto look = [&] {
      // Each rank's forward direction is taken from its two ends.
      for (std::size_t i = 0; i < soldiers.size(); ++i) {
        const Vec2 rank = offset_xz(sim.at(soldiers[i / 8 * 8]), sim.at(soldiers[i / 8 * 8 + 7]));
        widest = std::max(widest, std::abs(length(rank) - 10.5F));
        if (const float x = sim.at(soldiers[i]).x; x > -15 && side * sim.at(soldiers[i]).z < 15)
          slowest =
              std::min(slowest, dot(flat(sim->body(soldiers[i])->velocity), -right_of(direction(rank))));
      }
    };
    EXPECT_EQ(watch(sim, sim.move(squad, {.to = {8, 0, 35 * side}, .facing = Vec3{0, 0, side}}), 35, look),
              "arrived");
    EXPECT_GT(slowest, 0.1F);
    EXPECT_LT(widest, 1);
  }
}

TEST(March, AnAboutFaceTurnsTheSoldiersAndNotTheBlock) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 24, .at = {10, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = sim.soldiers(squad);
  const Serial serial = sim.move(squad, {.to = {-20, 0, 0}});
  sim.run(2);
  for (const Vec3 facing : sim->facings()) EXPECT_LT(apart(facing, kWest), 0.01F);
  ASSERT_EQ(sim.finish(serial, 10), "arrived");
  const std::vector<Vec3> end = sim.soldiers(squad);
  for (std::size_t i = 0; i < start.size(); ++i) EXPECT_LT(apart(start[i] + Vec2{-27, 0}, end[i]), 0.05F);
}

struct Narrowing {
  float gap;
  int least_files;
};

class MarchThroughAGap : public testing::TestWithParam<Narrowing> {};

TEST_P(MarchThroughAGap, DropsOnlyTheFilesThatItMustAndFormsAgain) {
  TestWorld sim(wall_with_gap(GetParam().gap));
  const Id squad = sim.squad({.count = 48, .at = {-22, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = sim.soldiers(squad);
  bool has_formed = false;
  const auto look = [&] {
    const SquadInfo info = *sim->squad(squad);
    if (info.commander.x < 28 || info.commander.x > 30) return;
    has_formed = info.is_in_step && distortion(start, sim.soldiers(squad)) < 0.5F;
  };
  ASSERT_EQ(watch(sim, sim.move(squad, {.to = {40, 0, 0}, .facing = kEast}), 45, look), "arrived");
  EXPECT_GE(files_among(crossings(sim, squad)), GetParam().least_files);
  EXPECT_TRUE(has_formed);
  // No flicker: each soldier moves inward once and outward once.
  for (const Id soldier : members(sim, squad)) {
    const std::vector<Vec3>& track = sim.track(soldier);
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
    TestWorld sim(wall_with_gap(2));
    const Id squad = sim.squad({.count = 24, .at = {-15, 0, 0}, .per_row = 6, .profile = {.speed = speed}});
    const Serial serial = sim.move(squad, {.to = {25, 0, 0}});
    while (sim->squad(squad)->commander.x < 24 && !sim.ending(serial)) {
      sim.step();
      ASSERT_TRUE(sim->squad(squad)->is_in_step) << speed;
    }
    EXPECT_EQ(sim.finish(serial, 3), "arrived");
  }
}

TEST(March, ItsFacingFollowsTheOrderAndNotTheShoving) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 16, .at = {-10, 0, 0}, .profile = kMarcher});
  for (const float z : {-2.1F, 0.9F, 3.6F}) sim.unit({0, 0, z}, {.radius = 0.3F});
  float least = 1;
  float shoved = 0;
  const auto look = [&] {
    for (const Id soldier : members(sim, squad)) {
      least = std::min(least, sim->body(soldier)->facing.x);
      shoved = std::max(shoved, std::abs(sim->body(soldier)->velocity.z));
    }
  };
  ASSERT_EQ(watch(sim, sim.move(squad, {.to = {15, 0, 0}}), 15, look), "arrived");
  EXPECT_GT(shoved, 0.3F);
  EXPECT_GT(least, 0.999F);
}

TEST(March, AStragglerFindsItsOwnWayBackIntoTheRanks) {
  TestWorld sim(ground({wall(-36, -24, 8, 8.5F)}));
  const Id squad = sim.squad({.count = 23, .at = {-28, 0, 0}, .profile = kMarcher});
  const Id straggler = sim.unit({-30, 0, 14}, kMarcher);
  ASSERT_TRUE(sim->enlist(squad, straggler));
  const Serial serial = sim.move(squad, {.to = {42, 0, 0}, .facing = kEast});
  sim.run(19);
  const SquadInfo info = *sim->squad(squad);
  ASSERT_TRUE(info.is_in_step);
  EXPECT_LT(apart(sim.at(straggler) + offset_xz(info.commander, info.anchor), info.slots.back()), 0.6F);
  EXPECT_EQ(sim.finish(serial, 10), "arrived");
}

TEST(March, ASoldierThatIsPutElsewhereWalksBackToAnIdleSquad) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 6, .per_row = 3});
  ASSERT_TRUE(sim->teleport(members(sim, squad).back(), {-20, 0, 9}));
  sim.run(6);
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_LT(apart(at, {}), 2.2F);
}

TEST(March, ASlowOneSetsOffAtOnceAtAHighTickRate) {
  TestWorld sim(ground({}, 10), {.tick_rate = 1000});
  const Id squad = sim.squad({.count = 2, .per_row = 2});
  sim.move(squad, {.to = {8, 0, 0}, .speed = 0.5F});
  sim.run(1);
  EXPECT_NEAR(sim.soldiers(squad).front().x, 0.45, 0.07);
}

TEST(March, OneHeldUpByAPlayerGoesRoundAndCatchesUp) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 12, .at = {-20, 0, 0}, .per_row = 4, .profile = kMarcher});
  for (const float z : {0.4F, 1.1F}) sim.player({-10, 0, z});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {20, 0, 0}}), 20), "arrived");
}

TEST(March, FriendsOpenRanksAndPassWithoutATouch) {
  for (const bool both_march : {true, false}) {
    for (const float aside : {0.0F, 0.6F, 1.5F, 4.1F}) {
      SCOPED_TRACE(aside);
      TestWorld sim(ground());
      const Id red = sim.squad(
          {.count = 40, .at = {-8, 0, aside}, .spacing = aside > 4 ? 1.2F : 1.5F, .profile = kMarcher});
      const Id blue =
          sim.squad({.count = 45, .at = {2, 0, 0}, .facing = kWest, .per_row = 9, .profile = kMarcher});
      const std::vector<Vec3> places = sim.soldiers(blue);
      if (both_march) sim.move(blue, {.to = {-28, 0, 0}});
      float nearest = 9;
      const auto look = [&] {
        for (const Vec3 one : sim.soldiers(red)) {
          for (const Vec3 other : sim.soldiers(blue)) nearest = std::min(nearest, apart(one, other));
        }
      };
      EXPECT_EQ(watch(sim, sim.move(red, {.to = {22, 0, aside}}), 10.5F, look), "arrived");
      EXPECT_GT(nearest, 0.85F);
      sim.run(2);
      EXPECT_LT(distortion(places, sim.soldiers(blue)), 0.1F);
    }
  }
}

TEST(March, ASoldierThatIsOnlyBrushedOffItsSlotStepsBack) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 16});
  const std::vector<Vec3> places = sim.soldiers(squad);
  sim.run(1);
  ASSERT_EQ(sim.finish(sim.move(sim.unit({-9, 0, 0}, {.radius = 0.55F, .speed = 2}), {.to = {9, 0, 0}}), 15),
            "arrived");
  EXPECT_GT(sim.walked(members(sim, squad)[3]), 0.1F);
  for (std::size_t i = 0; i < places.size(); ++i) EXPECT_LT(apart(sim.soldiers(squad)[i], places[i]), 0.05F);
}

TEST(March, FriendsGetThroughEachOtherAtAnyAngle) {
  for (const float degrees : {20.0F, 90.0F, 150.0F}) {
    TestWorld sim(ground());
    const Vec2 way = rotation(radians(degrees));
    const Id red = sim.squad({.count = 40, .at = {-30, 0, 0}, .profile = kMarcher});
    const Id blue = sim.squad({.count = 40,
                               .at = with_y(way * -34 + Vec2{0, degrees < 30 ? -2.0F : 0}),
                               .facing = with_y(way),
                               .profile = kMarcher});
    const Serial other = sim.move(blue, {.to = with_y(way * 38)});
    EXPECT_EQ(sim.finish(sim.move(red, {.to = {35, 0, -2}}), 40), "arrived") << degrees;
    EXPECT_EQ(sim.finish(other, 10), "arrived") << degrees;
  }
}

TEST(March, TwoThatWouldFillOneStreetBreakRanksBeforeTheyMeet) {
  TestWorld sim(ground({wall(-15, 15, -45, -4), wall(-15, 15, 4, 45)}));
  const Id red = sim.squad({.count = 60, .at = {-25, 0, 0}, .per_row = 10, .profile = kMarcher});
  const Id blue =
      sim.squad({.count = 60, .at = {25, 0, 0}, .facing = kWest, .per_row = 10, .profile = kMarcher});
  const Serial east = sim.move(red, {.to = {40, 0, 0}});
  const Serial west = sim.move(blue, {.to = {-40, 0, 0}});
  for (sim.run(1); sim->squad(red)->is_in_step && sim.seconds() < 20;) sim.step();
  EXPECT_GT(apart(sim->squad(red)->commander, sim->squad(blue)->commander), 15);
  EXPECT_EQ(sim.finish(east, 50), "arrived");
  EXPECT_EQ(sim.finish(west, 20), "arrived");
}

TEST(March, ABlockWaitsItsTurnAtAGateInItsRanks) {
  TestWorld sim(wall_with_gap(3));
  const Id first = sim.squad({.count = 48, .at = {-16, 0, 0}, .profile = kMarcher});
  const Id second = sim.squad({.count = 48, .at = {-28, 0, 0}, .profile = kMarcher});
  const std::vector<Vec3> start = sim.soldiers(second);
  const Serial ahead = sim.move(first, {.to = {40, 0, 0}});
  const Serial behind = sim.move(second, {.to = {28, 0, 0}});
  sim.run(8);
  EXPECT_LT(distortion(start, sim.soldiers(second)), 1);
  EXPECT_LT(std::ranges::max(sim.soldiers(second), {}, &Vec3::x).x,
            std::ranges::min(sim.soldiers(first), {}, &Vec3::x).x);
  EXPECT_EQ(sim.finish(ahead, 25), "arrived");
  EXPECT_EQ(sim.finish(behind, 25), "arrived");
}

TEST(March, TakesAnotherWayWhenItsOwnIsShut) {
  TestWorld sim(ground());
  const Id squad = sim.squad({.count = 16, .at = {-30, 0, 0}, .profile = kMarcher});
  const Serial serial = sim.move(squad, {.to = {30, 0, 0}, .facing = kEast});
  sim.run(2);
  ASSERT_TRUE(sim->add_obstacle({{.at = {0, 0, 0}, .length = 1, .width = 14}}));
  sim.run(5);
  EXPECT_TRUE(sim->squad(squad)->is_in_step);
  EXPECT_EQ(sim.finish(serial, 25), "arrived");
}

std::set<std::pair<float, float>> distinct_slots(const SquadInfo& squad) {
  std::set<std::pair<float, float>> slots;
  for (const Vec3 slot : squad.slots) slots.emplace(slot.x, slot.z);
  return slots;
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
  const auto slots = distinct_slots(*world.squad(squad));
  EXPECT_EQ(slots.size(), 1500U);
  EXPECT_EQ(slots.begin()->first, -19.5F);
}

TEST(March, ALargeSquadThatLosesASoldierEachTickStillGetsOneSlotForEach) {
  Level level = ground().level();
  World world({.terrain = &level, .path_budget = 5000});
  SquadDef def = {.count = 1500, .at = {10, 0, 0}, .per_row = 50, .spacing = 1};
  const Id squad = *world.add_squad(def);
  ASSERT_TRUE(world.move(squad, {.to = {0, 0, 20}, .facing = kSouth, .per_row = 40}));
  world.step();
  ASSERT_EQ(world.explain(squad)->activity, Activity::planning) << "the assignment must span several ticks";

  // Each loss restarts the assignment, which would never end if it still needed all its passes.
  constexpr int kLosses = 20;
  for (std::size_t loss = 0; loss < kLosses; ++loss) {
    ASSERT_TRUE(world.damage(world.squad(squad)->soldiers[loss * 71], 1000));
    world.step();
  }
  const SquadInfo info = *world.squad(squad);
  EXPECT_EQ(world.explain(squad)->activity, Activity::walking);
  ASSERT_EQ(std::ssize(info.soldiers), def.count - kLosses);

  // The survivors' slots are those of a squad that starts at the destination with their number.
  World reference({.terrain = &level});
  def = {.count = def.count - kLosses, .at = {0, 0, 20}, .facing = kSouth, .per_row = 40, .spacing = 1};
  EXPECT_EQ(distinct_slots(info).size(), info.soldiers.size());
  EXPECT_EQ(distinct_slots(info), distinct_slots(*reference.squad(*reference.add_squad(def))));
}

class Army : public testing::Test {
 protected:
  Army() {
    for (const Vec3 at : {Vec3{-25, 0, -12}, {-25, 0, 12}, {-35, 0, 0}})
      squads.push_back(
          sim.squad({.count = 12, .at = at, .per_row = 6, .profile = {.speed = at.z < 0 ? 3.0F : 12.0F}}));
  }

  std::vector<Vec3> commanders() {
    std::vector<Vec3> places;
    places.reserve(squads.size());
    for (const Id squad : squads) places.push_back(sim->squad(squad)->commander);
    return places;
  }

  void expect_arrival(const std::vector<Serial>& serials, const std::vector<Vec3>& places) {
    for (const Serial serial : serials) EXPECT_EQ(sim.finish(serial, 30), "arrived");
    for (std::size_t i = 0; i < places.size(); ++i) EXPECT_LT(apart(commanders()[i], places[i]), 0.01F) << i;
  }

  TestWorld sim{ground(), {.path_budget = 300}};
  std::vector<Id> squads;
};

TEST_F(Army, KeepsItsArrangementAllTheWayThoughItIsPlannedForOverManyTicks) {
  const std::vector<Vec3> start = commanders();
  const std::vector<Serial> serials = *sim->move_together(squads, {.to = {20, 0, 0}});
  sim.step();
  EXPECT_EQ(sim.activity(squads.back()), Activity::planning);
  for (int second = 0; second < 12; ++second) {
    sim.run(1);
    EXPECT_LT(distortion(start, commanders()), 0.4F);
  }
  expect_arrival(serials, {{20, 0, -12}, {20, 0, 12}, {10, 0, 0}});
}

TEST_F(Army, TurnsAsAWhole) {
  expect_arrival(*sim->move_together(squads, {.to = {10, 0, 30}, .facing = kSouth}),
                 {{22, 0, 30}, {-2, 0, 30}, {10, 0, 20}});
}

TEST_F(Army, FacesAboutWithNoSquadCrossingAnother) {
  expect_arrival(*sim->move_together(squads, {.to = {-43, 0, 0}}),
                 {{-33, 0, -12}, {-33, 0, 12}, {-43, 0, 0}});
}

TEST_F(Army, DoesNotMoveIfOneSquadIsInvalid) {
  const std::uint64_t hash = sim->hash();
  squads.push_back(squads.front());
  EXPECT_EQ(sim->move_together(squads, {}).error().message, "squads names one squad twice; list each once");
  squads.back() = Id{};
  EXPECT_TRUE(sim->move_together(squads, {}).error().message.starts_with("squads[3]: "));
  EXPECT_EQ(sim->hash(), hash);
}

}  // namespace
}  // namespace maniple::test
