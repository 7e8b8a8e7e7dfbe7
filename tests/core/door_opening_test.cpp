#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/rollback_check.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr Profile kOpener = {.speed = 4, .opens_doors = true};
constexpr Vec3 kOutside = {-6, 0, 0};
constexpr Vec3 kInside = {6, 0, 0};

ObstacleDef operable_door(Vec3 at = {}, float width = 2) {
  return {.volume = {.at = at, .length = 0.2F, .width = width, .height = 2.5F}, .operable = true};
}

/// A wall along x = 0, with a doorway 2 m wide at z = 0 and another at z = 7.
TestLevel two_doorways() {
  return {.boxes = {slab(-12, 12, -10, 10), wall(-0.2F, 0.2F, -10, -1), wall(-0.2F, 0.2F, 1, 6),
                    wall(-0.2F, 0.2F, 8, 10)}};
}

Event await_door_request(TestWorld& sim) {
  const std::size_t before = sim.events_of(EventKind::door_requested).size();
  for (int left = 600; left > 0 && sim.events_of(EventKind::door_requested).size() == before; --left)
    sim.step();
  const std::vector<Event> requests = sim.events_of(EventKind::door_requested);
  EXPECT_GT(requests.size(), before) << "nobody came to the door";
  return requests.empty() ? Event{} : requests.back();
}

std::vector<Conclusion> abandoned(const TestWorld& sim) {
  std::vector<Conclusion> all;
  for (const Event& event : sim.events_of(EventKind::door_abandoned)) all.push_back(event.conclusion);
  return all;
}

class OpeningADoor : public testing::Test {
 protected:
  TestWorld sim{two_rooms(2)};
  Id door = *sim->add_obstacle(operable_door());
  Id guard = sim.unit(kOutside, kOpener);
};

TEST_F(OpeningADoor, AUnitStandsAtTheDoorForItsTimeAndThenGoesOn) {
  const Serial move = sim.move(guard, {.to = kInside});
  const Event request = await_door_request(sim);
  EXPECT_EQ(request.target, door);
  sim.run(0.7F);
  EXPECT_EQ(sim.activity(guard), Activity::opening_door);
  EXPECT_EQ(sim.speed(guard), 0);
  EXPECT_NEAR(sim.at(guard).x, -0.8F, 0.3F);
  EXPECT_FALSE(*sim->is_open(door));
  EXPECT_EQ(*sim->sight({-1, 1, 0}, {1, 1, 0}), Answer::no);
  EXPECT_EQ(sim.finish(move, 4), "arrived");
  ASSERT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::door_opened).front().tick - request.tick, 24);
  EXPECT_TRUE(sim.events_of(EventKind::link_entered).empty());
}

TEST(DoorsThatOpen, OnlyAnOpenerWithoutAnAvoidedTagPlansThroughAnOperableDoor) {
  TestWorld sim(two_rooms(2));
  ObstacleDef staff_only = operable_door();
  staff_only.tags = 2;
  const Id door = *sim->add_obstacle(staff_only);
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 3}), {.to = kInside}), 0.2F), "unreachable");
  EXPECT_EQ(
      sim.finish(sim.move(sim.unit({-6, 0, -3}, {.avoids = 2, .opens_doors = true}), {.to = kInside}), 0.2F),
      "unreachable");
  ASSERT_TRUE(sim->remove(door));
  const Id plain = *sim->add_obstacle({.volume = staff_only.volume});
  EXPECT_EQ(sim.finish(sim.move(sim.unit(kOutside, kOpener), {.to = kInside}), 0.2F), "unreachable");
  EXPECT_THAT(sim->set_locked(plain, true).error().message, testing::HasSubstr("operable"));
}

TEST(DoorsThatOpen, ADoorIsOpenedAtAnyHeadingAndByBodiesOfAnySize) {
  for (const float turn : {0.0F, 23.0F, 45.0F, 117.0F}) {
    for (const float radius : {0.15F, 0.4F, 0.8F}) {
      SCOPED_TRACE(testing::Message() << turn << " degrees, radius " << radius);
      TestLevel level = two_rooms(2.2F);
      level.turn = turn;
      TestWorld sim(level);
      // Its `facing` lies along the wall, and it covers much more of the wall on one side than on the other.
      ASSERT_TRUE(sim->add_obstacle(
          {.volume = {level.place({0, 0, 2}), level.place({0, 0, 1}), 6.4F, 0.1F}, .operable = true}));
      const Id guard = sim.unit(level.place({-5, 0, -4}), {.radius = radius, .opens_doors = true});
      EXPECT_EQ(sim.finish(sim.move(guard, {.to = level.place({5, 0, -3})}), 6), "arrived");
      EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
    }
  }
}

TEST(DoorsThatOpen, NobodyOpensADoorThatItCouldNotGetThrough) {
  TestWorld sim(two_rooms(1.2F));
  ASSERT_TRUE(sim->add_obstacle(operable_door()));
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 4}, {.radius = 0.8F, .opens_doors = true}), {.to = kInside}),
                       0.2F),
            "unreachable");
  const Id barricade = *sim->add_obstacle({.volume = {.at = {0.7F, 0, 0}, .width = 3}});
  const Id guard = sim.unit(kOutside, kOpener);
  EXPECT_EQ(sim.finish(sim.move(guard, {.to = kInside}), 0.2F), "unreachable");
  ASSERT_TRUE(sim->remove(barricade));
  EXPECT_EQ(sim.finish(sim.move(guard, {.to = kInside}), 6), "arrived");
}

TEST(DoorsThatOpen, AWideBodyOpensBothLeavesAndAnyBodyBothDoorsOfAPair) {
  TestWorld sim(two_rooms(2));
  for (const float side : {-0.5F, 0.5F}) ASSERT_TRUE(sim->add_obstacle(operable_door({0, 0, side}, 1)));
  const Id wide = sim.unit(kOutside, {.radius = 0.7F, .opens_doors = true});
  EXPECT_EQ(sim.finish(sim.move(wide, {.to = kInside}), 8), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 2);

  TestWorld airlock(corridor(2));
  for (const float along : {0.0F, 0.6F}) ASSERT_TRUE(airlock->add_obstacle(operable_door({along, 0, 0})));
  EXPECT_EQ(airlock.finish(airlock.move(airlock.unit(kOutside, kOpener), {.to = kInside}), 8), "arrived");
  EXPECT_EQ(airlock.events_of(EventKind::door_opened).size(), 2);
}

TEST(DoorsThatOpen, AnOpenWayIsPreferredOnlyIfItIsHardlyLonger) {
  for (const auto& [aside, doors] : {std::pair(0.0F, 1U), std::pair(3.0F, 0U)}) {
    TestWorld sim(two_doorways());
    ASSERT_TRUE(sim->add_obstacle(operable_door()));
    EXPECT_EQ(sim.finish(sim.move(sim.unit({-3, 0, aside}, kOpener), {.to = {3, 0, aside}}), 6), "arrived");
    EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), doors);
  }
}

TEST_F(OpeningADoor, ARefusalLocksTheDoorUntilTheGameUnlocksIt) {
  const Serial move = sim.move(guard, {.to = kInside});
  const Request request = await_door_request(sim).request();
  EXPECT_TRUE(sim->acknowledge(request, false));
  EXPECT_FALSE(sim->acknowledge(request, true));
  EXPECT_TRUE(*sim->is_locked(door));
  EXPECT_EQ(sim.finish(move, 0.2F), "unreachable");
  EXPECT_THAT(abandoned(sim), testing::ElementsAre(Conclusion::failed));
  EXPECT_EQ(sim.finish(sim.move(guard, {.to = kInside}), 0.2F), "unreachable");
  ASSERT_TRUE(sim->set_locked(door, false));
  EXPECT_EQ(sim.finish(sim.move(guard, {.to = kInside}), 5), "arrived");
}

TEST(DoorsThatOpen, ARefusedUnitTakesAnotherWayUnderTheSameMove) {
  TestWorld sim(two_doorways());
  ObstacleDef instant = operable_door();
  instant.open_time = 0;
  ASSERT_TRUE(sim->add_obstacle(instant));
  const Id far = *sim->add_obstacle(operable_door({0, 0, 7}));
  const Serial move = sim.move(sim.unit(kOutside, kOpener), {.to = kInside});
  EXPECT_TRUE(sim->acknowledge(await_door_request(sim).request(), false));
  EXPECT_EQ(sim.finish(move, 10), "arrived");
  ASSERT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::door_opened).front().target, far);
}

TEST_F(OpeningADoor, TheGamesAnswerCutsThePauseShort) {
  sim.move(guard, {.to = kInside});
  const Event request = await_door_request(sim);
  EXPECT_TRUE(sim->acknowledge(request.request()));
  EXPECT_TRUE(*sim->is_open(door));
  sim.run(0.6F);
  EXPECT_GT(sim.at(guard).x, 0);
  EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
}

TEST_F(OpeningADoor, ADoorThatIsShutInItsFaceIsOpenedAgainButNotForEver) {
  for (const float after : {0.0F, 0.1F}) {
    ASSERT_TRUE(sim->teleport(guard, kOutside));
    sim.run(11);
    const std::size_t before = sim.events_of(EventKind::door_opened).size();
    const Serial move = sim.move(guard, {.to = kInside});
    while (!sim.ending(move) && sim.seconds() < 60) {
      sim.step();
      if (!*sim->is_open(door)) continue;
      sim.run(after);
      ASSERT_TRUE(sim->set_open(door, false));
    }
    EXPECT_EQ(sim.finish(move, 0), "blocked");
    EXPECT_EQ(sim.ending(move)->blocker, door);
    EXPECT_EQ(sim.events_of(EventKind::door_opened).size() - before, 5);
  }
  EXPECT_EQ(sim.finish(sim.move(guard, {.to = kInside}), 5), "arrived");
}

TEST_F(OpeningADoor, AStopCallsItOffButANewMoveThroughTheSameDoorDoesNot) {
  sim.move(guard, {.to = kInside});
  const Request first = await_door_request(sim).request();
  ASSERT_TRUE(sim->stop(guard));
  sim.run(2);
  EXPECT_FALSE(*sim->is_open(door));
  EXPECT_FALSE(sim->acknowledge(first));

  sim.move(guard, {.to = kInside});
  await_door_request(sim);
  sim.move(guard, {.to = kOutside});
  sim.run(2);
  EXPECT_THAT(abandoned(sim), testing::ElementsAre(Conclusion::cancelled, Conclusion::cancelled));

  sim.move(guard, {.to = kInside});
  await_door_request(sim);
  for (int order = 0; order < 5; ++order) {
    sim.move(guard, {.to = {6, 0, static_cast<float>(order)}});
    sim.run(0.2F);
  }
  EXPECT_TRUE(*sim->is_open(door));
  EXPECT_EQ(abandoned(sim).size(), 2);
}

TEST_F(OpeningADoor, AnotherTakesOverFromAnOpenerThatIsRemoved) {
  sim.move(guard, {.to = {6, 0, 3}});
  const Serial move = sim.move(sim.unit({-8, 0, 0}, kOpener), {.to = kInside});
  const Request request = await_door_request(sim).request();
  sim.run(0.5F);
  ASSERT_TRUE(sim->remove(guard));
  EXPECT_FALSE(sim->acknowledge(request));
  EXPECT_EQ(sim.finish(move, 5), "arrived");
  EXPECT_THAT(abandoned(sim), testing::ElementsAre(Conclusion::removed));
}

TEST_F(OpeningADoor, ADoorThatIsRemovedInMidOpeningLeavesTheWayFree) {
  const Serial move = sim.move(guard, {.to = kInside});
  const Request request = await_door_request(sim).request();
  ASSERT_TRUE(sim->remove(door));
  sim.unit({-6, 0, 5});  // It takes the door's index.
  EXPECT_FALSE(sim->acknowledge(request));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
  EXPECT_THAT(abandoned(sim), testing::ElementsAre(Conclusion::removed));
}

TEST(DoorsThatOpen, CrowdsOnBothSidesWaitForOneOpenerHoweverLongThatTakes) {
  TestWorld sim(two_rooms(2));
  ObstacleDef slow = operable_door();
  slow.open_time = 25;
  ASSERT_TRUE(sim->add_obstacle(slow));
  std::vector<Serial> moves;
  for (int i = 0; i < 12; ++i) {
    const Vec3 at = {i % 2 == 0 ? -5.0F : 5.0F, 0, static_cast<float>(i) - 6};
    moves.push_back(sim.move(sim.unit(at, kOpener), {.to = {-1.5F * at.x, 0, at.z}}));
  }
  sim.run(8);
  EXPECT_LT(sim.motion_over(10), 2) << "they jostle";
  for (const Serial move : moves) EXPECT_EQ(sim.finish(move, 30), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::door_requested).size(), 1);
}

TEST_F(OpeningADoor, ASquadOpensItOnceAndFormsUpBeyond) {
  const Id squad = sim.squad({.count = 20, .at = {-4, 0, 4}, .per_row = 5, .profile = kOpener});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {8, 0, 0}}), 25), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::door_requested).size(), 1);
}

TEST_F(OpeningADoor, FollowersOpenItAfterATargetThatKeepsMoving) {
  const Id player = sim.player({3, 0, -6});
  ASSERT_TRUE(sim->walk(player, {3, 0, 6}));
  ASSERT_TRUE(sim->follow(guard, {.target = player}));
  sim.run(7);
  EXPECT_LT(apart(sim.at(guard), sim.at(player)), 3);
  EXPECT_EQ(sim.events_of(EventKind::door_requested).size(), 1);

  ASSERT_TRUE(sim->set_open(door, false));
  const Id squad = sim.squad({.count = 4, .at = kOutside, .per_row = 2, .profile = kOpener});
  ASSERT_TRUE(sim->follow(squad, {.target = player}));
  sim.run(10);
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_GT(at.x, 0);
}

TEST(DoorsThatOpen, APursuerOpensADoorThatIsSlammedBeforeIt) {
  TestWorld sim(two_rooms(2));
  ObstacleDef def = operable_door();
  def.open = true;
  const Id door = *sim->add_obstacle(def);
  sim.player({5, 0, 0});
  sim.unit({-8, 0, 0},
           {.speed = 4, .disposition = Disposition::hostile, .role = Role::pacifier, .opens_doors = true});
  sim.run(0.8F);
  ASSERT_TRUE(sim->set_open(door, false));
  sim.run(6);
  EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
  EXPECT_FALSE(sim.events_of(EventKind::stunned).empty());
}

TEST_F(OpeningADoor, ARoamerGoesThroughItInItsOwnTime) {
  sim.unit({-3, 0, 3}, {.operation = Operation::roaming, .pause = 0.2F, .opens_doors = true});
  sim.run(40);
  EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
}

TEST_F(OpeningADoor, AFormationSummonsUnitsFromBehindIt) {
  for (const float aside : {-3.0F, 2.0F, 4.0F}) sim.unit({-5, 0, aside}, kOpener);
  ASSERT_TRUE(sim->form({.pattern = Pattern::ring, .around = sim.player(kInside), .count = 4}));
  sim.run(15);
  EXPECT_EQ(sim.events_of(EventKind::formation_established).size(), 1);
}

TEST_F(OpeningADoor, ABodyThatTheHostNavigatesOpensTheDoorThatItComesUpTo) {
  ASSERT_TRUE(sim->set_mover(guard, Mover::host_navigates));
  const Serial move = sim.move(guard, {.to = kInside});
  for (Vec3 at = kOutside; !sim.ending(move) && sim.seconds() < 8; sim.step()) {
    at.x = std::min(at.x + 0.1F, *sim->is_open(door) ? kInside.x : -0.6F);
    ASSERT_TRUE(sim->report(guard, at));
  }
  EXPECT_EQ(sim.finish(move, 0), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::door_opened).size(), 1);
}

TEST_F(OpeningADoor, ARestoreMakesTheRequestAgainAndTheOldAnswerStale) {
  sim.move(guard, {.to = kInside});
  const Request old = await_door_request(sim).request();
  Snapshot snapshot;
  sim->snapshot(snapshot);
  ASSERT_TRUE(sim->acknowledge(old, false));
  ASSERT_TRUE(sim->restore(snapshot));
  EXPECT_FALSE(*sim->is_locked(door));
  EXPECT_FALSE(sim->acknowledge(old));
  const Request again = await_door_request(sim).request();
  EXPECT_EQ(again.serial, old.serial);
  EXPECT_TRUE(sim->acknowledge(again));
}

TEST(DoorsThatOpen, ARollbackPlaysTheSame) {
  Level level = two_doorways().level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  const Id near = *world.add_obstacle(operable_door());
  const Id far = *world.add_obstacle(operable_door({0, 0, 7}));
  ASSERT_TRUE(
      world.move(*world.add_squad({.count = 5, .at = kOutside, .profile = kOpener}), {.to = kInside}));
  const Script script = [&](World& playing) {
    if (playing.tick() == 50) {
      ASSERT_TRUE(playing.set_locked(near, true));
    }
    if (playing.tick() == 135) {
      ASSERT_TRUE(playing.set_open(far, false));
    }
  };
  // The events differ, since a restore repeats the request that is open.
  expect_exact_rollbacks(world, def, script, 13, 260, EventKind::door_requested);
  EXPECT_TRUE(*world.is_open(far));
}

/// A host's terrain of two levels, one with the doorway walled up, between which its door switches.
class TerrainWithADoor final : public Terrain {
 public:
  Result<const Surface*> surface(const Build& build) override { return side_for(build, false); }
  Result<const Surface*> opener_surface(const Build& build) override { return side_for(build, true); }

  Id door;
  bool is_open = false;

 private:
  struct Floor final : Surface {
    const Surface& now() const { return *(terrain->is_open ? open : shut); }
    Place locate(Vec3 point, float reach) const override { return now().locate(point, reach); }
    Ground ground(Vec3 point) const override { return now().ground(point); }
    void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
      now().edges_near(point, reach, edges);
    }
    Trace trace(Vec3 from, Vec3 to) const override { return now().trace(from, to); }
    Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
      if (terrain->is_open || !opens_doors || from.x * to.x > 0) return now().find_path(from, to, corners);
      const Vec3 before = {std::copysign(0.8F, from.x), 0, 0};
      return {Answer::yes, 1, {terrain->door, before, {-before.x, 0, 0}, 1, apart(to, {})}};
    }

    const TerrainWithADoor* terrain = nullptr;
    const Surface* open = nullptr;
    const Surface* shut = nullptr;
    bool opens_doors = false;
  };

  const Surface* side_for(const Build& build, bool opens_doors) {
    Floor& floor = floors_.at(opens_doors ? 1 : 0);
    floor.terrain = this;
    floor.open = *open_.surface(build);
    floor.shut = *shut_.surface(build);
    floor.opens_doors = opens_doors;
    return &floor;
  }

  Level open_ = two_rooms(2).level();
  Level shut_ = two_rooms(0.1F).level();
  std::array<Floor, 2> floors_;
};

TEST(DoorsThatOpen, AHostsOwnTerrainLeadsAPathThroughItsDoor) {
  TerrainWithADoor terrain;
  TestWorld sim(two_rooms(2), {.terrain = &terrain});
  EXPECT_FALSE(sim->add_obstacle({}));
  terrain.door = *sim->add_obstacle(operable_door());
  const Id guard = sim.unit(kOutside, kOpener);
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 4}), {.to = kInside}), 0.2F), "unreachable");

  // This terrain goes on offering a door that is locked.
  Serial move = sim.move(guard, {.to = kInside});
  ASSERT_TRUE(sim->acknowledge(await_door_request(sim).request(), false));
  EXPECT_EQ(sim.finish(move, 1), "unreachable");

  ASSERT_TRUE(sim->set_locked(terrain.door, false));
  move = sim.move(guard, {.to = kInside});
  await_door_request(sim);
  Snapshot snapshot;
  sim->snapshot(snapshot);
  ASSERT_TRUE(sim->restore(snapshot));
  while (sim.events_of(EventKind::door_opened).empty() && sim.seconds() < 10) sim.step();
  terrain.is_open = true;
  ASSERT_TRUE(sim->terrain_changed({{-1, 0, -1}, {1, 2, 1}}));
  EXPECT_EQ(sim.finish(move, 4), "arrived");
}

}  // namespace
}  // namespace maniple::test
