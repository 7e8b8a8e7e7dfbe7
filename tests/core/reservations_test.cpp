#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Reservations, OnlyTheOwnerMovesAReservedUnit) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0});
  const Id group = *sim->add_group();
  const Id rival = *sim->add_group();
  EXPECT_EQ(sim->move(unit, {.to = {5, 0, 0}, .owner = group}).error().code, ErrorCode::refused);
  EXPECT_THAT(*sim->reserve(group, {}), ElementsAre(unit));
  EXPECT_FALSE(sim->reserve(rival, {}));
  EXPECT_FALSE(sim->move(unit, {.to = {5, 0, 0}}));
  EXPECT_FALSE(sim->move(unit, {.to = {5, 0, 0}, .owner = rival}));
  EXPECT_FALSE(sim->enlist(sim.squad({.count = 1, .at = {0, 0, 9}}), unit));

  const Serial serial = sim.move(unit, {.to = {5, 0, 0}, .owner = group});
  EXPECT_FALSE(sim->stop(unit));
  EXPECT_EQ(sim.finish(serial, 3), "arrived");
  EXPECT_EQ(sim.ending(serial)->owner, group);
  EXPECT_EQ(sim->unit(unit)->reserved_by, group);
  std::vector<Refusal> reasons;
  for (const Event& event : sim.events_of(EventKind::order_refused)) reasons.push_back(event.reason);
  using enum Refusal;
  EXPECT_THAT(reasons, ElementsAre(not_reserved, too_few, reserved, reserved, reserved, reserved));
}

TEST(Reservations, AReleaseOrARemovalEndsTheOwnersMoveAndFreesTheUnit) {
  for (int way = 0; way < 3; ++way) {
    TestWorld sim(field());
    const Id unit = sim.unit({0, 0, 0});
    const Id group = *sim->add_group();
    ASSERT_TRUE(sim->reserve(group, {}));
    const Serial serial = sim.move(unit, {.to = {12, 0, 0}, .owner = group});
    sim.run(0.3F);
    ASSERT_TRUE(way == 2 ? sim->remove(group) : sim->release(way == 0 ? unit : group));
    EXPECT_EQ(sim.finish(serial, 0.1F), "cancelled");
    EXPECT_EQ(sim.events_of(EventKind::unit_released).size(), 1);
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {-5, 0, 0}}), 4), "arrived");
  }
}

TEST(Reservations, TheNearestSummonableAreTakenOrNoneAtAll) {
  TestWorld sim(field());
  const Id busy = sim.unit({1, 0, 0});
  sim.move(busy, {.to = {1, 0, 12}});
  sim.unit({2, 0, 0}, {.operation = Operation::stationary});
  sim.unit({3, 0, 0}, {.warm_up = 60});
  sim.squad({.count = 1, .at = {4, 0, 0}});
  sim.player({5, 0, 0});
  sim.unit({-6, 0, 0});
  const Id far = sim.unit({12, 0, 0});
  const Id near = sim.unit({8, 0, 0}, {.operation = Operation::commanded});
  ASSERT_TRUE(sim->unload({{-8, -1, -2}, {-4, 1, 2}}));
  sim.step();

  const Id group = *sim->add_group();
  EXPECT_THAT(sim->reserve(group, {.count = 3}).error().message, HasSubstr("only 2 units"));
  EXPECT_THAT(sim->group(group)->reserved, IsEmpty());
  EXPECT_THAT(*sim->reserve(group, {.count = 2}), ElementsAre(near, far));
  ASSERT_TRUE(sim->remove(near));
  EXPECT_THAT(sim->group(group)->reserved, ElementsAre(far));
}

TEST(Reservations, AZoneOrAGroupBoundsTheSelection) {
  TestWorld sim(deck());
  const Id under = sim.unit({0, 0, 0});
  const Id over = sim.unit({0, 3, 0});
  const Id member = sim.unit({-10, 0, 0});
  const Id zone = *sim->add_zone({{.at = {0, 3, 0}, .length = 6, .width = 6}});
  const Id group = *sim->add_group();
  ASSERT_TRUE(sim->set_group(member, group));
  EXPECT_THAT(sim->group(group)->members, ElementsAre(member));
  EXPECT_FALSE(sim->reserve(group, {.among = {zone, group}}));
  EXPECT_THAT(*sim->reserve(group, {.among = {.zone = zone}}), ElementsAre(over));
  EXPECT_THAT(*sim->reserve(group, {.among = {.group = group}}), ElementsAre(member));
  EXPECT_TRUE(sim->unit(under)->is_summonable);
}

TEST(Registry, ItListsWhatExistsAndAStaleIdIsAnError) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0});
  const Id zone = *sim->add_zone({});
  const Id charger = *sim->add_charger({});
  const Id marker = *sim->add_marker({.at = {1, 0, 2}, .tags = 3});
  const Id group = *sim->add_group();
  EXPECT_EQ(sim->spot(marker)->at, (Vec3{1, 0, 2}));
  EXPECT_THAT(sim->set_zone(unit, marker).error().message, HasSubstr("zone: the id names a marker"));
  for (const Id id : {zone, charger, marker, group}) {
    const Kind kind = *sim->kind(id);
    EXPECT_THAT(sim->all(kind), ElementsAre(id));
    ASSERT_TRUE(sim->remove(id));
    EXPECT_THAT(sim->all(kind), IsEmpty());
    sim.unit({static_cast<float>(id.index), 0, 5});  // The new unit reuses the index.
    for (const Error& error :
         {sim->remove(id).error(), sim->set_zone(unit, id).error(), sim->set_group(unit, id).error(),
          sim->spot(id).error(), sim->group(id).error(), sim->unit(id).error(), sim->reserve(id, {}).error(),
          sim->release(id).error(), sim->move(unit, {.owner = id}).error()})
      EXPECT_EQ(error.code, ErrorCode::stale_id) << error.message;
  }
}

TEST(Zones, APlayerEnteringAndLeavingIsReported) {
  TestWorld sim(field());
  const Id zone = *sim->add_zone({{.length = 4, .width = 4}});
  const Id player = sim.player({-6, 0, 0});
  ASSERT_TRUE(sim->walk(player, {6, 0, 0}));
  sim.run(4);
  ASSERT_EQ(sim.events_of(EventKind::zone_entered).size(), 1);
  ASSERT_EQ(sim.events_of(EventKind::zone_left).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::zone_entered)[0].target, zone);
  EXPECT_NEAR(sim.track(player)[sim.events_of(EventKind::zone_entered)[0].tick].x, -1.93F, 0.07F);
  EXPECT_NEAR(sim.track(player)[sim.events_of(EventKind::zone_left)[0].tick].x, 2.07F, 0.07F);
}

}  // namespace
}  // namespace maniple::test
