// Snapshots of worlds with scenery, streaming and bodies that the host moves.
#include <gmock/gmock.h>

#include <set>
#include <vector>

#include "core/rollback_check.hpp"
#include "core/test_level.hpp"

namespace maniple::test {
namespace {

using testing::Contains;
using testing::IsEmpty;
using testing::SizeIs;

constexpr ObstacleDef kGate = {.volume = {.at = {0, 0, 0}, .length = 0.6F, .width = 3}};

std::vector<Event> events_of(const World& world, EventKind kind) {
  std::vector<Event> found;
  for (const Event& event : world.events()) {
    if (event.kind == kind) found.push_back(event);
  }
  return found;
}

/// Wraps a script so that it also records the bodies' readiness at each tick that has a snapshot.
Script watched(const Script& script, std::uint64_t every, std::set<Readiness>& seen) {
  return [script, every, &seen](World& world) {
    if (world.tick() % every == 0) {
      for (const Id id : world.ids()) seen.insert(world.body(id)->readiness);
    }
    script(world);
  };
}

TEST(Rollback, RepeatsDoorsThatShutOnBodiesAndSceneryThatComesAndGoes) {
  Level level = two_rooms(2).level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  const Id door = *world.add_obstacle(kGate);
  const Id area = *world.add_area({.volume = {.at = {4, 0, 0}, .length = 2, .width = 4}, .cost = 9});
  const Id squad = *world.add_squad({.count = 6, .at = {-4, 0, 0}, .per_row = 2, .profile = {.speed = 3}});
  const Id idler = *world.add_unit({.at = {-6, 0, 5}, .profile = {.speed = 1}});
  const Script script = [&](World& played) {
    const std::uint64_t tick = played.tick();
    if (tick % 45 == 5) played.set_open(door, tick % 90 == 5);
    if (tick % 90 == 6) played.move(squad, {.to = {9, 0, 0}});
    if (tick == 20) played.add_obstacle({.volume = {.at = played.body(idler)->position}});
    if (tick == 60) played.remove(area);
    if (tick == 100) played.add_geometry({{{6, 0.3F, -2}, {6, 0.3F, 2}, {9, 0.3F, 0}}, {{0, 1, 2}}});
  };
  std::set<Readiness> seen;
  expect_exact_rollbacks(world, def, watched(script, 25, seen), 25, 200);
  EXPECT_THAT(seen, Contains(Readiness::escaping));
  EXPECT_GT(world.squad(squad)->anchor.x, 0);
}

TEST(Rollback, PutsADoorBackAsItWas) {
  Level level = two_rooms(2).level();
  World world({.terrain = &level});
  const Id door = *world.add_obstacle(kGate);
  const Id unit = *world.add_unit({.at = {-3, 0, 0}});
  const auto gets_through = [&] {
    EXPECT_TRUE(world.move(unit, {.to = {3, 0, 0}}));
    play(world, [](World&) {}, world.tick() + 60);
    return world.body(unit)->position.x > 0;
  };
  Snapshot shut;
  Snapshot open;
  world.snapshot(shut);
  ASSERT_TRUE(world.set_open(door, true));
  world.snapshot(open);
  ASSERT_TRUE(world.restore(shut));
  EXPECT_FALSE(gets_through());
  ASSERT_TRUE(world.restore(open));
  EXPECT_TRUE(gets_through());
}

TEST(Rollback, RepeatsStreaming) {
  Level level = field().level();
  const WorldDef def = {.terrain = &level, .loaded = false};
  World world(def);
  const Region west = {{-16, -5, -16}, {0, 5, 16}};
  const Region east = {{0, -5, -16}, {16, 5, 16}};
  ASSERT_TRUE(world.load(west));
  const Id squad = *world.add_squad({.count = 4, .at = {-9, 0, 0}, .per_row = 2});
  ASSERT_TRUE(world.move(squad, {.to = {10, 0, 0}}));
  const Script script = [&](World& played) {
    if (played.tick() == 30 || played.tick() == 120) played.load(east);
    if (played.tick() == 85) played.unload(east);
  };
  std::set<Readiness> seen;
  expect_exact_rollbacks(world, def, watched(script, 17, seen), 17, 220);
  EXPECT_THAT(seen, Contains(Readiness::floor_missing));
  EXPECT_EQ(world.explain(squad)->activity, Activity::standing);
}

TEST(Rollback, RepeatsALinkFromTheMiddleOfItsCrossing) {
  Level level = TestLevel{.boxes = {slab(-10, -2, -5, 5), slab(2, 10, -5, 5, 2)}}.level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  ASSERT_TRUE(world.add_link({.from = {-2.5F, 0, 0}, .to = {2.5F, 2, 0}, .speed = 4}));
  const Id up = *world.add_unit({.at = {-6, 0, 1}});
  ASSERT_TRUE(world.move(up, {.to = {8, 2, 3}}));
  ASSERT_TRUE(world.move(*world.add_unit({.at = {7, 2, -2}}), {.to = {-8, 0, -3}}));
  std::set<Readiness> seen;
  expect_exact_rollbacks(world, def, watched([](World&) {}, 11, seen), 11, 240);
  EXPECT_THAT(seen, Contains(Readiness::on_link));
  EXPECT_NEAR(world.body(up)->position.x, 8, 0.2);
}

TEST(Rollback, RepeatsABodyThatTheHostCollidesInItsOwnSpace) {
  Level level = field().level();
  const WorldDef def = {.terrain = &level, .space = {100, Up::z, Handedness::left, Pivot::centre}};
  World world(def);
  const Id unit = *world.add_unit({.at = {-800, 0, 90}, .mover = Mover::host_collides});
  ASSERT_TRUE(world.move(unit, {.to = {600, 300, 0}}));
  const Script host = [&](World& played) {
    const Vec3 at = played.positions()[0];
    const Vec3 velocity = played.velocities()[0];
    EXPECT_TRUE(played.report(unit, {at.x + velocity.x / 40, at.y + velocity.y / 40, at.z}));
  };
  expect_exact_rollbacks(world, def, host, 19, 150);
  EXPECT_NEAR(world.positions()[0].x, 600, 20);
}

class OpenRequest : public testing::Test {
 protected:
  OpenRequest() {
    EXPECT_TRUE(world.move(*world.add_unit({.mover = Mover::host_navigates}), {.to = {8, 0, 0}}));
    world.step();
    request = events_of(world, EventKind::path_requested).at(0).request();
    world.snapshot(snapshot);
  }

  static Request repeated_by(World& restored) {
    restored.step();
    const std::vector<Event> requests = events_of(restored, EventKind::path_requested);
    EXPECT_THAT(requests, SizeIs(1));
    EXPECT_EQ(requests.at(0).destination, (Vec3{8, 0, 0}));
    return requests.at(0).request();
  }

  Level level = field().level();
  World world{{.terrain = &level}};
  Request request;
  Snapshot snapshot;
};

TEST_F(OpenRequest, IsIssuedAgainOnceAndTheOldAnswerIsStale) {
  world.step();
  const std::uint64_t hash = world.hash();
  ASSERT_TRUE(world.restore(snapshot));
  EXPECT_FALSE(world.answer(request, PathResult::failed));
  const Request again = repeated_by(world);
  EXPECT_EQ(world.hash(), hash);
  EXPECT_EQ(again.serial, request.serial);
  world.step();
  EXPECT_THAT(events_of(world, EventKind::path_requested), IsEmpty());

  EXPECT_FALSE(world.answer(request, PathResult::failed));
  EXPECT_TRUE(world.answer(again, PathResult::failed));
  while (world.tick() < 30 && events_of(world, EventKind::move_ended).empty()) world.step();
  EXPECT_EQ(events_of(world, EventKind::move_ended).at(0).result, Outcome::unreachable);
}

TEST_F(OpenRequest, EachRollbackMakesTheLastOnesRequestsStale) {
  ASSERT_TRUE(world.restore(snapshot));
  const Request first = repeated_by(world);
  ASSERT_TRUE(world.restore(snapshot));
  const Request second = repeated_by(world);
  EXPECT_FALSE(world.answer(first, PathResult::failed));
  EXPECT_TRUE(world.answer(second, PathResult::failed));
}

TEST_F(OpenRequest, IsStaleInAnotherWorldToo) {
  ASSERT_TRUE(world.restore(snapshot));
  const Request theirs = repeated_by(world);
  world.snapshot(snapshot);
  World other({.terrain = &level});
  ASSERT_TRUE(other.restore(snapshot));
  const Request own = repeated_by(other);
  EXPECT_FALSE(other.answer(theirs, PathResult::failed));
  EXPECT_TRUE(other.answer(own, PathResult::failed));
}

TEST_F(OpenRequest, ComesThroughAFileWithoutItsEpoch) {
  const std::string bytes = snapshot.encode();
  ASSERT_TRUE(world.restore(snapshot));
  world.snapshot(snapshot);
  EXPECT_EQ(snapshot.encode(), bytes);
  World other({.terrain = &level});
  ASSERT_TRUE(other.restore(*Snapshot::decode(bytes)));
  EXPECT_TRUE(other.answer(repeated_by(other), PathResult::failed));
}

}  // namespace
}  // namespace maniple::test
