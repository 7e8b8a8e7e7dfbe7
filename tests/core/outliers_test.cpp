// Bodies that are far faster or larger than the crowd round them, and heaps of bodies on one spot.
#include <gtest/gtest.h>

#include <cmath>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr Profile kCar = {.speed = 30};
constexpr Profile kGuard = {.operation = Operation::stationary};

/// Enough slow bodies, out of the way, that one or two others are outliers.
void add_crowd(TestWorld& sim, Vec3 at) {
  sim.squad({.count = 48, .at = at, .per_row = 8, .profile = {.speed = 3}});
}

Vec3 on_bearing(float angle, float metres) { return {metres * std::cos(angle), 0, metres * std::sin(angle)}; }

TEST(FastBodies, OneAddsNoSubstepForTheOthers) {
  const auto loops_in_a_second = [](float speed) {
    int loops = 0;
    const auto count = [&](std::size_t tasks, const std::function<void(std::size_t)>& task) {
      ++loops;
      for (std::size_t index = 0; index < tasks; ++index) task(index);
    };
    TestWorld sim(field(60), {.parallel_for = count});
    sim.move(sim.squad({.count = 600, .at = {0, 0, 0}, .per_row = 30, .profile = {.speed = 3}}),
             {.to = {20, 0, 0}});
    sim.move(sim.unit({-50, 0, 50}, {.speed = speed}), {.to = {50, 0, 50}});
    sim.run(1);
    return loops;
  };
  EXPECT_GT(loops_in_a_second(3), 0);
  EXPECT_EQ(loops_in_a_second(100), loops_in_a_second(3));
}

TEST(FastBodies, AnOutlierTakesAsLongAsItWouldAlone) {
  for (const float speed : {12.0F, 30.0F, 100.0F}) {
    const auto time_of_trip = [&](bool has_company) {
      TestWorld sim({.boxes = {slab(-90, 90, -60, 60), wall(-30, -29, -60, 20), wall(29, 30, -20, 60)}});
      if (has_company) add_crowd(sim, {-60, 0, -45});
      EXPECT_EQ(sim.finish(sim.move(sim.unit({-80, 0, 0}, {.speed = speed}), {.to = {80, 0, 0}}), 30),
                "arrived");
      return sim.seconds();
    };
    const float alone = time_of_trip(false);
    EXPECT_NEAR(time_of_trip(true), alone, 0.1F * alone) << speed;
  }
}

TEST(FastBodies, NoneJumpsALineOfGuards) {
  for (const float speed : {30.0F, 100.0F}) {
    for (int start = 0; start < 6; ++start) {
      TestWorld sim({.boxes = {slab(-80, 20, -1.7F, 1.7F), slab(-80, 20, 10, 30)}});
      add_crowd(sim, {0, 0, 20});
      for (const float z : {-1.0F, 0.0F, 1.0F}) sim.unit({0, 0, z}, kGuard);
      const auto offset = static_cast<float>(start);
      const Id car = sim.unit({-70 - 0.6F * offset, 0, 0.1F * offset}, {.speed = speed});
      EXPECT_EQ(sim.finish(sim.move(car, {.to = {15, 0, 0}}), 30), "blocked") << speed << " " << start;
      EXPECT_LT(sim.at(car).x, 0);
    }
  }
}

TEST(FastBodies, SeveralCrossEachOtherAndACrowdAndStaySolid) {
  for (const float turn : {0.0F, 0.4F, 1.9F}) {
    TestWorld sim(field(60));
    sim.squad({.count = 100, .at = {6, 0, 0}, .per_row = 10, .spacing = 2.5F, .profile = {.speed = 3}});
    std::vector<Serial> trips;
    for (int car = 0; car < 6; ++car) {
      const float angle = turn + 1.05F * static_cast<float>(car);
      trips.push_back(sim.move(sim.unit(on_bearing(angle, 50), kCar), {.to = on_bearing(angle, -45)}));
    }
    for (const Serial trip : trips) EXPECT_EQ(sim.finish(trip, 30), "arrived") << turn;
  }
}

TEST(Giants, OneWalksThroughAnOncomingCrowdAndStaysSolid) {
  for (const float radius : {1.5F, 5.0F, 10.0F}) {
    TestWorld sim(field(60));
    std::vector<Serial> trips = {
        sim.move(sim.unit({-35, 0, 0.3F}, {.radius = radius, .speed = 3}), {.to = {40, 0, 0}})};
    for (int i = 0; i < 80; ++i) {
      const int rank = i / 10;
      const Vec3 at = {5 + 2 * static_cast<float>(rank), 0, 2 * static_cast<float>(i % 10) - 9};
      trips.push_back(sim.move(sim.unit(at, {.speed = 3.5F}), {.to = {at.x - 55, 0, at.z}}));
    }
    for (const Serial trip : trips) EXPECT_EQ(sim.finish(trip, 90), "arrived") << radius;
  }
}

TEST(Heaps, ComeApartAndThenToRest) {
  for (const int count : {3, 20, 60, 700}) {
    SCOPED_TRACE(count);
    TestWorld sim(field(60));
    sim.allow_overlap(6);
    for (int i = 0; i < count; ++i) sim.unit({0.3F, 0, -0.2F}, {.speed = 3.5F});
    sim.run(20);
    EXPECT_EQ(sim.motion_over(2), 0);
  }
}

TEST(Heaps, SpreadAlongACorridorAndRoundItsBend) {
  TestWorld sim({.boxes = {slab(-3, 30, -3, 3), slab(24, 30, 3, 90)}});
  sim.allow_overlap(30);
  for (int i = 0; i < 350; ++i) sim.unit({0, 0, 0});
  sim.run(33);
  EXPECT_TRUE(std::ranges::any_of(sim->positions(), [](Vec3 at) { return at.z > 5; }));
}

TEST(Heaps, UnitsThatAreOrderedAwayAtOnceAllArrive) {
  TestWorld sim(field(70));
  sim.allow_overlap(5);
  std::vector<Serial> trips;
  for (int i = 0; i < 200; ++i) {
    const int rank = i / 20;
    const Vec3 goal = {35 + 2 * static_cast<float>(rank), 0, 2 * static_cast<float>(i % 20) - 19};
    trips.push_back(sim.move(sim.unit({-20, 0, 0}, {.speed = 4}), {.to = goal}));
  }
  for (const Serial trip : trips) EXPECT_EQ(sim.finish(trip, 60), "arrived");
}

TEST(Heaps, NeverShoveAnEnemy) {
  TestWorld sim(field(40));
  sim.allow_overlap(5);
  const Id line =
      sim.squad({.count = 9, .at = {1.5F, 0, 0}, .per_row = 9, .tactics = {.team = 2, .engage_range = 0.1F}});
  for (int i = 0; i < 60; ++i)
    sim.squad({.count = 1, .at = {0, 0, 0}, .tactics = {.team = 1, .engage_range = 0.1F}});
  const std::vector<Vec3> before = sim.soldiers(line);
  sim.run(3);
  EXPECT_EQ(sim.soldiers(line), before);
}

TEST(Heaps, NeverEnterABodyThatStoodClearOfThem) {
  TestWorld sim(field(60));
  sim.allow_overlap(6);
  const std::array bystanders = {sim.player({1.2F, 0, 0}), sim.unit({-1, 0, 0.4F}, kGuard),
                                 sim.unit({0, 0, 2})};
  std::vector<Id> heap(400);
  for (Id& unit : heap) unit = sim.unit({0, 0, 0});
  const Vec3 player_at = sim.at(bystanders[0]);
  for (int tick = 0; tick < 200; ++tick) {
    sim.step();
    for (const Id bystander : bystanders) {
      const float radii =
          Profile{}.radius + (bystander == bystanders[0] ? PlayerDef{}.profile.radius : Profile{}.radius);
      for (const Id unit : heap) ASSERT_GT(apart(sim.at(unit), sim.at(bystander)), 0.96F * radii) << tick;
    }
  }
  EXPECT_EQ(sim.at(bystanders[0]), player_at);
}

}  // namespace
}  // namespace maniple::test
